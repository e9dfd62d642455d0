"""The quaternion Fourier transform, or QFT (Eq. 13).

The paper prints integrals. For an image they become sums, and the factor 1/2π becomes 1/√(MN):

    F^{±L}[f](u, v) = Σ exp(∓μθ) f(m, n) / √(MN)        where θ = 2π (m·u/M + n·v/N)
    F^{±R}[f](u, v) = Σ f(m, n) exp(∓μθ) / √(MN)

The axis μ, or ``mu``, must be a unit pure quaternion.
Note that the superscript + goes with a negative exponent. F^+ is ``qft`` and F^− is ``iqft``.
"""

from math import pi, sqrt
from typing import Literal, TypeAlias

import numpy as np

from quaternion_mrf.algebra.quaternion import ONE, I, J, Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS, perpendicular
from quaternion_mrf.arrays import Reals

Side: TypeAlias = Literal["left", "right"]


def qft_direct(f: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS, sign: int = +1) -> Quaternion:
    """Eq. 13 as written, for one ``(M, N)`` image. ``sign`` is the superscript. It takes O(M²N²) steps."""
    M, N = f.shape
    m, n = np.indices((M, N))

    def F(u: int, v: int) -> Quaternion:
        theta = 2 * pi * (m * u / M + n * v / N)
        kernel: Quaternion = (-sign * mu * theta).exp()
        terms = kernel * f if side == "left" else f * kernel
        return terms.sum() / sqrt(M * N)

    return Quaternion([[F(u, v) for v in range(N)] for u in range(M)])


def qft(f: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS) -> Quaternion:
    """F^{+L} or F^{+R} (Eq. 13), by a change of basis and two complex FFTs.

    Take a unit pure quaternion ν perpendicular to μ, and write each pixel as

        f = (a + bμ) + (c + dμ) ν       for the left transform, or
        f = (a + bμ) + ν (c + dμ)       for the right transform.

    Since μ² = −1, the factors a + bμ, c + dμ and exp(−μθ) all behave as complex numbers, with μ for i.
    The exponential multiplies the other two directly, with no ν in between. So Eq. 13 is the ordinary
    Fourier transform of a + bi and of c + di. (These a, b, c and d are new coordinates, not those of Eq. 5.)
    """
    basis = orthonormal_basis(mu, side)
    a, b, c, d = np.moveaxis(np.asarray(f) @ basis.T, -1, 0)  # each pixel's coordinates in that basis
    first = np.fft.fft2(a + 1j * b, norm="ortho")  # "ortho" is the factor 1/√(MN)
    second = np.fft.fft2(c + 1j * d, norm="ortho")
    coordinates = np.stack([first.real, first.imag, second.real, second.imag], axis=-1)
    return Quaternion(coordinates @ basis)  # back to the basis 1, i, j, k


def iqft(F: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS) -> Quaternion:
    """F^{−L} or F^{−R} (Eq. 13), the inverse of ``qft``. Its exp(+μθ) is that of the axis −μ."""
    return qft(F, side, -mu)


def orthonormal_basis(mu: Quaternion, side: Side) -> Reals:
    """A 4 × 4 matrix whose rows are the quaternions 1, μ, ν and μν (left) or νμ (right)."""
    # Any ν perpendicular to μ will do. Choose i or j, the one less parallel to μ, and take that part.
    nu = perpendicular(I if abs(mu.i) < abs(mu.j) else J, mu)
    nu = nu / abs(nu)
    return np.array([ONE, mu, nu, mu * nu if side == "left" else nu * mu])
