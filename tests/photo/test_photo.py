"""The photo preset on pictures whose right fill is known."""

import tracemalloc

import numpy as np
import pytest

from quaternion_mrf import InputError, complete, solve
from quaternion_mrf.events import Progress
from quaternion_mrf.parameters import definitions
from scripts.benchmark import holes

Y, X = np.indices((160, 200))
DISC = np.hypot(Y - 80, X - 100) < 24


def noise(shape=DISC.shape, spread=6):
    return np.random.default_rng(0).integers(-spread, spread + 1, (*shape, 3))


def shore():
    """Sky over sea, both with noise."""
    return (np.where(Y[..., None] < 75, [150, 190, 240], [20, 70, 110]) + noise()).astype(np.uint8)


def filled(image, hole, **options):
    return complete(image * ~(hole if image.ndim == 2 else hole[..., None]), hole, **options)


@pytest.mark.parametrize("kind", dict.fromkeys(holes.USUAL + holes.UNUSUAL), ids=lambda kind: kind.__name__)
def test_the_horizon_holds_and_the_texture_stays_in_every_kind_of_hole(kind):
    image, hole = shore(), holes.draw(kind, DISC.shape, np.random.default_rng(1))
    result = filled(image, hole).astype(int)
    is_far_off = abs(result - image).max(axis=2) > 30
    assert not is_far_off[abs(Y - 75) > 4].any()
    sea = hole & (Y > 82)
    assert sea.sum() < 50 or result[sea, 0].std() > 0.5 * image[sea, 0].std()


@pytest.mark.parametrize("period", [2, 5, 8, 13])
@pytest.mark.parametrize("pattern", [lambda n: X % n, lambda n: (X + Y) % n, lambda n: (X % n + Y % n) / 2])
def test_a_regular_pattern_continues(pattern, period):
    image = (pattern(period) * 255 // period).astype(np.uint8)
    assert abs(filled(image, DISC).astype(int) - image)[DISC].mean() < 4


def test_a_slope_of_brightness_shows_no_seam():
    image = (X * 0.7 + Y * 0.5 + 10).round().astype(np.uint8)
    assert abs(filled(image, DISC).astype(int) - image).max() <= 2


@pytest.mark.parametrize("shape", [(16, 16), (2, 40), (40, 3), (3, 3), (160, 200)])
@pytest.mark.parametrize("place", [(0, 0), (1, 1), (-1, -1)])
def test_a_single_pixel_takes_the_colour_around_it(shape, place):
    image, hole = (100 + noise(shape, 2)).astype(np.uint8), np.zeros(shape, bool)
    hole[place] = True
    if shape == (3, 3) and place == (1, 1):
        with pytest.raises(InputError, match="no room"):
            filled(image, hole)
    else:
        assert abs(filled(image, hole).astype(int) - 100).max() <= 2


def test_a_thin_frame_of_source_fills_a_wide_hole_with_its_texture():
    image, hole = (100 + noise((400, 400), 20)).astype(np.uint8), np.pad(np.ones((372, 372), bool), 14)
    middle = filled(image, hole)[150:250, 150:250]
    assert abs(middle.mean() - 100) < 5
    assert middle.std() > 0.5 * image.std()


def test_what_is_outside_the_source_stays_out_even_where_it_touches_the_hole():
    image, is_red = shore(), np.hypot(Y - 80, X - 135) < 25
    image[is_red] = 255, 0, 0

    def redness(**options):
        fill = filled(image, DISC, **options)[DISC].astype(int)
        return (fill[:, 0] - fill[:, 2]).max()

    assert redness() > 100
    assert redness(source=~is_red) < -60


def test_a_distant_source_is_found():
    image = np.full((300, 900), 50, np.uint8)
    image[:40, -40:] = 200
    hole = np.zeros(image.shape, bool)
    hole[200:230, 20:50] = True
    assert (complete(image, hole, source=image == 200)[hole] == 200).all()


def test_another_seed_gives_another_attempt():
    assert (filled(shore(), DISC) != filled(shore(), DISC, seed=1)).any()


def test_the_result_says_where_each_patch_came_from():
    events = []
    result = solve(shore(), DISC, observer=events.append, finest_radius=16)
    size = 2 * result.parameters["gap"] * 2
    assert (result.scales == 2).all()
    covered = np.zeros(DISC.shape, bool)
    for (top, left), (row, column) in zip(result.nodes, result.labels, strict=True):
        covered[top : top + size, left : left + size] = True
        assert not DISC[row : row + size, column : column + size].any()
        assert top + size > 70 or row + size <= 76  # sky comes from sky
    assert covered[DISC].all()
    assert result.energy > 0
    assert events == sorted(events)
    assert (events[0], events[-1]) == (Progress(0, 10), Progress(10, 10))


def test_beyond_the_copies_memory_follows_the_hole():
    def peak(side):
        image, hole = np.pad(shore(), ((0, side), (0, side), (0, 0))), np.pad(DISC, (0, side))
        tracemalloc.start()
        complete(image, hole)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most - image.nbytes - hole.nbytes

    assert peak(2500) < 1.1 * peak(0)


@pytest.mark.parametrize("key", [key for key, entry in definitions().items() if "photo" in entry["value"]])
@pytest.mark.parametrize("end", [0, 1])
def test_each_end_of_each_range_gives_a_fill(key, end):
    image, hole = shore()[50:110, 70:130], DISC[::4, ::4][:40, :50].repeat(2, 0).repeat(2, 1)[10:70, 20:80]
    value = definitions()[key]["range"][end]
    fill = filled(image, hole, **{key: value})[hole]
    assert (fill >= image.min(axis=(0, 1))).all()
