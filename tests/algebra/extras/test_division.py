"""The modulus, division and the inverse over the whole range of floats."""

import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quaternion_mrf import ONE, I, Quaternion
from tests.algebra.strategies import assert_close, nonzero_quaternions, quaternions

exponents = st.integers(-1000, 1000)
LARGEST = np.finfo(float).max


@given(quaternions, exponents)
@example(Quaternion(1, 2, 2, 4), -1074)
def test_the_modulus_is_that_of_hypot_at_any_scale(q, n):
    q = q * 2.0**n
    assert abs(q) == pytest.approx(math.hypot(*q.components), rel=1e-15, abs=0)


@given(quaternions, nonzero_quaternions, exponents)
def test_scaling_both_operands_leaves_a_quotient_unchanged(p, q, n):
    assert (p * 2.0**n) / (q * 2.0**n) == p / q


@given(nonzero_quaternions, exponents)
def test_the_inverse_scales_inversely(q, n):
    assert (q * 2.0**n).inverse() * 2.0**n == q.inverse()


@pytest.mark.parametrize("size", [5e-324, 1e-310, 1e-170, 1e160, 1e300, LARGEST])
def test_a_quaternion_over_itself_is_one(size):
    q = Quaternion(1, -1, 1, 1) * size
    assert_close(q / q, ONE)
    assert_close(size / q, Quaternion(1, 1, -1, -1) / 4)
    assert_close(q.unit(), Quaternion(1, -1, 1, 1) / 2)
    assert_close(q.log().scalar, math.log(size) + math.log(2))


def test_each_element_has_its_own_scale():
    q = Quaternion(0, 3, 4, 0) * [1e-300, 1, 1e300]
    assert_close(abs(q) / [1e-300, 1, 1e300], [5, 5, 5])
    assert_close(q / q, ONE * [1, 1, 1])


def test_an_infinite_component_gives_an_infinite_modulus():
    assert abs(Quaternion(1, np.inf, 0, 0)) == np.inf and abs(0 * I) == 0
