"""Lines that the user draws through the hole."""

from itertools import pairwise

import numpy as np
import pytest

from quaternion_mrf import InputError, complete, solve
from quaternion_mrf.errors import Note
from quaternion_mrf.photo.canvas import Canvas
from quaternion_mrf.photo.guide_lines import checked_polylines, draw_guide
from tests.photo.scenes import band, box, clouds, disc, filled, grainy, kerb

SHAPE = 160, 260
HOLE = box(SHAPE, np.s_[30:130, 80:180])
Y, X = np.indices(SHAPE)
STRAIGHT, BENT = [(10, 60), (250, 108)], [(10, 110), (130, 50), (250, 110)]
NO_OTHER_HELP = {"sketch_weight": 0, "views": 0, "similarity_weight": 0, "rounds": 1, "sweeps": 0}


def lane(points):
    """A white line through the points on a dark road, and each pixel's distance from its middle."""
    distance = np.full(SHAPE, np.inf)
    for (x0, y0), (x1, y1) in pairwise(points):
        t = (((X - x0) * (x1 - x0) + (Y - y0) * (y1 - y0)) / np.hypot(x1 - x0, y1 - y0) ** 2).clip(0, 1)
        distance = np.minimum(distance, np.hypot(X - x0 - t * (x1 - x0), Y - y0 - t * (y1 - y0)))
    return grainy(60 + 4 * clouds(SHAPE, 3) + 160 * band(distance, 2.5)), distance


def is_followed(result, distance):
    """Whether the line is white all along, and hardly anything else in the hole is."""
    is_white = np.atleast_3d(result)[..., 0] > 140
    return is_white[HOLE & (distance < 1.5)].all() and is_white[HOLE & (distance > 4)].mean() < 0.01


@pytest.mark.parametrize(
    ("points", "line"),
    [
        (STRAIGHT, STRAIGHT),
        (STRAIGHT, (250, 108, 10, 60)),
        (STRAIGHT, [(80, 74), (180, 94)]),
        (STRAIGHT, [(-40, 50), (130, 84), (130, 84), (300, 118)]),
        (BENT, np.array(BENT)),
    ],
    ids=["straight", "flat and reversed", "only inside the hole", "beyond the picture", "polyline"],
)
def test_the_fill_follows_the_line(points, line):
    image, distance = lane(points)
    result = filled(image, HOLE, lines=[line], **NO_OTHER_HELP)
    assert is_followed(result, distance)
    assert np.array_equal(result[~HOLE], image[~HOLE])
    assert not is_followed(filled(image, HOLE, **NO_OTHER_HELP), distance)


def test_two_lines_are_both_followed():
    lines = [(10, 40), (250, 64)], [(10, 120), (250, 90)]
    images, distances = zip(*map(lane, lines), strict=True)
    assert is_followed(
        filled(np.maximum(*images), HOLE, lines=lines, **NO_OTHER_HELP), np.minimum(*distances)
    )


@pytest.mark.parametrize(("dtype", "unit"), [(np.uint16, 257), (np.int16, -100), (np.float32, 1 / 255)])
def test_a_line_is_followed_at_other_depths(dtype, unit):
    image, distance = lane(BENT)
    result = filled(image.astype(dtype) * dtype(unit), HOLE, lines=[BENT])
    assert result.dtype == dtype and is_followed(result / unit, distance)


def test_a_line_adds_no_colour_to_a_picture_of_few_colours():
    _, distance = lane(BENT)
    result = filled(np.where(distance < 2.5, 220, 60).astype(np.uint8), HOLE, lines=[BENT])
    assert np.unique(result).tolist() == [60, 220] and is_followed(result, distance)


def drawn(image, hole, line):
    """The picture after the band alone is filled, and the pixels of the band."""
    canvas = Canvas(image * ~hole[..., None], hole, None, None)
    draw_guide(canvas, checked_polylines([line], hole.shape)[0], 45, False)
    return canvas.image, hole & ~canvas.unfilled()


def test_the_band_is_narrow_and_has_the_profile_of_the_known_parts():
    image, below = kerb(0.37)
    hole = disc(image.shape, 110, 150, 45)
    result, is_band = drawn(image, hole, (20, 110 - 130 * 0.37, 280, 110 + 130 * 0.37))
    assert is_band[hole & (abs(below) < 3)].all() and not is_band[abs(below) > 12].any()
    assert abs(result[is_band] - image[is_band].astype(int)).mean() < 8


def test_each_end_of_the_band_continues_its_own_side_and_the_band_ends_with_the_line():
    image = np.where(X < 130, 50, 200).astype(np.uint8)[..., None]
    result, _ = drawn(image, HOLE, (10, 80, 250, 80))
    along = result[80, 80:180, 0].astype(int)
    assert (along[:20] == 50).all() and (along[-20:] == 200).all()
    assert np.diff(along).min() >= 0 and np.diff(along).max() < 20
    assert X[drawn(image, HOLE, (10, 80, 120, 80))[1]].max() == 120


def test_a_known_part_is_repeated_without_a_seam():
    image = (3 * X.clip(0, 80)).astype(np.uint8)[..., None]
    result, _ = drawn(image, box(SHAPE, np.s_[30:130, 80:]), (60, 80, 259, 80))
    assert abs(np.diff(result[80, 81:, 0].astype(int))).max() <= 3


@pytest.mark.parametrize("row", range(81, 87))
def test_a_line_copies_nothing_from_a_thin_gap_in_the_source(row):
    is_gap = (row == Y) & (X < 80)
    canvas = Canvas(np.where(is_gap, 255, 50).astype(np.uint8)[..., None], HOLE, ~is_gap, None)
    assert draw_guide(canvas, checked_polylines([(10, 80, 250, 80)], SHAPE)[0], 45, False)
    assert (canvas.image[HOLE & ~canvas.unfilled()] == 50).all()


def test_a_much_shorter_known_part_is_not_used():
    hole = box(SHAPE, np.s_[30:130, 150:238])
    result, is_band = drawn(np.where(X < 200, 50, 200).astype(np.uint8)[..., None], hole, (0, 80, 259, 80))
    assert is_band.any() and (result[is_band] == 50).all()


def test_the_band_narrows_if_the_known_part_runs_near_the_border():
    hole = box(SHAPE, np.s_[:60, 80:180])
    result, is_band = drawn(np.where(Y == 7, 200, 50).astype(np.uint8)[..., None], hole, (10, 7, 250, 7))
    assert is_band[7, 80:180].all() and (result[7] == 200).all()


@pytest.mark.parametrize("slope", [0.05, 0.13, 0.2, -0.1, -0.15])
def test_no_second_kerb_appears_beside_a_guided_one(slope):
    image, below = kerb(slope)
    hole = disc(image.shape, 110, 150, 45)
    result = filled(image, hole, lines=[(20, 110 - 130 * slope, 280, 110 + 130 * slope)])
    is_white = result[..., 0] > 170
    assert is_white[abs(below) < 1.5].all() and not is_white[abs(below) > 5].any()


def test_a_line_can_fill_the_whole_hole():
    image, _ = lane(STRAIGHT)
    hole = disc(SHAPE, 84, 130, 3)
    result = solve(image * ~hole[..., None], hole, lines=[STRAIGHT])
    assert not len(result.nodes) and abs(result.image - image.astype(int))[hole].mean() < 10


@pytest.mark.parametrize(
    ("hole", "line"),
    [(HOLE, (10, 10, 250, 10)), (Y > 80, (10, 120, 250, 120))],
    ids=["no hole", "no known part"],
)
def test_a_line_without_effect_gives_a_note(hole, line):
    image, _ = lane(STRAIGHT)
    with pytest.warns(Note, match="line 1 had no effect"):
        assert np.array_equal(filled(image, hole, lines=[line]), filled(image, hole))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ((10, 60), "two different points"),
        ((10, 60, 10, 60), "two different points"),
        ((10, 60, 250), "two different points"),
        ([(10, 60), (250,)], "two different points"),
        ((10, 60, np.nan, 108), "two different points"),
        ([(10, 60, 0), (250, 108, 0)], "two different points"),
        (np.array([(10, 60), (10, 60)]), "two different points"),
        ("left to right", "two different points"),
        ((), "two different points"),
        ((300, 10, 400, 90), "outside the 260×160 image"),
        ((10, 60, 1e12, 108), "outside the 260×160 image"),
    ],
)
def test_a_bad_line_is_refused_in_one_line(line, message):
    with pytest.raises(InputError, match=message) as refusal:
        complete(np.zeros(SHAPE, np.uint8), HOLE, lines=[line])
    assert "\n" not in str(refusal.value)
