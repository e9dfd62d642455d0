"""The twin of ``ssd_surface``, for many patches in one image.

Eq. 15 reads only the scalar part of each correlation, and the scalar part of f conj(g) is the dot product
of the components. So each term is a sum of real correlations, one for each component.
They are added as spectra, and one real inverse FFT gives the surface.
"""

from functools import lru_cache, partial
from itertools import count

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Complexes, Integers, Reals
from quaternion_mrf.threads import one_blas_thread

# Up to this side, a patch's spectrum is faster as a product with DFT matrices than as a zero-padded FFT.
_SMALL_PATCH = 48


class SSDSurfaces:
    """The SSD surfaces of one ``(M, N)`` image ``f``, whose spectra are computed once.

    >>> from quaternion_mrf import I
    >>> SSDSurfaces(I * [[1, 2, 4]]).exact(I * [[2, 4]], np.ones((1, 2)))
    array([[5, 0]])
    """

    def __init__(self, f: Quaternion) -> None:
        self._shape = f.shape
        # Padding changes no result, because a patch that fits in the image never wraps around.
        self.padded_shape = (fast_length(f.shape[0]), fast_length(f.shape[1]))
        transform = partial(np.fft.rfft2, s=self.padded_shape, norm="forward")  # the inverse needs no factor
        self._squares = transform(f.squared_modulus())
        self._spectra = {group: transform(f.components[group[0]]) for group in _equal_components(f)}

    def __call__(self, g: Quaternion, w: Array) -> Reals:
        """The surface of a patch ``g``, or of each patch in a stack, under the mask ``w`` of their size."""
        return self.uncropped(g, w)[..., : self._shape[1] - w.shape[1] + 1]

    def exact(self, g: Quaternion, w: Array) -> Integers:
        """The surfaces rounded to integers. For 8-bit pixels, that removes all of the FFT's error."""
        surfaces = self(g, w)
        return np.rint(surfaces, out=surfaces).astype(np.int64)

    @one_blas_thread()
    def uncropped(self, g: Quaternion, w: Array) -> Reals:
        """The surfaces with rows as long as the padded image's. The extra columns have no meaning."""
        rows, length = self._shape[0] - w.shape[0] + 1, self.padded_shape[1]
        first_term = self._conjugate_spectrum(w)
        first_term *= self._squares
        last_term = (w * g.squared_modulus()).sum(axis=(-2, -1))
        weighted = np.asarray(g * w) * -2
        surfaces = np.empty((*g.shape[:-2], rows, length))
        for n in np.ndindex(g.shape[:-2]):
            spectrum = first_term
            for group, F in self._spectra.items():
                product = self._conjugate_spectrum(weighted[n][..., group].sum(axis=-1))
                product *= F
                spectrum = np.add(product, spectrum, out=product)
            spectrum[0, 0] += last_term[n]  # a constant has only the zero frequency
            np.fft.ifft(spectrum, axis=0, norm="forward", out=spectrum)
            np.fft.irfft(spectrum[:rows], length, norm="forward", out=surfaces[n])
        return surfaces

    def _conjugate_spectrum(self, patch: Array) -> Complexes:
        """The conjugate of ``rfft2`` of a real patch, padded to the size of the image."""
        (M, N), (height, width) = self.padded_shape, patch.shape
        if max(height, width) > _SMALL_PATCH:
            return np.fft.rfft2(patch.astype(float), (M, N)).conj()
        down, across = _inverse_dft_matrix(M, height), _inverse_dft_matrix(N, width)[: N // 2 + 1].T
        spectrum: Complexes = np.linalg.multi_dot([down, patch, across])
        return spectrum


def _equal_components(f: Quaternion) -> list[tuple[int, ...]]:
    """The components that are not zero, in groups of equal ones. A grey image needs one correlation only."""
    parts = f.components
    groups = {tuple(c for c in range(4) if np.array_equal(parts[c], part)) for part in parts if part.any()}
    return sorted(groups) or [(0,)]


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
