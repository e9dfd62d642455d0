"""The polar form, logarithms and powers: their laws, and agreement with numpy-quaternion."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quaternion_mrf import ONE, I, J, K, Quaternion
from tests.algebra.strategies import assert_close, nonzero_quaternions, quaternions, reals

real_quaternions = reals.filter(bool).map(lambda w: w * ONE)
nonzero = nonzero_quaternions | real_quaternions
exponents = st.integers(-24, 24).map(lambda n: n / 8)


@given(quaternions | real_quaternions)
@example(0 * ONE)
@example(-(0 * ONE))
@example(Quaternion(-1, 1e-200, 0, 0))
def test_the_polar_form_gives_the_quaternion_back(q):
    modulus, axis, angle = q.polar()
    assert_close(modulus * (axis * angle).exp(), q)
    assert_close(axis * axis, -ONE)
    assert modulus >= 0 and 0 <= angle <= np.pi


@given(nonzero)
def test_exp_undoes_log(q):
    assert_close(q.log().exp(), q)


@given(nonzero)
def test_the_unit_has_modulus_one_and_the_same_direction(q):
    assert_close(abs(q.unit()), 1)
    assert_close(q.unit() * abs(q), q)


@given(nonzero, exponents, exponents)
def test_exponents_add(q, s, t):
    assert_close(q**s * q**t / q ** (s + t), ONE)


@given(quaternions)
def test_whole_powers_are_exact_products(q):
    assert (q**0, q**1, q**2, q**3, q ** np.int8(4)) == (ONE, q, q * q, q * q * q, q * q * q * q)


@given(nonzero, exponents, quaternions)
def test_log_powers_and_units_agree_with_numpy_quaternion(q, t, p):
    quaternion = pytest.importorskip("quaternion")
    theirs, p = quaternion.quaternion(*q.components), p / 100
    assert_close(q.log(), theirs.log().components)
    assert_close(q**t, (theirs**t).components)
    assert_close(q**p, (theirs ** quaternion.quaternion(*p.components)).components)
    assert_close(q.unit(), theirs.normalized().components)


def test_negative_reals_behave_as_complex_numbers_do():
    assert_close((-ONE).log(), np.pi * I)
    assert_close((-4 * ONE) ** 0.5, 2 * I)
    assert (-2 * ONE) ** 3 == -8 and (-2 * ONE) ** -2 == 0.25


def test_zero_behaves_as_in_numpy():
    zero = 0 * I
    assert (zero**2, zero**0.5, zero**0) == (0, 0, 1) and (zero ** [0, 0.5] == [1, 0]).all()
    with pytest.warns(RuntimeWarning):
        assert zero.log() == Quaternion(w=-np.inf)
    with pytest.warns(RuntimeWarning):
        assert np.isnan(zero.unit())


def test_arrays_are_taken_element_by_element():
    q, t = Quaternion([-2, 1 + J, K, 3]), [0.5, 2, -1, 0]
    assert_close(q**t, [q_n**t_n for q_n, t_n in zip(q, t, strict=True)])
    assert_close(q.log(), [q_n.log() for q_n in q])
    assert_close(q.polar().axis, [I, J, K, I])
    assert_close(np.e ** (np.pi * J), -ONE)
