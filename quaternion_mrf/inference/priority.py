"""Priority-based message scheduling (section 2.2)."""

import numpy as np

from quaternion_mrf.arrays import Integers


def relative_belief(b: Integers) -> Integers:
    """b_rel(l) = b(l) − b_max: zero for the best label and negative for worse ones."""
    b_rel: Integers = b - b.max()
    return b_rel


def confusion(b: Integers, b_conf: int) -> int:
    """|P|, the number of labels with b_rel ≥ b_conf, given a node's beliefs ``b``.

    These are the labels that the node still finds plausible: the more of them, the more "confused" it is.
    Its priority is 1 / |P|.

    >>> confusion(np.array([-9, -2, -5, -6]), b_conf=-3)
    2
    """
    return int(np.count_nonzero(relative_belief(b) >= b_conf))


def priority_key(b: Integers, b_conf: int) -> tuple[int, bool]:
    """A sort key for nodes: the smallest key has the highest priority 1 / |P|.

    The second entry breaks ties. A node whose beliefs are all equal goes after the others, because it has
    no evidence yet by which to prune its labels.
    """
    all_equal = bool(b.min() == b.max())
    return confusion(b, b_conf), all_equal
