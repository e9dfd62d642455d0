"""Which pixels lie too far outside the range of the rim to be copied."""

import numpy as np
import pytest

from quaternion_mrf.photo.outliers import outliers
from tests.photo.scenes import blurred, box, clouds, grainy, whole_crop

SHAPE = 160, 200
HOLE, THING = box(SHAPE, np.s_[60:100, 80:120]), box(SHAPE, np.s_[20:30, 20:30])
Y, X = np.indices(SHAPE)


def found(image, source=None, radius=25):
    """The pixels that are foreign to the rim, and the short marks."""
    rgb = grainy(image, 1) * ~HOLE[..., None]
    return outliers(rgb, whole_crop(rgb, HOLE, source), radius)


@pytest.mark.parametrize("colour", [(170, 170, 170), (70, 70, 70), (170, 120, 70), (70, 170, 70)])
def test_a_foreign_colour_is_found_even_without_a_sharp_edge(colour):
    share = np.exp(-((Y - 25) ** 2 + (X - 25) ** 2) / 300)[..., None]
    mask, _ = found(120 + share * np.subtract(colour, 120))
    assert mask[THING].all() and not mask[X > 70].any()


def test_the_faint_fringe_of_an_outlier_goes_with_it():
    fringe = box(SHAPE, np.s_[18:32, 18:32])
    assert found(np.where(THING, 20, np.where(fringe, 196, 200)))[0][fringe].all()


def test_a_sharp_edge_is_found_even_within_the_rims_range_of_colours():
    mask, _ = found(X + 30 * (Y < 25) * (abs(X - 70) < 30))
    assert mask[24:26, 70:95].all() and not mask[40:, 80:120].any()


def test_a_long_edge_is_found_if_the_rim_has_none():
    slope = blurred(np.where(X < 100, 60, 180), 19)[..., 0]
    assert found(np.where(Y < 25, 120, slope))[0][24:26, 20:60].all()


@pytest.mark.parametrize("radius", [25, 60])
def test_rules_on_the_rim_admit_other_rules_but_not_short_marks(radius):
    is_rule = ((X % 50 < 2) & (Y > 20) & (Y < 140)) | (Y % 40 < 2)  # the upright ones are short
    is_mark = box(SHAPE, np.s_[15:23, 20:22])
    foreign, marks = found(np.where(is_rule | is_mark, 20, 240), radius=radius)
    assert marks[is_mark].all() and not marks[is_rule & (Y > 30) & (Y < 130)].any() and not foreign.any()


def test_more_of_the_rims_own_texture_is_not_an_outlier():
    assert np.mean(found(120 + 25 * clouds(SHAPE, 4))) < 0.01


def test_a_source_that_leaves_out_the_rim_is_taken_as_it_is():
    assert not np.any(found(np.where(THING, 20, 200), source=THING))


def test_the_pixels_next_to_the_hole_are_never_outliers():
    foreign, marks = found(np.where((Y == 57) & (abs(X - 100) < 5), 20, 200))
    assert foreign[58, 100] and not (foreign | marks)[59].any()


def test_thick_rules_that_cross_just_beside_the_hole_do_not_admit_short_marks():
    is_rule, is_mark = (X % 50 < 3) | np.isin(Y, [55, 56, 57, 102, 103, 104]), box(SHAPE, np.s_[15:23, 20:22])
    _, marks = found(np.where(is_rule | is_mark, 20, 240))
    assert marks[is_mark].all()
