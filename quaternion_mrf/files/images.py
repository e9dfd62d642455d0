"""Read an image as it is displayed, and write one without loss. Each library loads only when needed."""

import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np

from quaternion_mrf.errors import InputError
from quaternion_mrf.files import pillow_codecs
from quaternion_mrf.files.formats import JPEG, WEBP, check_holds, format_of
from quaternion_mrf.files.metadata import kept_metadata
from quaternion_mrf.files.picture import Picture, upright
from quaternion_mrf.files.tags import MAP_POSITION, Tag
from quaternion_mrf.files.writing import replacing

_SIGNATURES = re.compile(
    rb"(?s)(?P<Jpeg>\xff\xd8)|(?P<WebP>RIFF....WEBP)|....ftyp(?:(?P<Avif>.*avi[fs])|(?P<Heic>he|m[is]f1))"
)
_ADOBE_RGB = Path(__file__).with_name("adobe_rgb.icc")  # by Graeme Gill, who put it in the public domain


def check_readable(path: Path) -> bytes:
    """Refuse a path that is not a file that may be read. Return the file's first bytes."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file: name an image file")
        with path.open("rb") as file:
            return file.read(32)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from None


def read_image(path: Path, *, strip_metadata: bool = False) -> Picture:
    """The upright picture, in the file's depth. Palettes and depths under 8 bits become 8-bit."""
    start = check_readable(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of each odd tag
            picture = _decode(path, start)
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None
    except MemoryError:
        raise
    except Exception as error:  # the decoders raise many kinds
        cause = str(error).strip().partition("\n")[0]
        state = "not supported" if re.search("(?i)support|cannot handle", cause) else "damaged"
        raise InputError(f"cannot read {path}: it is {state} ({cause}); export it again") from None
    in_xmp = re.search(rb"""tiff:Orientation(?:=["']|>)(\d)""", picture.xmp)
    orientation, tags = picture.tag(Tag.Orientation, int(in_xmp[1]) if in_xmp else 1), picture.tags
    if orientation in range(2, 9) and tags.keys() & MAP_POSITION:
        raise InputError(f"cannot read {path}: turning it would spoil its map position; drop its orientation")
    exif = picture.tag(Tag.ExifOffset, {})
    for directory, x in (tags, Tag.XResolution), (exif, Tag.ExifImageWidth):  # the next code is for y
        if orientation in (5, 6, 7, 8) and {x, x + 1} <= directory.keys():
            directory[x], directory[x + 1] = directory[x + 1], directory[x]
    interoperability = exif.get(Tag.ExifInteroperabilityOffset, (0, {}))[1]
    if (2, b"R03") in interoperability.values() and picture.pixels.shape[2] > 2:  # a camera's Adobe RGB flag
        picture.profile = picture.profile or _ADOBE_RGB.read_bytes()
    return kept_metadata(replace(picture, pixels=upright(picture.pixels, orientation)), strip_metadata)


def _decode(path: Path, start: bytes) -> Picture:
    if signature := _SIGNATURES.match(start):
        return pillow_codecs.read(path, str(signature.lastgroup))
    if start[8:11] == b"CR\2":  # Canon's, which would pass for a TIFF of several pages
        raise InputError("it is a camera's raw file; export it as PNG, TIFF or JPEG")
    from quaternion_mrf.files import oiio_codecs

    return oiio_codecs.read(path, start.startswith(b"\x89PNG"))


def write_picture(path: Path, picture: Picture, quality: int | None = None) -> list[str]:
    """Write the picture, and return notes on what is left out. A failure leaves an earlier file whole."""
    picture, format = check_holds(path, replace(picture, pixels=np.asarray(picture.pixels))), format_of(path)
    with replacing(path) as temporary:
        if format in (JPEG, WEBP):
            temporary.write_bytes(pillow_codecs.encode(picture, format, quality))
        else:
            from quaternion_mrf.files import oiio_codecs

            oiio_codecs.write(temporary, picture, format)
    return picture.notes
