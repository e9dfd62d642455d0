"""Hypothesis strategies that generate quaternion images."""

import numpy as np
from hypothesis import strategies as st

from quaternion_mrf.algebra.colour import from_rgb
from tests.algebra.strategies import generators, random_quaternions

sides = st.sampled_from(["left", "right"])

# Below a length of 3, x and −x are the same place, and a wrong sign does not show.
_lengths = st.sampled_from([3, 1, 2, 4, 5, 7])
shapes = st.tuples(_lengths, _lengths)


def _pair(rng, shape):
    return random_quaternions(rng, shape), random_quaternions(rng, shape)


images = st.builds(random_quaternions, generators, shapes)
image_pairs = st.builds(_pair, generators, shapes)

# Examples that every run tries.
ONE_PIXEL = _pair(np.random.default_rng(0), (1, 1))
PRIME_SIDES = _pair(np.random.default_rng(0), (3, 5))


def mirrored(f):
    """f(−x), with indices that wrap around."""
    m, n = np.indices(f.shape)
    return f[-m, -n]


@st.composite
def searches(draw):
    """An image f, a patch g that fits in it and a mask w: colours, or full quaternions."""
    rng, lengths = draw(generators), st.sampled_from([3, 1, 2, 4, 7, 11])
    shape = draw(lengths), draw(lengths)
    size = tuple(draw(st.integers(1, length)) for length in shape)
    w = (rng.random(size) < draw(st.sampled_from([0.6, 1, 0]))).astype(draw(st.sampled_from([bool, float])))
    if draw(st.booleans()):
        return random_quaternions(rng, shape), random_quaternions(rng, size), w
    return from_rgb(rng.integers(0, 256, (*shape, 3))), from_rgb(rng.integers(0, 256, (*size, 3))), w
