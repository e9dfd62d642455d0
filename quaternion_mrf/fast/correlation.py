"""The twin of ``correlate``, with six complex FFTs and no quaternion product."""

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion


def correlate(f: Quaternion, g: Quaternion) -> Quaternion:
    """C(f, g) for two images, or stacks of images, of one shape.

    Write f = a + bj and g = c + dj with complex a, b, c and d. Then

        f conj(g) = (a conj(c) + b conj(d)) + (b c − a d) j.

    Summed over the shifts, a conj(c) has the spectrum A(u) conj(C(u)), and b c has B(u) C(−u).
    """
    F, G = (np.fft.fft2(np.asarray(q).view(complex), axes=(-3, -2)) for q in (f, g))
    mirrored = np.roll(G[..., ::-1, ::-1, :], 1, axis=(-3, -2))  # G(−u)
    A, B, C, D = F[..., 0], F[..., 1], G[..., 0], G[..., 1]
    spectra = np.stack([A * C.conj() + B * D.conj(), B * mirrored[..., 0] - A * mirrored[..., 1]], axis=-1)
    return Quaternion.adopt(np.fft.ifftn(spectra, axes=(-3, -2), out=spectra).view(float))
