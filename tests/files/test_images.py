import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import pytest
from PIL import Image, ImageOps

from quaternion_mrf.files.images import read_image, write_image
from tests.samples import BOX, HOLE, QMRF, fill, load, names, noise, save, spoiled, tiled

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


def library_file(name, pixels, attributes=(), origin=0):
    image = oiio.ImageBuf(pixels)
    image.specmod().x = origin
    for key, value in dict(attributes).items():
        image.specmod()[key] = value
    assert image.write(name)


def test_exr_keeps_its_premultiplied_pixels_and_its_window():
    library_file("in.exr", noise((*HOLE.shape, 4), "float32"), origin=7)
    fill("in.exr", *BOX).succeeded()
    before, after = oiio.ImageBuf("in.exr"), oiio.ImageBuf("in.filled.exr")
    assert (after.roi, after.roi_full) == (before.roi, before.roi_full) and after.roi.xbegin == 7
    assert np.array_equal(after.get_pixels()[~HOLE], before.get_pixels()[~HOLE])


def test_packed_12_bit_tiff_stays_12_bit():
    library_file("in.tif", tiled(3, "uint16"), {"oiio:BitsPerSample": 12})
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
        (spoiled(tiled(4), [9, 9, 9, 0]), "out.webp", ("transparent", ".png")),
        (tiled(3), "out.heic", (".png",)),
        (tiled(3), "out", (".png",)),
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


@pytest.mark.parametrize("suffix", [".tif", ".gif", ".webp", ".png"])
def test_several_frames_are_refused(suffix):
    save(f"film{suffix}", tiled(), save_all=True, append_images=[Image.new("RGB", (40, 30))])
    fill(f"film{suffix}", *BOX).refused("several frames")


def test_unreadable_files_are_refused_with_a_cure():
    Path("phone.HEIC").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    Path("empty.png").touch()
    save("raw.dng", tiled(), format="TIFF", tiffinfo={254: 1})
    library_file("layers.exr", noise((30, 40, 6), "float32"))
    for name in "phone.HEIC", "empty.png", "raw.dng", "layers.exr":
        fill(name, *BOX).refused(name, "export")
    fill("absent.png", *BOX).refused("absent.png", "No such file")
    fill(".", *BOX).refused("not a file")


def test_a_format_that_the_library_lacks_is_not_called_damaged():
    Path("phone.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    fill("phone.heic", *BOX).refused("phone.heic: its format is not supported; export")


def test_a_picture_past_the_library_s_own_limit_is_refused_as_too_large():
    Path("a.png").write_bytes(png(900_000, 900_000, 8, 2, bytes(1000)))
    fill("a.png", *BOX).refused("250 megapixels", "crop")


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


def test_a_jpeg_with_a_camera_quirk_is_read_unless_it_is_truncated_too():
    data = Path(save("clean.jpg", tiled())).read_bytes().replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)
    Path("quirk.jpg").write_bytes(data)
    assert np.array_equal(read_image(Path("quirk.jpg")).pixels, read_image(Path("clean.jpg")).pixels)
    Path("quirk.jpg").write_bytes(data[:-200])
    fill("quirk.jpg", *BOX).refused("damaged")


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_a_tiff_that_stores_white_as_zero_is_read_as_displayed(dtype):
    stored = tiled(1, dtype)
    black_is_zero, white_is_zero = (struct.pack("<HHII", 262, 3, 1, value) for value in (1, 0))
    path = Path(save("scan.tif", stored))
    path.write_bytes(path.read_bytes().replace(black_is_zero, white_is_zero))
    assert np.array_equal(read_image(path).pixels, ~stored)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with ulimit")
def test_a_huge_picture_is_refused_from_its_header_within_1_gb():
    Path("a.png").write_bytes(png(20_000, 20_000, 1, 0, bytes(2501 * 20_000)))
    Path("b.ppm").write_bytes(b"P6 20000 20000 255\n" + bytes(2**20))
    capped = "sh", "-c", 'ulimit -v 1000000; OPENBLAS_NUM_THREADS=1 exec "$@"', "sh"
    ran = subprocess.run([*capped, *QMRF, "complete", "a.png", "b.ppm", *BOX], capture_output=True, text=True)
    assert ran.stderr.count("over the limit of 250 megapixels") == 2, ran.stderr
