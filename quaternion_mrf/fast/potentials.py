"""The twin of ``ImageMRF``. It inherits the potentials, and replaces only the way that an SSD is computed."""

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Integers, Mask, Reals
from quaternion_mrf.fast.ssd import SSDSurfaces
from quaternion_mrf.model.lattice import Lattice
from quaternion_mrf.model.potentials import TOP_LEFT, ImageMRF
from quaternion_mrf.signals.ssd import zero_pad
from quaternion_mrf.threads import one_blas_thread

# For each pixel of the image, a surface takes about as long as this many terms of a direct sum.
_SURFACE_COST = 3


class FastImageMRF(ImageMRF):
    def __init__(self, rgb: Array, hole: Mask, source: Mask, lattice: Lattice) -> None:
        super().__init__(rgb, hole, source, lattice)
        self._surfaces = SSDSurfaces(self.I_0)
        # Pixels are numbered along the rows of the padded image, as the surfaces are.
        self._width = self._surfaces.padded_shape[1]
        self._pixels = np.asarray(zero_pad(self.I_0, self._surfaces.padded_shape)).reshape(-1, 4)
        self._label_pixels = self.labels @ (self._width, 1)

    @one_blas_thread()
    def ssd_with_labels(
        self, g: Quaternion, mask: Array, numbers: Integers, start: Integers = TOP_LEFT
    ) -> Integers:
        if not mask.any():  # a node deep in the hole has no known pixel
            return np.zeros((*g.shape[:-2], len(numbers)), np.int64)
        corners = self._label_pixels[numbers] + start @ (self._width, 1)
        if len(numbers) * np.count_nonzero(mask) < _SURFACE_COST * self.M.size:
            return self._direct_sums(g, mask, corners)
        surfaces = self._surfaces.uncropped(g, mask)
        *stack, height, width = surfaces.shape
        values: Reals = surfaces.reshape(*stack, height * width).take(corners, axis=-1)
        return np.rint(values, out=values).astype(np.int64)

    def _direct_sums(self, g: Quaternion, mask: Array, corners: Integers) -> Integers:
        """Eq. 15 as dot products over the pixels of the mask. Sums of whole numbers are exact."""
        down, across = np.nonzero(mask)
        length = 4 * len(down)
        pixels = corners[:, None] + (down * self._width + across)
        windows = self._pixels.take(pixels, axis=0).reshape(len(corners), length)
        patches = np.asarray(g)[..., down, across, :].reshape(*g.shape[:-2], length)
        first_term, last_term = np.vecdot(windows, windows), np.vecdot(patches, patches)[..., None]
        sums: Reals = first_term - 2 * patches @ windows.T + last_term
        return sums.astype(np.int64)
