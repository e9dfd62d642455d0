"""A NumPy function treats a quaternion as one element, or raises and says what to call."""

import numpy as np
import pytest

from quaternion_mrf import I, J, Quaternion
from tests.algebra.strategies import assert_close, random_quaternions

Q = random_quaternions(np.random.default_rng(0), (3, 4))
PLACES = np.arange(12).reshape(3, 4)

MOVES = [
    np.fft.fftshift,
    np.fft.ifftshift,
    np.flip,
    np.fliplr,
    np.flipud,
    np.rot90,
    np.transpose,
    np.ravel,
    np.copy,
    lambda a: np.roll(a, 1),
    lambda a: np.roll(a, (1, 2), axis=(0, -1)),
    lambda a: np.swapaxes(a, 0, -1),
    lambda a: np.moveaxis(a, -1, 0),
    lambda a: np.reshape(a, (2, -1)),
    lambda a: np.squeeze(np.expand_dims(a, -1)),
    lambda a: np.broadcast_to(a, (2, 3, 4)),
    lambda a: np.tile(a, 2),
    lambda a: np.repeat(a, 2, axis=-1),
    lambda a: np.take(a, [5, 0]),
    lambda a: np.pad(a, 1, "edge"),
    lambda a: np.stack([a, a[::-1]], axis=-1),
    lambda a: np.concatenate([a, a[:, :1]], -1),
    lambda a: np.hstack([a[0], a[1]]),
    lambda a: np.vstack([a[0], a[1]]),
    lambda a: np.where(PLACES % 2, a, a[::-1]),
]


@pytest.mark.parametrize("move", MOVES)
def test_quaternions_move_as_whole_elements(move):
    moved = move(Q)
    assert isinstance(moved, Quaternion)
    assert_close(moved, np.asarray(Q).reshape(12, 4)[move(PLACES)])


def test_sums_and_means_are_quaternions():
    assert np.sum(Q) == sum(q for row in Q for q in row)
    assert_close(np.mean(Q, axis=-1), (Q[:, 0] + Q[:, 1] + Q[:, 2] + Q[:, 3]) / 4)
    assert_close(np.diff(np.cumsum(Q, axis=0), axis=0), Q[1:])


def test_a_plain_number_among_quaternions_is_real():
    assert (np.where([True, False], I, 2) == [I, 2]).all()
    assert (np.concatenate([I[None], [3]]) == [I, 3]).all()
    assert (np.pad(I[None], 1) == [0, I, 0]).all()


def test_measures_and_comparisons_count_quaternions():
    assert (np.shape(Q), np.ndim(Q), np.size(Q)) == ((3, 4), 2, 12)
    assert np.allclose(Q, Q + 1e-12) and not np.allclose(Q, Q + J) and np.array_equal(Q, +Q)
    assert np.isclose(Quaternion([1, 1 + J]), 1).tolist() == [True, False]


def test_ufuncs_are_the_quaternion_operations():
    q = Q / 100
    assert_close(np.multiply(I, q), I * q)
    assert_close(np.abs(q), abs(q))
    assert_close(np.conj(q), q.conjugate())
    assert_close(np.exp(np.log(q)), q)
    assert_close(np.square(np.sqrt(q)), q)
    assert np.isfinite(q).shape == (3, 4)


@pytest.mark.parametrize(
    "call",
    [
        np.fft.fft2,
        np.sin,
        np.sort,
        np.max,
        np.argmax,
        np.prod,
        np.std,
        np.real,
        np.linalg.norm,
        np.multiply.reduce,
        np.where,
        lambda q: np.dot(q, q),
        lambda q: np.clip(q, 0, 1),
        lambda q: np.sum(q, initial=1),
        lambda q: np.pad(q, 1, constant_values=1),
        lambda q: np.pad(q, 1, "maximum"),
        lambda q: np.add(q, 1, out=np.empty((3, 4))),
        lambda q: np.where(q, 1, 2),
    ],
)
def test_other_functions_say_what_to_call(call):
    with pytest.raises(TypeError, match=r"call qft\(q\).*np\.asarray\(q\)"):
        call(Q)
