"""The twin of ``ssd_surface``, for many patches in one image.

Eq. 15 reads only the scalar part of each correlation, and the scalar part of f conj(g) is the dot product
of the components. So each term is a sum of real correlations, one for each component that is not zero.
They are added as spectra, and one real inverse FFT gives the surface.
"""

from functools import lru_cache
from itertools import count

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Complexes, Integers, Reals

# Up to this side, a patch's spectrum is faster as a product with DFT matrices than as a zero-padded FFT.
_SMALL_PATCH = 48


class SSDSurfaces:
    """The SSD surfaces of one ``(M, N)`` image ``f``, whose spectra are computed once.

    >>> from quaternion_mrf import I
    >>> SSDSurfaces(I * [[1, 2, 4]]).exact(I * [[2, 4]], np.ones((1, 2)))
    array([[5, 0]])
    """

    def __init__(self, f: Quaternion) -> None:
        self.shape = f.shape
        # Padding changes no result, because a patch that fits in the image never wraps around.
        self._padded = (fast_length(f.shape[0]), fast_length(f.shape[1]))
        self._squares = np.fft.rfft2(f.squared_modulus(), self._padded)
        self._spectra = {
            c: np.fft.rfft2(f_c, self._padded) for c, f_c in enumerate(f.components) if f_c.any()
        }

    def __call__(self, g: Quaternion, w: Array) -> Reals:
        """The surface of a patch ``g``, or of each patch in a stack, under the mask ``w`` of their size."""
        rows, columns = np.subtract(self.shape, w.shape) + 1
        first_term = self._squares * self._conjugate_spectrum(w)
        last_term = (w * g.squared_modulus()).sum(axis=(-2, -1))
        weighted = np.asarray(g * w) * -2
        surfaces = np.empty((*g.shape[:-2], rows, columns))
        for n in np.ndindex(g.shape[:-2]):
            spectrum = first_term.copy()
            for c, F_c in self._spectra.items():
                product = self._conjugate_spectrum(weighted[n][..., c])
                product *= F_c
                spectrum += product
            np.fft.ifft(spectrum, axis=0, out=spectrum)
            np.add(np.fft.irfft(spectrum[:rows], self._padded[1])[:, :columns], last_term[n], out=surfaces[n])
        return surfaces

    def exact(self, g: Quaternion, w: Array) -> Integers:
        """The surfaces rounded to integers. For 8-bit pixels, that removes all of the FFT's error."""
        surfaces = self(g, w)
        return np.rint(surfaces, out=surfaces).astype(np.int64)

    def _conjugate_spectrum(self, patch: Array) -> Complexes:
        """The conjugate of ``rfft2`` of a real patch, padded to the size of the image."""
        (M, N), (height, width) = self._padded, patch.shape
        if max(height, width) > _SMALL_PATCH:
            return np.fft.rfft2(patch.astype(float), (M, N)).conj()
        return _inverse_dft_matrix(M, height) @ (patch @ _inverse_dft_matrix(N, width)[: N // 2 + 1].T)


def fast_length(n: int) -> int:
    """The smallest length from ``n`` up with no prime factor above 5. FFTs of such lengths are fastest.

    >>> fast_length(251), fast_length(257)
    (256, 270)
    """
    return next(length for length in count(n) if pow(2 * 3 * 5, length, length) == 0)


@lru_cache(maxsize=16)
def _inverse_dft_matrix(length: int, columns: int) -> Complexes:
    """The first columns of the matrix exp(2πi u m / length)."""
    matrix: Complexes = np.exp(2j * np.pi * (np.outer(range(length), range(columns)) % length) / length)
    return matrix
