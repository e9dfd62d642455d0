"""Read an image as it is displayed, and write one without loss."""

from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError
from quaternion_mrf.files.formats import EXR, JPEG, TIFF, WEBP, Format, check_holds, format_of
from quaternion_mrf.files.library import first_line, library_silenced, name_for_library
from quaternion_mrf.files.metadata import kept_metadata
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.files.screening import (
    check_header,
    has_more_frames,
    is_harmless,
    unopened,
)
from quaternion_mrf.files.writing import prove_room, replacing

_TYPE_NAMES = {"float16": "half", "float32": "float", "float64": "double", "uint32": "uint", "int32": "int"}


def check_readable(path: Path) -> None:
    """Refuse a path that is not a file that may be read."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file: name the images, as in {path / '*.jpg'}")
        path.open("rb").close()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from None


def read_image(path: Path, *, strip_metadata: bool = False) -> Picture:
    """The upright picture, in the file's depth. Palettes and depths under 8 bits become 8-bit."""
    name = name_for_library(path)
    check_readable(path)
    request = oiio.ImageSpec()
    request["oiio:UnassociatedAlpha"] = 1  # or the colour under alpha is multiplied away
    with library_silenced():
        reader = oiio.ImageInput.open(name, request)
        if reader is None:
            raise unopened(path, first_line(oiio.geterror()))
        try:
            header = reader.spec().copy()
            check_header(path, header)
            pixels = reader.read_image(header.format)
            reason = first_line(reader.geterror())
            # A truncated JPEG still gives pixels.
            if pixels is None or (reason and not is_harmless(reason, path)):
                raise InputError(f"cannot read {path}: it is damaged ({reason}); use a whole copy")
            if has_more_frames(path, reader):
                raise InputError(f"{path} has several frames or pages: save the one to fill as its own file")
            may_premultiply = reader.format_name() in ("openexr", "tiff")
        finally:
            reader.close()
    # In a TIFF that stores white as zero, the library turns only 8-bit pixels the right way round.
    if header.getattribute("tiff:PhotometricInterpretation") == 0 and pixels.dtype == np.uint16:
        pixels[..., 0] = ~pixels[..., 0]
    orientation = header.get_int_attribute("Orientation", 1)
    return Picture(
        upright(pixels, orientation),
        kept_metadata(header, 5 <= orientation <= 8, strip_metadata),
        may_premultiply and not header.get_int_attribute("oiio:UnassociatedAlpha"),
        header,
    )


def upright(pixels: Array, orientation: int) -> Array:
    """The stored pixels, turned as their EXIF orientation (1 to 8) says to display them."""
    if orientation in (5, 6, 7, 8):
        pixels = pixels.swapaxes(0, 1)
    if orientation in (2, 3, 6, 7):
        pixels = pixels[:, ::-1]
    if orientation in (3, 4, 7, 8):
        pixels = pixels[::-1]
    return np.ascontiguousarray(pixels)


def write_image(path: Path, pixels: Array) -> None:
    """Write an ``(H, W)`` or ``(H, W, C)`` array in the format that the extension names."""
    write_picture(path, Picture(np.atleast_3d(pixels)))


def write_picture(path: Path, picture: Picture, quality: int | None = None) -> None:
    """Write the pixels and their metadata. If that fails, an earlier file of that name stays whole."""
    check_holds(path, picture)
    format = format_of(path)
    header = _header(picture, format)
    if quality and format.has_quality:
        header["compression"] = f"{format.name.lower()}:{quality}"
    with replacing(path) as temporary:
        # On a full disk these two codecs end the process, and the others miss the loss of their last block.
        if format in (JPEG, WEBP):
            prove_room(temporary, picture.pixels.nbytes * 3 // 2 + 2**16)
        with library_silenced():
            error = _encode(name_for_library(temporary), header, picture.pixels)
        prove_room(temporary, 2**13)
        if error:
            raise OSError(error)


def _encode(name: str, header: oiio.ImageSpec, pixels: Array) -> str:
    """Write the file, and return what went wrong, if anything."""
    writer = oiio.ImageOutput.create(name)
    if writer is None:
        return first_line(oiio.geterror())
    written = writer.open(name, header)
    if written:
        try:
            written = writer.write_image(np.ascontiguousarray(pixels))
        finally:
            written &= writer.close()
    return first_line(writer.geterror()) or ("" if written else "the encoder failed")


def _header(picture: Picture, format: Format) -> oiio.ImageSpec:
    height, width, channels = picture.pixels.shape
    depth = picture.pixels.dtype.name
    header = oiio.ImageSpec(width, height, channels, _TYPE_NAMES.get(depth, depth))
    header.channelnames = (("Y",), ("Y", "A"), ("R", "G", "B"), ("R", "G", "B", "A"))[channels - 1]
    header.alpha_channel = channels - 1 if picture.has_alpha else -1
    for item in picture.metadata:
        if format.fits(item):
            header.extra_attribs.append(item)
    for setting, value in format.settings.items():
        header[setting] = value
    if picture.has_alpha and not picture.premultiplied:
        header["oiio:UnassociatedAlpha"] = 1
    old = picture.header or header
    if format is TIFF:
        _adjust_for_tiff(header, old)
    if format is EXR and (old.width, old.height) == (width, height):
        header.roi, header.roi_full, header.channelnames = old.roi, old.roi_full, old.channelnames
    return header


def _adjust_for_tiff(header: oiio.ImageSpec, old: oiio.ImageSpec) -> None:
    if (bits := old.get_int_attribute("oiio:BitsPerSample")) in (10, 12, 14):
        header["oiio:BitsPerSample"] = bits
    # The writer fails on an EXIF directory that turns out empty.
    if any(item.name.startswith(("Exif:", "GPS:")) for item in header.extra_attribs):
        header["Exif:ExifVersion"] = "0232"
    else:
        header["tiff:write_exif"] = 0
    # It writes keywords only under their XMP name.
    if keywords := header.get_string_attribute("IPTC:Keywords"):
        header["dc:subject"] = keywords
    # It also takes pixels to be square, whatever the two resolutions say.
    if across := header.get_float_attribute("XResolution"):
        header["PixelAspectRatio"] = header.get_float_attribute("YResolution") / across
