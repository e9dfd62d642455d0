import re
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import quaternion_mrf as qm
from quaternion_mrf import demo
from quaternion_mrf.events import Sent, Visited
from quaternion_mrf.figures import equations, inference, model, signals
from quaternion_mrf.figures.page import AFTER_ANIMATION, BEFORE_ANIMATION, page
from quaternion_mrf.figures.recording import record
from quaternion_mrf.figures.style import BLANK
from quaternion_mrf.parameters import resolve

IMAGE = np.random.default_rng(0).integers(200, size=(36, 48, 3), dtype=np.uint8)
HOLE = np.pad(np.ones((9, 12), bool), ((0, 27), (20, 16)))  # at an edge, so that windows overhang
PARAMETERS = {"w": 8, "h": 6}


@pytest.fixture(scope="module")
def run():
    return record(IMAGE, HOLE, PARAMETERS)


@pytest.fixture(scope="module")
def solved():
    return qm.solve(IMAGE, HOLE, "paper", **PARAMETERS)


def test_the_recording_is_of_the_paper_preset(run, solved):
    np.testing.assert_array_equal(run.completed, solved.image)
    assert [visit.node for visit in run.visits] == solved.order


@pytest.mark.parametrize(
    "image", [IMAGE[..., :1] * np.uint16(16), IMAGE[..., [0, 1, 2, 0]], np.where(IMAGE == 7, np.nan, IMAGE)]
)
def test_other_depths_and_channels_choose_the_labels_that_they_would_in_a_completion(image):
    expected = qm.solve(image, HOLE, "paper", w=4).labels
    np.testing.assert_array_equal(record(image, HOLE, {"w": 4}).labels, expected)


def test_what_lay_under_the_mask_is_not_recorded(run):
    assert (run.rgb[HOLE] == BLANK).all()
    np.testing.assert_array_equal(run.rgb[~HOLE], IMAGE[~HOLE])


@pytest.mark.parametrize("draw", BEFORE_ANIMATION + AFTER_ANIMATION)
def test_every_panel_has_a_labelled_axis(run, draw):
    assert all(axes.get_xlabel() or axes.get_ylabel() for axes in draw(run).figure.axes)


def test_the_monochrome_model_is_blind_to_colours_of_equal_brightness():
    stripes = np.uint8([[200, 50, 50], [50, 200, 50], [50, 50, 200]])[np.indices(HOLE.shape)[1] // 5 % 3]
    figure = model.monochrome(record(stripes, HOLE, {"w": 8})).figure
    in_grey, _, monochrome, quaternion = (axes.images[0].get_array() for axes in figure.axes)
    assert (in_grey == 100).all()
    np.testing.assert_array_equal(quaternion, stripes)
    assert (monochrome != stripes)[HOLE].any(axis=1).mean() > 0.5


def test_the_patch_size_curve_goes_beyond_the_presets_range_and_shows_the_peak():
    rgb, hole = (array[::2, ::2] for array in demo.load())
    run = SimpleNamespace(rgb=rgb, hole=hole, parameters=resolve("paper", {"w": 12}))
    for axes in model.patch_size(run).figure.axes:
        sizes, spreads = axes.lines[0].get_data()
        assert sizes[0] < run.parameters["size_min"] and sizes[-1] > run.parameters["size_max"]
        assert max(spreads) > max(spreads[0], spreads[-1])


def test_the_order_map_shows_each_turn_under_its_node(run, solved):
    drawn = inference.order(run).figure.axes[0].images[-1]
    (left, right, bottom, top), turns = drawn.get_extent(), drawn.get_array()
    for turn, node in enumerate(solved.order, 1):
        y, x = solved.nodes[node] + (2.5, 3.5)
        row, column = (
            (y - top) / (bottom - top) * turns.shape[0],
            (x - left) / (right - left) * turns.shape[1],
        )
        assert turns[int(row), int(column)] == turn


def test_the_surface_is_eq_1_and_its_marks_are_its_least_values(run):
    window, surface = signals.surface(run).figure.axes[:2]
    left, top = np.add(window.patches[0].get_xy(), 8.5).astype(int)
    g, M = np.pad(IMAGE, ((8, 8), (8, 8), (0, 0))), np.pad(~HOLE, 8)
    box = np.s_[top : top + 6, left : left + 8]
    expected = qm.ssd_surface_direct(qm.from_rgb(IMAGE), qm.from_rgb(g[box]), M[box])
    drawn = surface.images[0].get_array()
    np.testing.assert_array_equal(drawn.compressed(), expected[~drawn.mask])
    x, y = surface.lines[1].get_data()
    assert drawn[y, x].tolist() == sorted(drawn.compressed())[: len(x)]


def test_the_messages_that_a_node_held_are_those_sent_to_it_before_its_first_visit():
    events = []
    run = record(IMAGE, HOLE, PARAMETERS, events.append)
    for node in range(run.mrf.node_count):
        turn = next(n for n, event in enumerate(events) if isinstance(event, Visited) and event.node == node)
        assert run.messages_before(node) == sum(
            isinstance(e, Sent) and e.receiver == node for e in events[:turn]
        )


def test_the_source_lines_join_each_patch_to_its_node(run, solved):
    lines = np.array(model.sources(run).figure.axes[0].collections[0].get_segments())
    np.testing.assert_array_equal(
        lines[..., ::-1] - (2.5, 3.5), np.stack([solved.labels, solved.nodes], axis=1)
    )


def test_the_energy_curve_ends_at_the_result(run, solved):
    assert inference.energy(run).figure.axes[0].lines[0].get_ydata()[-1] == solved.energy


def test_the_equations_are_all_shown_and_name_functions_that_the_plain_path_calls(run):
    shown = {equation for draw in BEFORE_ANIMATION + AFTER_ANIMATION for equation in draw(run).equations}
    assert shown == {value for value in vars(equations).values() if isinstance(value, equations.Equation)}

    called = set()
    sys.setprofile(lambda frame, event, argument: called.add(frame.f_code))
    try:
        qm.complete(IMAGE[:16, 8:28], HOLE[:16, 2:22], "paper", plain=True, size_min=4, L_min=2, L_max=3)
    finally:
        sys.setprofile(None)
    assert [equation.name for equation in shown if equation.function.__code__ not in called] == []


def test_the_equation_index_gives_each_number_the_same_function():
    index = (Path(__file__).parents[2] / "docs" / "equations.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| (\d+) \|(.*)", index.partition("## Rules")[0], re.MULTILINE))
    numbered = [e for e in vars(equations).values() if isinstance(e, equations.Equation) and "Eq" in e.place]
    for equation in numbered:
        cited = "".join(rows[number] for number in re.findall(r"\d+", equation.place))
        assert f"[`{equation.function.__qualname__}`](../quaternion_mrf/{equation.file})" in cited
    assert len(numbered) > 10


def test_the_animation_goes_from_an_empty_hole_to_a_full_one(run):
    blank = [(frame == BLANK).all(axis=2).sum() for frame in inference.filling(run).values()]
    assert blank == sorted(blank, reverse=True)
    assert (blank[0], blank[-1]) == (HOLE.sum(), 0)


def test_a_tiny_black_picture_has_a_page_too():
    run = record(np.zeros((3, 5, 1), np.uint8), np.arange(15).reshape(3, 5) == 0, {})
    assert "there is no curve" in page(run, "black")
