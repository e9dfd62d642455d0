"""Priority BP: the order in which nodes prune their labels and send their messages (section 2.2).

The paper says that the most confident node sends first, and gives no further schedule. Here an iteration is
a forward pass in order of priority, and then a backward pass in the reverse order. Together they send one
message in each direction along every edge.

The calls of ``observer`` only report progress, and you can skip them.
"""

from dataclasses import dataclass

import numpy as np

from quaternion_mrf.arrays import Integers
from quaternion_mrf.events import Iterated, Observer, Progress, Sent, Visited, ignore
from quaternion_mrf.inference.mrf import MRF, energy
from quaternion_mrf.inference.priority import priority_key
from quaternion_mrf.inference.pruning import prune
from quaternion_mrf.inference.state import State


@dataclass(frozen=True)
class Settings:
    """The parameters of section 2.2."""

    b_conf: int  # P holds the labels with b_rel ≥ b_conf; must be ≤ 0
    b_prune: int  # pruning drops the labels with b_rel < b_prune; must be ≤ 0
    SSD_similar: int  # pruning drops a label whose SSD to a kept label is less than this
    L_min: int  # pruning keeps at least L_min labels, whatever the two thresholds say
    L_max: int  # pruning keeps at most L_max labels, and only a node with more is pruned
    iterations: int  # the largest number of iterations


@dataclass(frozen=True)
class Solution:
    """The result of ``priority_bp``."""

    labelling: Integers  # the label of each node
    energies: list[int]  # Eq. 2 after each iteration; the last is the energy of `labelling`
    order: list[int]  # the nodes in the order of the first forward pass
    active: list[Integers]  # each node's labels after pruning
    beliefs: list[Integers]  # each node's final beliefs in its active labels


def priority_bp(mrf: MRF, settings: Settings, observer: Observer = ignore) -> Solution:
    """Search for the labelling of least energy. On a graph with loops, the result is approximate.

    It stops after an iteration in which no message changed, or after ``settings.iterations``.
    ``observer`` is told of each step, for progress bars and traces, and has no effect on the result.

    >>> from quaternion_mrf import TableMRF
    >>> chain = TableMRF([[0, 5], [3, 1]], {(0, 1): [[0, 4], [4, 0]]})
    >>> settings = Settings(b_conf=-2, b_prune=-9, SSD_similar=0, L_min=1, L_max=2, iterations=5)
    >>> priority_bp(chain, settings).labelling
    array([0, 0])
    """
    state = State(mrf)
    orders, energies = [], []
    for iteration in range(1, settings.iterations + 1):
        order, changed = forward_pass(state, settings, observer)
        changed |= backward_pass(state, order, observer)

        # Each node takes its label of greatest belief. On a tie, argmax gives the first, which is the lowest.
        beliefs = [state.belief(i) for i in range(mrf.node_count)]
        labelling = np.array([l[b.argmax()] for l, b in zip(state.labels, beliefs, strict=True)], np.int64)
        orders.append(order)
        energies.append(energy(mrf, labelling))
        observer(Iterated(iteration, labelling, energies[-1]))
        if not changed:
            break
    return Solution(labelling, energies, orders[0], state.labels, beliefs)


def forward_pass(state: State, settings: Settings, observer: Observer) -> tuple[list[int], bool]:
    """Visit the nodes by priority. Each prunes its labels, then sends to the neighbours not yet visited.

    Return the order of the visits, and whether any message changed.
    """
    node_count = state.mrf.node_count
    waiting = {i: priority_key(state.belief(i), settings.b_conf) for i in range(node_count)}
    order, changed = [], False
    while waiting:
        i = min(waiting, key=lambda node: (waiting[node], node))  # the lowest number wins a tie
        confusion, _ = waiting.pop(i)
        order.append(i)

        labels_before = len(state.labels[i])
        if not state.is_pruned(i):  # each node is pruned once, in the first iteration
            _prune_node(state, i, settings)
            observer(Progress(len(order), node_count))
        observer(Visited(i, confusion, labels_before, state.labels[i], state.belief(i)))

        for j in state.neighbours[i]:
            if j in waiting:
                changed |= _send(state, i, j, observer)
                waiting[j] = priority_key(state.belief(j), settings.b_conf)  # j has new beliefs
    return order, changed


def backward_pass(state: State, order: list[int], observer: Observer) -> bool:
    """Visit the nodes in reverse order. Each sends to the neighbours that came before it in ``order``.

    Return whether any message changed.
    """
    waiting, changed = set(order), False
    for i in reversed(order):
        waiting.remove(i)
        for j in state.neighbours[i]:
            if j in waiting:
                changed |= _send(state, i, j, observer)
    return changed


def _prune_node(state: State, i: int, settings: Settings) -> None:
    kept = prune(
        state.belief(i),
        state.mrf.distance,
        b_prune=settings.b_prune,
        SSD_similar=settings.SSD_similar,
        L_min=settings.L_min,
        L_max=settings.L_max,
    )
    state.keep_only(i, kept)


def _send(state: State, i: int, j: int, observer: Observer) -> bool:
    m_ij, changed = state.send(i, j)
    observer(Sent(i, j, m_ij))
    return changed
