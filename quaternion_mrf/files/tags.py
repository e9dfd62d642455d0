"""TIFF tags, in which both a TIFF file and an EXIF block keep their metadata."""

from numbers import Real
from typing import IO, Any

from PIL import ExifTags
from PIL.TiffImagePlugin import ImageFileDirectory_v2 as Directory
from PIL.TiffTags import LONG, RATIONAL, SHORT, UNDEFINED

Tag = ExifTags.Base
Tags = dict[int, tuple[int, Any]]  # code: (type, value). Text is bytes, and a subdirectory is Tags again.

BLOCKS = XMP, IPTC, PROFILE = 700, 33723, 34675
GDAL_METADATA, NODATA = 42112, 42113
RESOLUTION = Tag.XResolution, Tag.YResolution, Tag.ResolutionUnit
BAND_MEANING = {Tag.PhotometricInterpretation, Tag.ExtraSamples, GDAL_METADATA, NODATA}
MAP_POSITION = {33550, 33922, 34264, 34735, 34736, 34737, 50844}  # GeoTIFF's tags, and RPC coefficients


def read_tags(file: IO[bytes], offset: int = 0, group: int = 0) -> Tags:
    """The first image's tags, with their subdirectories. A thumbnail's directory is never read."""
    file.seek(0)
    header = file.read(16)
    directory = Directory(header if b"+" in header[2:4] else header[:8], group=group or None)  # +: BigTIFF
    file.seek(offset or directory.next)
    directory.load(file)
    directory.tagtype.update(dict.fromkeys(set(BLOCKS) & set(directory), UNDEFINED))
    tags: Tags = {}
    for code, stored in directory.items():
        value: Any = stored[0] if isinstance(stored, tuple) and isinstance(stored[0], str | bytes) else stored
        tags[code] = directory.tagtype[code], value.encode("latin-1") if isinstance(value, str) else value
        if code in (Tag.ExifOffset, Tag.GPSInfo, Tag.ExifInteroperabilityOffset):
            is_valid = isinstance(value, int) and value > 0 and code > group
            tags[code] = LONG, read_tags(file, value, code) if is_valid else {}
        elif code == Tag.UserComment and header[:2] == b"MM" and value[:8] == b"UNICODE\0":
            tags[code] = UNDEFINED, value[:8] + value[8:].decode("utf-16be", "replace").encode("utf-16le")
    return tags


def pack_tags(tags: Tags, header: bytes = b"II*\0\0\0\0\0") -> bytes:
    """A little-endian TIFF header and the tags. Pillow adds the length of both to any strip offsets."""
    packed = bytearray(header)

    def append(tags: Tags, group: int | None = None) -> int:
        directory = Directory(header, group=group)
        for code, (kind, value) in tags.items():
            if value not in ({}, [], b""):
                directory.tagtype[code] = kind
                directory[code] = append(value, code) if isinstance(value, dict) else value
        packed.extend(directory.tobytes(start := len(packed)))
        return start

    half = len(header) // 2  # the second half of the header is the offset of the first directory
    packed[half : 2 * half] = append(tags).to_bytes(half, "little")
    return bytes(packed)


def dpi_of(tags: Tags) -> tuple[float, ...]:
    """Pixels per inch, across and down, or zeros if the tags do not say."""
    across, down, unit = (tags.get(code, (0, 0))[1] for code in RESOLUTION)
    scale = {0: 1, 2: 1, 3: 2.54}.get(unit, 0)  # no unit tag, inches, centimetres
    is_valid = all(isinstance(value, Real) and float(value) > 0 for value in (across, down))
    return (float(across) * scale, float(down) * scale) if is_valid else (0, 0)


def per_metre(tags: Tags) -> list[int]:
    return [min(round(dpi / 0.0254), 2**31 - 1) for dpi in dpi_of(tags)]


def resolution_tags(across: float, down: float) -> Tags:
    """The tags for so many pixels per inch."""
    return dict(zip(RESOLUTION, [(RATIONAL, across), (RATIONAL, down), (SHORT, 2)], strict=True))
