import base64
import io
import struct
from pathlib import Path

import pytest
from PIL import Image, ImageCms, IptcImagePlugin, PngImagePlugin
from PIL.TiffImagePlugin import IFDRational

from tests.samples import BOX, fill, noise, save, tiled

pytestmark = pytest.mark.usefixtures("folder")

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
ARTIST, COPYRIGHT, ORIENTATION, EXIF, TAKEN, GPS = 0x013B, 0x8298, 0x0112, 0x8769, 0x9003, 0x8825


def xmp_packet(properties):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">{properties}</rdf:Description>'
        "</rdf:RDF></x:xmpmeta>"
    ).encode()


def iptc_segment(*records):
    """A JPEG segment with these (number, text) records of IPTC's application record."""
    data = b"".join(struct.pack(">BBBH", 28, 2, n, len(text.encode())) + text.encode() for n, text in records)
    resource = b"Photoshop 3.0\0" + b"8BIM" + struct.pack(">HHI", 0x0404, 0, len(data)) + data
    return b"\xff\xed" + struct.pack(">H", 2 + len(resource)) + resource


def described(name, orientation=1):
    exif = Image.Exif()
    exif.update({ARTIST: "The Artist", COPYRIGHT: "<b> & all", ORIENTATION: orientation})
    exif.update({EXIF: {TAKEN: "2020:01:02 03:04:05"}, GPS: {1: "N", 2: (12.0, 30.0, 0.0)}})
    return save(name, tiled(), exif=exif.tobytes(), icc_profile=PROFILE, dpi=(300, 150))


@pytest.mark.parametrize("given", [".jpg", ".png", ".tif"])
@pytest.mark.parametrize("written", [".jpg", ".png", ".tif", ".webp"])
def test_profile_resolution_and_descriptions_are_kept(given, written):
    fill(described(f"in{given}"), *BOX, "-o", f"out{written}").succeeded()
    with Image.open(f"out{written}") as output:
        exif = output.getexif()
        assert output.info["icc_profile"] == PROFILE and "srgb" not in output.info
        assert output.info.get("dpi", (exif[282], exif[283])) == pytest.approx((300, 150), abs=0.1)
        assert (exif[ARTIST], exif[COPYRIGHT]) == ("The Artist", "<b> & all")
        assert exif.get_ifd(EXIF)[TAKEN] == "2020:01:02 03:04:05"
        assert exif.get_ifd(GPS)[2] == (12, 30, 0)


@pytest.mark.parametrize(("directory", "tag", "value"), [(GPS, 1, "N"), (EXIF, TAKEN, "2020:01:02 03:04:05")])
def test_a_lone_tag_reaches_a_tiff(directory, tag, value):
    exif = Image.Exif()
    exif[directory] = {tag: value}
    fill(save("in.jpg", tiled(), exif=exif), *BOX, "-o", "out.tif").succeeded()
    with Image.open("out.tif") as output:
        assert output.getexif().get_ifd(directory)[tag] == value


@pytest.mark.parametrize("middle", [".jpg", ".png", ".tif", ".webp"])
@pytest.mark.parametrize("written", [".jpg", ".png", ".tif", ".webp"])
def test_text_and_dates_arrive_byte_for_byte_through_each_pair_of_formats(middle, written):
    tags = {COPYRIGHT: "© Zoë 東京".encode(), 0x0132: "2024:06:01 10:00:00"}
    camera = {0x8827: 400, 0xA434: "RF24-70mm", 0x9204: IFDRational(-2, 3), 0x9011: "+02:00"}
    exif = Image.Exif()
    exif.update({**tags, EXIF: camera})
    title = "<dc:title><rdf:Alt><rdf:li>Café &amp; 東京</rdf:li></rdf:Alt></dc:title>"
    save("in.jpg", tiled(), exif=exif, xmp=xmp_packet(title))
    fill("in.jpg", *BOX, "-o", f"middle{middle}").succeeded()
    assert "note" not in fill(f"middle{middle}", *BOX, "-o", f"out{written}").succeeded()
    with Image.open(f"out{written}") as output:
        exif = output.getexif()
        assert (exif[COPYRIGHT].encode("latin-1"), exif[0x0132]) == tuple(tags.values())
        assert exif.get_ifd(EXIF) == camera
    assert title.encode() in Path(f"out{written}").read_bytes()


@pytest.mark.parametrize("middle", [".jpg", ".png", ".tif"])
def test_iptc_goes_there_and_back_without_its_preview(middle):
    save("in.jpg", tiled(), extra=iptc_segment((25, "São Paulo"), (120, "Café in 東京"), (202, "a preview")))
    fill("in.jpg", *BOX, "-o", f"middle{middle}").succeeded()
    fill(f"middle{middle}", *BOX, "-o", "out.jpg").succeeded()
    expected = {(2, 25): "São Paulo".encode(), (2, 120): "Café in 東京".encode()}
    assert IptcImagePlugin.getiptcinfo(Image.open("out.jpg")) == expected
    assert "WebP cannot hold this IPTC data" in fill("in.jpg", *BOX, "-o", "out.webp").succeeded()


def test_a_utf_16_comment_follows_the_byte_order_of_the_output():
    exif = Image.Exif()  # big-endian
    exif[EXIF] = {0x9286: b"UNICODE\0" + "東京".encode("utf-16be")}
    fill(save("in.jpg", tiled(), exif=exif), *BOX).succeeded()
    exif = Image.open("in.filled.png").getexif()
    assert exif.get_ifd(EXIF)[0x9286][8:].decode("utf-16le" if exif.endian == "<" else "utf-16be") == "東京"


def test_png_text_becomes_exif_or_a_comment_or_is_named_as_lost():
    info = PngImagePlugin.PngInfo()
    for name, value in {"Title": "Café 草原", "Comment": "près d'ici", "Mood": "calm"}.items():
        info.add_text(name, value)
    summary = fill(save("in.png", tiled(), pnginfo=info), *BOX, "-o", "out.jpg").succeeded()
    assert "JPEG cannot hold the text 'Mood'\n" in summary
    assert Image.open("out.jpg").getexif()[0x010D].encode("latin-1").decode() == "Café 草原"
    fill("out.jpg", *BOX, "-o", "back.png").succeeded()
    assert Image.open("back.png").text == {"Comment": "près d'ici"}


def test_faces_and_the_names_of_people_shown_are_dropped():
    xmp = xmp_packet(
        '<r:Regions xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/"><r:RegionList><rdf:Bag>'
        '<rdf:li r:Name="Zoë" r:Type="Face"/></rdf:Bag></r:RegionList></r:Regions>'
        '<e:PersonInImage xmlns:e="http://iptc.org/std/Iptc4xmpExt/2008-02-29/">'
        "<rdf:Bag><rdf:li>Kenji</rdf:li></rdf:Bag></e:PersonInImage>"
        "<dc:subject><rdf:Bag><rdf:li>Zoë</rdf:li><rdf:li>People|Kenji</rdf:li><rdf:li>beach</rdf:li>"
        "</rdf:Bag></dc:subject>"
    )
    save("in.jpg", tiled(), xmp=xmp, extra=iptc_segment((25, "Zoë"), (25, "beach")))
    fill("in.jpg", *BOX, "-o", "out.jpg").succeeded()
    data = Path("out.jpg").read_bytes()
    assert not any(word.encode() in data for word in ("Zoë", "Kenji", "Face"))
    assert data.count(b"beach") == 2


@pytest.mark.parametrize(("block", "data"), [("exif", b"Exif\0\0rubbish"), ("xmp", b"<x:unclosed")])
def test_damaged_metadata_is_left_out_with_a_note(block, data):
    summary = fill(save("in.jpg", tiled(), **{block: data}), *BOX).succeeded()
    assert f"the {block.upper()} data is damaged" in summary


def test_one_bad_tag_does_not_cost_the_orientation():
    entries = struct.pack("<HHII", ORIENTATION, 3, 1, 6) + struct.pack("<HHI4s", 282, 2, 4, b"300")
    entries += struct.pack("<HHI4s", GPS, 2, 4, b"bad")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 3) + entries + bytes(4)
    fill(save("in.jpg", tiled(), exif=exif), *BOX).succeeded()
    assert Image.open("in.filled.png").size == (30, 40)


def test_resolution_turns_with_the_picture():
    fill(described("in.jpg", orientation=6), *BOX).succeeded()
    assert Image.open("in.filled.png").info["dpi"] == pytest.approx((150, 300), abs=0.1)


@pytest.mark.parametrize("written", [".jpg", ".png", ".tif", ".webp"])
def test_stripping_keeps_the_profile_and_drops_the_descriptions(written):
    fill(described("in.jpg"), *BOX, "-o", f"out{written}", "--strip-metadata").succeeded()
    with Image.open(f"out{written}") as output:
        assert output.info["icc_profile"] == PROFILE
        assert not output.getexif().get_ifd(GPS)
    data = Path(f"out{written}").read_bytes()
    assert b"The Artist" not in data and b"2020:01:02" not in data


def test_png_text_and_gamma_are_kept():
    info = PngImagePlugin.PngInfo()
    info.add_text("Légende", "près du café")
    info.add_text("photoshop", "a name that Pillow uses too")
    info.add_itxt("Title", "草原", lang="ja")
    info.add(b"gAMA", struct.pack(">I", 35_000))
    fill(save("in.png", tiled(), pnginfo=info), *BOX).succeeded()
    kept = Image.open("in.filled.png").info
    assert (kept["Légende"], kept["gamma"]) == ("près du café", pytest.approx(0.35, abs=1e-4))
    assert (kept["photoshop"], kept["Title"], kept["Title"].lang) == (
        "a name that Pillow uses too",
        "草原",
        "ja",
    )


def test_a_caption_too_long_for_jpeg_is_left_out_with_a_note():
    info = PngImagePlugin.PngInfo()
    info.add_text("Description", "word " * 30_000)
    save("in.png", tiled(), pnginfo=info)
    assert "the text 'Description'" in fill("in.png", *BOX, "-o", "out.jpg").succeeded()
    assert Image.open("out.jpg").size == (40, 30)


def test_xmp_too_long_for_jpeg_is_left_out_with_a_note():
    save("in.webp", tiled(), xmp=xmp_packet(f"<dc:source>{'word ' * 30_000}</dc:source>"))
    assert "JPEG cannot hold this XMP data" in fill("in.webp", *BOX, "-o", "out.jpg").succeeded()


def test_extended_xmp_is_left_out_with_a_note():
    xmp = xmp_packet('<n:HasExtendedXMP xmlns:n="http://ns.adobe.com/xmp/note/">0</n:HasExtendedXMP>')
    assert "past its first 64 KB" in fill(save("in.jpg", tiled(), xmp=xmp), *BOX).succeeded()
    assert b"HasExtendedXMP" not in Path("in.filled.png").read_bytes()


def test_a_format_with_no_place_for_exif_says_so():
    assert "BMP cannot hold this EXIF data" in fill(described("in.jpg"), *BOX, "-o", "out.bmp").succeeded()


@pytest.mark.parametrize("given", [".jpg", ".png"])
@pytest.mark.parametrize("written", [".jpg", ".png", ".tif", ".webp"])
def test_no_thumbnail_survives(given, written):
    thumbnail = save(io.BytesIO(), noise((16, 16, 3)), format="JPEG").getvalue()
    as_text = base64.b64encode(thumbnail)
    # An empty first directory, then a second with the thumbnail's offset and length.
    entries = struct.pack("<HHIIHHII", 0x0201, 4, 1, 44, 0x0202, 4, 1, len(thumbnail))
    exif = b"Exif\0\0II*\0" + struct.pack("<IHIH", 8, 0, 14, 2) + entries + bytes(4) + thumbnail
    xmp = xmp_packet(f"<dc:source>{as_text.decode()}</dc:source><dc:rights>Still here</dc:rights>")
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", xmp.decode())
    info.add_text("original", as_text.decode())
    info.add_text("Raw profile type exif", f"\nexif\n{len(exif)}\n{exif.hex()}")
    save(f"in{given}", tiled(), exif=exif, xmp=xmp, pnginfo=info)
    fill(f"in{given}", *BOX, "-o", f"out{written}").succeeded()

    traces = thumbnail[-60:], as_text[-60:]
    assert all(trace in Path(f"in{given}").read_bytes() for trace in traces)
    data = Path(f"out{written}").read_bytes()
    assert b"Still here" in data
    assert not any(trace in data for trace in (*traces, thumbnail[-30:].hex().encode()))
