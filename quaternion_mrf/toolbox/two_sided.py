"""The two-sided quaternion Fourier transform, after Ell (the paper's reference 3)."""

import numpy as np

from quaternion_mrf.algebra.quaternion import I, J, Quaternion
from quaternion_mrf.public import checks
from quaternion_mrf.public.signals import qft
from quaternion_mrf.signals.fourier import Side


def qft_two_sided(f: Quaternion, mu: Quaternion = I, nu: Quaternion = J) -> Quaternion:
    """F(u, v) = Σ exp(−μ 2π mu/M) f(m, n) exp(−ν 2π nv/N) / √(MN).

    ``f`` is an image ``(M, N)`` or a stack ``(..., M, N)``. The exponential of the row index m stands on the
    left, and that of the column index n on the right. ``mu`` and ``nu`` are any two unit pure quaternions.

    >>> impulse = Quaternion(w=[[0, 0, 0, 0], [0, 4, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    >>> qft_two_sided(impulse)[1, 1]  # (−i)(−j)
    Quaternion(0, 0, 0, 1)
    """
    f = checks.quaternions(f, "f")
    checks.require(len(f.shape) >= 2, f"f has shape {f.shape}: give an image (M, N), or call qft on a signal")
    along_rows = _transform_each_row(f, "right", checks.axis(nu, "nu"))
    return _transposed(_transform_each_row(_transposed(along_rows), "left", mu))


def iqft_two_sided(F: Quaternion, mu: Quaternion = I, nu: Quaternion = J) -> Quaternion:
    """The inverse of ``qft_two_sided`` with the same axes. Both of its exponents are positive."""
    return qft_two_sided(F, -checks.axis(mu), -checks.axis(nu, "nu"))


def _transform_each_row(f: Quaternion, side: Side, mu: Quaternion) -> Quaternion:
    return qft(f[..., None, :], side, mu)[..., 0, :]  # each row as an image of shape (1, N)


def _transposed(f: Quaternion) -> Quaternion:
    return Quaternion(np.asarray(f).swapaxes(-3, -2))
