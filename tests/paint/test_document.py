"""Saving gives the file that ``qmrf complete`` gives, and replaces nothing unasked."""

import numpy as np
import pytest
from PIL import Image, ImageCms

from quaternion_mrf.errors import InputError
from quaternion_mrf.files.images import read_image
from quaternion_mrf.paint.document import Document
from quaternion_mrf.paint.editor import Editor
from tests.paint.scene import FIRST, lasso, photo_with_objects
from tests.samples import load, qmrf, save, write_image

PIXELS = photo_with_objects()


def turned_jpeg(path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "An artist"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    save(path, PIXELS, exif=exif, icc_profile=profile)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("turned.jpg", turned_jpeg),
        ("deep.png", lambda path: write_image(path, PIXELS * np.uint16(251))),
        ("grey.png", lambda path: save(path, PIXELS[..., 1])),
        ("clear.png", lambda path: save(path, np.dstack([PIXELS, PIXELS[..., 1]]))),
        ("float.tif", lambda path: write_image(path, PIXELS / np.float32(9))),
    ],
)
def test_save_writes_the_same_bytes_as_qmrf_complete(tmp_path, name, write):
    write(image := tmp_path / name)
    editor = Editor(Document(image))
    editor.draw(lasso(FIRST))
    editor.fill()
    editor.save()
    (painted,) = tmp_path.glob("*.filled.*")
    completed = painted.with_stem("completed")
    qmrf("complete", image, "--box", "24,24,16,16", "-o", completed).succeeded()
    assert not np.array_equal(read_image(painted).pixels, read_image(image).pixels)
    assert painted.read_bytes() == completed.read_bytes()


def test_each_save_takes_a_free_name(photo):
    for name in "photo.filled.png", "photo.mask.png":
        photo.with_name(name).write_text("mine")
    document = Document(photo)
    assert [document.save(PIXELS)[0].name for _ in range(2)] == ["photo.filled-2.png", "photo.filled-3.png"]
    assert document.save_mask(PIXELS[..., 0] > 99).name == "photo.mask-2.png"
    assert {photo.with_name(name).read_text() for name in ("photo.filled.png", "photo.mask.png")} == {"mine"}


def test_only_force_replaces_the_output(photo):
    with pytest.raises(InputError, match="--force"):
        Document(photo, photo)
    assert Document(photo, photo, force=True).save(PIXELS // 2)[0] == photo
    assert np.array_equal(load(photo), PIXELS // 2)


def test_a_file_that_appears_later_is_not_replaced(photo):
    document = Document(photo, output := photo.with_name("out.png"))
    output.write_text("mine")
    assert document.save(PIXELS)[0].name == "out-2.png"


@pytest.mark.parametrize(("output", "cause"), [("none/out.png", "no folder"), ("out.pgm", "cannot hold")])
def test_an_output_that_would_fail_is_refused_before_any_work(photo, output, cause):
    with pytest.raises(InputError, match=cause):
        Document(photo, photo.parent / output)
