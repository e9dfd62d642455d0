"""The few labels that a node chooses from, once it has one. Each function gives ``(count, nodes)`` labels."""

import numpy as np

from quaternion_mrf.arrays import Integers
from quaternion_mrf.photo.chance import Chance
from quaternion_mrf.photo.field import Field


def inherited(field: Field, coarser: Field, labels: Integers) -> Integers:
    """Labels at the offsets of the nearest nodes of the coarser level, of which there are up to four."""
    gap = field.patches.gap
    above = coarser.lattice.nodes // gap + 1  # each node's row and column in its lattice
    offsets = np.zeros(above.max(axis=0) + 1, np.int64)
    offsets[*above.T] = field.patches.index(2 * coarser.offsets(labels))
    rows, columns = field.lattice.nodes.T // gap + 1
    return np.add(
        field.nodes,
        [offsets[(rows + i) // 2, (columns + j) // 2] for i in (0, 1) for j in (0, 1)],
        dtype=np.int64,
    )


def borrowed(field: Field, labels: Integers) -> Integers:
    """Labels that would continue each neighbour's patch without a seam."""
    return field.nodes + (labels - field.nodes)[field.neighbours]


def nudged(field: Field, labels: Integers, is_down: bool) -> Integers:
    """The labels as they are, and moved by one pixel down and up, or right and left."""
    step = field.patches.stride if is_down else 1
    return np.stack([labels, labels + step, labels - step])


def nearby(field: Field, count: int, chance: Chance) -> Integers:
    """Labels drawn from around each node, as far out as the hole's rim."""
    reach = int(field.radius) + field.patches.w
    steps = chance.below(2 * reach + 1, count, len(field.nodes), 2) - reach
    return np.asarray(field.nodes + field.patches.index(steps))
