"""Convolution with kernels on either side."""

import numpy as np
import pytest
from hypothesis import given

from quaternion_mrf import GREY_AXIS, ONE, I, InputError, J, convolve, from_rgb, parallel, qft
from tests.algebra.strategies import assert_close, axes, generators
from tests.signals.strategies import PRIME_SIDES, image_pairs, images

IMAGE = PRIME_SIDES[0]


def direct_sum(f, left, right):
    (M, N), (h, w) = f.shape, left.shape
    m, n = np.indices(f.shape)
    return sum(
        left[r, c] * f[(m - (r - h // 2)) % M, (n - (c - w // 2)) % N] * right[r, c]
        for r, c in np.ndindex(h, w)
    )


@given(images, image_pairs)
def test_convolution_equals_the_direct_sum(f, kernels):
    left, right = kernels
    ones = ONE * np.ones(left.shape)
    assert_close(convolve(f, left, right), direct_sum(f, left, right))
    assert_close(convolve(f, left=left), direct_sum(f, left, ones))
    assert_close(convolve(f, right=right), direct_sum(f, ones, right))


@given(generators)
def test_on_real_numbers_it_is_numpys_convolution(rng):
    signal, kernel = np.pad(rng.normal(size=6), 2), rng.normal(size=5)
    assert_close(convolve(ONE * signal, kernel), ONE * np.convolve(signal, kernel, "same"))


@given(image_pairs, axes)
def test_the_convolution_theorem_holds_for_a_kernel_parallel_to_the_axis(pair, mu):
    f, kernel = pair[0], parallel(pair[1], mu)
    product = np.sqrt(np.size(f)) * qft(np.fft.ifftshift(kernel), "left", mu) * qft(f, "left", mu)
    assert_close(qft(convolve(f, left=kernel), "left", mu), product)


def test_sangwines_detector_is_grey_except_at_a_colour_edge():
    R = (GREY_AXIS * np.pi / 2).exp()
    f = from_rgb([[90, 0, 0]] * 3 + [[0, 0, 90]] * 3)
    edges = convolve(f, [1, 0, R], [1, 0, R.conjugate()]) / 2
    assert_close(edges[[1, 4]], from_rgb([[30, 30, 30]] * 2))
    assert_close(edges[2], from_rgb([-15, 30, 75]))  # the mean of blue, and of red turned by half a turn


def test_stacks_rows_and_constant_factors():
    kernel, stack = [[I, 2], [J, 0]], np.stack([IMAGE, I * IMAGE])
    assert_close(convolve(stack, kernel), [convolve(f, kernel) for f in stack])
    assert_close(convolve(IMAGE, [I, 2, J]), [convolve(row, [I, 2, J]) for row in IMAGE])
    assert_close(convolve(IMAGE, kernel, J), convolve(IMAGE, kernel) * J)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((IMAGE,), "no kernel"),
        ((np.ones((3, 3, 3)), [1]), "from_rgb"),
        ((IMAGE, np.ones((3, 3)), np.ones((3, 1))), "one shape"),
        ((IMAGE, np.ones((3, 3, 4))), r"\(h, w\)"),
        ((IMAGE, []), r"\(h, w\)"),
        ((IMAGE, [1j]), "real numbers"),
        ((IMAGE[0], np.ones((3, 3))), "one-dimensional"),
    ],
)
def test_bad_input_is_refused(arguments, words):
    with pytest.raises(InputError, match=words):
        convolve(*arguments)
