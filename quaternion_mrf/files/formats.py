"""The formats that can be written, and what each can hold."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL.TiffTags import ASCII, SHORT

from quaternion_mrf.errors import InputError
from quaternion_mrf.files.picture import NOT_ALPHA, Picture
from quaternion_mrf.files.tags import BAND_MEANING, MAP_POSITION, NODATA, PER_INCH, RESOLUTION, Tag, pack_tags
from quaternion_mrf.pixels.channels import white


class Format(NamedTuple):
    name: str
    depths: str
    channels: range | tuple[int, ...]
    longest_side: int = 65_535
    room: int = 0  # bytes for each of EXIF, XMP and IPTC. A format with room also holds a profile.
    has_quality: bool = False


_ANY = 2**31 - 1
PNG = Format("PNG", "uint8 uint16", (1, 2, 3, 4), 10**6, _ANY)
TIFF = Format("TIFF", "uint8 uint16 uint32 int8 int16 int32 float16 float32 float64", range(_ANY), _ANY, _ANY)
JPEG = Format("JPEG", "uint8", (1, 3), 65_500, 65_500, has_quality=True)
WEBP = Format("WebP", "uint8", (3, 4), 16_383, _ANY, has_quality=True)
EXR = Format("EXR", "float16 float32", (1, 2, 3, 4), _ANY)
FORMATS = {".png": PNG, ".tif": TIFF, ".tiff": TIFF, ".jpg": JPEG, ".jpeg": JPEG, ".webp": WEBP, ".exr": EXR}
FORMATS |= {".bmp": Format("BMP", "uint8", (1, 3, 4)), ".pfm": Format("PFM", "float32", (1, 3))}
FORMATS |= {".pgm": Format("PGM", PNG.depths, (1,)), ".ppm": Format("PPM", PNG.depths, (3,))}
FORMATS |= {".pnm": Format("PNM", PNG.depths, (1, 3))}
READABLE = {*FORMATS, ".heic", ".heif", ".hif", ".avif", ".jfif", ".mpo", ".gif", ".pbm", ".hdr", ".psd"}

_CHANNELS = {1: "a grey image", 2: "grey with alpha", 3: "colour", 4: "alpha"}
# The tag for a text, in a format without named texts: by PNG's keyword, or by the tag's own name.
_TEXT_TAGS = {"Title": 269, "Description": 270, "Author": 315, "Comment": 270}
_TEXT_TAGS |= {Tag(code).name: code for code in (269, 270, 271, 272, 305, 306, 315, 316, 33432)}


def format_of(path: Path) -> Format:
    """The format that the extension names, in any letter case."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot write {path}: end its name with one of {' '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def lossless_suffix(image: Path) -> str:
    """The image's own extension if that format gives back every pixel, or else one that does."""
    suffix = image.suffix.lower()
    return suffix if FORMATS.get(suffix) not in (None, JPEG, WEBP) else ".exr" if suffix == ".hdr" else ".png"


def check_holds(path: Path, picture: Picture) -> Picture:
    """Refuse a format that would lose pixels or their meaning. Return the picture as it will be stored."""
    format, pixels = format_of(path), picture.pixels
    is_opaque = picture.has_alpha and pixels[..., -1].min() == white(pixels)
    if is_opaque and pixels.shape[2] not in format.channels:
        picture = replace(picture, pixels=pixels[..., :-1], tags=dict(picture.tags))
        picture.tags[Tag.ExtraSamples] = SHORT, []
    if lack := _lack(format, picture, is_opaque):
        better = next((end for end in FORMATS if not _lack(FORMATS[end], picture, is_opaque)), ".tif")
        raise InputError(f"cannot write {path}: {format.name} cannot hold {lack}; use {better}")
    return _with_fitting_descriptions(format, picture)


def _lack(format: Format, picture: Picture, is_opaque: bool) -> str | None:
    """The first thing about the pixels that the format cannot hold."""
    dtype, bands, xmp = picture.pixels.dtype, picture.pixels.shape[2], picture.xmp
    is_srgb = re.search(rb"sRGB (IEC|built-in|Gamut)|built-in sRGB", picture.profile.replace(b"\0", b""))
    lacks = {
        f"{dtype.name} pixels ({8 * dtype.itemsize}-bit)": dtype.name not in format.depths.split(),
        "a band that is not alpha": NOT_ALPHA in picture.extra_bands and format not in (TIFF, EXR),
        _CHANNELS.get(bands, f"{bands} bands"): bands not in format.channels,
        f"a side of over {format.longest_side} pixels": max(picture.pixels.shape) > format.longest_side,
        "the colour profile": not is_srgb and len(picture.profile) > 255 * format.room,  # JPEG chains 255
        "a panorama's projection": b"ProjectionType" in xmp and len(xmp) > format.room,
        **{colours: format.name != home for colours, home in picture.colours.items()},
    }
    if format is not TIFF:
        is_translucent = picture.has_alpha and not is_opaque
        lacks["premultiplied alpha"] = is_translucent and picture.premultiplied and format is not EXR
        lacks["straight alpha"] = is_translucent and not picture.premultiplied and format is EXR
        lacks["a map position or a no-data value"] = picture.tags.keys() & {*MAP_POSITION, NODATA}
        lacks["white as zero"] = picture.tag(Tag.PhotometricInterpretation) == 0 and dtype.kind != "u"
    return next((thing for thing, is_lacking in lacks.items() if is_lacking), None)


def _with_fitting_descriptions(format: Format, picture: Picture) -> Picture:
    """The picture without the descriptions that the format has no room for, and a note that names them."""
    tags = {code: tag for code, tag in picture.tags.items() if format is TIFF or code not in BAND_MEANING}
    as_attributes = {
        code for code in _TEXT_TAGS.values() if format is EXR and tags.get(code, [0])[0] == ASCII
    }
    text, lost = {Tag(code).name: tags.pop(code)[1].decode(errors="replace") for code in as_attributes}, []
    for name, value in picture.text.items():
        code, tag, is_short = _TEXT_TAGS.get(name), (ASCII, value.encode()), len(value) < format.room // 16
        if format in (PNG, EXR) or (format is JPEG and name == "Comment" and is_short):
            text[name] = value
        elif not (code and is_short and tags.setdefault(code, tag) == tag):
            lost.append(f"the text {name!r}")
    kept = replace(picture, tags=tags, text=text)
    if tags.keys() - set(RESOLUTION) and len(pack_tags(tags)) > format.room:
        kept.tags, lost = {code: tags[code] for code in RESOLUTION if code in tags}, [*lost, "this EXIF data"]
    if picture.tag(Tag.ResolutionUnit) in PER_INCH and not format.room and format.name != "BMP":
        lost.append("the resolution")
    if len(kept.xmp) > format.room:
        kept.xmp, lost = b"", [*lost, "this XMP data"]
    if len(kept.iptc) > (0 if format is WEBP else format.room):
        kept.iptc, lost = b"", [*lost, "this IPTC data"]
    notes = [f"{format.name} cannot hold {', '.join(lost)}"] if lost else []
    return replace(kept, notes=picture.notes + notes)
