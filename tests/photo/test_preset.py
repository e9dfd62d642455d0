"""The photo preset on pictures whose right fill is known."""

import numpy as np
import pytest

from quaternion_mrf import InputError, complete, solve
from quaternion_mrf.events import Progress
from quaternion_mrf.parameters import definitions
from quaternion_mrf.photo import preset, priors
from quaternion_mrf.photo.propagation import Propagation
from quaternion_mrf.photo.proposals import borrowed, nudged
from quaternion_mrf.photo.random_integers import RandomIntegers
from scripts.benchmark import holes
from tests.photo.fields import RandomField
from tests.photo.scenes import blurred, box, clouds, disc, error, filled, grainy

Y, X = np.indices((160, 200))
DISC = np.hypot(Y - 80, X - 100) < 24


def noise(shape=DISC.shape, spread=6):
    return np.random.default_rng(0).integers(-spread, spread + 1, (*shape, 3))


def shore():
    """Sky over sea, both with noise."""
    return (np.where(Y[..., None] < 75, [150, 190, 240], [20, 70, 110]) + noise()).astype(np.uint8)


@pytest.mark.parametrize("kind", dict.fromkeys(holes.USUAL + holes.UNUSUAL), ids=lambda kind: kind.__name__)
def test_the_horizon_holds_and_the_texture_stays_in_every_kind_of_hole(kind):
    image, hole = shore(), holes.draw(kind, DISC.shape, np.random.default_rng(1))
    result = filled(image, hole).astype(int)
    is_far_off = abs(result - image).max(axis=2) > 30
    assert not is_far_off[abs(Y - 75) > 4].any()
    sea = hole & (Y > 82)
    assert sea.sum() < 50 or result[sea, 0].std() > 0.5 * image[sea, 0].std()


@pytest.mark.parametrize("period", [2, 5, 8, 10, 13, 17])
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


def test_the_labels_point_into_a_distant_source():
    image = grainy(120 + 20 * clouds((300, 900), 4))
    hole, source = box(image.shape, np.s_[200:230, 20:50]), box(image.shape, np.s_[10:90, 800:880])
    result = solve(image, hole, source=source)
    size = 2 * result.parameters["gap"] * result.scales[:, None]
    assert ((result.labels >= (10, 800)) & (result.labels + size <= (90, 880))).all()
    assert ((result.nodes + size > (200, 20)) & (result.nodes < (230, 50))).all()


@pytest.mark.parametrize("kind", ["NaN", "masked"])
def test_missing_pixels_are_neither_compared_nor_copied_nor_filled(kind):
    missing = box(DISC.shape, np.s_[90:130, 110:150]) & ~DISC

    def fill(hidden):
        image = np.where(missing[..., None], hidden, shore()).astype(np.float32)
        return complete(
            np.ma.array(image, mask=np.dstack([missing] * 3)) if kind == "masked" else image, DISC
        )

    first, second = map(fill, (0, 999) if kind == "masked" else (np.nan, np.inf))
    assert np.array_equal(first[DISC], second[DISC])
    assert error(first, shore())[DISC & (abs(Y - 75) > 4)].max() < 30
    assert not np.isfinite(np.ma.filled(first, np.nan)[missing]).any()


def test_a_hole_with_only_missing_pixels_around_it_is_filled_from_further_away():
    image, hole = shore().astype(np.float32), box(DISC.shape, np.s_[110:130, 50:70])
    image[95:145, 35:85] = np.nan
    assert error(complete(image, hole), shore())[hole].max() < 30


def test_other_seeds_differ_in_layout_by_over_half_of_what_they_differ_from_the_truth():
    ratios = []
    for picture in range(3):
        image = grainy(120 + 30 * clouds((200, 240), 8, picture) + 15 * clouds((200, 240), 25, picture + 9))
        hole = disc(image.shape, 100, 120, 36)
        first, second = (blurred(filled(image, hole, seed=seed), 2)[hole] for seed in (1, 2))
        ratios.append(abs(first - second).mean() / abs([first, second] - blurred(image, 2)[hole]).mean())
    assert np.mean(ratios) > 0.5


def test_only_seed_0_is_free_of_random_costs(monkeypatch):
    before = [solve(shore(), DISC, seed=seed).energy for seed in (0, 1)]
    monkeypatch.setattr(priors, "_HANDICAP", 0)
    after = [solve(shore(), DISC, seed=seed).energy for seed in (0, 1)]
    assert after[0] == before[0] and after[1] < before[1]


def test_more_rounds_lower_the_energy():
    image = grainy(120 + 30 * clouds((200, 240), 8))
    hole = disc(image.shape, 100, 120, 36)
    one, many = (solve(image, hole, finest_radius=20, rounds=n).energy for n in (1, 6))
    assert many < 0.97 * one


def test_a_round_offers_each_kind_of_proposal(monkeypatch):
    case, offered = RandomField(0, scale=2), []
    field = case.field
    field.view_labels, given = field.nodes[None] + 2, case.source_labels(3, len(field.nodes))
    monkeypatch.setattr(
        Propagation, "choose", lambda _, labels, sweeps: (offered.append(labels) or given[2], 0)
    )
    monkeypatch.setattr(preset, "nearby", lambda *arguments: given[:1] + 5)
    preset.refined(field, given, 2, RandomIntegers(0), case.p)

    first, second = ({tuple(row) for row in labels} for labels in offered)
    always = [given[0] + 5, *field.view_labels]
    assert first >= set(map(tuple, [*given, *nudged(field, given[0], True), *always]))
    assert second >= set(map(tuple, [*borrowed(field, given[2]), *nudged(field, given[2], False), *always]))
    assert np.array_equal([labels[0] for labels in offered], given[[0, 2]])  # the last choice comes first


def test_a_picture_of_few_colours_gets_no_new_colour_and_keeps_its_pattern():
    image = np.uint8([[200, 30, 30], [20, 20, 90], [250, 250, 0]])[(X // 7 + Y // 9) % 3]
    result = filled(image, DISC)
    assert len(np.unique(result.reshape(-1, 3), axis=0)) == 3
    assert (error(result, image)[DISC] > 0).mean() < 0.05


def test_a_filled_region_is_known_to_the_next(monkeypatch):
    gather, unfilled, hole = preset.gather, [], box(DISC.shape, np.s_[100:102])

    def counting_gather(canvas, *arguments):
        unfilled.append(canvas.unfilled().sum())
        return gather(canvas, *arguments)

    monkeypatch.setattr(preset, "gather", counting_gather)
    complete(shore(), hole, region_length=4, least_radius=16)
    assert unfilled == [400, 300, 200, 100]


def test_a_long_scratch_is_filled_in_several_regions():
    events, hole = [], abs(Y - 20 - 0.6 * X) < 2
    result = solve(shore() * ~hole[..., None], hole, observer=events.append, region_length=4, least_radius=8)
    assert error(result.image, shore())[abs(Y - 75) > 4].max() < 30
    assert events == sorted(events) and events[-1].done == events[-1].total > 10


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


@pytest.mark.parametrize("key", [key for key, entry in definitions().items() if "photo" in entry["value"]])
@pytest.mark.parametrize("end", [0, 1])
def test_each_end_of_each_range_gives_a_fill(key, end):
    image, hole = shore()[50:110, 70:130], DISC[::4, ::4][:40, :50].repeat(2, 0).repeat(2, 1)[10:70, 20:80]
    value = definitions()[key]["range"][end]
    fill = filled(image, hole, **{key: value})[hole]
    assert (fill >= image.min(axis=(0, 1))).all()
