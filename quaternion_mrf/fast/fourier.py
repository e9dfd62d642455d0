"""The twins of ``qft`` and ``iqft``: the same change of basis and the same two FFTs, done in place."""

from functools import lru_cache

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS
from quaternion_mrf.arrays import Reals
from quaternion_mrf.signals.fourier import Side, orthonormal_basis


def qft(f: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS) -> Quaternion:
    basis = _cached_basis(tuple(np.asarray(mu)), side)
    # A column FFT is slow if the rows lie a power of two apart in memory, so they get an odd length.
    N = f.shape[-1]
    coordinates = np.empty((*f.shape[:-1], N | 1, 4))[..., :N, :]
    np.matmul(np.asarray(f), basis.T.copy(), out=coordinates)
    pairs = coordinates.view(complex)  # the last axis holds a + bi and c + di
    np.fft.fftn(pairs, axes=(-3, -2), norm="ortho", out=pairs)
    return Quaternion.adopt(coordinates @ basis)


def iqft(F: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS) -> Quaternion:
    return qft(F, side, -mu)


@lru_cache
def _cached_basis(mu: tuple[float, ...], side: Side) -> Reals:
    return orthonormal_basis(Quaternion(*mu), side)
