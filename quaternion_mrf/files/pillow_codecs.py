"""JPEG, WebP, AVIF and HEIC, through Pillow, simplejpeg and pillow-heif."""

import io
import re
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import simplejpeg
from PIL import Image
from PIL.TiffTags import SHORT

from quaternion_mrf.arrays import Array
from quaternion_mrf.files import tags
from quaternion_mrf.files.formats import JPEG, Format
from quaternion_mrf.files.picture import PREMULTIPLIED, Picture, check_header
from quaternion_mrf.files.tags import Tag

# libjpeg's warnings of lost pixels. Its others, such as of extraneous bytes, are quirks of some cameras.
_JPEG_DAMAGE = re.compile("(?i)premature end|bad (Huffman|arithmetic) code|instead of RST|inconsistent prog")


def read(path: Path, kind: str) -> Picture:
    """The main picture of a Jpeg, WebP, Avif or Heic file."""
    if kind in ("Avif", "Heic"):  # one container, whose colour codes only pillow-heif reports
        heif = import_module("pillow_heif").open_heif(path, convert_hdr_to_8bit=False)
        check_header(*heif.size)
    if kind == "Heic":
        pixels = np.asarray(heif)  # 10 bits come shifted into 16: repeat them, so that white is 65,535
        picture = from_info(pixels | pixels >> heif.info["bit_depth"], heif.info)
        picture.tags[Tag.Orientation] = SHORT, 1  # the decoder has turned it upright
        picture.tags |= {Tag.ExtraSamples: (SHORT, [PREMULTIPLIED])} if heif.premultiplied_alpha else {}
    else:  # Image.open would hide why a file fails, and take a JPEG's further pictures for frames
        Image.MAX_IMAGE_PIXELS = None  # check_header has the limit; Pillow's refuses a phone's 200 megapixels
        with getattr(import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")(path) as image:
            check_header(image.width, image.height, image.mode, getattr(image, "n_frames", 1))
            picture = from_info(_jpeg_pixels(path, image) if kind == "Jpeg" else np.array(image), image.info)
    if kind == "Avif" and heif.info["bit_depth"] > 8:
        picture.notes.append(f"the {heif.info['bit_depth']}-bit AVIF was read as 8-bit")
    if kind in ("Avif", "Heic") and (codes := heif.info.get("nclx_profile")):
        add_cicp(picture, codes["color_primaries"], codes["transfer_characteristics"])
    return picture


def _jpeg_pixels(path: Path, image: Image.Image) -> Array:
    """Pillow hides all of libjpeg's warnings, and simplejpeg stops at any. So Pillow gets only the quirks."""
    try:
        return np.asarray(simplejpeg.decode_jpeg(path.read_bytes(), "GRAY" if image.mode == "L" else "RGB"))
    except ValueError as warning:
        if _JPEG_DAMAGE.search(str(warning)):
            raise
        return np.array(image)


def from_info(pixels: Array, info: dict[Any, Any]) -> Picture:
    """The picture with its metadata, which is given under Pillow's names."""
    picture = Picture(np.atleast_3d(pixels), profile=info.get("icc_profile") or b"", xmp=info.get("xmp", b""))
    picture.iptc = info.get("iptc") or info.get("photoshop", {}).get(0x0404, b"")
    try:
        exif = tags.read_tags(io.BytesIO(info["exif"].removeprefix(b"Exif\0\0"))) if info.get("exif") else {}
        tags.pack_tags(exif)  # a bad value must fail now, not after the fill
        picture.tags = {code: exif[code] for code in exif.keys() - tags.BAND_MEANING}
    except Exception:  # Pillow raises many kinds, and viewers still show such a picture
        picture.notes.append("the EXIF data is damaged, and was left out")
    if comment := info.get("comment"):
        is_utf8 = "\ufffd" not in comment.decode(errors="replace")
        picture.text["Comment"] = comment.decode("utf-8" if is_utf8 else "latin-1")
    exif_dpi, aspect = tags.resolution(picture.tags), info.get("aspect") or info.get("jfif_density", (1, 1))
    if (dpi := info.get("dpi")) and info.get("jfif_unit"):  # or else it is EXIF's, or Pillow's guess
        is_default = round(dpi[0]) in (72, 96)  # programs write these without being asked
        if not (any(exif_dpi) and (is_default or np.allclose(dpi, exif_dpi, 0.01))):
            picture.tags |= tags.resolution_tags(*dpi)
    elif aspect[0] != aspect[1] and not any(exif_dpi):
        picture.tags |= tags.resolution_tags(aspect[0], aspect[1], tags.NO_UNIT)
    return picture


def add_cicp(picture: Picture, primaries: int, curve: int) -> None:
    """Keep the colour codes of ITU-T H.273, unless they mean sRGB or a profile says the same."""
    is_ordinary = curve in (0, 1, 2, 6, 13, 14, 15)  # viewers show these curves as sRGB's
    if not is_ordinary or (primaries > 2 and not picture.profile):
        picture.chunks.setdefault(b"cICP", bytes([primaries, curve, 0, 1]))
        picture.colours["this HDR or wide colour space (cICP)"] = "PNG"


def encode(picture: Picture, format: Format, quality: int | None) -> bytes:
    """The bytes of a JPEG or WebP file. By default, JPEG is of high quality and WebP is lossless."""
    exif = b"Exif\0\0" + tags.pack_tags(picture.tags) if picture.tags else b""
    options: dict[str, Any] = {"icc_profile": picture.profile, "xmp": picture.xmp, "exif": exif}
    if format is JPEG:
        options |= {"quality": quality or 97, "subsampling": "4:4:4", "comment": picture.text.get("Comment")}
        options["dpi"] = np.minimum(tags.resolution(picture.tags), 65535)
        if iptc := picture.iptc:  # an APP13 segment that holds one Photoshop resource
            resource = b"Photoshop 3.0\08BIM\4\4\0\0" + len(iptc).to_bytes(4) + iptc + bytes(len(iptc) % 2)
            options["extra"] = b"\xff\xed" + (2 + len(resource)).to_bytes(2) + resource
    else:
        options |= {"lossless": not quality, "quality": quality or 25, "method": 2, "exact": True}
    pixels, file = picture.pixels, io.BytesIO()
    Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels).save(file, format.name, **options)
    return file.getvalue()
