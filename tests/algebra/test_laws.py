"""The laws of the algebra (Eqs. 5-9)."""

from math import factorial

import numpy as np
from hypothesis import given

from quaternion_mrf import ONE, I, J, K, Quaternion
from tests.algebra.strategies import assert_close, axes, nonzero_quaternions, quaternions, reals


@given(reals, reals, reals, reals)
def test_a_quaternion_is_its_scalar_plus_its_vector_part(a, b, c, d):
    q = Quaternion(a, b, c, d)
    assert q == a + b * I + c * J + d * K
    assert q.scalar == a and q.vector == Quaternion(0, b, c, d)


def test_each_unit_and_ijk_square_to_minus_one():
    assert I * I == J * J == K * K == I * J * K == -1


def test_the_units_anticommute():
    assert I * J == -J * I == K
    assert J * K == -K * J == I
    assert K * I == -I * K == J


@given(quaternions, quaternions)
def test_the_product_is_that_of_the_dot_and_cross_products(p, q):
    (a, *u), (b, *v) = np.asarray(p), np.asarray(q)
    vector = a * np.array(v) + b * np.array(u) + np.cross(u, v)
    assert np.asarray(p * q).tolist() == [a * b - np.dot(u, v), *vector]


@given(quaternions, quaternions, quaternions)
def test_the_product_is_associative(p, q, r):
    assert (p * q) * r == p * (q * r)


@given(quaternions, quaternions, quaternions)
def test_the_product_distributes_over_sums_on_both_sides(p, q, r):
    assert p * (q + r) == p * q + p * r
    assert (q - r) * p == q * p - r * p


@given(quaternions)
def test_the_conjugate_negates_the_vector_part(q):
    assert q.conjugate() == q.scalar - q.vector


@given(quaternions, quaternions)
def test_the_conjugate_of_a_product_reverses_it(p, q):
    assert (p * q).conjugate() == q.conjugate() * p.conjugate()


@given(quaternions)
def test_the_modulus_is_the_euclidean_length(q):
    assert_close(abs(q), np.linalg.norm(np.asarray(q)))
    assert q * q.conjugate() == q.squared_modulus()


@given(quaternions, quaternions)
def test_modulus_is_multiplicative(p, q):
    assert_close(abs(p * q), abs(p) * abs(q))


@given(nonzero_quaternions)
def test_the_inverse_cancels_on_both_sides(q):
    assert_close(q * q.inverse(), ONE)
    assert_close(q.inverse() * q, ONE)


@given(quaternions, nonzero_quaternions)
def test_division_multiplies_by_the_inverse_on_the_right(p, q):
    assert_close(p / q, p * q.inverse())
    assert_close(p / q * q, p)


@given(quaternions)
def test_exp_is_the_sum_of_its_power_series(q):
    q = q / 50
    power, total = ONE, ONE
    for n in range(1, 30):
        power = power * q
        total = total + power / float(factorial(n))
    assert_close(q.exp(), total)


@given(axes, reals)
def test_exp_obeys_eulers_formula_about_any_axis(mu, theta):
    assert_close((mu * theta).exp(), np.cos(theta) + mu * np.sin(theta))
