"""The few labels that a node chooses from in a round. Each function gives ``(count, nodes)`` labels."""

import numpy as np

from quaternion_mrf.arrays import Integers
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.random_integers import RandomIntegers


def inherited(field: Field, coarser: Field, labels: Integers) -> Integers:
    """Labels with the offsets, or in the views, of the nearest nodes of the coarser level: up to four."""
    gap, views = field.patches.gap, coarser.view_of(labels)
    steps = field.patches.index(2 * coarser.offsets(labels).T)
    steps[views >= 0] = field.view_labels[views[views >= 0], 0] - field.nodes[0]
    above = coarser.lattice.nodes // gap + 1  # each node's row and column in its lattice
    table = np.zeros(above.max(axis=0) + 1, np.int64)
    table[*above.T] = steps
    rows, columns = field.lattice.nodes.T // gap + 1
    return np.asarray(
        field.nodes + [table[(rows + i) // 2, (columns + j) // 2] for i in (0, 1) for j in (0, 1)]
    )


def borrowed(field: Field, labels: Integers) -> Integers:
    """Labels that would continue each neighbour's patch without a seam."""
    return field.nodes + (labels - field.nodes)[field.neighbours]


def nudged(field: Field, labels: Integers, is_down: bool) -> Integers:
    """The labels as they are, and moved by one pixel down and up, or right and left."""
    step = field.patches.stride if is_down else 1
    return np.stack([labels, labels + step, labels - step])


def nearby(field: Field, count: int, rng: RandomIntegers) -> Integers:
    """Random labels from around each node, about as far out as the hole's rim."""
    reach = int(field.radius) + field.patches.w
    steps = rng.below(2 * reach + 1, count, len(field.nodes), 2) - reach
    return np.asarray(field.nodes + field.patches.index(steps))
