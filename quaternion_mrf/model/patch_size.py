"""The patch size: the one at which the entropies of patches vary the most (section 5 and Fig. 3).

The paper gives no details, so the histogram bins and the sample of patches are this project's choice.
n log₂ n is rounded to an integer and all later steps use integers, so that every implementation chooses the
same size. The "spread" of the entropies is their standard deviation.
"""

from collections.abc import Iterable
from math import isqrt

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.model.lattice import is_label

BIT = 65536
"""An entropy of one bit. An entropy is stored as an integer: its value in bits × 65536."""


def n_log_n(n: Array | int) -> Integers:
    """n log₂ n × 65536, rounded to the nearest integer, with 0 log 0 = 0."""
    values: Integers = np.rint(n * np.log2(np.maximum(n, 1)) * BIT).astype(np.int64)
    return values


def entropies(patches: Array) -> Integers:
    """The entropy of each patch. A patch is one row of n small whole numbers.

    If each value occurs c times, the entropy −Σ (c/n) log₂(c/n) equals (n log₂ n − Σ c log₂ c) / n.
    That quotient is rounded down.

    >>> entropies(np.array([[7, 7, 7, 7], [0, 0, 1, 1], [0, 1, 2, 3]])) / BIT
    array([0., 1., 2.])
    """
    n, bins = patches.shape[1], int(patches.max()) + 1
    histograms = np.array([np.bincount(patch, minlength=bins) for patch in patches])
    H: Integers = (n_log_n(n) - n_log_n(histograms).sum(axis=1)) // n
    return H


def standard_deviation(H: Integers) -> int:
    """The population standard deviation, with the mean, the variance and the root each rounded down."""
    mean = H.sum() // len(H)
    return isqrt(((H - mean) ** 2).sum() // len(H))


def sample_patches(channel: Array, source: Mask, size: int) -> Array:
    """The square patches in the source whose corners are multiples of size / 2, each flattened to a row."""
    on_grid = np.s_[:: size // 2, :: size // 2]
    windows = sliding_window_view(channel, (size, size))[on_grid]
    patches: Array = windows[is_label(source, size, size)[on_grid]]
    return patches.reshape(-1, size * size)


def entropy_spread(image: Array, source: Mask, size: int, bins: int) -> int:
    """The standard deviation of patch entropies, averaged over the channels of an 8-bit image (Fig. 3).

    ``size`` is the side of a patch. ``bins`` is the number of histogram bins. The result is in
    units of 1/65536 bit.
    """
    channels = np.moveaxis(image.astype(np.int64) * bins // 256, -1, 0)  # the bin of each value
    spreads = [standard_deviation(entropies(sample_patches(c, source, size))) for c in channels]
    return sum(spreads) // len(spreads)


def well_sampled(source: Mask, size: int) -> bool:
    """Whether there are enough sample patches of this size for their spread to be meaningful.

    The samples must together have at least as many pixels as the source. A pixel lies in up to four
    samples, so they then cover at least a quarter of the source.
    """
    sample_count = is_label(source, size, size)[:: size // 2, :: size // 2].sum()
    return bool(sample_count > 0 and sample_count * size * size >= source.sum())


def choose_patch_size(image: Array, source: Mask, sizes: Iterable[int], bins: int) -> int:
    """Of the well-sampled ``sizes``, the one with the largest entropy spread. The smaller wins a tie.

    If none is well sampled, it tries the smallest of ``sizes``, then 2 less, and so on, until a patch fits
    in the source. If no patch fits, the result is 2.
    """
    sizes = sorted(sizes)
    candidates = [size for size in sizes if well_sampled(source, size)]
    if candidates:
        return max(candidates, key=lambda size: entropy_spread(image, source, size, bins))
    for size in range(sizes[0], 2, -2):
        if is_label(source, size, size).any():
            return size
    return 2
