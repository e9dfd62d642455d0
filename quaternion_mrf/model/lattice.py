"""The nodes, edges and labels of the MRF (section 2.1).

Each node and each label has a window that is w pixels wide and h pixels high. The paper places a window by
its centre. Here it is placed by the (row, column) of its top-left corner. Nodes and labels are numbered
from 0 in row-major order: along the first row, then along the second, and so on.
"""

from dataclasses import dataclass

import numpy as np

from quaternion_mrf.arrays import Integers, Mask


@dataclass(frozen=True)
class Lattice:
    """The lattice points whose window overlaps the hole, each joined to up to four neighbours."""

    w: int
    h: int
    gap_x: int
    gap_y: int
    nodes: Integers  # shape (nodes, 2): the corner of each window, which may lie outside the image
    across: Integers  # shape (edges, 2): the number of a node, and of the node to its right
    down: Integers  # shape (edges, 2): the number of a node, and of the node below it

    @property
    def edges(self) -> list[tuple[int, int]]:
        """Every edge (i, j) once, with i < j, in ascending order."""
        return sorted((i, j) for i, j in [*self.across.tolist(), *self.down.tolist()])


def build_lattice(hole: Mask, w: int, h: int, gap_x: int, gap_y: int) -> Lattice:
    """The nodes and edges over a hole, which is the paper's target region T.

    There is a lattice point at pixel (0, 0), and then every gap_x columns and gap_y rows, continuing past
    the right and bottom edges. A window is centred on each. It is a node if that window overlaps the hole.

    >>> lattice = build_lattice(np.arange(25).reshape(5, 5) == 12, w=2, h=2, gap_x=1, gap_y=1)
    >>> lattice.nodes.tolist(), lattice.edges
    ([[1, 1], [1, 2], [2, 1], [2, 2]], [(0, 1), (0, 2), (1, 3), (2, 3)])
    """
    # Pad the mask, so that every window that can overlap the hole fits inside it.
    above, left = h // 2, w // 2  # the first window is centred on pixel (0, 0)
    below, right = h - 1, w - 1  # the last possible window has its corner on the last pixel
    padded = np.pad(hole, ((above, below), (left, right)))

    is_node = any_in_window(padded, w, h)[::gap_y, ::gap_x]  # one entry for each lattice point
    nodes = np.argwhere(is_node) * (gap_y, gap_x) - (above, left)
    number = np.cumsum(is_node).reshape(is_node.shape) - 1  # counts the nodes in row-major order, from 0

    # An edge joins two adjacent lattice points if both are nodes.
    across = np.stack([number[:, :-1], number[:, 1:]], axis=-1)[is_node[:, :-1] & is_node[:, 1:]]
    down = np.stack([number[:-1], number[1:]], axis=-1)[is_node[:-1] & is_node[1:]]
    return Lattice(w, h, gap_x, gap_y, nodes, across, down)


def is_label(source: Mask, w: int, h: int) -> Mask:
    """For each corner at which a window fits in the image, whether the window lies wholly in the source."""
    return ~any_in_window(~source, w, h)


def any_in_window(mask: Mask, w: int, h: int) -> Mask:
    """For each corner at which a window fits in ``mask``, whether the window holds a true pixel."""
    # Start with windows of one pixel. The union of two adjacent windows is a window one pixel larger.
    for _ in range(h - 1):
        mask = mask[:-1] | mask[1:]
    for _ in range(w - 1):
        mask = mask[:, :-1] | mask[:, 1:]
    return mask
