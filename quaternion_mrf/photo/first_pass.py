"""At the coarsest level: one forward pass of priority BP, with pruning, over labels from everywhere."""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.inference.messages import message
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.chance import Chance
from quaternion_mrf.photo.field import Field, Overlap


def first_pass(field: Field, chance: Chance, p: Parameters) -> Integers:
    """The ``(kept, nodes)`` labels that pruning leaves, best first.

    A node's priority is how much of its window is known, or told to it by committed neighbours. That needs
    no beliefs, so all the nodes of nearly the highest priority commit in one wave.
    """
    labels = _candidates(field, chance, p)
    halves = [field.overlap(labels, side % 2, side < 2) for side in range(4)]
    cost = field.node_potentials(labels).T.copy()  # V_i plus the messages so far: minus the belief
    priority = field.known_count / field.patches.w**2
    waiting = np.ones(len(field.nodes), bool)
    active = np.empty((p["kept"], len(field.nodes)), np.int64)
    while waiting.any():
        wave = np.flatnonzero(waiting & (priority >= p["wave"] * priority[waiting].max()))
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


def _candidates(field: Field, chance: Chance, p: Parameters) -> Integers:
    """As many labels as the budget allows: those most inside the source, and among equals a random draw."""
    outside = field.patches.outside
    count = max(p["coarse_work"] * field.area // len(field.nodes), p["least_labels"])
    labels = np.flatnonzero(outside < (1 + outside.min()) / 2)
    rank = outside[labels] + chance.below(2**30, len(labels)) * 1e-15  # so small that it only breaks ties
    return np.sort(labels[rank.argsort()[:count]])


def _least(cost: Array, count: int) -> tuple[Integers, Array]:
    """The places and values of the least costs in each row, as ``(count, rows)``. It overwrites ``cost``."""
    rows, places, values = np.arange(len(cost)), [], []
    for _ in range(count):
        places.append(cost.argmin(axis=1))
        values.append(cost[rows, places[-1]])
        cost[rows, places[-1]] = np.inf
    return np.array(places), np.array(values)
