"""Colours as pure quaternions (Eq. 12)."""

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Reals


def from_rgb(rgb: ArrayLike) -> Quaternion:
    """f = r i + g j + b k, from an array of shape ``(..., 3)`` (Eq. 12).

    >>> from_rgb([255, 128, 0])
    Quaternion(0, 255, 128, 0)
    """
    r, g, b = np.moveaxis(np.asarray(rgb), -1, 0)
    return Quaternion(0, r, g, b)


def to_rgb(f: Quaternion) -> Reals:
    """The reverse of Eq. 12: the vector part of ``f`` as a new array of shape ``(..., 3)``."""
    _, r, g, b = f.components
    return np.stack([r, g, b], axis=-1)
