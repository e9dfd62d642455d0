"""Tiles show the picture truly, whatever its depth."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageCms

from quaternion_mrf.files.images import read_image
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.files.tags import Tag
from quaternion_mrf.paint.display import Display
from quaternion_mrf.paint.rect import whole
from tests.paint.scene import FIRST, inside, lasso, photo_with_objects
from tests.samples import load, save

RAMP = np.tile(np.arange(256), (4, 1))[..., None]


def shown(picture):
    return load(BytesIO(Display(picture).picture([], whole(picture.pixels), 0)))


def test_tiles_cover_the_picture_and_average_it():
    pixels = photo_with_objects(600, 1100)
    display = Display(Picture(pixels))

    def tile(level, column, row):
        return load(BytesIO(display.picture([], display.tile_rect(level, column, row), level)))

    assert np.array_equal(np.vstack([np.hstack([tile(0, x, y) for x in range(3)]) for y in range(2)]), pixels)
    assert abs(tile(2, 0, 0) - pixels.reshape(150, 4, 275, 4, 3).mean(axis=(1, 3))).max() <= 1
    assert [display.tile_rect(*place) for place in [(0, 3, 0), (2, 0, 1), (3, 0, 0)]] == [None] * 3


def test_sixteen_bits_look_like_eight():
    assert np.array_equal(shown(Picture((RAMP * 257).astype(np.uint16))), RAMP[..., 0])


def test_linear_light_is_gamma_encoded():
    assert abs(shown(Picture(((RAMP / 255) ** 2.2).astype(np.float32))) - RAMP[..., 0]).max() <= 1


@pytest.mark.parametrize(
    "values",
    [
        (RAMP + 7000).astype(np.uint16),
        (RAMP * 9 - 900).astype(np.int16),
        RAMP * 1e30,
        RAMP * np.float32(1e-9),
    ],
    ids=["narrow", "signed", "huge", "tiny"],
)
def test_measurements_are_stretched_until_they_are_visible(values):
    levels = shown(Picture(values))[0].astype(int)
    assert (levels[0], levels[-1]) == (0, 255)
    assert (np.diff(levels) >= 0).all()
    assert len(set(levels)) > 150


def test_values_that_are_not_finite_do_not_spoil_the_rest():
    values = (RAMP / 255).astype(np.float32)
    clean = shown(Picture(values.copy()))
    values[0, :3, 0] = np.nan, np.inf, -np.inf
    assert shown(Picture(values))[0, :3].tolist() == [0, 255, 0]
    assert np.array_equal(shown(Picture(values))[1:], clean[1:])


def test_tiles_keep_transparency_and_the_colour_profile(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pixels = photo_with_objects()[..., [0, 1, 2, 0]]
    picture = read_image(save(tmp_path / "clear.png", pixels, icc_profile=profile))
    tile = Image.open(BytesIO(Display(picture).picture([], whole(pixels), 0)))
    assert np.array_equal(tile, pixels)
    assert tile.info["icc_profile"] == profile


def test_tiles_keep_the_gamma_of_a_png():
    picture = Picture(photo_with_objects(), chunks={b"gAMA": (100_000).to_bytes(4)})
    assert Image.open(BytesIO(Display(picture).picture([], whole(picture.pixels), 0))).info["gamma"] == 1


def test_a_tiff_in_which_zero_is_white_is_shown_so():
    picture = Picture(np.float32([[[0], [1]]]), {Tag.PhotometricInterpretation: (3, 0)})
    assert shown(picture).tolist() == [[255, 0]]


def test_the_overlay_shows_exactly_the_hole():
    pixels = photo_with_objects()
    tile = Image.open(BytesIO(Display(Picture(pixels)).marks([lasso(FIRST)], whole(pixels), 0)))
    assert np.array_equal(np.array(tile.convert("RGBA"))[..., 3] > 0, inside(FIRST))
