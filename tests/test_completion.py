"""The kinds of array that ``complete`` takes."""

import inspect

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from quaternion_mrf import InputError, complete, demo, match_template, solve
from tests.samples import EXACT, HOLE, noise, spoiled, tiled

BOTH_PRESETS = pytest.mark.parametrize("options", [{}, EXACT], ids=["photo", "paper"])
TYPES = ["uint8", "uint16", ">u2", "int8", "int16", "int32", "uint32", "float16", "float32", ">f4", "float64"]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("channels", [1, 2, 3, 4, 6])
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
        HOLE * np.uint8(2),
        np.ma.array(np.ones(HOLE.shape), mask=~HOLE),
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
    image = np.where(visible[..., None], [0, 0, 0, 255], [255, 255, 0, 0]).astype(np.uint8)
    image[..., 2] = noise(HOLE.shape[::-1]).T  # many colours, so that they are blended
    fill = complete(image, HOLE, **options)[HOLE]
    assert (fill[:, 3] > 8).any() and (fill[fill[:, 3] > 8, :2] <= 1).all()


@BOTH_PRESETS
@settings(max_examples=12)
@given(
    st.integers(1, 6),
    st.sampled_from(["uint8", "uint16", "int16", "int64", "float32", "float64"]),
    st.sampled_from([None, True, False]),
    st.integers(0, 999),
)
def test_each_band_stays_within_its_known_range(options, bands, dtype, alpha, seed):
    rng = np.random.default_rng(seed)
    scale = rng.choice([9, 60] if dtype == "uint8" else [9, 60, 5000], bands)
    offset = rng.integers(0 if dtype[0] == "u" else -1, 3, bands)
    image = ((rng.random((*HOLE.shape, bands)) ** 3 + offset) * scale).astype(dtype)
    fill = complete(spoiled(image, 250), HOLE, alpha=alpha if bands > 1 else None, **options)[HOLE]
    assert (fill >= image[~HOLE].min(axis=0)).all() and (fill <= image[~HOLE].max(axis=0)).all()


@pytest.mark.parametrize("offset", [0, 3], ids=["signed", "positive"])
@pytest.mark.parametrize("bands", [2, 4, 7])
def test_a_smooth_field_is_filled_well_in_every_band(bands, offset):
    y, x = np.indices((96, 96))
    field = np.dstack([np.sin(x / 5 + n) * np.cos(y / 7 - n) + offset for n in range(bands)])
    field *= 10.0 ** np.arange(bands)
    hole = np.hypot(y - 48, x - 48) < 9
    error = abs(complete(field, hole) - field)[hole].mean(axis=0)
    assert (error < 0.25 * field.std(axis=(0, 1))).all()


@BOTH_PRESETS
def test_opaque_alpha_changes_nothing(options):
    image = noise((*HOLE.shape, 3))
    filled = complete(np.dstack([image, np.full(HOLE.shape, 255, np.uint8)]), HOLE, **options)
    assert np.array_equal(filled[..., :3], complete(image, HOLE, **options)) and (filled[..., 3] == 255).all()


@pytest.mark.parametrize("axis", [0, 1, -3])
def test_the_bands_may_be_on_any_axis(axis):
    image = noise((*HOLE.shape, 5))
    moved, expected = np.moveaxis(image, -1, axis), np.moveaxis(complete(image, HOLE), -1, axis)
    assert np.array_equal(complete(moved, HOLE, channel_axis=axis), expected)
    mask = np.broadcast_to(np.expand_dims(HOLE, axis), moved.shape)
    assert np.array_equal(complete(moved, mask, channel_axis=axis), expected)


def test_an_image_with_two_axes_needs_no_channel_axis():
    image = noise(HOLE.shape)
    assert np.array_equal(complete(image, HOLE, channel_axis=None), complete(image, HOLE))


@BOTH_PRESETS
@pytest.mark.parametrize(("dtype", "no_data"), [("int16", -9999), ("float32", -9999), ("uint8", 0)])
def test_masked_pixels_are_never_used_and_stay_masked(dtype, no_data, options):
    values = (noise((*HOLE.shape, 3)) // 2 + 100).astype(dtype)
    values[8:12, 16:30, 1] = no_data
    image = np.ma.masked_equal(values, no_data)
    filled = complete(image, HOLE, **options)
    assert np.array_equal(filled.mask, image.mask & ~HOLE[..., None]) and filled.fill_value == no_data
    assert np.array_equal(filled.data[~HOLE], values[~HOLE]) and filled.data[HOLE].min() >= 100
    other = np.ma.array(image.filled(77), mask=image.mask)
    assert np.array_equal(complete(other, HOLE, **options)[HOLE], filled[HOLE])


def test_a_masked_array_can_be_filled_by_its_own_mask():
    image = np.ma.array(spoiled(tiled(4)), mask=np.dstack([HOLE] * 4), hard_mask=True)
    filled = complete(image, image.mask, **EXACT)
    assert np.array_equal(filled, tiled(4)) and not filled.mask.any() and image.mask.any()
    assert complete(image, HOLE & False).mask[HOLE].all()


@pytest.mark.parametrize(
    "palette",
    [
        np.uint8([10, 40, 50, 80]),
        np.uint8([0, 1, 3]),
        np.array([False, True]),
        np.int32([-1, 7, 2**30 + 1]),
        np.uint64([2**63 + 1, 2**63 + 2, 2**64 - 1]),
        np.float32([0.1, 0.7, 1e6]),
        np.arange(100, dtype=np.uint16) * 7,
        noise((12, 3)),
        noise((12, 4)) // 128 * np.uint8(255),
    ],
)
def test_a_picture_of_few_colours_is_filled_with_those_colours(palette):
    y, x = np.indices((90, 90))
    cells = np.random.default_rng(0).integers(len(palette), size=(30, 30))
    image, hole = palette[cells[(y + x // 3) // 8, (x + y // 4) // 7]], np.hypot(y - 45, x - 45) < 16
    fill = complete(image, hole)[hole]
    assert {colour.tobytes() for colour in fill} <= {colour.tobytes() for colour in image[~hole]}


def test_grow_widens_the_hole():
    image, wider = noise((*HOLE.shape, 3)), np.zeros_like(HOLE)
    wider[8:18, 18:30] = True
    assert np.array_equal(complete(image, HOLE, grow=2), complete(image, wider))


def test_a_mask_painted_on_a_copy_fills_as_its_hole_does():
    image, hole = demo.load()
    copy = np.where(hole[..., None], np.uint8([255, 0, 255]), image)
    assert (complete(image, copy) != image).any(axis=2)[hole].mean() > 0.95


def test_help_shows_the_names_of_types():
    for function in complete, solve, match_template:
        assert len(str(inspect.signature(function))) < 400


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grow": -1}, "grow is -1"),
        ({"grow": 1.5}, "whole number"),
        ({"channel_axis": 3}, "channel_axis is 3"),
        ({"channel_axis": None}, "axis of its bands"),
        ({"plain": True}, "only the paper preset"),
        ({"preset": "paper", "lines": [(0, 0, 5, 5)]}, "only the photo preset"),
    ],
)
def test_a_bad_option_names_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        complete(tiled(), HOLE, **options)


@pytest.mark.parametrize(
    ("image", "mask", "message"),
    [
        ("photo.png", HOLE, "is a str.*array"),
        (None, HOLE, "NoneType"),
        ([[1, 2], [3]], HOLE, "rectangular"),
        (tiled().astype(complex), HOLE, "complex"),
        (tiled().transpose(2, 0, 1), HOLE, "channel_axis=0"),
        (np.zeros((0, 4)), HOLE, "shape"),
        (Image.new("CMYK", (40, 30)), HOLE, "CMYK.*convert"),
        (tiled(), HOLE.T, r"\(40, 30\).*\(30, 40\)"),
        (tiled(), np.where(HOLE, np.nan, 0), "NaN"),
        (tiled(), ~HOLE * np.uint8(255), "96%.*inverted"),
        (tiled(), HOLE | True, "covers every"),
        (np.full(HOLE.shape, np.nan), HOLE, "covers every"),
    ],
)
def test_bad_input_names_the_cause(image, mask, message):
    with pytest.raises(InputError, match=message):
        complete(image, mask)
