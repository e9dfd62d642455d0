"""Fills are stored compactly and exactly, and the history stays bounded."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.paint import history
from quaternion_mrf.paint.fills import Fill, with_fills
from quaternion_mrf.paint.history import History, Step
from quaternion_mrf.paint.rect import Rect
from quaternion_mrf.result import Completion


def fill_of(hole, image):
    return Fill(hole, Completion(image, {"gap": 4}), seed=0)


@given(st.integers(0, 99), st.sampled_from(["uint8", "uint16", "float32"]), st.integers(1, 5))
def test_any_part_of_the_picture_shows_the_fills_in_order(seed, dtype, channels):
    rng = np.random.default_rng(seed)
    original, *images = rng.integers(0, 255, (4, 30, 41, channels)).astype(dtype)
    untouched, expected, fills = original.copy(), original.copy(), []
    for image in images:
        hole = np.zeros((30, 41), bool)
        top, left = rng.integers(0, 18, 2)
        hole[top : top + 12, left : left + 21] = rng.random((12, 21)) < 0.6
        expected[hole] = image[hole]
        fills.append(fill_of(hole, image))
    left, top = rng.integers(0, 20, 2).tolist()
    part = with_fills(original, fills, Rect(left, top, left + 15, top + 9))
    assert np.array_equal(part, expected[top : top + 9, left : left + 15])
    assert np.array_equal(original, untouched)


def test_a_wire_across_the_picture_is_not_stored_as_a_whole_picture():
    image = np.zeros((1000, 1000, 3), np.uint8)
    assert fill_of(np.eye(1000, dtype=bool), image).nbytes < image.nbytes / 20


def test_only_the_newest_steps_are_remembered(monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    past, steps = History(), [Step() for _ in range(5)]
    for step in steps:
        past.add(step)
    assert past.done == steps[2:]


@pytest.mark.parametrize(("are_kept", "remembered"), [(True, 7), (False, 3)])
def test_only_replaced_fills_count_towards_the_memory_limit(monkeypatch, are_kept, remembered):
    fills = [fill_of(np.ones((9, 9), bool), np.zeros((9, 9, 3), np.uint8)) for _ in range(6)]
    monkeypatch.setattr(history, "MOST_BYTES", 2.5 * fills[0].nbytes)
    past = History()
    for n, fill in enumerate(fills):
        past.add(Step(kept=tuple(fills[:n]) if are_kept else (), fill=fill))
    assert len(past.done) == remembered
