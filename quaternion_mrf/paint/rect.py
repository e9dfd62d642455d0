"""Rectangles of pixels."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask


class Rect(NamedTuple):
    """The columns from ``left`` up to ``right`` and the rows from ``top`` up to ``bottom``, ends excluded."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def overlap(self, other: "Rect") -> "Rect | None":
        """The pixels that lie in both, or None if there are none.

        >>> Rect(0, 0, 4, 4).overlap(Rect(3, 1, 9, 2))
        Rect(left=3, top=1, right=4, bottom=2)
        """
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, right, bottom) if left < right and top < bottom else None

    def padded(self, margin: int) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def slices(self, within: "Rect | None" = None) -> tuple[slice, slice]:
        """The index of this rectangle in the picture, or in an array that holds only ``within``."""
        x, y = (within.left, within.top) if within else (0, 0)
        return slice(self.top - y, self.bottom - y), slice(self.left - x, self.right - x)


def whole(image: Array) -> Rect:
    """The rectangle of all the image's pixels."""
    return Rect(0, 0, image.shape[1], image.shape[0])


def bounding_rect(mask: Mask) -> Rect:
    """The smallest rectangle that holds every true pixel. There must be at least one."""
    top, bottom = np.flatnonzero(mask.any(axis=1))[[0, -1]].tolist()
    left, right = np.flatnonzero(mask[top : bottom + 1].any(axis=0))[[0, -1]].tolist()
    return Rect(left, top, right + 1, bottom + 1)
