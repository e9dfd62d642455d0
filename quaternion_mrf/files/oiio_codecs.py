"""TIFF, EXR, the pixels of a PNG, and every other format, through OpenImageIO."""

import io
import multiprocessing
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from PIL.TiffTags import BYTE, SHORT, UNDEFINED

from quaternion_mrf.errors import InputError
from quaternion_mrf.files import tags
from quaternion_mrf.files.formats import EXR, PNG, TIFF, Format
from quaternion_mrf.files.picture import PREMULTIPLIED, STRAIGHT, Picture, check_header, upright
from quaternion_mrf.files.png_chunks import read_chunks, with_chunks
from quaternion_mrf.files.tags import Tag
from quaternion_mrf.files.writing import prove_room

_EXPORT = "export it as PNG, TIFF or JPEG"
_TYPES = {"float16": "half", "float32": "float", "float64": "double", "uint32": "uint", "int32": "int"}
# The Sub filter and run-length coding: on a large photo, zlib's usual search takes longer than the fill.
_SETTINGS: dict[str, int | str] = {"png:compressionLevel": 1, "png:filter": 16}
_SETTINGS |= {"tiff:half": 1, "tiff:write_exif": 0, "oiio:UnassociatedAlpha": 1}
_SETTINGS |= {"DateTime": ""}  # without a date, the library writes the present time into a TIFF or an EXR
_COMPRESSIONS = {PNG: "rle", TIFF: "zip:1", EXR: "zip"}
_TIFF_LAYOUT = {256, 257, 258, 259, 262, 273, 277, 278, 279, 284, 317, 339}  # size, depth, coding and strips
_RAW_SENSOR_DATA = 32803, 34892  # a colour filter array, and linear raw
_DESCRIPTION = r"(Exif:|GPS:|IPTC:|dc:)?(?!.?Resolution|screenWindow|PixelAspect|ICC|CICP|chromat)[^:]+"
_STDERR_LOCK = threading.Lock()


@contextmanager
def _codecs_silenced() -> Iterator[None]:
    """libpng prints an error as well as returning it, and has no setting against that."""
    if os.name == "nt" or sys.__stderr__ is None:  # on Windows, a progress bar would fail to write meanwhile
        yield
        return
    with _STDERR_LOCK, open(os.dup(2), "wb") as stderr, open(os.devnull, "wb") as nowhere:
        try:
            os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(stderr.fileno(), 2)


@_codecs_silenced()
def read(path: Path, is_png: bool) -> Picture:
    if multiprocessing.parent_process():  # the workers of a batch fill the cores already
        oiio.attribute("threads", 1)
        oiio.attribute("exr_threads", -1)
    picture = read_chunks(path) if is_png else Picture(np.empty(0))
    request = oiio.ImageSpec()
    request["oiio:UnassociatedAlpha"] = 1  # or the colour under alpha is multiplied away
    if (reader := oiio.ImageInput.open(_unicode_name(path), request)) is None:
        raise _cause(oiio.geterror())
    try:
        kind = reader.format_name()
        picture.header = header = reader.spec().copy()
        _check(reader, header, kind)
        if (pixels := reader.read_image(0, 0, 0, header.nchannels, header.format)) is None:
            raise _cause(reader.geterror())
    finally:
        reader.close()
    is_padded = kind == "bmp" and header.nchannels == 4 and not pixels[..., 3].any()  # unused, not alpha
    picture.pixels = pixels[..., :3] if is_padded else pixels
    if kind == "tiff":
        _add_tiff_tags(picture, path)
    elif not is_png:
        _add_attributes(picture, header)
    if kind in ("tiff", "openexr"):
        alpha = STRAIGHT if header.get_int_attribute("oiio:UnassociatedAlpha") else PREMULTIPLIED
        extra = range(1 if header.nchannels < 3 else 3, header.nchannels)
        picture.tags.setdefault(
            Tag.ExtraSamples, (SHORT, [alpha * (n == header.alpha_channel) for n in extra])
        )
    return picture


def _unicode_name(path: Path) -> str:
    if re.search("[\ud800-\udfff]", str(path)):  # how Python keeps the bytes of a name that is not UTF-8
        raise InputError(f"the path {path} is not valid Unicode: rename it")
    return str(path)


def _cause(message: str) -> Exception:
    """The error to raise for one of the library's messages. An ``OSError`` means damage."""
    if "could not find a format reader" in message:
        return InputError(f"its format is not supported; {_EXPORT}")
    if codec := re.search(r"(\w+) (compression support is not|\w+ decoding is not impl)", message):
        return InputError(f"its compression ({codec[1]}) is not supported; save it with Deflate or LZW")
    if "Invalid sampleformat" in message:
        return InputError("its samples are complex or 64-bit integers; convert them to floats")
    if megabytes := re.search(r"image size (\d+)[.\d]* MB exceeds", message):  # the library's own limit
        check_header(int(megabytes[1]), 2**20)
    return OSError(message)


def _check(reader: oiio.ImageInput, header: oiio.ImageSpec, kind: str) -> None:
    roles: list[int] = []  # of each image, as TIFF's bits: 1 marks a preview, and 4 a mask
    while not (roles and kind == "psd") and reader.seek_subimage(len(roles), 0):  # a PSD's others are layers
        roles.append(reader.spec().get_int_attribute("tiff:subfiletype"))
    if (roles and roles[0] & 1) or header.get("tiff:PhotometricInterpretation") in _RAW_SENSOR_DATA:
        raise InputError(f"it is a camera's raw file, or only a preview; {_EXPORT}")
    if any(role & 4 for role in roles):
        raise InputError("it has a separate mask band; turn that into alpha or a no-data value")
    model = "CMYK" if header.get("psd:ColorMode") == 4 else header.get("tiff:ColorSpace", "")
    check_header(header.width, header.height, model, frames=sum(not role & 1 for role in roles))
    if header.deep or header.depth > 1 or (header.nchannels > 4 and kind != "tiff"):
        raise InputError("it has more than colour and alpha at each pixel; export those alone")


def _add_tiff_tags(picture: Picture, path: Path) -> None:
    with path.open("rb") as file:
        picture.tags = tags.read_tags(file)
    picture.xmp, picture.iptc, picture.profile = (picture.tag(code, b"") for code in tags.BLOCKS)
    pixels, model = picture.pixels, picture.tag(Tag.PhotometricInterpretation, 1)
    is_rescaled = model in (0, 3) or picture.tag(Tag.BitsPerSample, [1])[0] != 8 * pixels.itemsize
    if picture.nodata is not None and is_rescaled:
        raise InputError("its no-data value is for a palette or packed values; expand them first")
    if model == 0 and pixels.dtype.kind == "u":  # white is zero: the library inverts only bytes, alpha too
        pixels[..., slice(1, None) if pixels.itemsize == 1 else 0] ^= np.iinfo(pixels.dtype).max
    if model == 6:  # YCbCr: the library applies the orientation's flips but not its turn, so undo them
        picture.pixels = upright(pixels, (picture.tag(Tag.Orientation, 1) - 1) % 4 + 1)
    if model > 1:  # the pixels are RGB now
        del picture.tags[Tag.PhotometricInterpretation]
    if model > 2:
        picture.tags.pop(Tag.ExtraSamples, None)


def _add_attributes(picture: Picture, header: oiio.ImageSpec) -> None:
    picture.text = {a.name: str(a.value) for a in header.extra_attribs if re.fullmatch(_DESCRIPTION, a.name)}
    picture.profile = bytes(header.get("ICCProfile", b""))
    picture.tags = {Tag.Orientation: (SHORT, header.get("Orientation", 1))}
    if scale := {"in": 1, "cm": 2.54, "m": 0.0254}.get(header.get("ResolutionUnit")):
        picture.tags |= tags.resolution_tags(*(header.get(f"{axis}Resolution", 0) * scale for axis in "XY"))
    if "chromaticities" in header:
        picture.colours["these chromaticities"] = "EXR"


def write(path: Path, picture: Picture, format: Format) -> None:
    """Let the library code the pixels. A PNG or a TIFF then gets its metadata, byte for byte."""
    name, pixels = _unicode_name(path), np.ascontiguousarray(picture.pixels)
    if picture.tag(Tag.PhotometricInterpretation) == 0 and pixels.dtype.kind == "u":
        pixels = np.dstack([~pixels[..., :1], pixels[..., 1:]])
    if (writer := oiio.ImageOutput.create(name)) is None:
        raise OSError(oiio.geterror())
    is_written = writer.open(name, _header(picture, format)) and writer.write_image(pixels)
    is_written &= writer.close()
    error = writer.geterror().partition("\n")[0]
    prove_room(path, 2**13)  # on a full disk, the library misses the loss of its last block
    if error or not is_written:
        raise OSError(error or "the encoder failed")
    if format in (PNG, TIFF):
        path.write_bytes((with_chunks if format is PNG else _with_tags)(path.read_bytes(), picture))


def _header(picture: Picture, format: Format) -> oiio.ImageSpec:
    (height, width, bands), depth, old = picture.pixels.shape, picture.pixels.dtype.name, picture.header
    header = oiio.ImageSpec(width, height, bands, _TYPES.get(depth, depth))
    if bands == 2:
        header.channelnames, header.alpha_channel = ("Y", "A"), 1
    for name, value in {**_SETTINGS, "compression": _COMPRESSIONS.get(format, "")}.items():
        header[name] = value
    for name, text in picture.text.items() if format is EXR else ():
        header[name] = text
    if format.name == "BMP" and all(per_metre := tags.resolution(picture.tags, tags.PER_METRE)):
        header["XResolution"], header["YResolution"], header["ResolutionUnit"] = *map(round, per_metre), "m"
    if format is TIFF and picture.pixels.dtype.kind == "f":
        header["tiff:Predictor"] = 1  # none: tifffile, and so scikit-image, cannot read the one for floats
    if format is TIFF and old and old.get("oiio:BitsPerSample") in (10, 12, 14):
        header["oiio:BitsPerSample"] = old["oiio:BitsPerSample"]
    if format is EXR and old and (old.width, old.height) == (width, height):
        header.roi, header.roi_full, header.channelnames = old.roi, old.roi_full, old.channelnames
        for item in old.extra_attribs:
            if item.name in (*picture.text, "chromaticities", "PixelAspectRatio", "oiio:ColorSpace"):
                header.attribute(item.name, item.type, item.value)
    return header


def _with_tags(encoded: bytes, picture: Picture) -> bytes:
    """The TIFF file after a new directory, which has the file's layout and the picture's metadata."""
    merged = {code: tag for code, tag in tags.read_tags(io.BytesIO(encoded)).items() if code in _TIFF_LAYOUT}
    blocks = (BYTE, picture.xmp), (UNDEFINED, picture.iptc), (UNDEFINED, picture.profile)
    merged |= picture.tags | dict(zip(tags.BLOCKS, blocks, strict=True))
    merged[Tag.ExtraSamples] = SHORT, picture.extra_bands
    return tags.pack_tags(merged, encoded[: 16 if b"+" in encoded[2:4] else 8]) + encoded
