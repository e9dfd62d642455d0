"""Priority BP as a whole (section 2.2)."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.events import Progress
from quaternion_mrf.inference.mrf import TableMRF
from quaternion_mrf.inference.passes import priority_bp
from tests.inference.definitions import (
    as_lists,
    priority_bp_by_definition,
    problems,
    random_problem,
    random_tables,
    trees,
    unpruned,
)

CHAINS_AND_TREES = pytest.mark.parametrize("chain", [True, False], ids=["chain", "tree"])


@CHAINS_AND_TREES
@given(data=st.data(), b_conf=st.integers(-5, 0))
def test_without_loops_beliefs_are_the_negated_min_marginals(chain, data, b_conf):
    tables = data.draw(trees(chain))
    E = tables.all_energies()
    solution = priority_bp(tables.mrf(), unpruned(len(E), b_conf))
    assert len(solution.energies) <= len(tables.V) + 1  # it converged
    for i, b in enumerate(solution.beliefs):
        min_marginal = np.moveaxis(E, i, 0).reshape(len(b), -1).min(axis=1)
        assert np.array_equal(b - b.max(), E.min() - min_marginal)


@CHAINS_AND_TREES
@given(data=st.data())
def test_without_loops_a_unique_minimum_is_found(chain, data):
    def minima(tables):
        E = tables.all_energies()
        return np.argwhere(E.min() == E).tolist()

    tables = data.draw(trees(chain).filter(lambda tables: len(minima(tables)) == 1))
    solution = priority_bp(tables.mrf(), unpruned(tables.V.shape[1]))
    assert [solution.labelling.tolist()] == minima(tables)


def assert_follows_the_spec(tables, settings):
    events = []
    priority_bp(tables.mrf(), settings, events.append)
    assert as_lists(events) == list(priority_bp_by_definition(tables, settings))


@given(problems)
def test_every_step_follows_the_spec(problem):
    assert_follows_the_spec(*problem)


@pytest.mark.parametrize("top", [3, 10, 2**32 + 2**31])
def test_every_step_follows_the_spec_with_ties_and_with_wide_costs(top):
    for seed in range(40):
        assert_follows_the_spec(*random_problem(np.random.default_rng(seed), top))


@given(problems)
def test_the_solution_agrees_with_the_events(problem):
    (tables, settings), events = problem, []
    solution, count = priority_bp(tables.mrf(), settings, events.append), len(tables.V)
    first_visits = [event for event in as_lists(events) if event[0] == "Visited"][:count]
    assert solution.order == [event[1] for event in first_visits]
    assert [solution.active[i].tolist() for i in solution.order] == [event[4] for event in first_visits]
    assert solution.energies == [event[3] for event in as_lists(events) if event[0] == "Iterated"]
    assert solution.energies[-1] == tables.energy(solution.labelling)
    assert [event for event in events if type(event) is Progress] == [(n + 1, count) for n in range(count)]


def test_it_stops_after_an_iteration_that_changes_nothing_or_at_the_limit():
    mrf = TableMRF([[0, 5], [3, 1]], {(0, 1): [[0, 4], [4, 0]]})
    assert len(priority_bp(mrf, unpruned(2)).energies) == 2
    assert len(priority_bp(mrf, replace(unpruned(2), iterations=1)).energies) == 1
    assert len(priority_bp(TableMRF([[0, 5]], {}), unpruned(2)).energies) == 1


def test_an_mrf_with_no_nodes_has_an_empty_labelling():
    solution = priority_bp(TableMRF(np.zeros((0, 2), int), {}), unpruned(2))
    assert np.arange(2)[solution.labelling].size == 0 and solution.energies == [0]


def test_the_lowest_label_wins_a_tie():
    assert priority_bp(TableMRF([[7, 2, 2, 2]], {}), unpruned(3)).labelling.tolist() == [1]


def test_each_edges_table_is_made_once_in_full_and_once_reduced():
    mrf = random_tables(np.random.default_rng(0), 3, 9, [(0, 1), (1, 2), (0, 2)], top=99).mrf()
    with patch.object(mrf, "pairwise_potential", wraps=mrf.pairwise_potential) as spy:
        solution = priority_bp(mrf, replace(unpruned(2), L_min=2))
    shapes = [(len(call.args[2]), len(call.args[3])) for call in spy.call_args_list]
    assert len(solution.energies) > 1
    assert [shape for shape in shapes if shape != (1, 1)] == [(2, 9)] * 3 + [(2, 2)] * 3  # (1, 1): Eq. 2
