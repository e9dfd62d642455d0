"""The twin of ``ImageMRF``. It inherits the potentials, and replaces only the way that an SSD is computed."""

from math import prod

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.fast.ssd import SSDSurfaces
from quaternion_mrf.model.lattice import Lattice
from quaternion_mrf.model.potentials import ImageMRF


class FastImageMRF(ImageMRF):
    def __init__(self, rgb: Array, hole: Mask, source: Mask, lattice: Lattice) -> None:
        super().__init__(rgb, hole, source, lattice)
        self._surfaces = SSDSurfaces(self.I_0)

    def ssd_at(self, corners: Integers, g: Quaternion, mask: Array) -> Integers:
        if len(corners) * mask.size < self.M.size:  # for a few windows, Eq. 14 is less work than an FFT
            f = np.asarray(self.patches(corners, *mask.shape))
            difference = (f - np.asarray(g)[..., None, :, :, :]) * mask[..., None]
            values: Integers = np.einsum("...hwc,...hwc->...", difference, difference).astype(np.int64)
            return values
        surfaces = self._surfaces.exact(g, mask)
        places = corners[:, 0] * surfaces.shape[-1] + corners[:, 1]
        table: Integers = surfaces.reshape(*g.shape[:-2], prod(surfaces.shape[-2:])).take(places, axis=-1)
        return table
