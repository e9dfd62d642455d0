"""Poisson's equation on pixels of any shape, by conjugate gradients with a multigrid preconditioner.

Vectors are ``(channels, pixels)``.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers

# These set how fast the solver converges, not what it converges to.
_SOLVED_DIRECTLY = 48  # pixels
_DAMPING = 0.8  # of a Jacobi step: 4/5 smooths the five-point Laplacian best
_BOOST = 1.6  # over-correction: a correction that is constant on each block is too small


class Laplacian:
    """(A x)(p) = diagonal(p) x(p) − Σ weights(side, p) x(neighbours(side, p)), over four sides.

    ``places`` is the ``(2, pixels)`` rows and columns. A missing neighbour is the pixel itself, with
    weight 0.
    """

    def __init__(self, places: Integers, neighbours: Integers, weights: Array, diagonal: Array) -> None:
        self._neighbours, self._weights, self._diagonal = neighbours, weights, diagonal
        if len(diagonal) <= _SOLVED_DIRECTLY:
            self._inverse = np.linalg.inv(self(np.eye(len(diagonal)))).astype(np.float32)
        else:
            self._coarser = self._merge_blocks(places)

    def __call__(self, x: Array) -> Array:
        Ax: Array = self._diagonal * x
        Ax -= np.einsum("csp,sp->cp", x.take(self._neighbours, axis=1, mode="clip"), self._weights)
        return Ax

    def roughly_solve(self, b: Array) -> Array:
        """One V-cycle: smooth, correct on blocks of 2 × 2, and smooth again."""
        if len(self._diagonal) <= _SOLVED_DIRECTLY:
            return np.asarray(b @ self._inverse)
        step = _DAMPING / self._diagonal
        x: Array = step * b
        residual = np.zeros((len(b), b.shape[1] + 1), np.float32)  # an incomplete block reads the last zero
        np.subtract(b, self(x), out=residual[:, :-1])
        correction = self._coarser.roughly_solve(
            residual.take(self._members, axis=1, mode="clip").sum(axis=1)
        )
        x += (_BOOST * correction).take(self._block, axis=1, mode="clip")
        x += step * (b - self(x))
        return x

    def _merge_blocks(self, places: Integers) -> "Laplacian":
        """The Galerkin coarse operator: the same operator, on vectors that are constant on each block."""
        rows, columns = halved = places >> 1
        keys = rows * (columns.max() + 1) + columns
        occupied = np.flatnonzero(np.bincount(keys))
        count, number = len(occupied), np.empty(occupied[-1] + 1, np.int64)
        number[occupied] = np.arange(count)
        self._block = block = number[keys]
        self._members = members = np.full((4, count), len(block))
        members[(places[0] & 1) * 2 + (places[1] & 1), block] = np.arange(len(block))

        def summed(values: Array) -> Array:
            return np.bincount(block, values, count).astype(np.float32)

        theirs = block[self._neighbours]
        outward = self._weights * (theirs != block)
        neighbours = np.tile(np.arange(count), (4, 1))
        for side, leaves in enumerate(outward > 0):
            neighbours[side, block[leaves]] = theirs[side][leaves]
        diagonal = summed(self._diagonal - (self._weights - outward).sum(axis=0))
        return Laplacian(
            halved[:, members.min(axis=0)], neighbours, np.array([*map(summed, outward)]), diagonal
        )


def conjugate_gradients(A: Laplacian, b: Array, iterations: int) -> Array:
    """x with A x ≈ b. Each iteration leaves about a fifth of the error."""
    size = abs(b).max(axis=1, keepdims=True)
    residual = (b / np.where(size, size, 1)).astype(np.float32)
    x = np.zeros_like(residual)
    direction: Array = np.zeros_like(residual)
    previous: Array = np.ones(1, np.float32)
    for _ in range(iterations):
        rough = A.roughly_solve(residual)
        remaining = _dot(residual, rough)
        direction, previous = rough + remaining / previous * direction, remaining
        change = A(direction)
        length = remaining / _dot(direction, change)
        x += length * direction
        residual -= length * change
    return np.asarray(size * x)


def _dot(u: Array, v: Array) -> Array:
    """The dot product for each channel, kept above zero so that dividing by it is always safe."""
    return np.asarray(np.maximum(np.vecdot(u, v)[:, None], 1e-20))
