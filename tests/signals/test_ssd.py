"""The masked SSD (Eqs. 14-17, 20, 21)."""

import numpy as np
from hypothesis import given

from quaternion_mrf.algebra.colour import from_rgb
from quaternion_mrf.signals.ssd import first_term, second_term, ssd, ssd_surface, ssd_surface_direct
from tests.algebra.strategies import assert_close, random_quaternions
from tests.signals.strategies import searches


@given(searches())
def test_the_ssd_is_the_sum_of_each_channels_ssd(search):
    f, g, w = search
    (M, N), (rows, columns) = f.shape, g.shape
    expected = np.zeros((M - rows + 1, N - columns + 1))
    for (m, n), weight in np.ndenumerate(w):
        shifted = np.asarray(f)[m : m + expected.shape[0], n : n + expected.shape[1]]
        expected += weight * ((shifted - np.asarray(g)[m, n]) ** 2).sum(axis=-1)
    assert np.array_equal(ssd_surface_direct(f, g, w), expected)
    assert ssd(f[:rows, :columns], g, w) == expected[0, 0]


@given(searches())
def test_the_ssd_by_qft_equals_the_definition_exactly(search):
    f, g, w = search
    assert np.array_equal(np.rint(ssd_surface(f, g, w)), ssd_surface_direct(f, g, w))


@given(searches())
def test_each_term_by_correlation_equals_its_sum(search):
    f, g, w = search
    first, second = first_term(f, w), second_term(f, g, w)
    for row, column in np.ndindex(*(np.subtract(f.shape, g.shape) + 1)):
        window = np.asarray(f)[row : row + g.shape[0], column : column + g.shape[1]]
        assert abs(first[row, column] - (w[..., None] * window**2).sum()) < 1e-6
        assert abs(second[row, column] - (w[..., None] * window * np.asarray(g)).sum()) < 1e-6


def test_the_largest_patch_of_the_most_extreme_colours_is_exact():
    rng = np.random.default_rng(0)
    f, w = from_rgb(255 * rng.integers(0, 2, (67, 71, 3))), np.ones((64, 64))
    g = from_rgb([255, 255, 255]) - f[2:66, 3:67]
    surface = np.rint(ssd_surface(f, g, w))
    assert surface[2, 3] == 64**2 * 3 * 255**2 and np.array_equal(surface, ssd_surface_direct(f, g, w))


def test_a_stack_of_patches_gives_a_surface_for_each():
    rng = np.random.default_rng(0)
    f, stack, w = random_quaternions(rng, (7, 9)), random_quaternions(rng, (2, 3, 4, 5)), rng.random((4, 5))
    assert_close(ssd_surface(f, stack, w), [[ssd_surface_direct(f, g, w) for g in row] for row in stack])
