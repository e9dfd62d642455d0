"""Sums and interpolation, against slices and polynomials."""

import numpy as np
import pytest

from quaternion_mrf.photo.grids import bicubic, bilinear, block_sums, nearest, resampled
from tests.photo.scenes import box

Y, X = np.indices((20, 30)) + 0.5
POINTS = np.random.default_rng(0).uniform(2, (18, 28), (200, 2)).T


@pytest.mark.parametrize("n", [1, 2, 5, 16, 32])
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.uint16, float])
def test_block_sums_do_not_overflow_and_cut_the_last_blocks_short(n, dtype):
    plane = np.random.default_rng(0).integers(250, 256, (37, 41)).astype(dtype)
    expected = [[plane[y : y + n, x : x + n].sum() for x in range(0, 41, n)] for y in range(0, 37, n)]
    assert np.array_equal(block_sums(plane, n), expected)


@pytest.mark.parametrize(
    ("interpolate", "polynomial"),
    [(bilinear, lambda y, x: 3 * y - x + x * y), (bicubic, lambda y, x: y * y - 2 * x * x + x * y)],
)
def test_interpolation_reproduces_the_polynomials_of_its_order(interpolate, polynomial):
    assert interpolate(polynomial(Y, X), POINTS) == pytest.approx(polynomial(*POINTS))


@pytest.mark.parametrize("interpolate", [nearest, bilinear])
def test_the_border_continues_outward(interpolate):
    points = np.array([[-5, 99, 3.5], [2.5, 99, -1]])
    assert interpolate(np.stack([Y, X]), points).tolist() == [[0.5, 19.5, 3.5], [2.5, 29.5, 0.5]]


def test_resampling_reads_only_source_pixels():
    source = ~box(Y.shape, np.s_[8:11, 12:15])
    colours, is_usable = resampled(np.where(source, X, 1000)[..., None], source, POINTS)
    assert colours[0, is_usable] == pytest.approx(POINTS[1, is_usable], abs=0.5)
    assert is_usable[abs(POINTS.T - (9.5, 13.5)).max(axis=1) > 3.5].all()


def test_resampling_does_not_overshoot_at_an_edge_and_can_copy_exactly():
    step, source = np.uint8(200) * (X > 15)[..., None], np.ones(X.shape, bool)
    colours, _ = resampled(step, source, POINTS)
    assert (colours.min(), colours.max()) == (0, 200) and len(np.unique(colours)) > 2
    assert np.array_equal(resampled(step, source, POINTS, copy_only=True)[0][0], 200 * (POINTS[1] > 15))


def test_resampling_keeps_a_fine_wave_that_bilinear_interpolation_would_blur():
    colours, _ = resampled(np.cos(X - 0.5)[..., None], np.ones(X.shape, bool), POINTS)
    assert abs(colours[0] - np.cos(POINTS[1] - 0.5)).max() < 0.05
