"""An MRF given as tables, and its energy (Eq. 2)."""

import numpy as np
from hypothesis import given

from quaternion_mrf.inference.mrf import TableMRF, energy
from quaternion_mrf.inference.pruning import prune
from tests.algebra.strategies import generators
from tests.inference.definitions import problems


@given(problems, generators)
def test_the_energy_counts_each_node_and_each_edge_once(problem, rng):
    tables, _ = problem
    labelling = rng.integers(tables.V.shape[1], size=len(tables.V))
    assert energy(tables.mrf(), labelling) == tables.energy(labelling)


def test_an_edge_is_read_from_either_end():
    mrf = TableMRF(np.zeros((2, 3), int), {(1, 0): np.arange(9).reshape(3, 3)})
    assert mrf.pairwise_potential(1, 0, np.array([0, 2]), np.array([1])).tolist() == [[1], [7]]
    assert mrf.pairwise_potential(0, 1, np.array([1]), np.array([0, 2])).tolist() == [[1, 7]]


def test_by_default_no_label_is_similar_to_another():
    distance = TableMRF([[0, 0, 0]], {}).distance
    kept = prune(np.zeros(3, int), distance, b_prune=0, SSD_similar=10**18, L_min=1, L_max=2)
    assert kept.tolist() == [0, 1]
