"""What gives the pixels their meaning reaches the output, or the job is refused."""

import io
import struct
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import Image, ImageCms, PngImagePlugin

from quaternion_mrf.files.images import read_image
from tests.samples import BOX, EXACTLY, HOLE, fill, load, noise, qmrf, save, spoiled, tiled

pytestmark = pytest.mark.usefixtures("folder")

COMMON = [".jpg", ".png", ".tif", ".webp"]
GEO = [
    (33550, "d", 3, (10.0, 10.0, 0.0)),
    (33922, "d", 6, (0.0, 0.0, 0.0, 500_000.125, 4_000_000.0, 0.0)),
    (34735, "H", 8, (1, 1, 0, 1, 3072, 0, 1, 32633)),
    (34737, "s", 0, "WGS 84|"),
]


def png_with(chunks, **options):
    info = PngImagePlugin.PngInfo()
    for kind, data in chunks.items():
        info.add(kind, data)
    return save("in.png", tiled(), pnginfo=info, **options)


def tiff_tags(name):
    with tifffile.TiffFile(name) as file:
        return {tag.code: tag.value for tag in file.pages.first.tags}


@pytest.mark.parametrize("written", COMMON)
def test_a_profile_of_any_size_goes_there_and_back(written):
    profile = noise(1_200_000).tobytes()
    fill(save("in.jpg", tiled(), icc_profile=profile), *BOX, "-o", f"out{written}").succeeded()
    fill(f"out{written}", *BOX, "-o", "back.jpg").succeeded()
    assert Image.open("back.jpg").info["icc_profile"] == profile


def test_a_format_without_profiles_takes_only_srgb():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    fill(save("in.jpg", tiled(), icc_profile=srgb), *BOX, "-o", "srgb.bmp").succeeded()
    other = "Display P3 Gamut with sRGB Transfer".encode("utf-16be")
    fill(save("in.jpg", tiled(), icc_profile=other), *BOX, "-o", "out.bmp").refused("profile", "use .png")


@pytest.mark.parametrize("written", COMMON)
@pytest.mark.parametrize("options", [(), ("--strip-metadata",)])
def test_a_camera_s_adobe_rgb_flag_becomes_a_profile(written, options):
    exif = Image.Exif()
    exif[0x8769] = {0xA001: 0xFFFF, 0xA005: {1: "R03"}}
    fill(save("in.jpg", tiled(), exif=exif), *BOX, "-o", f"out{written}", *options).succeeded()
    profile = ImageCms.getOpenProfile(io.BytesIO(Image.open(f"out{written}").info["icc_profile"])).profile
    assert profile.green_colorant[0] == pytest.approx(
        (0.20528, 0.62567, 0.06087), abs=1e-4
    )  # Adobe's, at D50


@pytest.mark.parametrize(
    ("kind", "data", "word"),
    [
        (b"gAMA", struct.pack(">I", 100_000), "gamma"),
        (b"cHRM", struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000), "chromaticity"),
        (b"cICP", bytes([9, 16, 0, 1]), "cICP"),
    ],
)
def test_colours_that_only_png_can_describe_stay_in_png(kind, data, word):
    fill(png_with({kind: data}), *BOX, "--strip-metadata").succeeded()
    assert kind + data in Path("in.filled.png").read_bytes()
    for name in "out.jpg", "out.tif", "out.webp", "out.bmp":
        fill("in.png", *BOX, "-o", name).refused(word, "use .png")


def test_png_chunks_that_mean_srgb_or_repeat_a_profile_fit_jpeg():
    fill(png_with({b"gAMA": struct.pack(">I", 45455)}), *BOX, "-o", "a.jpg").succeeded()
    fill(png_with({b"cICP": bytes([12, 13, 0, 1])}, icc_profile=b"P3"), *BOX, "-o", "b.jpg").succeeded()
    assert Image.open("b.jpg").info["icc_profile"] == b"P3"


def test_the_colour_codes_of_an_hdr_heic_reach_png():
    heif = pillow_heif.from_bytes("RGB", (40, 30), tiled().tobytes())
    heif.save("in.heic", color_primaries=9, transfer_characteristics=16)
    fill("in.heic", *BOX).succeeded()
    assert b"cICP" + bytes([9, 16, 0, 1]) in Path("in.filled.png").read_bytes()
    fill("in.heic", *BOX, "-o", "out.jpg").refused("HDR", "use .png")


def test_the_colour_codes_of_an_hdr_avif_reach_png():
    data = save(io.BytesIO(), tiled(), format="AVIF").getvalue()
    Path("in.avif").write_bytes(data.replace(b"nclx\0\1\0\x0d", b"nclx\0\x09\0\x12"))
    fill("in.avif", *BOX).succeeded()
    assert b"cICP" + bytes([9, 18, 0, 1]) in Path("in.filled.png").read_bytes()


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int16", "float32"])
def test_white_as_zero_stays_so_in_tiff(dtype):
    stored = tiled(1, dtype)[..., 0]
    tifffile.imwrite("in.tif", stored, photometric="miniswhite")
    fill("in.tif", *BOX).succeeded()
    assert tiff_tags("in.filled.tif")[262] == 0
    assert np.array_equal(tifffile.imread("in.filled.tif")[~HOLE], stored[~HOLE])


def test_white_as_zero_is_inverted_for_other_formats_or_refused():
    for dtype in "uint8", "uint16":
        tifffile.imwrite("in.tif", stored := tiled(1, dtype)[..., 0], photometric="miniswhite")
        fill("in.tif", *BOX, "-o", f"{dtype}.png").succeeded()
        assert np.array_equal(load(f"{dtype}.png"), ~stored)
    tifffile.imwrite("in.tif", tiled(1, "float32")[..., 0], photometric="miniswhite")
    fill("in.tif", *BOX, "-o", "out.exr").refused("white as zero", "use .tif")


@pytest.mark.parametrize(
    ("photometric", "extra"),
    [
        ("rgb", [0]),
        ("rgb", [1]),
        ("rgb", [0, 2]),
        ("rgb", [2, 0]),
        ("minisblack", [0]),
        ("minisblack", [0, 0]),
    ],
)
def test_extra_bands_keep_their_values_and_their_meaning(photometric, extra):
    truth = tiled((3 if photometric == "rgb" else 1) + len(extra))
    tifffile.imwrite("in.tif", truth, photometric=photometric, planarconfig="contig", extrasamples=extra)
    assert read_image(Path("in.tif")).has_alpha == (extra[-1] > 0)
    fill("in.tif", *BOX).succeeded()
    before, after = tiff_tags("in.tif"), tiff_tags("in.filled.tif")
    assert (after[262], after[338]) == (before[262], before[338])
    assert np.array_equal(tifffile.imread("in.filled.tif"), truth)
    fill("in.tif", *BOX, "-o", "out.png").refused("alpha", "use .tif")


@pytest.mark.parametrize(
    "options",
    [{}, {"byteorder": ">"}, {"bigtiff": True}, {"bigtiff": True, "byteorder": ">"}, {"tile": (16, 16)}],
)
def test_a_geotiff_keeps_its_position_and_its_no_data_value(options):
    tifffile.imwrite("in.tif", tiled(1)[..., 0], extratags=[*GEO, (42113, "s", 0, "255")], **options)
    fill("in.tif", *BOX).succeeded()
    before, after = tiff_tags("in.tif"), tiff_tags("in.filled.tif")
    assert all(after[code] == before[code] for code in (33550, 33922, 34735, 34737, 42113))
    fill("in.tif", *BOX, "-o", "out.png").refused("map position", "use .tif")


def test_stripping_drops_the_map_position_but_not_the_no_data_value():
    tifffile.imwrite("in.tif", tiled(1)[..., 0], extratags=[*GEO, (42113, "s", 0, "255")])
    fill("in.tif", *BOX, "--strip-metadata").succeeded()
    assert tiff_tags("in.filled.tif").keys() & {33550, 33922, 34735, 34737, 42113} == {42113}


def test_a_map_is_not_turned_and_a_palette_does_not_hide_no_data():
    tifffile.imwrite("turned.tif", tiled(), extratags=[*GEO, (274, "H", 1, 6)])
    fill("turned.tif", *BOX).refused("map position", "orientation")
    palette = noise((3, 256), "uint16")
    tifffile.imwrite("classes.tif", tiled(1)[..., 0], colormap=palette, extratags=[(42113, "s", 0, "0")])
    fill("classes.tif", *BOX).refused("no-data", "palette")


@pytest.mark.parametrize(
    ("dtype", "value", "declared"),
    [("float32", -9999, "-9999"), ("uint8", 0, "0"), ("float32", np.finfo("f4").min, "-3.40282e+38")],
)
def test_a_no_data_value_is_marked_as_missing(dtype, value, declared):
    pixels = spoiled(tiled(1, dtype), value)
    tifffile.imwrite("in.tif", pixels[..., 0], extratags=[(42113, "s", 0, declared)])
    assert np.array_equal(read_image(Path("in.tif")).data.mask, pixels == value)


@pytest.mark.parametrize("preset", [("--preset", "photo"), EXACTLY], ids=["photo", "paper"])
def test_a_no_data_value_is_never_copied_into_the_hole(preset):
    heights = 100 + tiled(1, "float32")[..., 0]
    heights[::6], heights[:, 17:20] = -9999, -9999
    heights[18:] = 100.5
    tifffile.imwrite("in.tif", heights, extratags=[(42113, "s", 0, "-9999")])
    qmrf("complete", "in.tif", *BOX, *preset).succeeded()
    output = load("in.filled.tif")
    assert np.array_equal(output[~HOLE], heights[~HOLE])
    assert output[HOLE].min() >= 100 and output[HOLE].max() <= 101


def test_pixels_that_are_not_square_stay_so():
    data, chunk = Path("photo.png").read_bytes(), io.BytesIO()
    PngImagePlugin.putchunk(chunk, b"pHYs", struct.pack(">IIB", 4, 1, 0))
    Path("in.png").write_bytes(data[:33] + chunk.getvalue() + data[33:])
    fill("in.png", *BOX, "-o", "middle.tif").succeeded()
    fill("middle.tif", *BOX, "-o", "out.png").succeeded()
    assert Image.open("out.png").info["aspect"] == (4, 1)


@pytest.mark.parametrize("written", COMMON)
@pytest.mark.parametrize("options", [(), ("--strip-metadata",)])
def test_a_panorama_keeps_its_projection(written, options):
    xmp = (
        b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        b'<rdf:Description xmlns:GPano="http://ns.google.com/photos/1.0/panorama/"'
        b' GPano:ProjectionType="equirectangular"/></rdf:RDF></x:xmpmeta>'
    )
    fill(save("in.jpg", tiled(), xmp=xmp), *BOX, "-o", f"out{written}", *options).succeeded()
    assert b'GPano:ProjectionType="equirectangular"' in Path(f"out{written}").read_bytes()
    fill("in.jpg", *BOX, "-o", "out.bmp", *options).refused("panorama", "use .png")


@pytest.mark.parametrize("written", [".jpg", ".png", ".tif", ".bmp"])
@pytest.mark.parametrize(("unit", "dpi"), [(2, 100), (3, 254)])
def test_a_resolution_in_exif_alone_keeps_its_unit(written, unit, dpi):
    exif = Image.Exif()
    exif.update({282: 100, 283: 100, 296: unit})
    fill(save("in.jpg", tiled(), exif=exif), *BOX, "-o", f"out{written}").succeeded()
    assert Image.open(f"out{written}").info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)


@pytest.mark.parametrize(("in_jfif", "in_exif"), [(72, 300), (300, 72)])
def test_a_default_resolution_yields_to_one_that_was_set(in_jfif, in_exif):
    exif = Image.Exif()
    exif.update({282: in_exif, 283: in_exif, 296: 2})
    fill(save("in.jpg", tiled(), exif=exif, dpi=(in_jfif, in_jfif)), *BOX).succeeded()
    assert Image.open("in.filled.png").info["dpi"] == pytest.approx((300, 300), abs=0.1)
