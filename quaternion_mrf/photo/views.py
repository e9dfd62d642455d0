"""Views: warped copies of the picture that continue the ring around the hole.

On a plane in perspective, one period of a pattern is a homography, not a shift. One such view can fill a
tiled floor or a facade almost exactly. Each node may choose its own place in a view as its label.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.alignment import aligned, project
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.grids import (
    bilinear,
    centres,
    corner_of,
    is_inside,
    nearest,
    pixels_of,
    resampled,
    widened,
)
from quaternion_mrf.photo.pyramid import Level
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.similarity import SECTORS, Similarity, ring
from quaternion_mrf.pixels.morphology import bounds

_SEARCH_RADIUS = 11  # shifts are searched on the coarsest level at which the radius is this many pixels
_PEAKS = 3  # the best shifts of each part of the ring that are refined
_PART = 0.6  # radii: sectors within about this distance are scored together, as a part of the ring
_LEAST_START, _LEAST_COARSE_FIT = 0.2, 0.3  # the similarity needed to be refined, and to be refined further
_CANDIDATES = 10  # the views that go on to a finer level
_LEAST_MOVE = 0.3  # radii: a view must move the hole, or it would copy the hole onto itself
_GREATEST_STRETCH = 1.65  # more would show as blur or as a change of size


class Views:
    """The views of one region. Arguments and results are points of its near crop, at full size."""

    def __init__(
        self, wide: Crop, levels: list[Level], near: Crop, radius: float, rng: RandomIntegers, p: Parameters
    ) -> None:
        self._wide, self._levels, self._radius = wide, {level.scale: level for level in levels}, radius
        self._origin = (corner_of(near.window) - corner_of(wide.window)).astype(np.float32)
        levels = search_levels(levels, radius)
        self._similarity = similarity = Similarity(levels[0], radius)
        H = self._best_shifts() if p["views"] else np.zeros((0, 3, 3), np.float32)
        fit = np.zeros((0, SECTORS), np.float32)
        for level in levels:
            if len(H):
                H, fit = aligned(H, level, similarity, radius, rng)
                is_last = level is levels[-1]
                limits = (p["views"], p["view_fit"], 1) if is_last else (_CANDIDATES, _LEAST_COARSE_FIT, 0.7)
                chosen = self._most_useful(H, fit, levels[0], *limits)
                H, fit = H[chosen], fit[chosen]
        self.H, self.fit = H, fit
        """Each view's homography in the wide crop, and its similarity in each sector of the ring."""

    def weights(self, points: Array) -> Array:
        """The ``(N, SECTORS)`` weight of each sector of the ring at each point."""
        return self._similarity.weights(points + self._origin)

    def shift_similarity(self, shifts: Array, weights: Array) -> Array:
        """See :meth:`Similarity.of_shifts`."""
        return self._similarity.of_shifts(shifts, weights)

    def origins(self, points: Array) -> Array:
        """The ``(2, views, N)`` points that each view shows at ``(2, N)`` points."""
        return project(self.H, points + self._origin) - self._origin[..., None]

    def atlas(self, level: Level, margin: int) -> tuple[Level, Integers]:
        """The level with a tile of each view below it, and the ``(views, 2)`` steps from the hole to each."""
        window, (height, width) = bounds(level.target), level.target.shape
        corner, (h, w) = corner_of(window) - margin, np.add(level.target[window].shape, 2 * margin)
        points = centres(np.indices((h, w)).reshape(2, -1) + corner) * level.scale
        points, wide = project(self.H, points + self._origin) / level.scale, self._levels[level.scale]
        f, source = (
            bilinear(wide.f, points),
            bilinear(wide.source, points) * is_inside(points, wide.source.shape),
        )
        f[5] *= np.sign(np.linalg.det(self.H))[:, None]  # a mirror exchanges the two diagonals

        per_row = max(width // w, 1)
        places = np.stack(np.divmod(np.arange(len(self.H)), per_row), axis=1) * (h, w) + (height + margin, 0)
        planes = np.zeros((8, places[-1, 0] + h, max(width, w)), np.float32)
        planes[:6, :height, :width], planes[6:, :height, :width] = level.f, (level.source, level.known)
        for k, (top, left) in enumerate(places):
            tile = planes[:, top : top + h, left : left + w]
            tile[:6], tile[6] = f[:, k].reshape(6, h, w), source[k].reshape(h, w)
        return level._replace(f=planes[:6], source=planes[6], known=planes[7]), places - corner.T

    def colours(self, view: int, points: Array) -> tuple[Array, Mask]:
        """The ``(C, N)`` colours of a view at the points, and whether each comes from source pixels alone."""
        return resampled(self._wide.pixels, self._wide.source, project(self.H[view], points + self._origin))

    def _best_shifts(self) -> Array:
        """As homographies, the best shifts of each part of the ring and of the whole, mirrored too."""
        similarity, scale = self._similarity, self._similarity.scale
        apart = np.hypot(*(similarity.centres[:, None] - similarity.centres[..., None])) / self._radius
        parts = np.vstack([np.exp(-((apart / _PART) ** 2) / 2), np.ones(SECTORS)]).astype(np.float32)
        shape = similarity.surfaces.shape[2:]
        scores = parts / parts.sum(axis=1, keepdims=True) @ similarity.surfaces.reshape(2, SECTORS, -1)
        plain, mirrored = scores.reshape(2, len(parts), *shape)
        distance = np.hypot(*(np.indices(shape) - similarity.zero_shift[..., None])) * (scale / self._radius)
        plain -= np.where(distance < _LEAST_MOVE, 1, distance / 50)  # of two equal shifts, prefer the shorter

        starts = set()
        searches = [(surface, False) for surface in plain] * _PEAKS + [
            (surface, True) for surface in mirrored
        ]
        for surface, is_mirrored in searches:
            row, column = divmod(int(surface.argmax()), shape[1])
            if surface[row, column] > _LEAST_START:
                dy, dx = ((row, column) - similarity.zero_shift[:, 0]) * scale
                starts.add((dy, -1, similarity.width - dx) if is_mirrored else (dy, 1, dx))
            surface[widened(np.s_[row : row + 1, column : column + 1], 2)] = 0
        H = [[[1, 0, dy], [0, sign, dx], [0, 0, 1]] for dy, sign, dx in sorted(starts)]
        return np.array(H, np.float32).reshape(-1, 3, 3)

    def _most_useful(
        self, H: Array, fit: Array, level: Level, count: int, least_fit: float, redundancy: float
    ) -> list[int]:
        """Choose views greedily, each time the one that most improves the best fit over the hole."""
        points = centres(pixels_of(level.target)) * level.scale
        points = points[:, :: points.shape[1] // 150 + 1]
        steps = np.array([[0, 0], [1, 0], [0, 1], [0.707, 0.707], [0.707, -0.707]], np.float32)
        landed, *beside = (project(H, points + step[:, None]) for step in steps)
        stretch = np.hypot(*(np.stack(beside, axis=1) - landed[:, None]))
        is_usable = (stretch.max(axis=0) < _GREATEST_STRETCH) & (stretch.min(axis=0) > 1 / _GREATEST_STRETCH)
        is_usable &= nearest(level.source > 0.99, landed / level.scale) & is_inside(
            landed, self._wide.source.shape
        )
        is_usable &= (
            np.hypot(*(landed - points[:, None])).mean(axis=1, keepdims=True) > _LEAST_MOVE * self._radius
        )
        merit = np.maximum(fit @ self._similarity.weights(points).T - least_fit, 0) * is_usable

        chosen: list[int] = []
        for _ in range(count):
            gain = np.maximum(merit - redundancy * merit[chosen].max(axis=0, initial=0), 0).mean(axis=1)
            gain[chosen] = 0
            if gain.max() > 0.005:
                chosen.append(int(gain.argmax()))
        return chosen


def search_levels(levels: list[Level], radius: float) -> list[Level]:
    """The levels on which views are found and refined. There are none if too little of the ring is known."""
    fine = [level for level in levels if radius / level.scale >= _SEARCH_RADIUS] or levels[-1:]
    return fine if ring(fine[0], radius).shape[1] >= 8 * SECTORS else []
