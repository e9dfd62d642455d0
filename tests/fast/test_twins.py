"""Each twin in fast/ gives the results of its plain form."""

from itertools import product

import numpy as np
import pytest
from hypothesis import example, given

from quaternion_mrf import GREY_AXIS, from_rgb
from quaternion_mrf.fast import correlation as fast_correlation
from quaternion_mrf.fast import fourier as fast_fourier
from quaternion_mrf.fast.potentials import FastImageMRF
from quaternion_mrf.fast.ssd import SSDSurfaces, fast_length
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.signals import correlation, fourier
from quaternion_mrf.signals.ssd import ssd_surface
from tests.algebra.strategies import assert_close, axes, generators, random_quaternions
from tests.model.definitions import scenes
from tests.signals.strategies import ONE_PIXEL, PRIME_SIDES, image_pairs, images, searches, sides

STACKS = tuple(random_quaternions(np.random.default_rng(0), (2, 3, 4, 5)))


@given(images, sides, axes)
@example(STACKS[0], "right", GREY_AXIS)
def test_the_transforms_equal_the_plain_ones(f, side, mu):
    assert_close(fast_fourier.qft(f, side, mu), fourier.qft(f, side, mu))
    assert_close(fast_fourier.iqft(f, side, mu), fourier.iqft(f, side, mu))


@given(image_pairs)
@example(ONE_PIXEL)
@example(PRIME_SIDES)
@example(STACKS)
def test_the_correlation_equals_the_plain_one(pair):
    assert_close(fast_correlation.correlate(*pair), correlation.correlate(*pair))


@given(searches())
def test_the_ssd_surface_equals_the_plain_one(search):
    f, g, w = search
    exact = SSDSurfaces(f).exact(g, w)
    assert exact.dtype == np.int64 and np.array_equal(exact, np.rint(ssd_surface(f, g, w)))


@pytest.mark.parametrize("size", [(3, 2), (5, 48), (49, 3), (2, 60)])
def test_surfaces_of_stacks_under_real_weights_equal_the_plain_ones_for_small_and_large_patches(size):
    rng = np.random.default_rng(0)
    f, g = random_quaternions(rng, (53, 61)) / 7, random_quaternions(rng, (2, 1, *size)) / 7
    w = rng.random(size).astype(np.float32)
    assert_close(SSDSurfaces(f)(g, w), ssd_surface(f, g, w))


def test_the_largest_patch_of_the_most_extreme_colours_is_exact():
    f = from_rgb(255 * np.random.default_rng(0).integers(0, 2, (67, 71, 3)))
    g, w = from_rgb([255, 255, 255]) - f[2:66, 3:67], np.ones((64, 64))
    assert np.array_equal(SSDSurfaces(f).exact(g, w), np.rint(ssd_surface(f, g, w)))


@given(scenes.filter(lambda scene: scene.lattice.edges), generators)
def test_the_potentials_equal_the_plain_ones(scene, rng):
    fast, plain = FastImageMRF(*scene), ImageMRF(*scene)
    i, j = rng.permutation(plain.edges[rng.integers(len(plain.edges))])
    every = rng.permutation(plain.label_count)
    for labels in every, every[:2], every[:0]:  # many labels are read from a surface, and few are summed
        for method, arguments in (
            ("node_potential", (i, labels)),
            ("pairwise_potential", (i, j, every[:3], labels)),
            ("distance", (every[0], labels)),
        ):
            found, expected = (getattr(mrf, method)(*arguments) for mrf in (fast, plain))
            assert found.dtype == np.int64 and np.array_equal(found, expected)


def test_a_fast_length_is_the_next_product_of_2_3_and_5():
    smooth = sorted(2**a * 3**b * 5**c for a, b, c in product(range(10), repeat=3))
    for n in range(1, 300):
        assert fast_length(n) == next(length for length in smooth if length >= n)
