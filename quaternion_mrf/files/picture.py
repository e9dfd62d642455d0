"""An image with what its file said about it."""

from dataclasses import dataclass, field

import numpy as np
import OpenImageIO as oiio

from quaternion_mrf.arrays import Array


@dataclass(frozen=True)
class Picture:
    """An upright image, and what is to be written with it."""

    pixels: Array  # (H, W, C), in the file's depth
    metadata: oiio.ParamValueList = field(default_factory=oiio.ParamValueList)
    premultiplied: bool = False  # whether the colour is stored multiplied by alpha
    header: oiio.ImageSpec | None = None  # for the channels' names, packed depths and EXR's windows
    nodata: float | None = None  # the value that marks a pixel as missing

    @property
    def has_alpha(self) -> bool:
        """Whether the last channel is alpha."""
        return self.pixels.shape[2] in (2, 4)

    @property
    def data(self) -> Array:
        """The pixels as ``solve`` takes them: a masked array if the file declares a no-data value."""
        if self.nodata is None:
            return self.pixels
        return np.ma.masked_equal(self.pixels, self.nodata, copy=False)

    @property
    def profile(self) -> bytes:
        """The ICC profile, or nothing."""
        return bytes(self.metadata["ICCProfile"]) if self.metadata.contains("ICCProfile") else b""
