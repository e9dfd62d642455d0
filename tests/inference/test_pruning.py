"""Dynamic label pruning (section 2.2)."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.inference.pruning import prune
from tests.algebra.strategies import generators
from tests.inference.definitions import prune_by_definition


def random_node(rng, labels):
    """Beliefs with many ties, the distances of labels on a line, and the thresholds."""
    b, places = -rng.integers(3, 15, labels), rng.integers(12, size=labels)
    L_min, L_max = sorted(rng.integers(1, 9, size=2))
    rule = {"b_prune": -rng.integers(12), "SSD_similar": rng.integers(5), "L_min": L_min, "L_max": L_max}
    return b, abs(places - places[:, None]), rule


nodes = st.builds(random_node, generators, st.sampled_from([12, 1, 5, 9, 32, 33, 200]))


def pruned(b, D, rule):
    return prune(b, lambda label, others: D[label, others], **rule).tolist()


@given(nodes)
def test_pruning_follows_the_spec(node):
    b, D, rule = node
    assert pruned(b, D, rule) == prune_by_definition(b, D, **rule)


@given(nodes)
def test_pruning_keeps_its_bounds_and_the_best_label(node):
    b, D, rule = node
    kept = pruned(b, D, rule)
    assert kept == sorted(set(kept)) and b.argmax() in kept
    assert min(rule["L_min"], len(b)) <= len(kept) <= rule["L_max"]


@given(nodes)
def test_labels_beyond_l_min_are_likely_and_unlike_each_other(node):
    b, D, rule = node
    kept = pruned(b, D, rule | {"L_min": 1})
    if len(b) > rule["L_max"]:
        assert b[kept].min() - b.max() >= rule["b_prune"]
        assert all(D[k, l] >= rule["SSD_similar"] for k, l in combinations(kept, 2))


def test_a_node_with_only_l_max_labels_is_not_pruned():
    b, D = np.array([0, -9, -9]), np.zeros((3, 3), int)
    rule = {"b_prune": -1, "SSD_similar": 1, "L_min": 1}
    assert pruned(b, D, rule | {"L_max": 3}) == [0, 1, 2]
    assert pruned(b, D, rule | {"L_max": 2}) == [0]


@pytest.mark.parametrize("levels", [1, 3, 40, 400])
@pytest.mark.parametrize("L_max", [4, 50])
def test_pruning_of_many_tied_labels_follows_the_spec(levels, L_max):
    rng = np.random.default_rng(levels)
    b = -rng.integers(levels, size=1000)
    # Labels with similar beliefs are near each other, so pruning must go far down the order.
    places = b * 40 // levels + rng.integers(4, size=1000)
    D = abs(places - places[:, None])
    rule = {"b_prune": -(levels * 9 // 10), "SSD_similar": 2, "L_min": 3, "L_max": L_max}
    assert pruned(b, D, rule) == prune_by_definition(b, D, **rule)
