"""The two-sided quaternion Fourier transform."""

import numpy as np
import pytest
from hypothesis import given

from quaternion_mrf import I, InputError, J, iqft_two_sided, qft_two_sided
from tests.algebra.strategies import assert_close, axes
from tests.signals.strategies import PRIME_SIDES, images


@given(images, axes, axes)
def test_the_transform_equals_the_direct_sum(f, mu, nu):
    (M, N), (m, n) = f.shape, np.indices(f.shape)
    u, v = m[..., None, None], n[..., None, None]
    terms = (-mu * (2 * np.pi * m * u / M)).exp() * f * (-nu * (2 * np.pi * n * v / N)).exp()
    assert_close(qft_two_sided(f, mu, nu), terms.sum((2, 3)) / np.sqrt(M * N))


@given(images, axes, axes)
def test_the_inverse_undoes_it_and_the_energy_is_kept(f, mu, nu):
    F = qft_two_sided(f, mu, nu)
    assert_close(iqft_two_sided(F, mu, nu), f)
    assert_close(F.squared_modulus().sum(), f.squared_modulus().sum())


def test_a_stack_is_transformed_image_by_image_about_i_and_j_by_default():
    assert_close(qft_two_sided(np.stack(PRIME_SIDES)), [qft_two_sided(f, I, J) for f in PRIME_SIDES])


@pytest.mark.parametrize("transform", [qft_two_sided, iqft_two_sided])
def test_bad_input_is_refused(transform):
    f = PRIME_SIDES[0]
    for arguments, words in ((f[0],), "call qft"), ((f, I + J), "axis mu"), ((f, I, 1), "axis nu"):
        with pytest.raises(InputError, match=words):
            transform(*arguments)
