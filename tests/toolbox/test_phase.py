"""Phase correlation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf import GREY_AXIS, I, InputError, demo, from_rgb, perpendicular, phase_correlate
from tests.algebra.strategies import assert_close, axes, generators, random_quaternions
from tests.signals.strategies import PRIME_SIDES, image_pairs

lengths = st.integers(4, 13)
PHOTO = from_rgb(demo.load()[0][::2, ::2])


def peak(surface):
    return np.unravel_index(abs(surface).argmax(), surface.shape)


@given(generators, st.tuples(lengths, lengths) | st.tuples(st.integers(8, 30)), axes)
def test_the_modulus_peaks_at_the_shift(rng, shape, mu):
    g, shift = random_quaternions(rng, shape), tuple(rng.integers(shape))
    assert peak(phase_correlate(np.roll(g, shift, range(len(shape))), g, mu)) == shift


@given(generators)
def test_on_grey_images_it_is_the_usual_phase_correlation_without_the_mean(rng):
    a, b = rng.normal(size=(2, 5, 6))
    cross = np.fft.fft2(a) * np.fft.fft2(b).conj()
    phase = cross / abs(cross)
    phase[0, 0] = 0
    assert_close(phase_correlate(a * GREY_AXIS, b * GREY_AXIS), np.fft.ifft2(phase).real + 0 * I)


@given(image_pairs, st.sampled_from([3, 1e-200, 1e200]))
def test_gain_and_offset_change_nothing(pair, gain):
    f, g = pair
    surface = phase_correlate(f, g)
    assert_close(phase_correlate((f + 1e6 * I) * gain, g), surface)
    assert abs(surface).max() <= 1


@pytest.mark.parametrize("change", [lambda f: f, perpendicular, lambda f: I * f * I.conjugate()])
def test_two_crops_of_a_photo_are_registered_even_with_changed_colours(change):
    f, g = PHOTO[40:140, 50:170], PHOTO[47:147, 38:158]
    assert peak(phase_correlate(f, change(g))) == (7, 120 - 12)


def test_a_flat_image_gives_zeros_and_a_stack_a_surface_for_each():
    f, g = PRIME_SIDES
    surfaces = phase_correlate(np.stack([f, 0 * f + 0.1 * I]), np.stack([g, g]))
    assert_close(surfaces, [phase_correlate(f, g), 0 * f])


def test_bad_input_is_refused():
    f, g = PRIME_SIDES
    for arguments, words in ((f, g[1:]), "one shape"), ((f, g * np.nan), "NaN"), ((f, g, 2 * I), "unit pure"):
        with pytest.raises(InputError, match=words):
            phase_correlate(*arguments)
