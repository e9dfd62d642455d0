"""How the hole is split, and how thick each part is."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.photo.regions import regions
from tests.photo.scenes import P, box, disc

p = P | {"region_length": 8, "least_radius": 16}


@given(st.integers(0, 10**6), st.sampled_from([1e-5, 1e-3, 0.3]))
def test_regions_hold_each_pixel_of_the_hole_once(seed, density):
    hole = np.random.default_rng(seed).random((150, 700)) < density
    times = np.zeros(hole.shape, int)
    for window, radius in regions(hole, p):
        times[window] += 1
        assert radius >= 16 and max(hole[window].shape) <= 8 * radius
    assert (times[hole] == 1).all()


def test_distant_discs_are_regions_of_their_own_radius():
    hole = disc((300, 2000), 150, 200, 100) | disc((300, 2000), 150, 1800, 30)
    assert [region.radius for region in regions(hole, p)] == pytest.approx([100, 30], rel=0.03)


def test_half_a_disc_on_the_border_has_the_radius_of_the_whole():
    (region,) = regions(disc((200, 200), -0.5, 100, 60), p)
    assert region.radius == pytest.approx(60, rel=0.03)


def test_a_long_hole_is_cut_where_it_is_thinnest():
    hole = box((30, 220), np.s_[10:20, 10:210])
    hole[12:20, 90] = False
    assert [region.window[1] for region in regions(hole, p)] == [slice(10, 90), slice(90, 210)]
