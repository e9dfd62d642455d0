"""Cross-correlation (Eqs. 18, 19)."""

import numpy as np
import pytest
from hypothesis import example, given

from quaternion_mrf import GREY_AXIS, I, J, K
from quaternion_mrf.signals.correlation import correlate, correlate_direct, correlate_line_1, correlate_line_2
from tests.algebra.strategies import assert_close, axes, random_quaternions
from tests.signals.strategies import ONE_PIXEL, PRIME_SIDES, image_pairs, mirrored


def test_two_impulses_correlate_to_their_product_at_their_offset():
    f, g, expected = np.zeros((3, 4, 5))
    f[1, 1] = g[2, 4] = expected[(1 - 2) % 4, (1 - 4) % 5] = 1
    assert (correlate_direct(f * I, g * J) == expected * -K).all()  # i conj(j) = −k


@given(image_pairs, axes)
@example(ONE_PIXEL, GREY_AXIS)
@example(PRIME_SIDES, GREY_AXIS)
def test_fft_correlation_equals_the_direct_sum(pair, mu):
    assert_close(correlate(*pair, mu), correlate_direct(*pair))


@given(image_pairs, axes)
@example(ONE_PIXEL, GREY_AXIS)
@example(PRIME_SIDES, GREY_AXIS)
def test_both_lines_of_eq_19_equal_the_direct_sum_with_both_signs(pair, mu):
    expected = correlate_direct(*pair)
    for line in correlate_line_1, correlate_line_2:
        for found in line(*pair), line(*pair, mu, sign=+1), line(*pair, mu, sign=-1):
            assert_close(found, expected)


@given(image_pairs)
def test_swapping_the_images_mirrors_and_conjugates(pair):
    f, g = pair
    assert_close(correlate(g, f), mirrored(correlate(f, g)).conjugate())


@pytest.mark.parametrize("form", [correlate, correlate_line_1, correlate_line_2])
def test_stacks_are_correlated_image_by_image(form):
    fs, gs = random_quaternions(np.random.default_rng(0), (2, 3, 4, 5))
    expected = [np.asarray(correlate_direct(f, g)) for f, g in zip(fs, gs, strict=True)]
    assert_close(form(fs, gs), expected)
