import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from quaternion_mrf import InputError
from quaternion_mrf.cli import app
from tests.samples import qmrf

IMAGE = np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype=np.uint8)
TEMPLATE = IMAGE[7:15, 21:31]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def match(image, template, *options):
    Image.fromarray(image).save("image.png")
    Image.fromarray(template).save("template.png")
    return (
        CliRunner()
        .invoke(app, ["match", "image.png", "template.png", *options], catch_exceptions=False)
        .stdout
    )


def test_the_best_place_and_its_ssd_are_printed():
    assert match(IMAGE, TEMPLATE ^ 1) == f"x=21 y=7 ssd={TEMPLATE.size}\n"


def test_transparent_and_masked_pixels_do_not_count():
    spoilt, counted = TEMPLATE.copy(), np.full(TEMPLATE.shape[:2], 255, np.uint8)
    spoilt[:, :7], counted[:, :7] = IMAGE[:8, :7], 0
    Image.fromarray(counted).save("mask.png")
    assert match(IMAGE, spoilt).startswith("x=0 y=0 ")
    assert match(IMAGE, spoilt, "--mask", "mask.png") == "x=21 y=7 ssd=0\n"
    assert match(IMAGE, np.dstack([spoilt, counted])) == "x=21 y=7 ssd=0\n"


def test_a_template_with_soft_alpha_is_compared_on_more_than_its_most_opaque_pixel():
    sprite = np.dstack([TEMPLATE, np.full(TEMPLATE.shape[:2], 200, np.uint8)])
    sprite[0, 0] = *IMAGE[0, 0], 255
    assert match(IMAGE, sprite).startswith("x=21 y=7 ")


def test_a_no_data_value_does_not_move_the_best_place():
    heights = IMAGE[..., 0].astype(np.float32)
    Image.fromarray(heights[7:15, 21:31]).save("part.tif")
    heights[2, 2] = -3.4e38
    Image.fromarray(heights).save("whole.tif")
    assert qmrf("match", "whole.tif", "part.tif", "--surface", "s.png").succeeded().startswith("x=21 y=7 ")


def test_an_existing_figure_is_replaced_only_by_force(tmp_path):
    (tmp_path / "old.png").write_bytes(b"old")
    with pytest.raises(InputError, match="--force"):
        match(IMAGE, TEMPLATE, "--surface", "old.png")
    assert (tmp_path / "old.png").read_bytes() == b"old"
    match(IMAGE, TEMPLATE, "--surface", "old.png", "--force")
    assert (tmp_path / "old.png").read_bytes().startswith(b"\x89PNG")


def test_a_16_bit_grey_template_is_found_in_an_8_bit_rgb_file():
    line = match(IMAGE[..., [0, 0, 0]], TEMPLATE[..., 0] * np.uint16(257))
    assert line.startswith("x=21 y=7 ")
    assert float(line.split("ssd=")[1]) < 1e-9


@pytest.mark.parametrize(("image", "template"), [(IMAGE, TEMPLATE), (IMAGE * 0, IMAGE * 0)])
def test_the_surface_is_drawn(image, template):
    match(image, template, "--surface", "surface.PNG")
    with Image.open("surface.PNG") as figure:
        assert figure.width > figure.height > 100


@pytest.mark.parametrize(
    ("name", "cause"),
    [("link.png", "is an input"), ("surface.doc", "end the name"), ("no/s.png", "no folder")],
)
def test_a_bad_place_for_the_figure_is_refused(tmp_path, name, cause):
    (tmp_path / "link.png").symlink_to("image.png")
    with pytest.raises(InputError, match=cause):
        match(IMAGE, TEMPLATE, "--surface", name)
    with Image.open("image.png") as image:
        np.testing.assert_array_equal(image, IMAGE)
