"""Memory follows the hole, and a job that cannot fit is refused."""

import tracemalloc

import numpy as np
import pytest

from quaternion_mrf import InputError, complete
from quaternion_mrf.photo import evidence, memory, preset
from tests.photo.scenes import P, box, clouds, disc, grainy

IMAGE, HOLE = grainy(120 + 20 * clouds((160, 200), 4)), disc((160, 200), 80, 100, 24)


def peak(image, hole, source=None):
    """The most bytes that the preset holds at once, beyond its copies of the picture and the hole."""
    tracemalloc.start()
    preset.complete_photo(image, hole, source, P, lambda event: None)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most - image.nbytes - hole.nbytes


def enlarged(side):
    return np.pad(IMAGE, ((0, side), (0, side), (0, 0)), "wrap"), np.pad(HOLE, (0, side))


def test_memory_does_not_grow_with_the_picture():
    assert peak(*enlarged(1500)) < 1.1 * peak(*enlarged(0))


def test_a_source_in_the_far_corner_costs_only_a_few_masks():
    image, hole = enlarged(1500)
    assert peak(image, hole, source=box(hole.shape, np.s_[-150:, -150:])) < 6 * hole.size


def test_the_estimate_is_within_a_factor_of_three_of_the_peak(monkeypatch):
    estimates = []
    monkeypatch.setattr(memory, "_is_available", lambda size: estimates.append(size) or True)
    image, _ = enlarged(400)
    measured = peak(image, disc(image.shape, 280, 300, 120))
    assert measured / 1.5 < max(estimates) < 3 * measured


def test_a_job_that_cannot_fit_is_refused_with_its_estimate_before_any_search(monkeypatch):
    monkeypatch.setattr(memory, "_is_available", lambda size: False)
    monkeypatch.setattr(evidence, "pyramid", lambda *arguments: pytest.fail("the search has started"))
    with pytest.raises(InputError, match=r"about [\d.]+ GB of memory.*smaller hole"):
        complete(IMAGE, HOLE)


def test_the_largest_region_is_refused_before_a_smaller_one_is_filled(monkeypatch):
    image, _ = enlarged(1000)
    hole, estimates = disc(image.shape, 30, 30, 5) | disc(image.shape, 1100, 1100, 30), []
    monkeypatch.setattr(memory, "_is_available", lambda size: estimates.append(size) or True)
    complete(image, hole)
    assert len(estimates) == 2 and estimates[0] > estimates[1]


def test_a_megabyte_is_available_and_an_exabyte_is_not():
    assert memory._is_available(10**6) and not memory._is_available(10**18)


@pytest.mark.parametrize(("limit", "is_available"), [("max\n", True), ("2000000\n", True), ("999\n", False)])
def test_a_containers_limit_counts(monkeypatch, limit, is_available):
    monkeypatch.setattr(memory.Path, "read_text", lambda path: limit)
    assert memory._is_available(10**6) == is_available
