"""A PNG's metadata, before or after its pixels. OpenImageIO codes those, as Pillow lacks 16-bit colour."""

import io
import re
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import PngImagePlugin as png

from quaternion_mrf.files.picture import Picture, check_header
from quaternion_mrf.files.pillow_codecs import add_cicp, from_info
from quaternion_mrf.files.tags import NO_UNIT, PER_METRE, RESOLUTION, Tag, pack_tags, resolution

png.MAX_TEXT_CHUNK = png.MAX_TEXT_MEMORY  # Pillow's limit of 1 MB on a chunk would refuse large profiles
_PARSED = b"IHDR", b"acTL", b"iCCP", b"gAMA", b"cHRM", b"pHYs", b"eXIf", b"tEXt", b"zTXt", b"iTXt"
_SRGB = {"gamma": (1 / 2.2,), "chromaticity": (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)}


def read_chunks(path: Path) -> Picture:
    """A picture without pixels. The checksums of the essential chunks are verified."""
    chunks: dict[bytes, bytes] = {}
    with path.open("rb") as file, png.PngStream(file) as stream:
        file.seek(8)
        while file.peek(1) and (chunk := stream.read())[0] != b"IEND":
            kind, data = chunk[0], stream.call(*chunk) if chunk[0] in _PARSED else file.read(chunk[2])
            check_header(*stream.im_size, frames=stream.im_n_frames or 1)
            (stream.crc if kind.isupper() else stream.crc_skip)(kind, data)
            chunks |= {kind: data} if kind in (b"gAMA", b"cHRM", b"sRGB", b"cICP", b"mDCV", b"cLLI") else {}
    text = stream.im_text
    info = {name: item for name, item in stream.im_info.items() if not isinstance(item, str)}
    for name in "exif", "iptc", "xmp":  # ImageMagick and GIMP store these as hex digits
        if digits := text.get(f"Raw profile type {name}"):
            info.setdefault(name, re.sub(b"(?s)^8BIM\4\4.{6}", b"", bytes.fromhex(digits.split("\n", 3)[-1])))
    info.setdefault("xmp", text.pop("XML:com.adobe.xmp", "").encode("latin-1", "replace"))
    picture = from_info(np.empty(0), info | {"jfif_unit": 1})  # a PNG's "dpi" is always its own
    picture.text, picture.chunks = text, chunks
    add_cicp(picture, *chunks.get(b"cICP", b"\1\x0d")[:2])
    for name in () if picture.profile or chunks.keys() & {b"sRGB", b"cICP"} else _SRGB.keys() & info:
        if not np.allclose(info[name], _SRGB[name], atol=0.005):
            picture.colours[f"a {name} other than sRGB's"] = "PNG"
    return picture


def with_chunks(encoded: bytes, picture: Picture) -> bytes:
    """The PNG file with the picture's metadata in place of what its encoder wrote before the pixels."""
    info, file, iptc = png.PngInfo(), io.BytesIO(), picture.iptc
    for name, value in picture.text.items():
        info.add_text(name, value)
    if picture.xmp:
        info.add_itxt("XML:com.adobe.xmp", picture.xmp)
    if iptc:
        info.add_text("Raw profile type iptc", f"\nIPTC profile\n{len(iptc):8}\n{iptc.hex()}\n", zip=True)
    has_unit = picture.tag(Tag.ResolutionUnit) != NO_UNIT
    density = resolution(picture.tags, PER_METRE | {NO_UNIT: 1})
    chunks = picture.chunks | {
        b"iCCP": picture.profile and b"ICC profile\0\0" + zlib.compress(picture.profile),
        b"pHYs": struct.pack(">IIB", *map(round, density), has_unit) if min(density) >= 1 else b"",
        b"eXIf": pack_tags(picture.tags) if picture.tags.keys() - set(RESOLUTION) else b"",
    }
    for kind, data in (*chunks.items(), *(chunk[:2] for chunk in info.chunks)):
        if data:
            png.putchunk(file, kind, data)
    return encoded[:33] + file.getvalue() + encoded[encoded.index(b"IDAT", 33) - 4 :]  # IHDR ends at byte 33
