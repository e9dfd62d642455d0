"""Belief propagation against a search of every labelling."""

import numpy as np
import pytest
from hypothesis import given

from quaternion_mrf.photo import propagation
from quaternion_mrf.photo.propagation import Propagation
from tests.photo.fields import RandomField, seeds

PAIRS_MATTER = {"known_weight": 0.1, "rim_weight": 0, "distance_cost": 0}


@pytest.mark.parametrize("is_down", [0, 1])
@given(seed=seeds)
def test_on_a_chain_the_least_energy_is_found(is_down, seed):
    case = RandomField(seed, hole=np.s_[4:12, :1] if is_down else np.s_[:1, 4:12], **PAIRS_MATTER)
    # A hole on the border meets two lines of windows. The second is given no choice, which leaves a chain.
    is_free = case.field.lattice.nodes[:, is_down] < 0
    labels = case.source_labels(3, len(is_free))
    labels[:, ~is_free] = labels[0, ~is_free]
    choices = np.zeros((len(is_free), 3 ** is_free.sum()), int)
    choices[is_free] = np.indices((3,) * is_free.sum()).reshape(is_free.sum(), -1)

    energies = np.take_along_axis(case.field.node_potentials(labels).T, choices, axis=1).sum(axis=0)
    for i, j, down in case.edges():
        energies += case.table(labels[:, i], labels[:, j], down)[choices[i], choices[j]]
    chosen, energy = Propagation(case.field).choose(labels, sweeps=12)
    assert energy == pytest.approx(energies.min(), rel=1e-4)
    assert energy == pytest.approx(case.energy(chosen), rel=1e-4)


def test_the_energy_is_eq_2_however_the_edges_are_batched(monkeypatch):
    monkeypatch.setattr(propagation, "_EDGES_AT_ONCE", 7)
    case = RandomField(0)
    chosen, energy = Propagation(case.field).choose(case.source_labels(4, len(case.field.nodes)), 6)
    assert energy == pytest.approx(case.energy(chosen), rel=1e-4)


def test_labels_with_a_higher_energy_than_the_first_row_are_not_chosen():
    case = RandomField(0, hole=np.s_[5:12, :7], **PAIRS_MATTER)
    seamless = case.label_at(case.field.lattice.nodes + np.array([0, 16]))
    labels = np.vstack([seamless, case.source_labels(4, len(seamless))])
    greedy = labels[case.field.node_potentials(labels).argmin(axis=0), range(len(seamless))]
    assert case.energy(greedy) > case.energy(seamless)
    assert np.array_equal(Propagation(case.field).choose(labels, sweeps=0)[0], seamless)
