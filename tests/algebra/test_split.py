"""Parallel and perpendicular parts (Eqs. 10, 11)."""

import numpy as np
from hypothesis import given

from quaternion_mrf import GREY_AXIS, Quaternion
from quaternion_mrf.algebra.colour import from_rgb
from quaternion_mrf.algebra.split import parallel, perpendicular
from tests.algebra.strategies import assert_close, axes, quaternions


@given(quaternions, axes)
def test_the_parts_sum_to_the_quaternion(q, mu):
    assert_close(parallel(q, mu) + perpendicular(q, mu), q)


@given(quaternions, axes)
def test_the_parallel_part_is_the_scalar_part_and_the_projection(q, mu):
    assert_close(parallel(q, mu), q.scalar + mu * (np.asarray(q) @ np.asarray(mu)))


@given(quaternions, axes)
def test_the_perpendicular_part_is_pure_and_orthogonal_to_the_axis(q, mu):
    across = perpendicular(q, mu)
    assert_close([across.scalar, np.asarray(across) @ np.asarray(mu)], [0, 0])


@given(quaternions, quaternions, axes)
def test_parallel_quaternions_commute(p, q, mu):
    p, q = parallel(p, mu), parallel(q, mu)
    assert_close(p * q, q * p)


@given(quaternions, quaternions, axes)
def test_moving_past_a_perpendicular_vector_conjugates_a_quaternion(p, q, mu):
    p, q = perpendicular(p, mu), parallel(q, mu)
    assert_close(q * p, p * q.conjugate())


def test_the_default_axis_splits_a_colour_into_its_grey_and_the_rest():
    assert_close(GREY_AXIS, Quaternion(0, 1, 1, 1) / 3**0.5)
    assert_close(parallel(from_rgb([10, 20, 60])), from_rgb([30, 30, 30]))
    assert_close(perpendicular(from_rgb([10, 20, 60])), from_rgb([-20, -10, 30]))
