"""Self-similarity: how well each sector of a ring around the hole matches the picture at every shift.

A shift that maps the ring onto something alike, along a line or by one period of a pattern, probably does the
same for the hole.
"""

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.fast.ssd import SSDSurfaces
from quaternion_mrf.photo.grids import centres, nearest, pixels_of, running_sums
from quaternion_mrf.photo.pyramid import Level
from quaternion_mrf.pixels.morphology import dilated

SECTORS = 8
LEAST_DETAIL = 3.5  # detail that is weaker than this matches nothing
_RING_WIDTH = 0.7  # radii
_SOFTENING = 0.35  # squared radii: keeps a sector's weight finite at its centre


def detail(level: Level) -> Array:
    """The level's brightness less its mean over 9 × 9 pixels. It is NaN where the level is not known."""
    is_known = level.known > 0.99
    padded = np.pad(np.stack([level.f[0] * is_known, is_known]), ((0, 0), (4, 5), (4, 4)))
    sums, stride = padded.reshape(2, -1), padded.shape[2]
    for step in 1, 3, stride, 3 * stride:
        sums = running_sums(sums, step, 3)
    total, count = sums[:, : len(is_known) * stride].reshape(2, -1, stride)[..., :-8]
    return np.where(is_known, level.f[0] - total / np.maximum(count, 1), np.nan)


def ring(level: Level, radius: float) -> Integers:
    """The ``(2, N)`` known pixels of the level that lie around the hole."""
    width = max(int(_RING_WIDTH * radius / level.scale), 3)
    return pixels_of(dilated(level.target, width) & (level.known > 0.99))


class Similarity:
    """For each sector g and shift, 1 − SSD(f, g) / (|f|² + |g|²): 1 for a copy, 0 for something unrelated.

    ``surfaces[mirrored, sector, row, column]`` is for the shift (row, column) − ``zero_shift``, in pixels
    of the level. With ``mirrored`` = 1, it is a shift in the picture's mirror image.
    """

    def __init__(self, level: Level, radius: float) -> None:
        self.scale, self._radius, self.width = level.scale, radius, level.known.shape[1] * level.scale
        pixels, g = ring(level, radius), np.nan_to_num(detail(level))
        self.centres = _cluster_centres(centres(pixels) * level.scale)
        """The ``(2, SECTORS)`` middles of the sectors, at full size."""
        sector = self.weights(centres(pixels) * level.scale).argmax(axis=1)
        self.zero_shift = pixels.max(axis=1, keepdims=True) + 1
        shape = self.zero_shift[:, 0] + g.shape - pixels.min(axis=1) + 1  # with a border of zeros
        self.surfaces = np.zeros((2, SECTORS, *shape), np.float32)

        f = g * (level.source > 0.5)
        searches = [SSDSurfaces(Quaternion(picture, 0, 0, 0)) for picture in (f, f[:, ::-1])]
        for j in set(sector.tolist()):
            own = pixels[:, sector == j]
            corner = own.min(axis=1, keepdims=True)
            templates = np.zeros((2, *np.ptp(own, axis=1) + 1))  # the SSD from the second, all zeros, is |f|²
            w = templates[0].copy()
            w[*(own - corner)], templates[0][*(own - corner)] = 1, g[*own]
            gg, floor = (templates**2).sum(), w.sum() * LEAST_DETAIL**2
            top, left = (self.zero_shift - corner).ravel()
            for surface, search in zip(self.surfaces[:, j], searches, strict=True):
                ssd, ff = search(Quaternion(templates, 0, 0, 0), w)
                surface[top:, left:][: ssd.shape[0], : ssd.shape[1]] = 1 - (ssd + floor) / (ff + gg + floor)

    def weights(self, points: Array) -> Array:
        """The ``(N, SECTORS)`` weight of each sector at each point, by inverse squared distance."""
        squares = ((points[..., None] - self.centres[:, None]) ** 2).sum(axis=0) / self._radius**2
        weights = (1 / (squares + _SOFTENING)).astype(np.float32)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def of_shifts(self, shifts: Array, weights: Array) -> Array:
        """The similarity of ``(2, labels, N)`` shifts at full size, given the :meth:`weights` at N points."""
        places = shifts / self.scale + (self.zero_shift[..., None] + 0.5).astype(np.float32)
        return np.asarray(np.einsum("jln,nj->ln", nearest(self.surfaces[0], places), weights))


def _cluster_centres(points: Array) -> Array:
    """k-means, started from points that lie as far apart as possible."""
    means, distance = points[:, :1], np.full(points.shape[1], np.inf)
    while means.shape[1] < SECTORS:
        distance = np.minimum(distance, np.hypot(*(points - means[:, -1:])))
        means = np.append(means, points[:, distance.argmax(), None], axis=1)
    for _ in range(3):
        is_member = np.hypot(*(points[..., None] - means[:, None])).argmin(axis=1)[:, None] == range(SECTORS)
        means = (points @ is_member + means) / (is_member.sum(axis=0, dtype=np.float32) + 1)
    return means
