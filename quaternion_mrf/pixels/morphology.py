"""Mathematical morphology with a square window, on masks and on grey levels."""

from collections.abc import Iterator

import numpy as np

from quaternion_mrf.arrays import Array, Mask


def dilated(levels: Array, radius: int, axes: tuple[int, ...] = (0, 1)) -> Array:
    """The greatest value within ``radius`` rows and columns of each pixel, or along one of the axes.

    >>> dilated(np.array([[0, 0, 0, 1, 0]]), 1)
    array([[0, 0, 1, 1, 1]])
    """
    for axis in axes:
        covered = 0
        while covered < min(radius, levels.shape[axis] - 1):  # each step about doubles the radius
            step = min(covered + 1, radius - covered)
            wider = levels.copy()
            old, new = levels.swapaxes(0, axis), wider.swapaxes(0, axis)
            np.maximum(new[step:], old[:-step], out=new[step:])
            np.maximum(new[:-step], old[step:], out=new[:-step])
            levels, covered = wider, covered + step
    return levels


def eroded(levels: Array, radius: int, axes: tuple[int, ...] = (0, 1)) -> Array:
    """The least value within ``radius`` rows and columns of each pixel of a mask or an 8-bit image."""
    return ~dilated(~levels, radius, axes)


def opened(levels: Array, radius: int) -> Array:
    """A mask or an 8-bit image without the bright parts that are too thin to hold the window."""
    return dilated(eroded(levels, radius), radius)


def closed(levels: Array, radius: int) -> Array:
    """A mask or an 8-bit image without the dark gaps that are too thin to hold the window."""
    return ~opened(~levels, radius)


def parts(mask: Mask, margin: int) -> Iterator[tuple[slice, slice]]:
    """Separate boxes that hold all the true pixels, with a margin, so that work can skip what lies between.

    >>> [across for _, across in parts(np.array([[1, 0, 0, 0, 0, 0, 1]], bool), margin=1)]
    [slice(0, 2, None), slice(5, 7, None)]
    """

    def runs(line: Mask) -> Iterator[slice]:
        wide = dilated(line[None], max(margin, len(line) // 64))[0]  # wide enough to keep the boxes few
        ends = np.flatnonzero(np.diff(wide, prepend=False, append=False)).tolist()
        return map(slice, ends[::2], ends[1::2])

    return ((down, across) for down in runs(mask.max(axis=1)) for across in runs(mask[down].max(axis=0)))


def bounds(levels: Array, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold every pixel that is not zero, with a margin. There must be one.

    >>> bounds(np.array([[0, 0, 0, 1, 0]]), margin=1)
    (slice(0, 2, None), slice(2, 5, None))
    """
    rows = np.flatnonzero(levels.max(axis=1))
    columns = np.flatnonzero(levels[rows[0] : rows[-1] + 1].max(axis=0))
    down, across = (slice(max(int(at[0]) - margin, 0), int(at[-1]) + 1 + margin) for at in (rows, columns))
    return down, across
