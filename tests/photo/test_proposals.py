"""Where the proposed labels lie."""

import numpy as np
import pytest

from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.proposals import borrowed, inherited, nearby, nudged
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.random_integers import RandomIntegers
from tests.photo.fields import RandomField


def test_the_offset_of_a_label_leads_from_its_node_to_its_corner():
    case = RandomField(0)
    corners = case.rng.integers(-case.w, 20, case.field.lattice.nodes.shape)
    assert np.array_equal(case.field.offsets(case.label_at(corners)).T, corners - case.field.lattice.nodes)


@pytest.mark.parametrize(("is_down", "step"), [(True, (1, 0)), (False, (0, 1))])
def test_a_nudge_keeps_the_label_first_and_moves_it_one_pixel_each_way(is_down, step):
    case = RandomField(0)
    corners = case.rng.integers(1, 15, case.field.lattice.nodes.shape)
    expected = case.label_at([corners, corners + step, corners - step])
    assert np.array_equal(nudged(case.field, case.label_at(corners), is_down), expected)


def test_a_borrowed_label_has_the_offset_of_a_neighbour():
    case = RandomField(0)
    field = case.field
    offsets = case.rng.integers(0, 5, field.lattice.nodes.shape)
    proposals = borrowed(field, case.label_at(field.lattice.nodes + offsets))
    assert np.array_equal(proposals, case.label_at(field.lattice.nodes + offsets[field.neighbours]))


def test_random_labels_lie_on_all_sides_and_reach_past_the_rim():
    case = RandomField(0, hole=np.s_[11:12, 14:15])
    offsets = case.field.offsets(nearby(case.field, 200, RandomIntegers(0))).reshape(2, -1)
    reach = case.radius + case.w
    assert (offsets.min(axis=1).tolist(), offsets.max(axis=1).tolist()) == ([-reach] * 2, [reach] * 2)


def test_a_node_inherits_twice_the_offsets_of_the_nearest_coarser_nodes():
    case = RandomField(0, scale=2)
    coarse, (level,) = case.field, pyramid(case.crop.pixels, case.crop, [1], case.p)
    fine = Field(level, case.evidence, case.p)
    offsets = case.rng.integers(0, 5, coarse.lattice.nodes.shape)
    proposals = inherited(fine, coarse, case.label_at(coarse.lattice.nodes + offsets))
    for corner, found in zip(fine.lattice.nodes, fine.offsets(proposals).T, strict=True):
        apart = abs(2 * (coarse.lattice.nodes + case.gap) - (corner + case.gap)).max(axis=1)
        assert set(map(tuple, found)) == set(map(tuple, 2 * offsets[apart <= case.gap]))
