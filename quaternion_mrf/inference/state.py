"""What belief propagation stores between steps: each node's active labels, and the latest messages."""

import numpy as np

from quaternion_mrf.arrays import Integers
from quaternion_mrf.inference.messages import belief, message
from quaternion_mrf.inference.mrf import MRF


class State:
    """The state of BP on one MRF. At the start, every label is active and every message is zero."""

    def __init__(self, mrf: MRF) -> None:
        self.mrf = mrf
        all_labels = np.arange(mrf.label_count)
        self.labels = [all_labels for _ in range(mrf.node_count)]  # the active labels of each node
        self.neighbours: list[list[int]] = [[] for _ in range(mrf.node_count)]  # each in ascending order
        for i, j in sorted(map(sorted, mrf.edges)):
            self.neighbours[i].append(j)
            self.neighbours[j].append(i)
        # inbox[j][i] is m_ij, on the active labels of j. A message that was never sent counts as zero.
        self.inbox: list[dict[int, Integers]] = [{} for _ in range(mrf.node_count)]
        # The potentials on the few labels that pruning has left. A node is in the first dictionary once it
        # is pruned. The second holds the "reduced matrices" of section 2.2.
        self.reduced_V_i: dict[int, Integers] = {}
        self.reduced_V_ij: dict[tuple[int, int], Integers] = {}

    def belief(self, i: int) -> Integers:
        """b_i on the active labels of node i (Eq. 4)."""
        return belief(self.V_i(i), self.inbox[i].values())

    def send(self, i: int, j: int) -> tuple[Integers, bool]:
        """Compute and store the message m_ij (Eq. 3). Return it, and whether it differs from the last one."""
        incoming = [m_ki for k, m_ki in self.inbox[i].items() if k != j]
        m_ij = message(self.V_i(i), self.V_ij(i, j), incoming)
        changed = bool((m_ij != self.inbox[j].get(i, 0)).any())
        self.inbox[j][i] = m_ij
        return m_ij, changed

    def keep_only(self, i: int, labels: Integers) -> None:
        """Make ``labels`` the only active labels of node i. This happens once for each node."""
        self.labels[i] = labels
        self.reduced_V_i[i] = self.mrf.node_potential(i, labels)
        self.inbox[i] = {k: m_ki[labels] for k, m_ki in self.inbox[i].items()}

    def is_pruned(self, i: int) -> bool:
        return i in self.reduced_V_i

    def V_i(self, i: int) -> Integers:
        """The node potential on the active labels of i."""
        return self.reduced_V_i[i] if self.is_pruned(i) else self.mrf.node_potential(i, self.labels[i])

    def V_ij(self, i: int, j: int) -> Integers:
        """The pairwise potential on the active labels of i and j. It is stored once both are pruned."""
        if (i, j) in self.reduced_V_ij:
            return self.reduced_V_ij[i, j]
        table = self.mrf.pairwise_potential(i, j, self.labels[i], self.labels[j])
        if self.is_pruned(i) and self.is_pruned(j):
            self.reduced_V_ij[i, j], self.reduced_V_ij[j, i] = table, table.T
        return table
