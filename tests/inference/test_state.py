"""What belief propagation stores between steps."""

from unittest.mock import patch

import numpy as np

from quaternion_mrf.inference.state import State
from tests.inference.definitions import random_tables

LABELS = 9
KEPT = np.array([1, 4])


def pruned_at_node_0():
    state = State(random_tables(np.random.default_rng(0), 2, LABELS, [(0, 1)], top=10**9).mrf())
    state.keep_only(0, KEPT)
    return state


def test_a_pruned_nodes_potential_is_not_asked_for_again():
    state = pruned_at_node_0()
    V_0 = state.mrf.node_potential(0, KEPT)
    with patch.object(state.mrf, "node_potential", side_effect=AssertionError):
        assert np.array_equal(state.belief(0), -V_0)
