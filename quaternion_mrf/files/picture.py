"""An image with what its file said about it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError
from quaternion_mrf.files.tags import NODATA, Tag, Tags

MAX_PIXELS = 250_000_000
NOT_ALPHA, PREMULTIPLIED, STRAIGHT = range(3)  # what a band after the colours can be, as TIFF numbers it


@dataclass
class Picture:
    """An upright image, and what is to be written with it."""

    pixels: Array  # (H, W, C), in the file's depth
    tags: Tags = field(default_factory=dict)
    text: dict[str, str] = field(default_factory=dict)  # PNG text, a JPEG comment, or EXR attributes
    profile: bytes = b""  # ICC
    xmp: bytes = b""
    iptc: bytes = b""
    chunks: dict[bytes, bytes] = field(default_factory=dict)  # PNG's gamma, chromaticities and cICP
    colours: dict[str, str] = field(default_factory=dict)  # a colour space that only the named format holds
    header: Any = None  # OpenImageIO's, for packed depths and for an EXR's windows and channel names
    notes: list[str] = field(default_factory=list)  # what was left out

    def tag(self, code: int, default: Any = None) -> Any:
        return self.tags[code][1] if code in self.tags else default

    @property
    def extra_bands(self) -> list[int]:
        return list(self.tag(Tag.ExtraSamples, [STRAIGHT] if self.pixels.shape[2] in (2, 4) else []))

    @property
    def has_alpha(self) -> bool:
        return self.extra_bands[-1:] in ([STRAIGHT], [PREMULTIPLIED])

    @property
    def premultiplied(self) -> bool:
        return self.extra_bands[-1:] == [PREMULTIPLIED]

    @property
    def nodata(self) -> float | None:
        return float(self.tag(NODATA)) if self.tag(NODATA) else None

    @property
    def data(self) -> Array:
        """The pixels as ``solve`` takes them: a masked array if the file declares a no-data value."""
        if (value := self.nodata) is None:
            return self.pixels
        # The largest float32 is a usual choice, and its text is often rounded.
        missing = np.abs(self.pixels) >= np.float32(3.4e38) if abs(value) >= 3.4e38 else self.pixels == value
        return np.ma.masked_array(self.pixels, missing)


def check_header(width: int, height: int, model: str = "", frames: int = 1) -> None:
    """Refuse what is too large, or is not one grey or RGB picture, before its pixels are read."""
    if width * height > MAX_PIXELS:
        raise InputError(f"it is over the limit of {MAX_PIXELS // 10**6} megapixels; crop it around the hole")
    if model not in ("", "L", "RGB", "RGBA", "palette", "YCbCr"):
        raise InputError(f"it is in {model}, not RGB or grey; convert it to RGB in an image editor")
    if frames > 1:
        raise InputError("it has several frames or pages; save the one to fill as its own file")


def upright(pixels: Array, orientation: int) -> Array:
    """The stored pixels, turned as their EXIF orientation (1 to 8) says to display them."""
    pixels = pixels.swapaxes(0, 1) if orientation in (5, 6, 7, 8) else pixels
    down, across = (-1 if orientation in flips else 1 for flips in ((3, 4, 7, 8), (2, 3, 6, 7)))
    return np.ascontiguousarray(pixels[::down, ::across])
