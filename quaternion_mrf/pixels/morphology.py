"""Mathematical morphology with a square window, on masks and on grey levels."""

import numpy as np

from quaternion_mrf.arrays import Array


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
