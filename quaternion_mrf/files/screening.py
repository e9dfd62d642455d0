"""Which files are refused, because reading them as one picture would lose or garble something."""

import os
import re
import struct
from pathlib import Path

import OpenImageIO as oiio

from quaternion_mrf.errors import InputError

MAX_PIXELS = 250_000_000
_EXPORT = "export it as PNG, TIFF or JPEG"
_TOO_LARGE = f"over the limit of {MAX_PIXELS // 10**6} megapixels: crop it around the hole"


def unopened(path: Path, reason: str) -> InputError:
    """Why the library would not open the file, given its own words."""
    if "could not find a format reader" in reason:
        return InputError(f"cannot read {path}: its format is not supported; {_EXPORT}")
    # The library has a limit of its own, in bytes. No pixel that we take has more than 32.
    if (size := re.search(r"image size ([\d.]+) MB exceeds", reason)) and float(
        size[1]
    ) * 2**20 > 32 * MAX_PIXELS:
        return InputError(f"{path} is {_TOO_LARGE}")
    return InputError(f"cannot read {path}: damaged, or in an unsupported format ({reason}); {_EXPORT}")


def check_header(path: Path, header: oiio.ImageSpec) -> None:
    """Refuse what is too large, or is not a grey or RGB picture, before its pixels are read."""
    if header.width * header.height > MAX_PIXELS:
        raise InputError(f"{path} is {header.width}×{header.height}, {_TOO_LARGE}")
    if header.deep or header.depth > 1 or header.nchannels > 4:
        raise InputError(f"{path} has more than colour and alpha at each pixel: export those alone")
    space = header.get_string_attribute("jpeg:ColorSpace") or header.get_string_attribute("tiff:ColorSpace")
    if space not in ("", "palette", "YCbCr"):
        raise InputError(f"{path} is in {space}, not RGB or grey: convert it to RGB in an image editor")
    if _is_preview(header):
        raise InputError(f"only a preview can be read from {path}, as from a camera's raw file: {_EXPORT}")


def is_harmless(warning: str, path: Path) -> bool:
    """Some cameras write JPEGs with these quirks. A warning hides any later one, so look for the end too."""
    if not re.search("Invalid SOS parameters|extraneous bytes before marker|unknown JFIF revision", warning):
        return False
    data = path.read_bytes()
    last_scan, end_of_image = data.rfind(b"\xff\xda"), data.rfind(b"\xff\xd9")
    return end_of_image > last_scan


def _is_preview(header: oiio.ImageSpec) -> bool:
    return bool(header.get_int_attribute("tiff:subfiletype") & 1)


def has_more_frames(path: Path, reader: oiio.ImageInput) -> bool:
    """Whether the file holds further pictures, which the output would lose. Previews do not count."""
    if reader.format_name() == "png":
        return _png_frames(path) > 1
    frame = 1
    while reader.seek_subimage(frame, 0):
        if not _is_preview(reader.spec()):
            return True
        frame += 1
    return False


def _png_frames(path: Path) -> int:
    """The library reads an animated PNG as its first frame, without a word."""
    with path.open("rb") as file:
        file.seek(8)
        while True:
            length, kind, frames = struct.unpack(">I4sI", file.read(12))
            if kind in (b"acTL", b"IDAT"):
                return int(frames) if kind == b"acTL" else 1
            file.seek(length, os.SEEK_CUR)
