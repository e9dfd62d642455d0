"""TIFF tags, in which both a TIFF file and an EXIF block keep their metadata."""

from typing import IO, Any

from PIL import ExifTags
from PIL.TiffImagePlugin import ImageFileDirectory_v2 as Directory
from PIL.TiffTags import LONG, RATIONAL, SHORT, UNDEFINED

Tag = ExifTags.Base
Tags = dict[int, tuple[int, Any]]  # code: (type, value). Text is bytes, and a subdirectory is Tags again.

BLOCKS = XMP, IPTC, PROFILE = 700, 33723, 34675
GDAL_METADATA, NODATA = 42112, 42113
NO_UNIT, INCH, CENTIMETRE = 1, 2, 3
PER_INCH, PER_METRE = {INCH: 1, CENTIMETRE: 2.54}, {INCH: 1 / 0.0254, CENTIMETRE: 100}
RESOLUTION = Tag.XResolution, Tag.YResolution, Tag.ResolutionUnit
BAND_MEANING = {Tag.PhotometricInterpretation, Tag.ExtraSamples, GDAL_METADATA, NODATA}
MAP_POSITION = {33550, 33922, 34264, 34735, 34736, 34737, 50844}  # GeoTIFF's tags, and RPC coefficients


def read_tags(file: IO[bytes], offset: int = 0, group: int = 0) -> Tags:
    """The first image's tags, with their subdirectories. A thumbnail's directory is never read."""
    file.seek(0)
    header = file.read(16)
    header, order = b"II+\0" + header[4:] if b"+" in header[2:4] else header[:8], header[:2]  # +: BigTIFF
    directory = Directory(header, order, group or None)
    file.seek(offset or directory.next)
    directory.load(file)
    directory.tagtype.update(dict.fromkeys(set(BLOCKS) & set(directory), UNDEFINED))
    tags: Tags = {}
    for code in directory:
        try:
            value: Any = directory[code]
            value = value[0] if isinstance(value, tuple) and isinstance(value[0], str | bytes) else value
        except LookupError:  # its data lies outside the file
            continue
        tags[code] = directory.tagtype[code], value.encode("latin-1") if isinstance(value, str) else value
        if code in (Tag.ExifOffset, Tag.GPSInfo, Tag.ExifInteroperabilityOffset):
            is_valid = isinstance(value, int) and value > 0 and code > group
            tags[code] = LONG, read_tags(file, value, code) if is_valid else {}
        elif code == Tag.UserComment and order == b"MM" and value[:8] == b"UNICODE\0":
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


def resolution(tags: Tags, scales: dict[int, float] = PER_INCH) -> list[float]:
    """Pixels per inch (or as ``scales`` says) across and down, or zeros if the tags do not say."""
    across, down, unit = (tags.get(code, (0, 0))[1] for code in RESOLUTION)
    is_valid = all(
        not isinstance(value, bytes | tuple | dict) and 0 < value < 10**7 for value in (across, down)
    )
    return [float(value) * scales.get(unit or INCH, 0) if is_valid else 0 for value in (across, down)]


def resolution_tags(across: float, down: float, unit: int = INCH) -> Tags:
    return dict(zip(RESOLUTION, [(RATIONAL, across), (RATIONAL, down), (SHORT, unit)], strict=True))
