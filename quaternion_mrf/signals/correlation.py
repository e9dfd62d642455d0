"""The cross-correlation C(f, g) of two quaternion images (Eqs. 18, 19).

It is circular: an index beyond one edge of the image wraps around to the opposite edge. Eq. 19 differs
from the printed form in two ways (spec/errata.md). It has a factor √(MN), which undoes that of the
transforms. And G is split parallel and perpendicular to the axis μ, where the paper prints u.
"""

from math import sqrt

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS, parallel, perpendicular
from quaternion_mrf.signals.fourier import iqft, qft


def correlate_direct(f: Quaternion, g: Quaternion) -> Quaternion:
    """Eq. 18 as written: cr(k, l) = Σ f(m, n) conj(g(m − k, n − l)). It takes O(M²N²) steps."""
    M, N = f.shape
    m, n = np.indices((M, N))

    def cr(k: int, l: int) -> Quaternion:
        return (f * g[(m - k) % M, (n - l) % N].conjugate()).sum()

    return Quaternion([[cr(k, l) for l in range(N)] for k in range(M)])


def correlate(f: Quaternion, g: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    """C(f, g) through the QFT: the second line of Eq. 19, with the upper sign of each ± and ∓.

        C(f, g) = √(MN) F^{−R}{ F^{+R}[f] conj(G∥) + F^{−R}[f] conj(G⊥) }        where G = F^{+L}[g]

    Eqs. 20 and 21 use this form. The result is the same for every unit pure quaternion μ.

    >>> from quaternion_mrf import I
    >>> correlate(I * [[0, 1, 0]], I * [[1, 0, 0]]).scalar.argmax().item()
    1
    """
    M, N = f.shape[-2:]
    G = qft(g, "left", mu)
    # Below, qft(f) is F^{+R}[f] and iqft(f) is F^{−R}[f]: both are spectra of the image f.
    parallel_term = qft(f, "right", mu) * parallel(G, mu).conjugate()
    perpendicular_term = iqft(f, "right", mu) * perpendicular(G, mu).conjugate()
    return sqrt(M * N) * iqft(parallel_term + perpendicular_term, "right", mu)


# The other forms of Eq. 19 follow. They give the same result, and the method does not need them.
# `sign=-1` exchanges F^+ and F^− everywhere, which is the same as replacing μ by −μ.


def correlate_line_1(f: Quaternion, g: Quaternion, mu: Quaternion = GREY_AXIS, sign: int = +1) -> Quaternion:
    """The first line of Eq. 19.

    C(f, g) = √(MN) ( F^{−R}{ F conj(G∥) } + F^{+R}{ F conj(G⊥) } ), where F = F^{+R}[f] and G = F^{+R}[g].
    """
    M, N = f.shape[-2:]
    mu = sign * mu
    F, G = qft(f, "right", mu), qft(g, "right", mu)
    parallel_term = iqft(F * parallel(G, mu).conjugate(), "right", mu)
    perpendicular_term = qft(F * perpendicular(G, mu).conjugate(), "right", mu)
    return sqrt(M * N) * (parallel_term + perpendicular_term)


def correlate_line_2(f: Quaternion, g: Quaternion, mu: Quaternion = GREY_AXIS, sign: int = +1) -> Quaternion:
    """The second line of Eq. 19, with the upper (+1) or the lower (−1) sign of each ± and ∓.

    With the lower signs, the two transforms of f must change sign too. The paper prints them fixed.
    """
    return correlate(f, g, sign * mu)
