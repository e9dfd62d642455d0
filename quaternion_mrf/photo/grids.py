"""Sums and interpolation on pixel grids.

Points are ``(2, ...)`` arrays of y and x. The pixel in row r and column c covers r ≤ y < r + 1 and
c ≤ x < c + 1, so dividing a point by a level's scale gives the same point on that level.
"""

from typing import TypeAlias

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.pixels.morphology import dilated

Window: TypeAlias = tuple[slice, ...]
"""The rows and columns of a rectangle. Like any slice, it may end beyond the picture."""


def widened(window: Window, margin: int) -> Window:
    """The window with a margin on every side."""
    return tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in window)


def window_around(points: Array, shape: tuple[int, ...], margin: int) -> Window:
    """The window around those of the ``(2, N)`` points that lie in a picture of that shape, with a margin."""
    lowest, highest = np.clip([points.min(axis=1), points.max(axis=1)], 0, np.subtract(shape[:2], 1)).astype(
        int
    )
    return widened(tuple(map(slice, lowest, highest + 1)), margin)


def corner_of(window: Window) -> Integers:
    """The window's top-left corner, as a ``(2, 1)`` array."""
    return np.array([[side.start] for side in window])


def pixels_of(mask: Mask) -> Integers:
    """The ``(2, N)`` rows and columns of the true pixels, in row-major order."""
    flat = np.flatnonzero(mask)
    rows = flat // mask.shape[1]
    return np.stack([rows, flat - rows * mask.shape[1]])


def centres(pixels: Integers) -> Array:
    """The point in the middle of each pixel."""
    return pixels.astype(np.float32) + 0.5


def put(image: Array, pixels: Integers, colours: Array) -> None:
    """Set ``(2, N)`` pixels of an ``(H, W, C)`` image to ``(C, N)`` colours, rounded if it holds integers."""
    image[*pixels] = (colours if image.dtype.kind == "f" else np.rint(colours)).T


def is_inside(points: Array, shape: tuple[int, ...]) -> Mask:
    """Whether each point lies in a picture of that shape."""
    return np.asarray((points[0] >= 0) & (points[0] < shape[0]) & (points[1] >= 0) & (points[1] < shape[1]))


def block_sums(planes: Array, n: int) -> Array:
    """Sums over n × n blocks of the last two axes, as floats. The last blocks may be cut short.

    >>> block_sums(np.ones((2, 3), np.uint8), 2).tolist()
    [[4.0, 2.0]]
    """
    planes = planes.view(np.uint8) if planes.dtype == bool else planes
    floats = np.result_type(planes, np.float32)
    if n == 1:
        return planes.astype(floats)
    sums = planes[..., ::n, :].astype(np.uint16 if planes.dtype == np.uint8 and n <= 16 else floats)
    for k in range(1, n):
        rows = planes[..., k::n, :]
        sums[..., : rows.shape[-2], :] += rows
    planes, sums = sums, sums[..., ::n].copy()
    for k in range(1, n):
        columns = planes[..., k::n]
        sums[..., : columns.shape[-1]] += columns
    return sums.astype(floats, copy=False)


def running_sums(values: Array, step: int, count: int) -> Array:
    """At each index of the last axis, the sum of ``count`` values that lie ``step`` apart.

    >>> running_sums(np.arange(5), 2, 2).tolist()
    [2, 4, 6]
    """
    length = values.shape[-1] - (count - 1) * step
    sums: Array = values[..., :length] + values[..., step : step + length]
    for k in range(2, count):
        sums += values[..., k * step : k * step + length]
    return sums


def nearest(planes: Array, points: Array) -> Array:
    """The pixel of the last two axes that holds each point. A point outside takes the nearest pixel."""
    height, width = planes.shape[-2:]
    y, x = _clamped(points[0], height - 1).astype(int), _clamped(points[1], width - 1).astype(int)
    return np.asarray(planes.reshape(*planes.shape[:-2], -1).take(y * width + x, axis=-1))


def bilinear(planes: Array, points: Array) -> Array:
    """The last two axes, of floats, interpolated at the points. The border values continue outward."""
    height, width = planes.shape[-2:]
    y, x = _clamped(points[0] - 0.5, height - 1), _clamped(points[1] - 0.5, width - 1)
    top, left = np.floor(y), np.floor(x)
    corner, flat = top.astype(int) * width + left.astype(int), planes.reshape(*planes.shape[:-2], -1)
    a, b, c, d = (flat.take(corner + step, axis=-1, mode="clip") for step in (0, 1, width, width + 1))
    y -= top
    x -= left
    a += x * (b - a)
    c += x * (d - c)
    return np.asarray(a + y * (c - a))


def bicubic(planes: Array, points: Array) -> Array:
    """Catmull-Rom interpolation, which blurs far less. Points must lie 1.5 pixels inside the border."""
    first = np.floor(points - 0.5)
    t = points - 0.5 - first
    weights = [t * (t * (1 - t / 2) - 0.5), t * t * (1.5 * t - 2.5) + 1, t * (t * (2 - 1.5 * t) + 0.5)]
    weights.append(t * t * (t - 1) / 2)
    flat, width = planes.reshape(*planes.shape[:-2], -1), planes.shape[-1]
    corner = (first[0].astype(int) - 1) * width + first[1].astype(int) - 1

    def along_row(start: Integers) -> Array:
        return np.asarray(
            sum(w[1] * flat.take(start + k, axis=-1, mode="clip") for k, w in enumerate(weights))
        )

    return np.asarray(sum(w[0] * along_row(corner + k * width) for k, w in enumerate(weights)))


def resampled(image: Array, source: Mask, points: Array, copy_only: bool = False) -> tuple[Array, Mask]:
    """The ``(C, N)`` colours of an ``(H, W, C)`` image at the points, and whether each is of source alone."""
    window = window_around(points, source.shape, 2)
    source, points = source[window], points - corner_of(window).astype(np.float32)
    is_usable = ~nearest(dilated(~source, 2), points) & is_inside(
        points - 1.5, tuple(np.subtract(source.shape, 3))
    )
    planes, points = np.ascontiguousarray(image[window].transpose(2, 0, 1)), points[:, is_usable]
    colours = np.zeros((len(planes), len(is_usable)), np.result_type(planes, np.float32))
    own = nearest(planes, points)
    if (
        own.size and not copy_only
    ):  # the kernel overshoots at edges, so keep to the range of the nearest pixels
        own = bicubic(planes, points).clip(own.min(axis=1, keepdims=True), own.max(axis=1, keepdims=True))
    colours[:, is_usable] = own
    return colours, is_usable


def _clamped(values: Array, highest: int) -> Array:
    return np.asarray(np.minimum(np.maximum(values, 0), highest))
