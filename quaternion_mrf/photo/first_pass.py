"""At the coarsest level: one forward pass of priority BP, with pruning, over labels from everywhere."""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.inference.messages import message
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.field import Field, Overlap
from quaternion_mrf.photo.random_integers import RandomIntegers

_LEAST_LABELS = 150  # however many nodes there are
_WAVE = 0.65  # nodes with at least this share of the highest priority commit together


def first_pass(field: Field, rng: RandomIntegers, p: Parameters) -> Integers:
    """The ``(kept, nodes)`` labels that pruning leaves, best first.

    A node's priority is the known share of its window, plus a quarter for each committed neighbour. It does
    not depend on beliefs, so all nodes of nearly the highest priority can commit together, in a wave.
    """
    labels = _candidates(field, rng, p)
    halves = [field.overlap(labels, side % 2, side < 2) for side in range(4)]
    cost = field.node_potentials(labels[:, None]).T.copy()  # V_i plus the messages so far: minus the belief
    priority = field.known_count / field.patches.w**2
    waiting = np.ones(len(field.nodes), bool)
    active = np.empty((p["kept"], len(field.nodes)), np.int64)
    while waiting.any():
        wave = np.flatnonzero(waiting & (priority >= _WAVE * priority[waiting].max()))
        waiting[wave] = False
        kept, kept_cost = _least(cost[wave], p["kept"])
        active[:, wave] = labels[kept]
        for side, j in enumerate(field.neighbours[:, wave]):
            if (sends := waiting[j]).any():
                mine = Overlap(*(part[kept[:, sends].ravel()] for part in halves[side]))
                V_ij = field.pairwise_potentials(mine, halves[side ^ 2]).reshape(len(kept), -1, len(labels))
                cost[j[sends]] += message(kept_cost[:, sends], V_ij.swapaxes(1, 2), []).T
                priority[j[sends]] += 1 / 4
    return active


def _candidates(field: Field, rng: RandomIntegers, p: Parameters) -> Integers:
    """As many labels as ``coarse_work`` allows: those with the most source, and among equals random ones."""
    outside = field.patches.outside[: field.plain_count]
    count = max(p["coarse_work"] * field.area // len(field.nodes), _LEAST_LABELS)
    labels = np.flatnonzero(outside < (1 + outside.min()) / 2)
    rank = outside[labels] + rng.below(2**30, len(labels)) * 1e-15  # so small that it only breaks ties
    return np.sort(labels[rank.argsort()[:count]])


def _least(cost: Array, count: int) -> tuple[Integers, Array]:
    """The places and values of the least costs in each row, as ``(count, rows)``. It overwrites ``cost``."""
    rows, places, values = np.arange(len(cost)), [], []
    for _ in range(count):
        places.append(cost.argmin(axis=1))
        values.append(cost[rows, places[-1]])
        cost[rows, places[-1]] = np.inf
    return np.array(places), np.array(values)
