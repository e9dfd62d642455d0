"""How edges are continued through the hole, and how they are drawn."""

import numpy as np
import pytest

from quaternion_mrf.photo import sketch
from quaternion_mrf.photo.edges import Edges
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.sketch import Strokes, continued, sketched
from tests.photo.fields import evidence_of
from tests.photo.scenes import P, box, whole_crop

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
WEST = (50, 0), LEFT, DOWN, 60  # start, outward, normal, length
EAST = (50, 100), RIGHT, DOWN, 60


def strokes_of(*edges):
    start, outward, normal, length = (np.array(part, float).T for part in zip(*edges, strict=True))
    return continued(Edges(start, outward, normal, np.full(len(edges), 50), length), radius=50, weight=0.4)


def test_collinear_edges_are_joined_and_their_weights_add_up_to_the_full_weight():
    strokes = strokes_of(WEST, ((51, 100), *EAST[1:]))
    assert strokes.ends.T.tolist() == [[[50, 51], [0, 100]], [[51, 50], [100, 0]]]
    assert strokes.weights[:, 0] + strokes.weights[::-1, 1] == pytest.approx([0.4, 0.4])


@pytest.mark.parametrize(
    "other",
    [((70, 100), RIGHT, DOWN, 60), ((50, 100), RIGHT, UP, 60), ((50, 900), RIGHT, DOWN, 60)],
    ids=["out of line", "dark on the other side", "too far for their length"],
)
def test_an_edge_without_a_partner_runs_straight_on_and_fades_out(other):
    strokes = strokes_of(WEST, other)
    assert strokes.ends[1, :, 0] == pytest.approx([50, sketch._REACH * 60])
    assert strokes.weights[:, 0] == pytest.approx([0.4 * sketch._SINGLE_WEIGHT, 0])


def test_the_model_of_a_stroke_is_the_known_part_of_its_edge_next_to_the_rim():
    assert strokes_of(WEST).model[..., 0].tolist() == [[50, -sketch._MODEL_LENGTH * 50], [50, 0]]


def test_a_single_edge_ends_at_a_joined_pair():
    strokes = strokes_of(WEST, EAST, ((10, 30), UP, RIGHT, 80))
    assert strokes.ends[1, :, 2] == pytest.approx([50, 30], abs=0.2)


HOLE = box((80, 120), np.s_[20:60, 40:80])
RGB = np.where(np.indices((80, 120, 3))[0] < 40, 50, 200).astype(np.uint8) * ~HOLE[..., None]
ACROSS = Strokes(
    ends=np.array([[[40.0], [40]], [[40], [70]]]),
    weights=np.array([[0.4], [0.1]]),
    model=np.array([[[40.0], [10]], [[40], [30]]]),
)


@pytest.mark.parametrize("scale", [1, 2])
def test_a_stroke_draws_its_models_profile_as_weakly_known_pixels(scale):
    (level,) = pyramid(RGB, whole_crop(RGB, HOLE), [scale], P)
    drawn = sketched(level, ACROSS)
    y, x = np.indices(level.known.shape) + 0.5
    t = (x * scale - 40) / 30
    is_stroke = (abs(y - 40 / scale) < sketch._HALF_WIDTH) & (t > 0) & (t < 1)
    assert drawn.known == pytest.approx(np.where(is_stroke, 0.4 - 0.3 * t, level.known))
    assert drawn.f == pytest.approx(np.where(is_stroke, level.f[..., 10:11], level.f), abs=0.01)
    assert np.array_equal(drawn.source, level.source) and np.array_equal(drawn.target, level.target)


def test_strokes_that_overlap_weigh_no_more_than_one():
    (level,) = pyramid(RGB, whole_crop(RGB, HOLE), [1], P)
    twice = Strokes(*(part.repeat(2, axis=-1) for part in ACROSS))
    assert sketched(level, twice).known[HOLE].max() == pytest.approx(0.4)


def test_the_field_sees_the_sketch():
    crop = whole_crop(RGB, HOLE)
    (level,) = pyramid(RGB, crop, [1], P)
    plain, drawn = (
        Field(level, evidence_of(RGB, crop, 20, **parts), P) for parts in ({}, {"strokes": ACROSS})
    )
    added = (sketched(level, ACROSS).known - level.known).sum()
    assert (drawn.known_count - plain.known_count).sum() == pytest.approx(4 * added, rel=1e-3)  # four windows
