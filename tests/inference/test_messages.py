"""Messages and beliefs (Eqs. 3, 4)."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.inference.messages import belief, message
from tests.algebra.strategies import generators

counts = st.integers(1, 4)


@given(generators, counts, counts, counts)
def test_a_message_is_the_cheapest_way_to_each_label_less_its_minimum(rng, rows, columns, neighbours):
    V_i, *incoming = rng.integers(-99, 99, (neighbours, rows))
    V_ij = rng.integers(-99, 99, (rows, columns))
    raw = [
        min(V_i[l_i] + V_ij[l_i, l_j] + sum(m[l_i] for m in incoming) for l_i in range(rows))
        for l_j in range(columns)
    ]
    assert message(V_i, V_ij, incoming).tolist() == [value - min(raw) for value in raw]


@given(generators, counts, counts)
def test_a_belief_is_the_negated_cost_and_messages(rng, labels, terms):
    V_i, *incoming = costs = rng.integers(99, size=(terms, labels))
    assert np.array_equal(belief(V_i, incoming), -costs.sum(axis=0))


def test_a_batch_of_edges_gives_each_its_own_message_and_changes_no_input():
    rng = np.random.default_rng(0)
    V_i, m_ki, V_ij = inputs = [rng.integers(99, size=shape) for shape in [(3, 5), (3, 5), (3, 4, 5)]]
    for array in inputs:
        array.flags.writeable = False
    one_by_one = [message(V_i[:, e], V_ij[..., e], [m_ki[:, e]]) for e in range(5)]
    assert np.array_equal(message(V_i, V_ij, [m_ki]).T, one_by_one)
