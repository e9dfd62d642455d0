"""Marks cover the pixels that geometry says they cover."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.errors import InputError
from quaternion_mrf.paint.marks import MOST_POINTS, coverage, marked, parse_mark
from quaternion_mrf.paint.rect import Rect
from tests.paint.scene import HEIGHT, WIDTH, inside, lasso, mark

RECT = Rect(5, 10, 60, 300)  # taller than one band of rows
CENTRES = np.arange(5, 60) + 0.5 + 1j * (np.arange(10, 300)[:, None] + 0.5)
POINTS = st.tuples(st.floats(-20, 80), st.floats(-20, 320)).map(list)


def distance_to_path(points):
    """The distance from each pixel's centre to the nearest segment."""
    path = [complex(*point) for point in points]
    distances = [abs(CENTRES - point) for point in path]
    for start, end in pairwise(path):
        if abs(end - start) > 1e-9:
            along = ((CENTRES - start) / (end - start)).real.clip(0, 1)
            distances.append(abs(CENTRES - start - along * (end - start)))
    return np.min(distances, axis=0)


@given(st.lists(POINTS, min_size=1, max_size=6), st.floats(1, 70))
def test_a_stroke_covers_the_pixels_within_its_radius(points, size):
    beyond = distance_to_path(points) - size / 2
    is_clear_cut = abs(beyond) > 1e-6
    covered = coverage(mark("brush", points, size), RECT)
    assert np.array_equal(covered[is_clear_cut], beyond[is_clear_cut] < 0)


@given(st.lists(POINTS, min_size=3, max_size=8))
def test_a_lasso_covers_the_pixels_that_it_winds_around(points):
    loop = [complex(*point) - CENTRES for point in points]
    turn = sum(np.angle(b * a.conj()) for a, b in zip(loop, loop[1:] + loop[:1], strict=True))
    is_clear_cut = distance_to_path(points + points[:1]) > 1e-6
    covered = coverage(mark("lasso", points), RECT)
    assert np.array_equal(covered[is_clear_cut], abs(turn[is_clear_cut]) > np.pi)


@given(st.lists(POINTS, min_size=3, max_size=6), st.floats(1, 70), st.sampled_from(["brush", "lasso"]))
def test_nothing_of_a_mark_lies_outside_its_rectangle(points, size, tool):
    drawn = mark(tool, points, size)
    assert np.array_equal(marked([drawn], RECT).hole, coverage(drawn, RECT))


def test_the_smallest_brush_marks_one_pixel():
    hole = marked([mark("brush", [[7.5, 3.5]])], Rect(0, 0, 10, 10)).hole
    assert np.argwhere(hole).tolist() == [[3, 7]]


def test_the_hole_wins_over_do_not_copy_and_the_eraser_clears_both():
    whole, square = Rect(0, 0, WIDTH, HEIGHT), (10, 10, 30, 30)
    everywhere = mark("avoid", [[0, 0]], 1000)
    for marks in [everywhere, lasso(square)], [lasso(square), everywhere]:
        hole, avoided = marked(marks, whole)
        assert np.array_equal(hole, inside(square))
        assert np.array_equal(avoided, ~inside(square))
        assert not np.any(marked([*marks, mark("eraser", [[0, 0]], 1000)], whole))


def test_a_thin_stroke_stays_visible_in_a_reduced_picture():
    hole = marked([mark("brush", [[0, 17.5], [160, 17.5]])], Rect(0, 0, 10, 10), scale=16).hole
    assert hole[1].all()
    assert hole.sum() == 10


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tool": "spray"}, "tool"),
        ({"tool": ["brush"]}, "tool"),
        ({"tool": "lasso"}, "3 to"),
        ({"points": []}, "1 to"),
        ({"points": "1,2"}, "list"),
        ({"points": [[1, 2]] * (MOST_POINTS + 1)}, str(MOST_POINTS)),
        *(
            ({"points": [point]}, "point")
            for point in ([1], [1, "2"], [1, np.nan], [1, 10**400], [True, 1], 3)
        ),
        *(({"size": size}, "size") for size in (0, -1, np.inf, None, "9")),
    ],
)
def test_a_malformed_mark_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        parse_mark({"tool": "brush", "points": [[1, 2]], "size": 3} | change)
