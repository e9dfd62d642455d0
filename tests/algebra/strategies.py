"""Hypothesis strategies that generate quaternions."""

import numpy as np
from hypothesis import strategies as st

from quaternion_mrf import Quaternion

# Arrays are filled from a drawn seed: that is quick, and seldom gives the zeros that hide a wrong sign.
generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)

# Eighths, whose sums and products are exact in float64, so that most laws hold with no tolerance.
reals = st.integers(-800, 800).map(lambda n: n / 8)
quaternions = st.builds(Quaternion, reals, reals, reals, reals)
nonzero_quaternions = quaternions.filter(bool)
axes = quaternions.map(lambda q: q.vector).filter(bool).map(lambda v: v / abs(v))


def random_quaternions(rng, shape):
    return Quaternion(rng.integers(-255, 256, (*shape, 4)))


def assert_close(p, q):
    """Assert one shape, and values that differ by at most 1e-9 of the largest."""
    p, q = np.asarray(p), np.asarray(q)
    assert p.shape == q.shape
    assert np.abs(p - q).max() <= 1e-9 * max(np.abs(q).max(), 1)
