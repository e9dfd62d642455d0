"""The formats that can be written, and what each can hold."""

from dataclasses import dataclass, field
from pathlib import Path

import OpenImageIO as oiio

from quaternion_mrf.errors import InputError
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.pixels.channels import white


@dataclass(frozen=True)
class Format:
    """A file format, and the settings with which OpenImageIO is to write it."""

    name: str
    depths: tuple[str, ...]
    channels: tuple[int, ...] = (1, 2, 3, 4)
    alphas: tuple[str, ...] = ("straight",)
    longest_side: int = 2**31 - 1
    longest_text: int = 2**31 - 1
    has_profile: bool = False
    has_quality: bool = False
    settings: dict[str, int | str] = field(default_factory=dict)

    def fits(self, item: oiio.ParamValue) -> bool:
        """Whether a piece of metadata is short enough."""
        return not isinstance(item.value, str) or len(item.value) <= self.longest_text


_BYTE, _WHOLE, _REAL = ("uint8",), ("uint8", "uint16"), ("float16", "float32")

# The Sub filter and run-length coding: on a large photo, zlib's usual search takes longer than the fill.
_QUICK_PNG: dict[str, int | str] = {"png:compressionLevel": 1, "png:filter": 16, "compression": "rle"}

PNG = Format("PNG", _WHOLE, longest_side=10**6, has_profile=True, settings=_QUICK_PNG)
TIFF = Format(
    "TIFF",
    (*_WHOLE, "int8", "int16", "uint32", "int32", *_REAL, "float64"),
    alphas=("straight", "premultiplied"),
    has_profile=True,
    settings={"compression": "zip:1", "tiff:half": 1},
)
JPEG = Format(
    "JPEG",
    _BYTE,
    (1, 3),
    longest_side=65_500,
    longest_text=4_000,  # all of it must fit in 64 KB, or libjpeg ends the process
    has_profile=True,
    has_quality=True,
    settings={"compression": "jpeg:97", "jpeg:subsampling": "4:4:4"},
)
WEBP = Format(
    "WebP",
    _BYTE,
    (3, 4),
    longest_side=16_383,
    has_profile=True,
    has_quality=True,
    settings={"compression": "lossless:25", "webp:method": 2},
)
EXR = Format("EXR", _REAL, alphas=("premultiplied",), settings={"compression": "zip"})

FORMATS = {
    ".png": PNG,
    ".tif": TIFF,
    ".tiff": TIFF,
    ".jpg": JPEG,
    ".jpeg": JPEG,
    ".webp": WEBP,
    ".exr": EXR,
    ".bmp": Format("BMP", _BYTE, (1, 3, 4), longest_side=65_535),
    ".pnm": Format("PNM", _WHOLE, (1, 3), longest_side=65_535),
    ".pgm": Format("PGM", _WHOLE, (1,), longest_side=65_535),
    ".ppm": Format("PPM", _WHOLE, (3,), longest_side=65_535),
    ".pfm": Format("PFM", ("float32",), (1, 3), longest_side=65_535),
}

READABLE = {*FORMATS, ".gif", ".pbm", ".hdr"}

_CHANNELS = {1: "a grey image", 2: "grey with alpha", 3: "colour", 4: "alpha"}


def format_of(path: Path) -> Format:
    """The format that the extension names, in any letter case."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot write {path}: end its name with one of {' '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def lossless_suffix(image: Path) -> str:
    """The image's own extension if that format gives back every pixel, or else one that does."""
    suffix = image.suffix.lower()
    if FORMATS.get(suffix) not in (None, JPEG, WEBP):
        return suffix
    return ".exr" if suffix == ".hdr" else ".png"


def check_holds(path: Path, picture: Picture) -> None:
    """Refuse a format that would lose part of the picture, and name one that would not."""
    format = format_of(path)
    if lack := _lack(format, picture):
        better = ".tif" if _lack(PNG, picture) else ".png"
        raise InputError(f"cannot write {path}: {format.name} cannot hold {lack}; use {better}")


def losses(path: Path, picture: Picture) -> list[str]:
    """A line for each thing besides pixels that the format has no place for."""
    format = format_of(path)
    lost = [f"so long a {item.name}" for item in picture.metadata if not format.fits(item)]
    if picture.metadata.contains("ICCProfile") and not format.has_profile:
        lost.append("the colour profile")
    return [f"{format.name} cannot hold {thing}; .tif can" for thing in lost]


def _lack(format: Format, picture: Picture) -> str | None:
    pixels = picture.pixels
    if pixels.dtype.name not in format.depths:
        return f"{pixels.dtype.name} pixels ({8 * pixels.itemsize}-bit)"
    if pixels.shape[2] not in format.channels:
        return _CHANNELS[pixels.shape[2]]
    if max(pixels.shape) > format.longest_side:
        return f"a side of over {format.longest_side} pixels"
    if picture.has_alpha:
        kind = "premultiplied" if picture.premultiplied else "straight"
        if kind not in format.alphas and (pixels[..., -1] != white(pixels)).any():
            return f"{kind} alpha"
        if format is WEBP and pixels[pixels[..., -1] == 0].any():
            return "the colour under transparent pixels"
    return None
