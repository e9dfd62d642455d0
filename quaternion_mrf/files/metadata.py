"""Which of a file's metadata goes on to the output."""

import re
from dataclasses import replace
from xml.etree import ElementTree

from quaternion_mrf.files.picture import Picture
from quaternion_mrf.files.tags import BAND_MEANING, BLOCKS, MAP_POSITION, RESOLUTION, Tag

# TIFF's tags for names, dates, colour and ratings. EXIF's own, 33421 to 42240, are kept too unless long.
_KEPT_TAGS = {269, 270, 271, 272, 285, 301, 305, 306, 315, 316, 318, 319, 531, 18246, 18249, *RESOLUTION}
_KEPT_TAGS |= {Tag.ExifOffset, Tag.GPSInfo, Tag.UserComment, *range(Tag.XPTitle, Tag.XPSubject + 1)}
_KEPT_TAGS |= MAP_POSITION | BAND_MEANING
# What describes the old encoding or the place of the subject, or may hold a copy of the picture.
_LAYERS, _SUBJECT_AREA, _SUBJECT_LOCATION = 37724, 37396, 41492
_STALE_TAGS = {Tag.MakerNote, Tag.ImageResources, _LAYERS, _SUBJECT_AREA, _SUBJECT_LOCATION, *BLOCKS}
_STALE = re.compile(
    r"(?i)thumb|preview|makernote|raw profile|^exif$|gain.?map|apple.com/(pixel|depth|portrait)"
    r"|google.com/photos/(?!1.0/panorama)|extendedxmp|pixel.dimension|subject(area|location)"
    r"|(^|:|tiff/1.0/})(orientation|compression|image[wl])"
)
_PEOPLE = re.compile(r"/regions/|RegionInfo|ImageRegion|PersonInImage|faceinfo|}People$")
_ENCODED = re.compile(r"\d[A-Za-z0-9+/=\r\n]{200}")  # no prose has so long a run of base64 or hex digits
_XMP_PACKET = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>{}<?xpacket end="w"?>'


def kept_metadata(picture: Picture, strip: bool) -> Picture:
    """Keep what gives the pixels their meaning and, unless stripped, the descriptions. Never a thumbnail."""
    try:
        xmp, people = _kept_xmp(picture.xmp, strip) if picture.xmp else (b"", set())
    except (ElementTree.ParseError, ValueError, RecursionError):
        xmp, people, picture.notes = b"", set(), [*picture.notes, "the XMP data is damaged, and was left out"]
    if strip:
        tags = {code: picture.tags[code] for code in BAND_MEANING & set(picture.tags)}
        return replace(picture, tags=tags, text={}, iptc=b"", xmp=xmp if b"/panorama/" in xmp else b"")
    for tags in picture.tags, picture.tag(Tag.ExifOffset, {}):
        for code, (_, value) in list(tags.items()):
            is_exif = 33421 <= code <= 42240 and code not in _STALE_TAGS and len(repr(value)) < 2000
            is_person = code == Tag.XPKeywords and any(name.encode("utf-16le") in value for name in people)
            if is_person or not (is_exif or code in _KEPT_TAGS):
                del tags[code]
    if b"HasExtendedXMP" in picture.xmp:
        picture.notes.append("the XMP data past its first 64 KB, often a depth map, was left out")
    text = {name: value for name, value in picture.text.items() if _is_kept(name, value)}
    return replace(picture, text=text, xmp=xmp, iptc=_kept_iptc(picture.iptc, people))


def _is_kept(name: str, value: str | None, strip: bool = False) -> bool:
    """Whether a text or an XMP property stays. Stripping leaves only XMP's structure and the projection."""
    is_unwanted = _STALE.search(name) or _PEOPLE.search(name) or _ENCODED.search(value or "")
    return bool(re.search("rdf-syntax|/panorama/", name)) if strip else not is_unwanted


def _kept_xmp(packet: bytes, strip: bool) -> tuple[bytes, set[str]]:
    """The packet without stale properties or people, and the names of those people."""
    for prefix, uri in re.findall(r"""xmlns:(?!ns\d)([\w-]+)=["'](.*?)["']""", packet.decode()):
        ElementTree.register_namespace(prefix, uri)  # many readers go by the usual prefixes
    root = ElementTree.fromstring(packet.strip(b"\0 \r\n"))
    faces = [node for element in root.iter() if _PEOPLE.search(element.tag) for node in element.iter()]
    people = {text for node in faces for text in (node.text or "", *node.attrib.values()) if text.strip()}
    for element in root.iter():
        element.attrib = {name: value for name, value in element.items() if _is_kept(name, value, strip)}
        element[:] = [child for child in element if _is_kept(child.tag, child.text, strip)]
        for keywords in element if re.search("(?i)subject|keyword|tagslist|catalog", element.tag) else ():
            keywords[:] = [word for word in keywords if people.isdisjoint(re.split("[|/]", word.text or ""))]
    return _XMP_PACKET.format(ElementTree.tostring(root, "unicode")).encode(), people


def _kept_iptc(block: bytes, people: set[str]) -> bytes:
    """The IPTC records before any preview (2:200), without the keywords (2:25) that name people."""
    kept, start = b"", 0  # a record is the byte 0x1C, its two numbers, a length in two bytes, and its data
    while b"\x1c" < block[start : start + 3] < b"\x1c\2\xc8":
        record = block[start : start + 5 + int.from_bytes(block[start + 3 : start + 5])]
        readings = {record[5:].decode(encoding, "replace") for encoding in ("utf-8", "latin-1")}
        kept += b"" if record[1:3] == bytes([2, 25]) and readings & people else record
        start += len(record)
    return kept
