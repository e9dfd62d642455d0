"""Nodes, edges and labels (section 2.1)."""

from itertools import combinations, product

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from quaternion_mrf.model.lattice import any_in_window, build_lattice, is_label
from tests.algebra.strategies import generators
from tests.model.definitions import labels_by_definition, places, window

lengths = st.sampled_from([9, 1, 2, 5, 12])
masks = st.builds(
    lambda rng, shape, share: rng.random(shape) < share,
    generators,
    st.tuples(lengths, lengths),
    st.sampled_from([0.05, 0.3]),
)
sizes, gaps = st.integers(1, 7), st.integers(1, 4)
CORNERS = np.isin(np.arange(56).reshape(7, 8), [0, 55])


@given(masks, sizes, sizes, gaps, gaps)
@example(CORNERS, 3, 5, 1, 1)
@example(CORNERS, 6, 4, 3, 2)
def test_nodes_are_the_lattice_points_whose_window_meets_the_hole(hole, w, h, gap_x, gap_y):
    lattice, T = build_lattice(hole, w, h, gap_x, gap_y), places(hole)
    corners = product(range(-(h // 2), hole.shape[0], gap_y), range(-(w // 2), hole.shape[1], gap_x))
    assert lattice.nodes.tolist() == [list(c) for c in corners if T.intersection(window(c, w, h))]
    assert (lattice.w, lattice.h, lattice.gap_x, lattice.gap_y) == (w, h, gap_x, gap_y)


@given(masks, sizes, sizes, gaps, gaps)
@example(CORNERS, 6, 4, 3, 2)
def test_edges_join_each_node_to_its_four_neighbours(hole, w, h, gap_x, gap_y):
    lattice = build_lattice(hole, w, h, gap_x, gap_y)
    pairs = combinations(enumerate(lattice.nodes.tolist()), 2)
    steps = {(i, j): (q[0] - p[0], q[1] - p[1]) for (i, p), (j, q) in pairs}
    assert lattice.edges == [edge for edge, step in steps.items() if step in [(0, gap_x), (gap_y, 0)]]
    assert all(steps[i, j] == (0, gap_x) for i, j in lattice.across)
    assert all(steps[i, j] == (gap_y, 0) for i, j in lattice.down)


@given(masks, sizes, sizes)
@example(CORNERS, 7, 3)
@example(CORNERS, 9, 2)
def test_labels_are_the_windows_wholly_in_the_source(hole, w, h):
    assert np.argwhere(is_label(~hole, w, h)).tolist() == labels_by_definition(~hole, w, h)


@given(masks, sizes, sizes)
def test_there_is_an_answer_for_each_place_where_a_window_fits(mask, w, h):
    assert any_in_window(mask, w, h).shape == tuple(np.maximum(np.subtract(mask.shape, (h, w)) + 1, 0))
