"""The first pass against a loop over single nodes."""

import numpy as np
import pytest

from quaternion_mrf.photo import first_pass as module
from quaternion_mrf.photo.first_pass import first_pass
from quaternion_mrf.photo.random_integers import RandomIntegers
from tests.photo.fields import RandomField


def plain_first_pass(case, labels, kept):
    """Each wave of nodes keeps its best labels, and sends Eq. 3 over those to the nodes that still wait."""
    field = case.field
    cost = field.node_potentials(labels[:, None]).T.astype(float)
    priority = field.known_count / case.w**2
    waiting, active = set(range(len(cost))), {}
    while waiting:
        highest = max(priority[i] for i in waiting)
        wave = {i for i in waiting if priority[i] >= module._WAVE * highest}
        waiting -= wave
        active |= {i: cost[i].argsort()[:kept] for i in wave}
        for first, second, is_down in case.edges():
            for i, j in (first, second), (second, first):
                if i in wave and j in waiting:
                    mine = labels[active[i]]
                    V_ij = case.table(mine, labels, is_down) if i < j else case.table(labels, mine, is_down).T
                    cost[j] += (cost[i, active[i], None] + V_ij).min(axis=0)
                    priority[j] += 1 / 4
    return labels[np.transpose([active[i] for i in range(len(cost))])]


@pytest.mark.parametrize(("seed", "kept"), [(0, 1), (1, 3), (2, 3), (3, 5)])
def test_each_node_keeps_the_labels_with_the_best_belief(seed, kept):
    case = RandomField(seed, hole=np.s_[3:20, :16], kept=kept, rim_weight=0.1)
    labels = module._candidates(case.field, RandomIntegers(0), case.p)
    found = first_pass(case.field, RandomIntegers(0), case.p)
    assert np.array_equal(found, plain_first_pass(case, labels, kept))


def test_the_candidates_are_as_many_as_the_work_allows_and_have_the_most_source(monkeypatch):
    monkeypatch.setattr(module, "_LEAST_LABELS", 1)
    case = RandomField(0, coarse_work=10)
    labels = module._candidates(case.field, RandomIntegers(0), case.p)
    assert len(set(labels)) == 10 * case.crop.target.sum() // len(case.field.nodes)
    assert all(case.window(case.level.source, label).all() for label in labels)
    rows = labels // case.field.patches.stride - case.w
    assert rows.min() < 3 and rows.max() > 14  # they are drawn from the whole source


def test_another_seed_draws_other_candidates():
    case = RandomField(0, coarse_work=1)
    first, second = (set(module._candidates(case.field, RandomIntegers(seed), case.p)) for seed in (0, 1))
    assert len(first) == len(second) == module._LEAST_LABELS and first != second
