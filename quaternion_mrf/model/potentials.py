"""The node potential V_i (Eq. 1) and the pairwise potential V_ij (sections 2.1 and 4.1).

Both are SSDs between a patch and the labels. Each label is a window of the image, so one SSD surface
of that patch over the image (Eq. 15) holds its SSD with every label.
"""

from collections.abc import Sequence

import numpy as np

from quaternion_mrf.algebra.colour import from_rgb
from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.model.lattice import Lattice, is_label
from quaternion_mrf.signals.ssd import ssd_surface

TOP_LEFT = np.array([0, 0])


class ImageMRF:
    """The completion problem as an MRF, on which ``priority_bp`` (inference/passes.py) can run.

    The methods take nodes and labels by number. ``lattice.nodes[i]`` is the top-left corner of the window
    of node i, and ``labels[l]`` is that of label l.

    Parameters
    ----------
    rgb : (H, W, 3) uint8 array
        The image I₀. Its pixels in the hole have no effect.
    hole, source : (H, W) bool arrays
        The target region T, and the source region S from which labels are cut.
    lattice : Lattice
        The nodes and edges over the hole.
    """

    def __init__(self, rgb: Array, hole: Mask, source: Mask, lattice: Lattice) -> None:
        self.M = ~hole  # 1 outside the hole; the paper's M is 1 on S only (spec/errata.md)
        self.I_0 = from_rgb(rgb) * self.M
        self.lattice = lattice
        self.labels = np.argwhere(is_label(source, lattice.w, lattice.h))  # the corner of each label
        self.node_count, self.label_count = len(lattice.nodes), len(self.labels)
        self.edges: Sequence[tuple[int, int]] = lattice.edges

        # A node's window may reach outside the image. These copies have a margin in which M is 0.
        margin = (lattice.h, lattice.h), (lattice.w, lattice.w)
        self.padded_M = np.pad(self.M, margin)
        self.padded_I_0 = Quaternion(*(np.pad(component, margin) for component in self.I_0.components))

    def node_potential(self, i: int, labels: Integers) -> Integers:
        """V_i(l) = Σ_p M(n_i + p) |I₀(n_i + p) − I₀(l + p)|² for each of the labels (Eq. 1).

        Here n_i and l are top-left corners, and p runs over the h × w pixels of a window. This sum is the SSD
        of Eq. 14, with I₀(n_i + p) as the patch g and M(n_i + p) as its mask.
        """
        h, w = self.lattice.h, self.lattice.w
        top, left = self.lattice.nodes[i] + (h, w)  # the corner n_i, in the padded arrays
        window = np.s_[top : top + h, left : left + w]  # the pixels n_i + p
        return self.ssd_with_labels(self.padded_I_0[window], self.padded_M[window], labels)

    def pairwise_potential(self, i: int, j: int, labels_i: Integers, labels_j: Integers) -> Integers:
        """V_ij(l_i, l_j): the SSD of two labels on the part where the windows of nodes i and j overlap.

        The table has a row for each l_i and a column for each l_j.
        """
        step = self.lattice.nodes[j] - self.lattice.nodes[i]
        height, width = np.array([self.lattice.h, self.lattice.w]) - abs(step)  # the size of the overlap
        start_in_i = np.maximum(step, 0)  # the overlap's top-left corner within the window of i
        start_in_j = np.maximum(-step, 0)  # and within the window of j
        overlaps_i = self.patches(self.labels[labels_i] + start_in_i, height, width)
        return self.ssd_with_labels(overlaps_i, np.ones((height, width)), labels_j, start_in_j)

    def distance(self, label: int, others: Integers) -> Integers:
        """The SSD between one whole label and each of the others, which pruning compares with SSD_similar."""
        h, w = self.lattice.h, self.lattice.w
        return self.ssd_with_labels(self.patches(self.labels[label], h, w), np.ones((h, w)), others)

    def ssd_with_labels(
        self, g: Quaternion, mask: Array, numbers: Integers, start: Integers = TOP_LEFT
    ) -> Integers:
        """The SSD between the patch g and each label whose number is in ``numbers``.

        If g is smaller than a label, it is compared with the part of the label that begins at ``start``.
        A stack of patches gives a table, with a row for each patch.
        """
        surface = ssd_surface(self.I_0, g, mask)
        rows, columns = (self.labels[numbers] + start).T
        # The true SSD of 8-bit pixels is a whole number, so rounding removes the small error of the FFT.
        # That error could otherwise decide between two labels that are equally good.
        values: Integers = np.rint(surface[..., rows, columns]).astype(np.int64)
        return values

    def patches(self, corners: Integers, height: int, width: int) -> Quaternion:
        """The image's window at one (row, column) corner, or a stack of windows for an array of corners."""
        down, across = np.indices((height, width))  # each pixel's offset from the corner
        rows = np.add.outer(corners[..., 0], down)  # shape (corners, height, width)
        columns = np.add.outer(corners[..., 1], across)
        return self.I_0[rows, columns]
