"""The Poisson solver against a direct solution."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.photo.poisson import Laplacian, conjugate_gradients


@given(st.integers(0, 10**6), st.integers(1, 24), st.sampled_from([0.5, 0.9, 1.1]))
def test_six_iterations_agree_with_a_direct_solution(seed, size, density):
    rng = np.random.default_rng(seed)
    inside = np.pad(rng.random((size, size + 3)) < density, 1)
    inside[1, 1] = True
    places, n = np.argwhere(inside).T, int(inside.sum())
    number = np.cumsum(inside).reshape(inside.shape) - 1
    around = [tuple(places + np.array(step)[:, None]) for step in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    linked = np.array([inside[side] for side in around])
    neighbours = np.where(linked, [number[side] for side in around], np.arange(n))
    matrix = 4 * np.eye(n) - (abs(places[:, :, None] - places[:, None]).sum(axis=0) == 1)
    b = np.stack([1e12 * rng.normal(size=n), np.ones(n), np.zeros(n)])

    A = Laplacian(places, neighbours, linked.astype(np.float32), np.full(n, 4, np.float32))
    expected = np.linalg.solve(matrix, b.T).T
    error = abs(conjugate_gradients(A, b, 6) - expected).max(axis=1)
    assert (error <= 0.005 * abs(expected).max(axis=1)).all()
