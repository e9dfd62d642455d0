"""Compositing: from the chosen labels to pixels. The paper does not describe this step."""

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.model.lattice import Lattice


def tent(length: int) -> Integers:
    """Triangle-shaped weights, which rise by one from each end to the middle.

    >>> tent(4), tent(5)
    (array([1, 2, 2, 1]), array([1, 2, 3, 2, 1]))
    """
    return np.minimum(np.arange(length), np.arange(length)[::-1]) + 1


def composite(image: Array, hole: Mask, lattice: Lattice, labels: Integers) -> Array:
    """A copy of the ``(H, W, C)`` image in which each hole pixel is a weighted mean of the patches over it.

    ``labels`` holds the top-left corner of each node's patch. A patch counts most at its centre: its
    weights are tent(h) × tent(w). For an image of integers, the mean is rounded, with halves going up.
    """
    h, w = lattice.h, lattice.w
    is_integer = image.dtype.kind != "f"
    weight = np.outer(tent(h), tent(w))[..., None]

    # A window may reach outside the image, so the sums have a margin of one window on every side.
    padded = (hole.shape[0] + 2 * h, hole.shape[1] + 2 * w)
    total = np.zeros((*padded, image.shape[2]), np.int64 if is_integer else np.float64)
    weights = np.zeros((*padded, 1), np.int64)
    for (top, left), (row, column) in zip(lattice.nodes + np.array([h, w]), labels, strict=True):
        total[top : top + h, left : left + w] += weight * image[row : row + h, column : column + w]
        weights[top : top + h, left : left + w] += weight
    total, weights = total[h:-h, w:-w][hole], weights[h:-h, w:-w][hole]

    completed = image.copy()
    if is_integer:
        completed[hole] = (2 * total + weights) // (2 * weights)  # total / weights + 1/2, rounded down
    else:
        completed[hole] = total / weights
    return completed
