"""The kinds of array that ``complete`` takes."""

import numpy as np
import pytest
from PIL import Image

from quaternion_mrf import InputError, complete, demo
from quaternion_mrf.pixels.search_image import search_image
from tests.samples import EXACT, HOLE, noise, spoiled, tiled

BOTH_PRESETS = pytest.mark.parametrize("options", [{}, EXACT], ids=["photo", "paper"])
TYPES = ["uint8", "uint16", ">u2", "int8", "int16", "int32", "uint32", "float16", "float32", ">f4", "float64"]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_any_depth_is_copied_in_full(dtype, channels):
    truth = tiled(channels, dtype)
    filled = complete(spoiled(truth), HOLE, **EXACT)
    assert (filled.dtype, filled.shape) == (truth.dtype, truth.shape)
    assert np.allclose(filled, truth, rtol=1e-6 if truth.dtype.kind == "f" else 0, atol=0)


@BOTH_PRESETS
@pytest.mark.parametrize(
    "image",
    [
        tiled(1)[..., 0] > 127,
        tiled(1)[..., 0],
        tiled(2, "uint16"),
        tiled(4, "float16"),
        tiled(3, "int64"),
        tiled(3, "uint64"),
        tiled().astype(int) - 128,
        np.asfortranarray(tiled()),
        tiled()[::-1, ::-1, ::-1],
        np.broadcast_to(np.float32(7), (*HOLE.shape, 3)),
    ],
)
def test_type_shape_and_the_outside_come_back_as_they_went_in(image, options):
    image.flags.writeable = False
    filled = complete(image, HOLE, **options)
    assert (filled.dtype, filled.shape) == (image.dtype, image.shape)
    assert filled.flags.writeable and np.array_equal(filled[~HOLE], image[~HOLE])


def test_bytes_in_a_wider_integer_fill_as_bytes_do():
    image = noise((*HOLE.shape, 3))
    assert np.array_equal(complete(image.tolist(), HOLE.tolist(), **EXACT), complete(image, HOLE, **EXACT))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_pillow_images_give_their_colours(mode):
    image = Image.fromarray(tiled()).convert(mode, dither=Image.Dither.NONE)
    expected = np.array(image.convert("RGB") if mode == "P" else image)
    filled = complete(image, Image.fromarray(HOLE), **EXACT)
    assert filled.dtype == expected.dtype and np.array_equal(filled, expected)


@pytest.mark.parametrize(
    "mask",
    [
        HOLE.astype(int),
        HOLE * np.arange(40) // 4,
        HOLE[..., None] * np.uint8([0, 255, 0]),
        np.where(HOLE, 0.9, 0.2),
        np.where(HOLE, 255, 3).astype(np.uint8),
        Image.fromarray(HOLE).convert("RGBA"),
        Image.fromarray(HOLE).convert("P"),
    ],
)
def test_masks_of_any_kind_give_the_same_hole(mask):
    image = noise((*HOLE.shape, 3))
    assert np.array_equal(complete(image, mask, **EXACT), complete(image, HOLE, **EXACT))


@BOTH_PRESETS
@pytest.mark.parametrize("value", [np.nan, np.inf, -1e30])
def test_what_is_under_the_mask_does_not_matter(value, options):
    image = noise((*HOLE.shape, 4), "float32")
    assert np.array_equal(complete(spoiled(image, value), HOLE, **options), complete(image, HOLE, **options))


@BOTH_PRESETS
def test_nan_outside_the_hole_stays_where_it_is(options):
    image = noise((*HOLE.shape, 3), "float64")
    image[9, 18:30, 0], image[16, 22], image[:2, :9] = np.nan, np.inf, -np.inf
    filled = complete(image, HOLE, **options)
    assert np.isfinite(filled[HOLE]).all()
    assert np.array_equal(filled[~HOLE], image[~HOLE], equal_nan=True)


@BOTH_PRESETS
def test_colour_under_transparency_never_comes_into_view(options):
    visible = noise(HOLE.shape) > 127
    image = np.where(visible[..., None], [0, 0, 200, 255], [255, 255, 0, 0]).astype(np.uint8)
    fill = complete(image, HOLE, **options)[HOLE]
    assert (fill[:, 3] > 8).any() and (fill[fill[:, 3] > 8, :2] <= 1).all()


def test_the_guide_of_8_bit_rgb_is_the_image_itself():
    assert np.shares_memory(search_image(image := tiled(), HOLE), image)


def with_hot_pixel(image):
    image[3, 3] = 1e30
    return image


@pytest.mark.parametrize(
    "recode",
    [
        lambda v: (v * 16).astype(np.uint16),
        lambda v: (v + 30_000).astype(np.uint16),
        lambda v: v / 255e6 - 1e-3,
        lambda v: with_hot_pixel(v / 255),
        lambda v: np.where(v > 235, v * 1e4, v).astype(np.float32),
    ],
    ids=["12 bits", "narrow", "tiny", "hot pixel", "sun"],
)
def test_the_guide_keeps_the_contrast_of_a_picture_in_any_range(recode):
    image, hole = demo.load()
    found = search_image(recode(image.astype(float)), hole)[~hole]
    assert np.corrcoef(found.ravel(), image[~hole].ravel())[0, 1] > 0.95
    assert found.std() > 0.7 * image[~hole].std()


@pytest.mark.parametrize(
    ("image", "mask", "message"),
    [
        ("photo.png", HOLE, "is a str.*array"),
        (None, HOLE, "NoneType"),
        ([[1, 2], [3]], HOLE, "rectangular"),
        (tiled().astype(complex), HOLE, "complex"),
        (tiled().transpose(2, 0, 1), HOLE, r"\(3, 30, 40\).*\(H, W, C\)"),
        (np.zeros((0, 4)), HOLE, "shape"),
        (Image.new("CMYK", (40, 30)), HOLE, "CMYK.*convert"),
        (tiled(), HOLE.T, r"\(40, 30\).*\(30, 40\)"),
        (tiled(), np.where(HOLE, np.nan, 0), "NaN"),
        (tiled(), HOLE | True, "covers every"),
        (np.full(HOLE.shape, np.nan), HOLE, "covers every"),
    ],
)
def test_bad_input_names_the_cause(image, mask, message):
    with pytest.raises(InputError, match=message):
        complete(image, mask)
