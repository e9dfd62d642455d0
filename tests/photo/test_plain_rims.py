"""A hole whose rim is plain gets a plain fill, whatever lies beyond the rim and whatever the seed."""

from functools import cache

import numpy as np
import pytest

from tests.photo.scenes import blurred, box, clouds, disc, error, filled, grainy, page, table, with_text

SHAPE = 200, 260
Y, X = np.indices(SHAPE)


@cache
def table_row():
    blank, numbers = table(has_rules=False, rows=5, columns=6)
    return numbers, box(blank.shape, np.s_[85:116, 5:-5]), blank, 0


@cache
def bubble_in_screentone():
    blank = np.where((X % 4 < 2) & (Y % 4 < 2), 0, 255)
    blank[disc(SHAPE, 100, 130, 50)] = 0
    blank[disc(SHAPE, 100, 130, 47)] = 255
    return with_text(blank, [(100, 90, "Look out!")]), disc(SHAPE, 100, 130, 43), blank, 0


@cache
def noisy_scan():
    return grainy(page(SHAPE), 6), box(SHAPE, np.s_[66:132]), np.full(SHAPE, 235), 30


@cache
def label_on_a_photo():
    photo = np.dstack([130 + 45 * clouds(SHAPE, 5, seed) for seed in range(3)])
    photo[66:134, 66:194] = 240, 220, 90
    return grainy(photo, 1), box(SHAPE, np.s_[70:130, 70:190]), photo, 6


@cache
def clear_sky():
    """Trees stand just below the hole, and birds fly beside it."""
    sky = np.array([110, 160, 225]) + Y[..., None] / 8
    is_dark = (135 + 4 * clouds(SHAPE, 6) < Y) | ((clouds(SHAPE, 4, 1) > 2) & ~disc(SHAPE, 75, 130, 50))
    return grainy(np.where(is_dark[..., None], (30, 60, 20), sky), 1), disc(SHAPE, 75, 130, 45), sky, 10


@cache
def cell_of_a_ruled_table():
    blank, numbers = table(has_rules=True, rows=5, columns=5)
    return grainy(numbers), box(blank.shape, np.s_[85:116, 125:176]), blank, 15


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "scene", [table_row, bubble_in_screentone, noisy_scan, label_on_a_photo, clear_sky, cell_of_a_ruled_table]
)
def test_a_plain_rim_gives_a_plain_fill(scene, seed):
    image, hole, plain, tolerance = scene()
    assert error(filled(image, hole, seed=seed), plain)[hole].max() <= tolerance


@pytest.mark.parametrize(("seed", "views"), [(0, 3), (1, 3), (0, 0)])
@pytest.mark.parametrize("window", [np.s_[205:236, 5:-5], np.s_[125:316, 305:596]], ids=["row", "block"])
def test_a_ruled_table_keeps_its_rules_and_gets_no_figures(window, seed, views):
    blank, numbers = table(has_rules=True)
    hole = box(blank.shape, window)
    is_ink = filled(grainy(numbers), hole, seed=seed, views=views)[..., 0] < 160
    is_clear = blurred(blank, 3)[..., 0] == blank.max()
    # A stray piece of a rule may remain, but far less ink than figures would bring.
    assert is_ink[hole & is_clear].sum() < 0.1 * (numbers[hole & is_clear] < 160).sum()
    assert is_ink[hole & (blank < 160)].mean() > 0.8


def test_the_plain_fill_of_a_noisy_scan_is_still_noisy():
    image, hole, *_ = noisy_scan()
    assert filled(image, hole)[hole].std() > 0.5 * 6
