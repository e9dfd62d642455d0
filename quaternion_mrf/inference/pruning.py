"""Dynamic label pruning (section 2.2)."""

from collections.abc import Callable

import numpy as np

from quaternion_mrf.arrays import Integers
from quaternion_mrf.inference.priority import relative_belief


def prune(
    b: Integers,
    distance: Callable[[int, Integers], Integers],
    *,
    b_prune: int,
    SSD_similar: int,
    L_min: int,
    L_max: int,
) -> Integers:
    """The labels that stay active, in ascending order, given a node's beliefs ``b`` in all labels.

    A node with at most L_max labels keeps them all. Otherwise:

    Labels are visited in descending order of belief, the lower label first on a tie. A label is kept if
    b_rel ≥ b_prune and its distance from every label kept so far is at least SSD_similar. (The paper prints
    "less than", which would keep only near copies.) At most L_max labels are kept. If fewer than L_min
    are, the best of the rejected labels are added.

    ``distance(label, others)`` gives the distance from one label to each of an array of others.

    >>> b = np.array([-1, 0, -2, -3, -50])
    >>> prune(b, lambda l, others: abs(others - l), b_prune=-9, SSD_similar=2, L_min=1, L_max=3)
    array([1, 3])
    """
    if len(b) <= L_max:
        return np.arange(len(b))
    likely = np.flatnonzero(relative_belief(b) >= b_prune)
    candidates = likely[np.argsort(-b[likely], kind="stable")]  # in descending order of belief

    kept: list[int] = []
    while len(candidates) > 0:
        best, rest = int(candidates[0]), candidates[1:]
        kept.append(best)
        if len(kept) == L_max:
            break
        candidates = rest[distance(best, rest) >= SSD_similar]  # drop the labels that are too similar to it

    while len(kept) < L_min:
        rejected = np.delete(np.arange(len(b)), kept)
        kept.append(int(rejected[b[rejected].argmax()]))
    return np.sort(kept)
