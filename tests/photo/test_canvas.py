"""The crops that regions work on."""

import numpy as np
import pytest

from quaternion_mrf.photo.canvas import Canvas
from quaternion_mrf.photo.regions import Region
from tests.photo.scenes import box

SHAPE = 300, 900
PLACES = np.indices(SHAPE).transpose(1, 2, 0)  # a picture in which each pixel holds its own row and column
FIRST, SECOND = Region(np.s_[200:220, 100:120], 10), Region(np.s_[200:220, 125:130], 10)
HOLE = box(SHAPE, FIRST.window) | box(SHAPE, SECOND.window)


def as_mask(crop, part):
    return box(SHAPE, tuple(crop.pixels[part].T))


def test_a_crop_has_a_margin_in_radii_and_only_its_own_region_as_the_target():
    missing = box(SHAPE, np.s_[190:195, 100:105])
    crop = Canvas(PLACES, HOLE, None, missing).surroundings(FIRST, margin=2)
    assert crop.known.shape == pytest.approx((60, 60), abs=2) and crop.distant is None
    assert np.array_equal(as_mask(crop, crop.target), box(SHAPE, FIRST.window))
    assert np.array_equal(as_mask(crop, ~crop.known), HOLE | missing)
    assert np.array_equal(crop.source, crop.known)


def test_a_filled_region_is_known_and_source_for_the_next():
    source = PLACES[..., 0] < 198
    canvas = Canvas(PLACES, HOLE, source, None)
    canvas.mark_filled(FIRST)
    crop = canvas.surroundings(SECOND, margin=3)
    assert np.array_equal(as_mask(crop, ~crop.known), box(SHAPE, SECOND.window))
    assert np.array_equal(as_mask(crop, crop.source) & ~source, box(SHAPE, FIRST.window))


def test_the_nearest_distant_source_is_attached_without_the_picture_between():
    near, far = box(SHAPE, np.s_[10:80, 400:470]), box(SHAPE, np.s_[10:80, 800:870])
    crop = Canvas(PLACES, HOLE, near | far, None).surroundings(FIRST, margin=2)
    found = as_mask(crop, crop.source)
    assert found.sum() >= 4 * crop.target.sum() and not (found & ~near).any()
    assert crop.known.size < HOLE.size / 8
    assert np.array_equal(crop.in_picture(np.argwhere(crop.known)), crop.pixels[crop.known])
