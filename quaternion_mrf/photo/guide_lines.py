"""Guide lines: edges that the user draws through the hole.

A narrow band along each line is filled first, with copies of the line's known parts. The search then treats
that band as rim and as source.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.photo.canvas import Canvas
from quaternion_mrf.photo.edges import turned
from quaternion_mrf.photo.grids import centres, corner_of, is_inside, nearest, resampled, window_around
from quaternion_mrf.pixels.morphology import eroded

_HALF_WIDTH, _LEAST_HALF_WIDTH = 0.09, 8  # of the band: in radii, and in pixels
_EXTENSION = 6  # half widths: how far beyond the hole a line is followed, if it is not drawn that far


def checked_polylines(lines: Iterable[ArrayLike], shape: tuple[int, ...]) -> list[Array]:
    """Each line, given as the x and y of its pixels, as ``(2, N)`` points."""
    polylines = []
    for number, line in enumerate(lines, 1):
        try:
            given = np.asarray(line, float)
            points = given.reshape(-1 if given.ndim == 1 else len(given), 2).T[::-1] + 0.5
        except (TypeError, ValueError):
            points = np.zeros((2, 0))
        if not np.isfinite(points).all() or not np.diff(points).any():
            raise InputError(f"line {number} needs two different points, as in lines=[(x1, y1, x2, y2)]")
        points = points[:, np.append(True, np.diff(points).any(axis=0))]
        if abs(points).max() > 2 * max(shape) or not is_inside(_walk(points, 0)[0], shape).any():
            raise InputError(
                f"line {number} lies outside the {shape[1]}×{shape[0]} image: "
                "give x and y in pixels from its top-left corner"
            )
        polylines.append(points)
    return polylines


def draw_guide(canvas: Canvas, polyline: Array, radius: float, copy_only: bool) -> bool:
    """Fill the band along a line through a hole of that radius. Return whether any pixel was filled."""
    half_width = max(_HALF_WIDTH * radius, _LEAST_HALF_WIDTH)
    path, normals, is_drawn = _walk(polyline, int(radius + _EXTENSION * half_width))
    window = window_around(path, canvas.image.shape, int(half_width) + 7)
    crop, path = canvas.crop(window), path - corner_of(window)

    def band(s: Array, u: Array) -> Array:
        """The points that lie u to the side of step s of the path."""
        return np.asarray(path[:, s] + normals[:, s] * u)

    def is_in(mask: Mask, points: Array) -> Mask:
        return np.asarray(nearest(mask, points) & is_inside(points, mask.shape))

    def is_source_across(half_width: float) -> Mask:
        """For each step of the path, whether the band is source there, with room for interpolation."""
        points = band(np.arange(len(is_drawn))[:, None], np.linspace(-1, 1, 15) * (half_width + 3))
        return np.asarray(eroded(is_in(crop.source, points), 3, axes=(0,)).all(axis=1))

    is_open = canvas.unfilled(window)
    while not (is_model := is_source_across(half_width)).any():
        half_width /= 2
        if half_width < 1:
            return False

    # Each open pixel of the band, with its step s along the path and its exact distance u to the side.
    s, u = np.meshgrid(np.flatnonzero(is_drawn), np.arange(-half_width, half_width, 0.5))
    points = np.concatenate([band(s, u), band(s, u) + turned(normals[:, s]) / 2], axis=1).reshape(2, -1)
    inside = np.flatnonzero(is_in(is_open, points))
    _, first = np.unique(
        np.ravel_multi_index(tuple(points[:, inside].astype(int)), is_open.shape), return_index=True
    )
    pixels, s = points[:, inside[first]].astype(int), s.take(inside[first], mode="wrap")
    u = ((centres(pixels) - path[:, s]) * normals[:, s]).sum(axis=0)
    if not len(s):
        return False

    origins, share = _mirrored_steps(is_model, is_drawn, s, half_width)
    weights = np.stack([share, 1 - share]).round() if copy_only else np.stack([share, 1 - share])
    samples = [resampled(crop.pixels, crop.source, band(origin, u), copy_only) for origin in origins]
    weights *= [is_usable for _, is_usable in samples]
    is_filled = weights.any(axis=0)
    colours = sum(w * colour for w, (colour, _) in zip(weights, samples, strict=True)) / np.where(
        is_filled, weights.sum(axis=0), 1
    )
    canvas.paint(pixels[:, is_filled] + corner_of(window), colours[:, is_filled])
    return bool(is_filled.any())


def _walk(polyline: Array, extension: int) -> tuple[Array, Array, Mask]:
    """Points one pixel apart along the line and beyond its ends, their normals, and which are on the line."""
    lengths = np.hypot(*np.diff(polyline))
    starts, directions = np.cumsum(lengths) - lengths, np.diff(polyline) / lengths
    t = np.arange(-extension, lengths.sum() + extension + 0.5)
    segment = np.maximum(np.searchsorted(starts, t) - 1, 0)
    path = polyline[:, segment] + directions[:, segment] * (t - starts[segment])
    return path, turned(directions[:, segment]), (t >= 0) & (t <= lengths.sum())


def _mirrored_steps(is_model: Mask, is_drawn: Mask, s: Array, half_width: float) -> tuple[Array, Array]:
    """The steps to copy to the steps s, from the known run before and the one after, and the first's share.

    A run is repeated forward and backward in turn, so that its copies join without a seam.
    """
    first, last = np.flatnonzero(np.diff(is_model, prepend=False, append=False)).reshape(-1, 2).T - [[0], [1]]
    if (is_long := last - first >= half_width).any():
        first, last = first[is_long], last[is_long]
    following = np.searchsorted(first, s)
    runs = np.stack([following - 1, following])
    exists, runs = (runs >= 0) & (runs < len(first)), runs.clip(0, len(first) - 1)
    near, away = np.stack([last[runs[0]], first[runs[1]]]), np.array([[-1], [1]])
    drawn = np.cumsum(is_drawn)
    length = np.maximum(drawn[last] - drawn[first], np.minimum(last - first, int(_EXTENSION * half_width)))
    length = np.maximum(length, 1)[runs]
    origins = near + away * (length - abs(abs(s - near) % (2 * length) - length))
    # The gap is divided in proportion to the lengths of the runs, with a short cross-fade. A run that is much
    # shorter than the other is not used, as it would only repeat whatever happens to lie on it.
    exists &= 3 * length > (length * exists).max(axis=0)
    switch = near[0] + (near[1] - near[0]) * length[0] / length.sum(axis=0)
    share = np.where(exists.all(axis=0), (0.5 + (switch - s) / (4 * half_width)).clip(0, 1), exists[0])
    return origins.clip(0, len(is_model) - 1), share
