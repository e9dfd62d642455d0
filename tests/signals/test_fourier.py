"""The quaternion Fourier transform (Eq. 13)."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quaternion_mrf import GREY_AXIS, I, J, K, Quaternion
from quaternion_mrf.algebra.split import parallel, perpendicular
from quaternion_mrf.signals.fourier import iqft, qft, qft_direct
from tests.algebra.strategies import assert_close, axes, random_quaternions
from tests.signals.strategies import ONE_PIXEL, PRIME_SIDES, images, sides

IMAGE = PRIME_SIDES[0]
TRANSFORMS = pytest.mark.parametrize("transform", [qft, iqft, qft_direct])


@given(images, sides, axes)
@example(ONE_PIXEL[0], "left", GREY_AXIS)
@example(IMAGE, "left", J)
@example(IMAGE, "right", -K)
@example(IMAGE, "right", I)
def test_the_transform_by_two_ffts_equals_the_direct_sum(f, side, mu):
    assert_close(qft(f, side, mu), qft_direct(f, side, mu))
    assert_close(iqft(f, side, mu), qft_direct(f, side, mu, sign=-1))


@TRANSFORMS
def test_the_default_is_the_left_transform_about_the_grey_axis(transform):
    assert_close(transform(IMAGE), transform(IMAGE, "left", (I + J + K) / 3**0.5))


@given(images, sides)
def test_on_complex_numbers_it_is_the_unitary_fft(f, side):
    z = np.asarray(f)[..., 0] + 1j * np.asarray(f)[..., 1]
    Z = np.fft.fft2(z) / np.sqrt(z.size)
    assert_close(qft_direct(z.real + I * z.imag, side, I), Z.real + I * Z.imag)


@given(images, sides, axes)
def test_the_inverse_transform_undoes_the_transform(f, side, mu):
    assert_close(iqft(qft(f, side, mu), side, mu), f)
    assert_close(qft(iqft(f, side, mu), side, mu), f)


@given(images, sides, axes)
def test_the_transform_keeps_the_energy_as_parseval_says(f, side, mu):
    assert_close(qft(f, side, mu).squared_modulus().sum(), f.squared_modulus().sum())


@given(images, sides, axes, st.integers(-9, 9), st.integers(-9, 9))
def test_a_shift_turns_the_phase_on_the_transforms_side(f, side, mu, down, across):
    (M, N), (u, v) = f.shape, np.indices(f.shape)
    shifted = Quaternion(np.roll(np.asarray(f), (down, across), axis=(0, 1)))
    F, phase = qft(f, side, mu), (-mu * 2 * np.pi * (down * u / M + across * v / N)).exp()
    assert_close(qft(shifted, side, mu), phase * F if side == "left" else F * phase)


@given(images, axes)
def test_left_and_right_agree_on_the_parallel_part_and_are_opposite_on_the_rest(f, mu):
    by_parts = qft(parallel(f, mu), "right", mu) + iqft(perpendicular(f, mu), "right", mu)
    assert_close(qft(f, "left", mu), by_parts)


@given(images, axes)
def test_conjugation_swaps_the_side_and_the_sign(f, mu):
    assert_close(qft(f, "left", mu).conjugate(), iqft(f.conjugate(), "right", mu))


@pytest.mark.parametrize("transform", [qft, iqft])
def test_a_stack_is_transformed_image_by_image(transform):
    stack = random_quaternions(np.random.default_rng(0), (2, 3, 5))
    assert_close(transform(stack), [np.asarray(transform(f)) for f in stack])
