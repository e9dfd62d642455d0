"""Phase correlation, after Moxey, Sangwine and Ell (the paper's reference 9)."""

from math import sqrt

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS
from quaternion_mrf.public import checks
from quaternion_mrf.public.signals import correlate, iqft, qft

# A frequency this much weaker than the strongest holds only the FFT's rounding error, and has no phase.
_NEGLIGIBLE = 1e-14


def phase_correlate(f: Quaternion, g: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    """A surface whose modulus peaks at the shift d for which f(x) = g(x − d).

    It is ``correlate(f, g)`` with every frequency scaled to modulus 1, which keeps only the phase and makes
    the peak sharp. The peak's modulus is at most 1. The mean colour says nothing of the shift, and is left
    out, so a flat image gives a surface of zeros.

    ``f`` and ``g`` are two signals ``(N,)``, images ``(M, N)`` or stacks ``(..., M, N)`` of one shape. The
    surface wraps around: a shift of −1 is at index −1.

    >>> from quaternion_mrf import I, J, K
    >>> g = Quaternion([I, J, K, 0, 0])
    >>> abs(phase_correlate(np.roll(g, 2), g)).argmax().item()
    2
    """
    pair = checks.signal_pair(f, g)
    M, N = pair[0].shape[-2:]
    cross_power = qft(correlate(*map(_normalised, pair)), "right", mu)
    modulus = abs(cross_power)
    has_phase = modulus > _NEGLIGIBLE * modulus.max(axis=(-2, -1), keepdims=True)
    phase = cross_power / np.where(has_phase, modulus, np.inf)
    return checks.shaped_like(iqft(phase, "right", mu) / sqrt(M * N), f)


def _normalised(f: Quaternion) -> Quaternion:
    """Each image without its mean, and scaled so that its largest component is about 1."""
    checks.require(np.isfinite(np.asarray(f)).all(), "an image holds NaN or infinity: replace them")
    f = f - f[..., :1, :1]  # unlike the mean, this leaves exactly zero in a flat image
    largest = abs(np.asarray(f)).max(axis=(-3, -2, -1))[..., None, None]
    f = f / np.where(largest > 0, largest, 1)
    return f - f.sum((-2, -1))[..., None, None] / (f.shape[-2] * f.shape[-1])
