"""Regions, levels, the grain and the Poisson solver, each against its definition."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from quaternion_mrf.photo.grain import Grain

from quaternion_mrf.parameters import resolve
from quaternion_mrf.photo.poisson import Laplacian, solve
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.regions import regions

P = resolve("photo", {})
seeds = st.integers(0, 10**6)


@given(seeds, st.sampled_from([1e-5, 1e-3, 0.3]))
def test_regions_hold_each_pixel_of_the_hole_once(seed, density):
    hole = np.random.default_rng(seed).random((150, 700)) < density
    times = np.zeros(hole.shape, int)
    for box, radius in regions(hole, P | {"region_length": 8}):
        times[box] += 1
        assert max(hole[box].shape) <= 8 * radius
    assert (times[hole] == 1).all()


def test_distant_discs_are_regions_of_their_own_radius():
    y, x = np.indices((300, 4000))
    hole = (np.hypot(y - 150, x - 200) < 100) | (np.hypot(y - 150, x - 3800) < 30)
    assert [region.radius for region in regions(hole, P)] == pytest.approx([100, 30], rel=0.03)


@given(seeds)
def test_a_level_holds_the_mean_of_each_blocks_known_pixels(seed):
    rng = np.random.default_rng(seed)
    rgb, known = rng.integers(0, 256, (101, 103, 3), np.uint8), rng.random((101, 103)) < 0.9
    levels = pyramid(rgb, known, known, ~known, 40, P)
    assert [level.scale for level in levels] == [4, 2, 1]
    for level in levels:
        for row, column in (3, 7), np.subtract(level.known.shape, 1):
            block = np.s_[row * level.scale :, column * level.scale :], np.s_[: level.scale, : level.scale]
            colours, is_known = rgb[block[0]][block[1]], known[block[0]][block[1]]
            assert level.known[row, column] == is_known.sum() / level.scale**2
            assert level.target[row, column] == (~is_known).any()
            if is_known.any():
                assert level.f[row, column, 1:] == pytest.approx(colours[is_known].mean(axis=0))


def test_fine_texture_outlives_averaging_in_the_scalar_part():
    grey = np.full((96, 96), 120, np.uint8)
    grey[:, :48] = 100 + 40 * (np.indices((96, 48)).sum(axis=0) % 2)
    known = np.ones(grey.shape, bool)
    coarse = pyramid(np.dstack([grey] * 3), known, known, ~known, 40, P)[0]
    assert coarse.f[5, 2].tolist() == [40 * P["texture_weight"], 120, 120, 120]
    assert coarse.f[5, -2].tolist() == [0, 120, 120, 120]


def grain_in_a_hole(grey):
    hole = np.pad(np.ones((20, 20), bool), 20)
    (level,) = pyramid(np.dstack([grey.astype(np.uint8)] * 3), ~hole, ~hole, hole, 10, P)
    return Grain(level, 10, P).across(np.array([[30, 30]]))[:, 0]


@given(st.floats(0, np.pi))
def test_the_grain_of_stripes_is_their_direction(angle):
    normal = np.array([np.cos(angle), np.sin(angle)])
    stripes = 128 + 100 * np.sin(np.indices((60, 60)).transpose(1, 2, 0) @ normal / 2)
    assert abs(grain_in_a_hole(stripes) @ normal) == pytest.approx(1, abs=0.01)


def test_noise_and_flat_colour_have_no_grain():
    assert np.hypot(*grain_in_a_hole(np.random.default_rng(0).integers(256, size=(60, 60)))) < 0.15
    assert np.hypot(*grain_in_a_hole(np.full((60, 60), 90))) == 0


@given(seeds, st.integers(1, 24), st.sampled_from([0.5, 0.9, 1.1]))
def test_the_poisson_solver_agrees_with_a_direct_solution(seed, size, density):
    rng = np.random.default_rng(seed)
    inside = np.pad(rng.random((size, size + 3)) < density, 1)
    inside[1, 1] = True
    places, n = np.argwhere(inside).T, int(inside.sum())
    number = np.cumsum(inside).reshape(inside.shape) - 1
    around = [tuple(places + np.array(step)[:, None]) for step in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    linked = np.array([inside[side] for side in around])
    neighbours = np.where(linked, [number[side] for side in around], np.arange(n))
    matrix = 4 * np.eye(n) - (abs(places[:, :, None] - places[:, None]).sum(axis=0) == 1)
    b = np.stack([1e12 * rng.normal(size=n), np.ones(n), np.zeros(n)])

    A = Laplacian(places, neighbours, linked.astype(np.float32), np.full(n, 4, np.float32))
    expected = np.linalg.solve(matrix, b.T).T
    error = abs(solve(A, b, P["poisson_iterations"]) - expected).max(axis=1)
    assert (error <= 0.005 * abs(expected).max(axis=1)).all()
