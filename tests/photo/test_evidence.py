"""Which evidence is gathered, and at which levels the search runs."""

import numpy as np
import pytest

from quaternion_mrf.photo import evidence as module
from quaternion_mrf.photo.canvas import Canvas
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.regions import regions
from tests.photo.scenes import P, box, clouds, disc, grainy, kerb, table, tiled_floor

FLOOR = tiled_floor()
SCENES = {
    "texture": grainy(120 + 6 * clouds((300, 360), 3)),
    "kerb": kerb(0.2, (300, 360))[0],
    "floor": FLOOR,
}
HOLE = disc(FLOOR.shape, 150, 180, 45)


def gathered(image, hole=HOLE, **parameters):
    p = P | {"finest_radius": 64, "least_radius": 16} | parameters
    (region,) = regions(hole, p)
    return module.gather(Canvas(image, hole, None, None), region, RandomIntegers(0), p)


@pytest.mark.parametrize(
    ("scene", "finest_scale", "has_views"), [("texture", 2, False), ("kerb", 1, False), ("floor", 1, True)]
)
def test_more_structure_at_the_rim_gets_a_finer_search_and_then_views(scene, finest_scale, has_views):
    _, levels, evidence = gathered(SCENES[scene])
    assert (levels[-1].scale, evidence.views is not None) == (finest_scale, has_views)


def test_a_thin_hole_is_always_searched_at_full_size_and_without_views(monkeypatch):
    monkeypatch.setattr(module, "_STRUCTURE_FOR_VIEWS", 0)
    _, levels, evidence = gathered(
        grainy(np.full(HOLE.shape, 120), 1), box(HOLE.shape, np.s_[150:153, 50:300])
    )
    assert len(levels) > 1 and levels[-1].scale == 1 and evidence.views is None


def test_with_no_views_the_similarity_of_shifts_is_still_known():
    views = gathered(FLOOR, views=0)[2].views
    assert views is not None and not len(views.H)


def test_the_figures_of_a_table_may_be_searched_but_not_copied():
    blank, numbers = table(has_rules=True, rows=5, columns=6)
    crop, levels, _ = gathered(grainy(numbers), box(blank.shape, np.s_[85:116, 65:296]))
    is_figure = (numbers < blank - 100)[crop.window] & crop.known
    assert is_figure.any() and not crop.source[is_figure].any()
    assert levels[-1].source.sum() * levels[-1].scale ** 2 == pytest.approx(crop.known.sum(), rel=0.01)
