"""Priority-based message scheduling (section 2.2)."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from quaternion_mrf.inference.mrf import TableMRF
from quaternion_mrf.inference.passes import priority_bp
from quaternion_mrf.inference.priority import confusion, relative_belief
from tests.inference.definitions import unpruned

beliefs = st.lists(st.integers(-9, 0), min_size=1, max_size=8)


@given(beliefs)
def test_relative_beliefs_are_measured_from_the_best(b):
    assert relative_belief(np.array(b)).tolist() == [b_l - max(b) for b_l in b]


@given(beliefs, st.integers(-9, 0))
@example([-1, -4, -5], -3)
def test_confusion_counts_the_labels_within_b_conf_of_the_best(b, b_conf):
    assert confusion(np.array(b), b_conf) == sum(b_l >= max(b) + b_conf for b_l in b)


def test_the_most_confident_node_goes_first_and_one_with_equal_beliefs_goes_last():
    V = [[4, 4, 4], [0, 1, 1], [0, 1, 9], [9, 0, 9], [9, 1, 0]]
    assert priority_bp(TableMRF(V, {}), unpruned(3, b_conf=-1)).order == [3, 2, 4, 1, 0]


def test_a_message_raises_the_priority_of_its_receiver():
    agree = 9 * (1 - np.eye(3, dtype=int))
    mrf = TableMRF([[0, 9, 9], [0, 0, 9], [0, 0, 0]], {(0, 2): agree})
    assert priority_bp(mrf, unpruned(3)).order == [0, 2, 1]
