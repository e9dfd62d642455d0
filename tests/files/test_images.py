import io
import os
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import pillow_heif
import pytest
import tifffile
from PIL import Image, ImageOps

from quaternion_mrf.files.images import read_image, write_picture
from tests.samples import BOX, HOLE, QMRF, fill, load, names, noise, save, spoiled, tiled, write_image

pytestmark = pytest.mark.usefixtures("folder")


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, depth, colour_type, rows=b""):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = chunk(b"IHDR", header), chunk(b"IDAT", zlib.compress(rows)), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [(suffix, mode) for suffix in (".png", ".TIF") for mode in ("1", "L", "LA", "P", "RGB", "RGBA")]
    + [(".bmp", "L"), (".Bmp", "RGB"), (".bmp", "P"), (".pbm", "1"), (".pgm", "L"), (".ppm", "RGB")]
    + [(".webp", "RGB"), (".webp", "RGBA"), (".JPG", "RGB"), (".jpeg", "L")],
)
def test_default_output_is_lossless_and_beside_the_input(folder, suffix, mode):
    pixels = noise((*HOLE.shape, 4))
    pixels[:4, :, 3] = 0
    path = folder / "été 山" / f"[фото] 🙂{suffix}"
    path.parent.mkdir()
    Image.fromarray(pixels if "A" in mode else pixels[..., :3]).convert(mode).save(path, exact=True)
    fill(path, *BOX).succeeded()
    (output,) = path.parent.glob("*.filled.*")
    expected = np.array(Image.open(path).convert({"1": "L", "P": "RGB"}.get(mode, mode)))
    assert load(output).shape == expected.shape
    # A TIFF palette has 16 bits, which the two libraries cut to 8 differently.
    assert np.allclose(
        load(output)[~HOLE], expected[~HOLE], rtol=0, atol=int((suffix, mode) == (".TIF", "P"))
    )


def test_16_bit_colour_is_read_and_filled_at_full_depth():
    truth = tiled(4, "uint16")
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in spoiled(truth))
    Path("deep.png").write_bytes(png(40, 30, 16, 6, rows))
    fill("deep.png", *BOX).succeeded()
    assert np.array_equal(read_image(Path("deep.filled.png")).pixels, truth)


@pytest.mark.parametrize(
    ("suffix", "channels", "dtype"),
    [(".tif", 3, dtype) for dtype in ("uint16", "int16", "uint32", "int32", "float16", "float32", "float64")]
    + [(".png", 1, "uint16"), (".png", 2, "uint16"), (".tif", 4, "uint16"), (".pnm", 3, "uint16")]
    + [(".exr", 1, "float32"), (".exr", 3, "float16"), (".pfm", 3, "float32"), (".bmp", 4, "uint8")],
)
def test_output_has_the_depth_and_channels_of_the_input(suffix, channels, dtype):
    truth = tiled(channels, dtype)
    write_image(Path(f"in{suffix}"), spoiled(truth))
    fill(f"in{suffix}", *BOX).succeeded()
    output = read_image(Path(f"in.filled{suffix}")).pixels
    assert output.dtype == dtype
    assert np.array_equal(output[~HOLE], truth[~HOLE]) and np.allclose(output, truth, rtol=1e-14, atol=0)


def openimageio_file(name, pixels, attributes=(), origin=0):
    image = oiio.ImageBuf(pixels)
    image.specmod().x = origin
    for key, value in dict(attributes).items():
        image.specmod()[key] = value
    assert image.write(name)


def test_exr_keeps_its_premultiplied_pixels_and_its_window():
    openimageio_file("in.exr", noise((*HOLE.shape, 4), "float32"), origin=7)
    fill("in.exr", *BOX).succeeded()
    before, after = oiio.ImageBuf("in.exr"), oiio.ImageBuf("in.filled.exr")
    assert (after.roi, after.roi_full) == (before.roi, before.roi_full) and after.roi.xbegin == 7
    assert np.array_equal(after.get_pixels()[~HOLE], before.get_pixels()[~HOLE])


def test_exr_keeps_its_attributes_and_only_exr_holds_its_chromaticities():
    image = oiio.ImageBuf(noise((*HOLE.shape, 3), "float32"))
    aces = (0.7347, 0.2653, 0.0, 1.0, 0.0001, -0.077, 0.32168, 0.33767)
    image.specmod().attribute("chromaticities", "float[8]", aces)
    image.specmod()["Copyright"], image.specmod()["latitude"] = "© Zoë", 12.5
    assert image.write("in.exr")
    fill("in.exr", *BOX).succeeded()
    fill("in.exr", *BOX, "-o", "bare.exr", "--strip-metadata").succeeded()
    kept, bare = oiio.ImageBuf("in.filled.exr").spec(), oiio.ImageBuf("bare.exr").spec()
    assert (kept["Copyright"], kept["latitude"]) == ("© Zoë", 12.5)
    assert "Copyright" not in bare and "latitude" not in bare
    assert kept["chromaticities"] == bare["chromaticities"] == pytest.approx(aces)
    fill("in.exr", *BOX, "-o", "out.tif").refused("chromaticities", "use .exr")


def test_a_tiff_s_copyright_becomes_an_exr_attribute():
    tifffile.imwrite("in.tif", tiled(3, "float32"), photometric="rgb", extratags=[(33432, "s", 0, "Zoe")])
    assert "note" not in fill("in.tif", *BOX, "-o", "out.exr").succeeded()
    assert oiio.ImageBuf("out.exr").spec()["Copyright"] == "Zoe"


def test_packed_12_bit_tiff_stays_12_bit():
    openimageio_file("in.tif", tiled(3, "uint16"), {"oiio:BitsPerSample": 12})
    fill("in.tif", *BOX).succeeded()
    before, after = oiio.ImageBuf("in.tif"), oiio.ImageBuf("in.filled.tif")
    assert after.spec()["oiio:BitsPerSample"] == 12
    assert np.array_equal(after.get_pixels(), before.get_pixels())


@pytest.mark.parametrize("suffix", [".png", ".tif", ".webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_gives_the_same_upright_pixels(suffix, orientation):
    turn = Image.Transpose
    undo = [None, turn.FLIP_LEFT_RIGHT, turn.ROTATE_180, turn.FLIP_TOP_BOTTOM]
    undo += [turn.TRANSPOSE, turn.ROTATE_90, turn.TRANSVERSE, turn.ROTATE_270]
    stored, exif = Image.open("photo.png"), Image.Exif()
    stored = stored.transpose(undo[orientation - 1]) if orientation > 1 else stored
    exif[0x0112] = orientation
    stored.save(f"turned{suffix}", exif=exif, lossless=True)
    fill(f"turned{suffix}", "--mask", "mask.png", "-o", "out.png").succeeded()
    assert np.array_equal(ImageOps.exif_transpose(Image.open("out.png")), tiled())
    assert np.array_equal(load("out.png"), tiled())


def corner():
    """A dark picture with a bright top-left corner, which lossy coding keeps."""
    pixels = np.full((32, 48, 3), 40, np.uint8)
    pixels[:16, :16] = 220
    return pixels


def turned(pixels, orientation):
    """The pixels as Pillow displays them under an EXIF orientation."""
    image = Image.fromarray(pixels)
    image.getexif()[0x0112] = orientation
    return np.array(ImageOps.exif_transpose(image))


@pytest.mark.parametrize("name", ["in.jpg", "in.tif", "in.avif", "in.heic"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_lossy_formats_are_turned_once(name, orientation):
    exif, image = Image.Exif(), Image.fromarray(corner())
    exif[0x0112] = orientation
    if name == "in.heic":
        pillow_heif.from_bytes("RGB", image.size, image.tobytes()).save(name, exif=exif.tobytes())
    elif name == "in.tif":
        image.convert("YCbCr").save(name, compression="jpeg", tiffinfo={0x0112: orientation})
    else:
        image.save(name, exif=exif)
    write_picture(Path("out.png"), read_image(Path(name)))
    shown = np.array(ImageOps.exif_transpose(Image.open("out.png")))
    assert np.abs(shown.astype(int) - turned(corner(), orientation)).mean() < 3


@pytest.mark.parametrize(
    "late",
    [
        chunk(b"eXIf", b"MM\0*\0\0\0\x08" + struct.pack(">HHHIHHI", 1, 0x0112, 3, 1, 6, 0, 0)),
        chunk(b"iTXt", b'XML:com.adobe.xmp\0\0\0\0\0<a xmlns:tiff="tiff/1.0/" tiff:Orientation="6"/>'),
    ],
    ids=["EXIF", "XMP"],
)
def test_an_orientation_after_the_pixels_of_a_png_is_applied(late):
    data = Path(save("in.png", corner())).read_bytes()
    Path("in.png").write_bytes(data[:-12] + late + data[-12:])
    write_picture(Path("out.png"), read_image(Path("in.png")))
    assert np.array_equal(ImageOps.exif_transpose(Image.open("out.png")), np.rot90(corner(), -1))


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
def test_only_the_main_picture_of_a_phone_s_jpeg_reaches_the_output(suffix):
    xmp = (
        b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        b'<rdf:Description xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0"'
        b' xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" GCamera:MotionPhoto="1"/>'
        b"</rdf:RDF></x:xmpmeta>"
    )
    gain_map = Image.fromarray(noise((15, 20)))
    file = save(io.BytesIO(), tiled(), format="MPO", save_all=True, append_images=[gain_map], xmp=xmp)
    Path("in.jpg").write_bytes(file.getvalue() + b"\0\0\0\x18ftypmp42 the video")
    assert np.array_equal(read_image(Path("in.jpg")).pixels, load("in.jpg"))
    fill("in.jpg", *BOX, "-o", f"out{suffix}").succeeded()
    data = Path(f"out{suffix}").read_bytes()
    for trace in b"hdrgm", b"MotionPhoto", b"MPF\0", b"the video", file.getvalue()[-40:]:
        assert trace in Path("in.jpg").read_bytes() and trace not in data


def test_a_10_bit_heic_keeps_its_depth_and_its_white():
    ramp = np.tile(np.linspace(0, 65535, 40).astype(np.uint16), (30, 1))
    pillow_heif.from_bytes("I;16", (40, 30), ramp.tobytes()).save("in.heic", quality=-1)
    fill("in.heic", *BOX).succeeded()
    output = load("in.filled.png").astype(int)
    assert np.abs(output - ramp)[~HOLE].max() < 2**6 and output.max() == 65535


def test_the_padding_of_a_32_bit_bmp_is_not_alpha():
    save("in.bmp", np.dstack([tiled(), np.zeros(HOLE.shape, np.uint8)]))
    fill("in.bmp", *BOX, "-o", "out.png").succeeded()
    assert np.array_equal(load("out.png"), tiled())


def test_opaque_alpha_fits_a_format_without_alpha():
    save("in.png", np.dstack([tiled(), np.full(HOLE.shape, 255, np.uint8)]))
    fill("in.png", *BOX, "-o", "out.ppm").succeeded()
    assert np.array_equal(load("out.ppm"), tiled())


def test_webp_keeps_the_colour_under_transparent_pixels():
    pixels = spoiled(tiled(4), [9, 8, 7, 0])
    write_image(Path("out.webp"), pixels)
    assert np.array_equal(load("out.webp"), pixels)


@pytest.mark.parametrize("name", ["out.jpg", "out.webp"])
def test_a_lower_quality_gives_a_smaller_file(name):
    sizes = []
    for quality in 20, 80, None:
        write_picture(Path(name), read_image(Path(save("in.png", noise((64, 64, 3))))), quality)
        sizes.append(Path(name).stat().st_size)
    assert sizes[0] < sizes[1] < sizes[2]


def test_jpeg_output_is_of_high_quality_and_webp_is_lossless():
    fill("photo.png", *BOX, "-o", "out.JPG").succeeded()
    fill("photo.png", *BOX, "-o", "out.webp").succeeded()
    assert np.abs(load("out.JPG").astype(int) - tiled()).mean() < 3
    assert np.array_equal(load("out.webp"), tiled())


@pytest.mark.parametrize(
    ("pixels", "output", "words"),
    [
        (tiled(3, "uint16"), "out.jpg", ("16-bit", ".png")),
        (tiled(4), "out.jpg", ("alpha", ".png")),
        (tiled(4), "out.ppm", ("alpha", ".png")),
        (tiled(3), "out.pgm", ("colour", ".png")),
        (tiled(3, "float32"), "out.png", ("float32", ".tif")),
        (tiled(4, "float32"), "out.exr", ("straight alpha", ".tif")),
        (tiled(3), "out.heic", (".png",)),
    ],
)
def test_a_format_that_would_lose_something_is_refused_before_the_work(monkeypatch, pixels, output, words):
    monkeypatch.delattr("quaternion_mrf.cli.job.solve")
    write_image(Path("in.tif"), pixels)
    fill("in.tif", *BOX, "-o", output).refused(*words)


@pytest.mark.parametrize(("name", "mode"), [("in.jpg", "CMYK"), ("in.tif", "CMYK"), ("in.tif", "LAB")])
def test_other_colour_models_are_refused(name, mode):
    Image.new(mode, (40, 30)).save(name)
    fill(name, *BOX).refused(mode, "convert it to RGB")


@pytest.mark.parametrize("suffix", [".tif", ".gif", ".webp", ".png", ".avif"])
def test_several_frames_are_refused(suffix):
    save(f"film{suffix}", tiled(), save_all=True, append_images=[Image.new("RGB", (40, 30))])
    fill(f"film{suffix}", *BOX).refused("several frames")


def test_unreadable_files_are_refused_with_a_cure():
    Path("phone.HEIC").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    Path("empty.png").touch()
    save("raw.dng", tiled(), format="TIFF", tiffinfo={254: 1})
    openimageio_file("layers.exr", noise((30, 40, 6), "float32"))
    for name in "phone.HEIC", "empty.png", "raw.dng", "layers.exr":
        fill(name, *BOX).refused(name, "export")
    fill("absent.png", *BOX).refused("absent.png", "No such file")


def test_an_unknown_format_is_not_called_damaged():
    Path("raw.cr3").write_bytes(b"\0\0\0\x18ftypcrx " + bytes(100))
    fill("raw.cr3", *BOX).refused("raw.cr3: its format is not supported; export")


def test_a_camera_s_raw_file_is_named_as_such():
    tifffile.imwrite("phone.dng", tiled(1, "uint16")[..., 0], photometric="cfa")
    Path("canon.cr2").write_bytes(b"II*\0\x10\0\0\0CR\2\0" + bytes(100))
    for name in "phone.dng", "canon.cr2":
        fill(name, *BOX).refused("camera's raw file", "export")


@pytest.mark.parametrize("dtype", ["uint16", "int32", "float16", "float32", "float64"])
def test_tifffile_reads_the_output_with_no_extra_codecs(dtype):
    write_image(Path("out.tif"), tiled(3, dtype))
    with tifffile.TiffFile("out.tif") as file:
        assert file.pages.first.predictor != tifffile.PREDICTOR.FLOATINGPOINT
        assert np.array_equal(file.asarray(), tiled(3, dtype))


@pytest.mark.parametrize("name", ["out.tif", "out.exr"])
def test_the_time_of_writing_is_not_put_in_the_file(name):
    write_image(Path(name), tiled(3, "float32"))
    assert not re.search(rb"\d{4}:\d\d:\d\d \d\d:", Path(name).read_bytes())


def test_an_unknown_tiff_compression_is_named():
    tifffile.imwrite("in.tif", tiled())
    with tifffile.TiffFile("in.tif", mode="r+") as file:
        file.pages.first.tags["Compression"].overwrite(tifffile.COMPRESSION.ZSTD)
    fill("in.tif", *BOX).refused("compression (ZSTD) is not supported", "Deflate")


def test_a_mask_band_is_not_called_a_frame_and_an_overview_is_ignored():
    tifffile.imwrite("in.tif", tiled())
    tifffile.imwrite("in.tif", tiled()[::2, ::2], append=True, subfiletype=1)
    assert np.array_equal(read_image(Path("in.tif")).pixels, tiled())
    tifffile.imwrite("in.tif", HOLE, append=True, subfiletype=4, photometric="mask")
    fill("in.tif", *BOX).refused("mask band", "alpha")


def test_a_photoshop_file_with_a_layer_gives_its_merged_picture():
    planes = [plane.tobytes() for plane in tiled().transpose(2, 0, 1)]
    layer = struct.pack(">h4iH", 1, 0, 0, 30, 40, 3)
    layer += b"".join(struct.pack(">hI", n, 2 + len(plane)) for n, plane in enumerate(planes))
    layer += b"8BIMnorm\xff\0\0\0" + struct.pack(">III", 12, 0, 0) + b"\1a\0\0"
    layer += b"".join(b"\0\0" + plane for plane in planes)
    header = b"8BPS" + struct.pack(">H6xHIIHHII", 1, 3, 30, 40, 8, 3, 0, 0)
    layers = struct.pack(">II", len(layer) + 8, len(layer)) + layer + bytes(4)
    Path("in.psd").write_bytes(header + layers + b"\0\0" + b"".join(planes))
    assert len(Image.open("in.psd").layers) == 1
    assert np.array_equal(read_image(Path("in.psd")).pixels, tiled())


def test_an_enormous_picture_is_refused_as_too_large():
    Path("a.png").write_bytes(png(900_000, 900_000, 8, 2, bytes(1000)))
    tifffile.imwrite("b.tif", tiled())
    with tifffile.TiffFile("b.tif", mode="r+") as file:
        for tag in "ImageWidth", "ImageLength", "RowsPerStrip":
            file.pages.first.tags[tag].overwrite(900_000)
    for name in "a.png", "b.tif":
        fill(name, *BOX).refused("250 megapixels", "crop")


def test_the_contents_name_the_format_not_the_extension():
    Path("photo.png").rename("photo.jpg")
    fill("photo.jpg", *BOX).succeeded()
    assert np.array_equal(load("photo.filled.png"), tiled())


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp", ".bmp", ".ppm", ".exr"])
def test_a_truncated_file_is_refused_in_one_line(folder, capfd, suffix):
    path = Path(f"cut{suffix}")
    write_image(path, noise((60, 80, 3), "float32" if suffix == ".exr" else "uint8"))
    path.write_bytes(path.read_bytes()[:-900])
    fill(path, *BOX).refused(path, "damaged")
    assert capfd.readouterr().err == ""
    assert names(folder) == [path.name, "mask.png", "photo.png"]


@pytest.mark.skipif(sys.platform == "win32", reason="libpng is not silenced there")
@pytest.mark.parametrize(
    "stream",
    [b"\x78\x9c" + b"\xff" * 50, zlib.compress(bytes(41 * 20)), zlib.compress(b"\x09" * 41 * 30)],
    ids=["not deflate", "too few rows", "an unknown filter"],
)
def test_a_png_with_broken_pixel_data_is_refused_in_one_line(capfd, stream):
    Path("in.png").write_bytes(png(40, 30, 8, 0)[:33] + chunk(b"IDAT", stream) + chunk(b"IEND", b""))
    fill("in.png", *BOX).refused("damaged")
    os.write(2, b"later output")
    assert capfd.readouterr().err == "later output"


def test_a_png_that_lacks_only_its_end_marker_is_read():
    data = Path(save("in.png", tiled())).read_bytes()
    Path("in.png").write_bytes(data.removesuffix(chunk(b"IEND", b"")))
    assert np.array_equal(read_image(Path("in.png")).pixels, tiled())


@pytest.mark.parametrize(
    ("usual", "quirk"),
    [
        (b"\xff\xdb", b"\0\0\xff\xdb"),
        (b"\xff\xd9", bytes(40) + b"\xff\xd9"),
        (b"JFIF\0\1", b"JFIF\0\2"),
        (b"\3\x11\0\x3f\0", b"\3\x11\0\0\0"),
    ],
    ids=["padding in the header", "padding after the scan", "an unknown revision", "zero scan parameters"],
)
def test_a_jpeg_with_a_camera_quirk_is_read_unless_it_is_truncated_too(usual, quirk):
    clean = Path(save("clean.jpg", tiled())).read_bytes()
    assert usual in clean
    Path("quirk.jpg").write_bytes(data := clean.replace(usual, quirk, 1))
    assert np.array_equal(read_image(Path("quirk.jpg")).pixels, load("clean.jpg"))
    Path("quirk.jpg").write_bytes(data[:-200])
    fill("quirk.jpg", *BOX).refused("damaged")


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize("patch", [b"", b"\xff\xd5"], ids=["lost bytes", "a stray marker"])
def test_a_jpeg_that_is_damaged_inside_its_scan_is_refused(options, patch):
    data = Path(save("in.jpg", noise((120, 160, 3)), **options)).read_bytes()
    Path("in.jpg").write_bytes(data[:-1500] + patch + data[-1000:])
    fill("in.jpg", *BOX).refused("damaged", "Corrupt JPEG data")


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with ulimit")
def test_a_huge_picture_is_refused_from_its_header_within_1_gb():
    Path("a.png").write_bytes(png(20_000, 20_000, 1, 0, bytes(2501 * 20_000)))
    Path("b.ppm").write_bytes(b"P6 20000 20000 255\n" + bytes(2**20))
    small = save(io.BytesIO(), tiled(), format="JPEG").getvalue()
    Path("c.jpg").write_bytes(
        small.replace(struct.pack(">HH", 30, 40), struct.pack(">HH", 20_000, 20_000), 1)
    )
    capped = "sh", "-c", 'ulimit -v 1000000; OPENBLAS_NUM_THREADS=1 exec "$@"', "sh"
    command = [*capped, *QMRF, "complete", "a.png", "b.ppm", "c.jpg", *BOX]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.stderr.count("over the limit of 250 megapixels") == 3, ran.stderr
