"""Belief propagation among a few labels a node, on all edges at once."""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.inference.messages import message
from quaternion_mrf.photo.field import Field, Overlap

_EDGES_AT_ONCE = 256  # so that their patches stay in the processor's cache


class Propagation:
    """BP with a red-black schedule: the lattice is coloured like a chessboard, in black and white.

    Every edge joins the two colours, and they take turns to send. Information then travels twice as far for
    the same work as when all nodes send together.
    """

    def __init__(self, field: Field) -> None:
        self.field, lattice = field, field.lattice
        edges = np.concatenate([lattice.across, lattice.down]).T
        count = edges.shape[1]
        self._is_white = (lattice.nodes // lattice.gap_x).sum(axis=1) % 2
        self._is_flipped = self._is_white[edges[0]]
        self._ends = np.where(self._is_flipped, edges[::-1], edges)  # the black ends, and the white
        # The edge for each colour, side and node. A missing neighbour has a dummy edge with zero message.
        side = (np.arange(count) >= len(lattice.across)) + 2 * self._is_flipped
        self._inbox = np.full((2, 4, len(lattice.nodes)), count)
        self._inbox[[[0], [1]], side, self._ends] = np.arange(count)

    def choose(self, labels: Integers, sweeps: int) -> tuple[Integers, float]:
        """The best of each node's ``(count, nodes)`` labels, and their energy (Eq. 2).

        On a graph with loops BP can raise the energy. In that case, the first row of labels is returned.
        """
        labels = labels.clip(0, len(self.field.patches.outside) - 1)
        V_i, V_ij = self.field.node_potentials(labels), self._tables(labels)
        cost = [V_i, V_i]  # minus the beliefs (Eq. 4) of the black nodes, and of the white
        m = np.zeros((len(labels), V_ij.shape[2] + 1), np.float32)  # the latest message along each edge
        for sweep in range(sweeps):
            colour = sweep % 2
            # V_i plus the messages from every neighbour except the receiver.
            incoming = cost[colour].take(self._ends[colour], axis=1) - m[:, :-1]
            m[:, :-1] = message(incoming, V_ij.swapaxes(0, colour), [])
            cost[1 - colour] = V_i + m.take(self._inbox[1 - colour], axis=1).sum(axis=1)
        best = np.where(self._is_white, cost[1], cost[0]).argmin(axis=0)
        nodes, edges = np.arange(len(best)), np.arange(V_ij.shape[2])
        energy = float(V_i[best, nodes].sum() + V_ij[*best[self._ends], edges].sum())
        before = float(V_i[0].sum() + V_ij[0, 0].sum())
        return (labels[best, nodes], energy) if energy < before else (labels[0], before)

    def _tables(self, labels: Integers) -> Array:
        """V_ij as ``(labels of the black end, labels of the white, edges)``."""
        field, across, count = self.field, len(self.field.lattice.across), len(self._is_flipped)
        ends = labels.take(self._ends, axis=1).swapaxes(0, 1)
        is_second = np.stack([1 - self._is_flipped, self._is_flipped])[:, None]
        V_ij = np.empty((len(labels), len(labels), count), np.float32)
        for is_down, (first, last) in enumerate([(0, across), (across, count)]):
            for start in range(first, last, _EDGES_AT_ONCE):
                some = slice(start, min(start + _EDGES_AT_ONCE, last))
                halves = field.overlap(ends[..., some], is_down, is_second[..., some])
                V_ij[..., some] = field.pairwise_potentials(*map(Overlap, *halves))
        return V_ij
