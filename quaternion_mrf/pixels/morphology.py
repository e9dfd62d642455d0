"""Mathematical morphology with a square window, on masks and on grey levels."""

import numpy as np

from quaternion_mrf.arrays import Array, Mask


def dilated(levels: Array, radius: int) -> Array:
    """The greatest value within ``radius`` rows and columns of each pixel.

    >>> dilated(np.array([[0, 0, 0, 1, 0]]), 1)
    array([[0, 0, 1, 1, 1]])
    """
    for axis in 0, 1:
        covered = 0
        while covered < min(radius, levels.shape[axis] - 1):  # each step about doubles the radius
            step = min(covered + 1, radius - covered)
            wider = levels.copy()
            old, new = levels.swapaxes(0, axis), wider.swapaxes(0, axis)
            np.maximum(new[step:], old[:-step], out=new[step:])
            np.maximum(new[:-step], old[step:], out=new[:-step])
            levels, covered = wider, covered + step
    return levels


def eroded(levels: Array, radius: int) -> Array:
    """The least value within ``radius`` rows and columns of each pixel of a mask or an 8-bit image."""
    return ~dilated(~levels, radius)


def opened(mask: Mask, radius: int) -> Mask:
    """The mask without the parts that are too thin to hold the window."""
    return dilated(eroded(mask, radius), radius)


def closed(mask: Mask, radius: int) -> Mask:
    """The mask with the gaps that are too thin to hold the window filled in."""
    return ~opened(~mask, radius)


def bounds(levels: Array, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold every pixel that is not zero, with a margin. There must be one.

    >>> bounds(np.array([[0, 0, 0, 1, 0]]), margin=1)
    (slice(0, 2, None), slice(2, 5, None))
    """
    rows = np.flatnonzero(levels.max(axis=1))
    columns = np.flatnonzero(levels[rows[0] : rows[-1] + 1].max(axis=0))
    down, across = (slice(max(int(at[0]) - margin, 0), int(at[-1]) + 1 + margin) for at in (rows, columns))
    return down, across
