"""Pictures in any range fill as well as their 8-bit rendering does."""

import numpy as np
import pytest

from quaternion_mrf import complete, demo
from tests.samples import EXACT, HOLE, spoiled, tiled

PHOTO = demo.load()[0][-120:, :160]
Y, X = np.indices(PHOTO.shape[:2])
DISC = np.hypot(Y - 60, X - 90) < 24
SPOT = np.hypot(Y - 60, X - 60)[..., None] < 8  # touches the disc


def error(filled):
    """The typical distance from the photo, in 8-bit levels."""
    return np.median(abs(filled - PHOTO.astype(float))[DISC])


@pytest.mark.parametrize(
    ("dtype", "gain", "offset"),
    [("uint16", 16, 0), ("float32", 1e-22, 0), ("float32", 1e28, -1e30), ("float32", 2e-4, 1000)],
)
def test_the_fill_is_as_good_in_any_range(dtype, gain, offset):
    image = (PHOTO * float(gain) + offset).astype(dtype)
    filled = (complete(image, DISC).astype(float) - offset) / gain
    assert error(filled) < 1.5 * error(complete(PHOTO, DISC))


@pytest.mark.parametrize(
    ("dtype", "extreme", "shown"),
    [("float32", 1e7, 255), ("float16", 6e4, 255), ("uint16", 65_535, 255), ("int16", -9999, 0)],
)
@pytest.mark.parametrize("alpha", [False, True])
def test_a_sun_or_a_no_data_value_beside_the_hole_does_not_flood_it(dtype, extreme, shown, alpha):
    image = np.where(SPOT, extreme, PHOTO.astype(dtype))
    if alpha:
        image = np.dstack([image, np.where(X < 5, 0, 255).astype(dtype)])
    filled = complete(image, DISC)
    assert np.array_equal(filled[~DISC], image[~DISC])
    assert error(filled[..., :3]) < 1.5 * error(complete(np.where(SPOT, shown, PHOTO), DISC))


def test_a_sunlit_half_does_not_flood_the_shaded_half():
    image = (PHOTO + np.random.default_rng(0).random(PHOTO.shape)) * np.where(X < 85, 1000, 1)[..., None]
    shade = DISC & (X > 100)
    assert np.median(abs(complete(image, DISC) - PHOTO)[shade]) < 2 * error(complete(PHOTO, DISC))


@pytest.mark.parametrize("dtype", ["uint16", "int32", "float16", "float32"])
def test_highlights_are_copied_in_full(dtype):
    truth = tiled().astype(dtype) + 1
    truth[::5, ::5] = 60_001, 50_003, 40_007
    assert np.array_equal(complete(spoiled(truth), HOLE, **EXACT), truth)


def test_a_highlight_under_the_mask_does_not_matter():
    image = PHOTO.astype(np.uint16)
    assert np.array_equal(complete(np.where(DISC[..., None], 65_535, image), DISC), complete(image, DISC))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_floats_that_span_their_whole_type_do_not_overflow(dtype):
    largest = float(np.finfo(dtype).max)
    filled = complete(((PHOTO / 128 - 1) * largest).astype(dtype), DISC)
    assert error((filled / largest + 1) * 128) < 1.5 * error(complete(PHOTO, DISC))
