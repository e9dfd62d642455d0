"""The interface of a Markov random field (MRF), and the energy of a labelling (Eq. 2)."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Integers


class MRF(Protocol):
    """Nodes 0, 1, ... that each take one of the labels 0, 1, .... Every cost is an integer.

    ``ImageMRF`` and ``TableMRF`` implement this interface. Labels are passed as arrays of their numbers.
    """

    node_count: int
    label_count: int
    edges: Sequence[tuple[int, int]]

    def node_potential(self, i: int, labels: Integers) -> Integers:
        """V_i(l) for each of the labels."""

    def pairwise_potential(self, i: int, j: int, labels_i: Integers, labels_j: Integers) -> Integers:
        """The table of V_ij(l_i, l_j), a row for each l_i. The neighbours i and j come in either order."""

    def distance(self, label: int, others: Integers) -> Integers:
        """The distance from ``label`` to each of the others, which pruning compares with SSD_similar."""


def energy(mrf: MRF, labelling: ArrayLike) -> int:
    """E = Σ V_i(l_i) + Σ V_ij(l_i, l_j), where each edge counts once (Eq. 2). ``labelling[i]`` is l_i.

    >>> energy(TableMRF([[0, 5], [3, 1]], {(0, 1): [[0, 4], [4, 0]]}), [0, 1])
    5
    """
    l = np.asarray(labelling)[:, None]  # l[i] is an array of one label, as the potentials expect
    nodes = sum(int(mrf.node_potential(i, l[i])[0]) for i in range(mrf.node_count))
    edges = sum(int(mrf.pairwise_potential(i, j, l[i], l[j])[0, 0]) for i, j in mrf.edges)
    return nodes + edges


class TableMRF:
    """An MRF given as tables of integers, for small examples. The completion of an image does not use it.

    Parameters
    ----------
    V : (nodes, labels) array
        The node potentials.
    V_pair : mapping from an edge (i, j) to a (labels, labels) array
        The pairwise potentials, a row for each label of i.
    distances : (labels, labels) array, optional
        The distance between each two labels. By default no label is similar to another.
    """

    def __init__(
        self, V: ArrayLike, V_pair: Mapping[tuple[int, int], ArrayLike], distances: ArrayLike | None = None
    ) -> None:
        self._V = np.array(V, np.int64)
        self.node_count, self.label_count = self._V.shape
        self.edges: Sequence[tuple[int, int]] = list(V_pair)
        self._V_pair = {edge: np.array(table, np.int64) for edge, table in V_pair.items()}
        self._V_pair |= {(j, i): table.T for (i, j), table in self._V_pair.items()}
        far = np.full((self.label_count, self.label_count), np.iinfo(np.int64).max)
        self._distances = far if distances is None else np.array(distances, np.int64)

    def node_potential(self, i: int, labels: Integers) -> Integers:
        V_i: Integers = self._V[i, labels]
        return V_i

    def pairwise_potential(self, i: int, j: int, labels_i: Integers, labels_j: Integers) -> Integers:
        return self._V_pair[i, j][np.ix_(labels_i, labels_j)]

    def distance(self, label: int, others: Integers) -> Integers:
        distances: Integers = self._distances[label, others]
        return distances
