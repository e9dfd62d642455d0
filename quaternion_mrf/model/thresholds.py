"""The scale of the thresholds b_conf, b_prune and SSD_similar.

Section 5 leaves them to its reference [7]. This project scales them with the contrast of the image.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.model.lattice import Lattice


def typical_ssd(rgb: Array, source: Mask, lattice: Lattice) -> int:
    """The average SSD between a patch and the patch one gap away from it.

    That is w h times the mean of |f(p) − f(q)|², over all source pixels p and q that lie gap_x apart in a
    row or gap_y apart in a column. It is rounded down once, at the end.
    """
    f = rgb.astype(np.int64)
    in_a_row = np.s_[:, : -lattice.gap_x], np.s_[:, lattice.gap_x :]  # all p, and the q for each
    in_a_column = np.s_[: -lattice.gap_y, :], np.s_[lattice.gap_y :, :]
    total = pairs = 0
    for p, q in in_a_row, in_a_column:
        both_in_source = source[p] & source[q]
        total += int(((f[p] - f[q])[both_in_source] ** 2).sum())
        pairs += int(both_in_source.sum())
    return lattice.w * lattice.h * total // pairs
