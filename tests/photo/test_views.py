"""Views of pictures in which the hole has a known copy."""

from functools import cache

import numpy as np
import pytest

from quaternion_mrf.photo import views as module
from quaternion_mrf.photo.canvas import Canvas
from quaternion_mrf.photo.composite import Composite
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.grids import block_sums
from quaternion_mrf.photo.priors import Priors
from quaternion_mrf.photo.proposals import inherited
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.regions import regions
from quaternion_mrf.photo.similarity import SECTORS
from quaternion_mrf.photo.views import Views
from tests.photo.fields import evidence_of
from tests.photo.scenes import P, clouds, disc, grainy

HOLE = disc((160, 320), 80, 90, 24)
Y, X = np.indices((160, 160))
LEFT = 120 + 25 * clouds((160, 160), 5) + 20 * np.sin((X + Y) / 1.5)
RIGHT = {"shifted": LEFT, "mirrored": LEFT[:, ::-1]}
POINTS = np.argwhere(HOLE).T.astype(np.float32) + 0.5


class Scene:
    """The views of the hole in the left half of a picture, and the fields of a crop around it."""

    def __init__(self, right, left=LEFT, source=None, **parameters):
        self.truth, self.p = grainy(np.hstack([left, right]), 1), P | parameters
        (region,), canvas = regions(HOLE, P), Canvas(self.truth * ~HOLE[..., None], HOLE, source, None)
        wide, near = canvas.crop(np.s_[0:160, 0:320], region), canvas.crop(np.s_[30:130, 40:140], region)
        levels = pyramid(wide.pixels, wide, [2, 1], P)
        self.views = Views(wide, levels, near, 24, RandomIntegers(0), self.p)
        self.near, self.level = near, levels[0]
        self.points = POINTS - np.float32([[30], [40]])
        self.evidence = evidence_of(near.pixels, near, 24, views=self.views)
        self.fields = [Field(level, self.evidence, P) for level in pyramid(near.pixels, near, [2, 1], P)]


@cache
def scene_of(kind):
    return Scene(RIGHT[kind], views=1)


@pytest.mark.parametrize(("kind", "column"), [("shifted", POINTS[1] + 160), ("mirrored", 320 - POINTS[1])])
def test_the_best_view_shows_the_copy_of_the_hole(kind, column):
    scene = scene_of(kind)
    origins = scene.views.origins(scene.points)[:, 0] + [[30], [40]]
    assert abs(origins - [POINTS[0], column]).max() < 0.2
    colours, is_source = scene.views.colours(0, scene.points)
    assert is_source.all() and abs(colours.T - scene.truth[HOLE]).mean() < 2


def test_there_is_no_view_of_a_texture_that_does_not_repeat():
    assert not len(Scene(*(120 + 25 * clouds((160, 160), 5, seed) for seed in (1, 0))).views.H)


def test_there_is_no_view_whose_middle_may_not_be_copied():
    left = 120 + 25 * clouds((160, 160), 5)
    assert len(Scene(left, left).views.H) == 1
    assert not len(Scene(left, left, source=~np.roll(disc(HOLE.shape, 80, 90, 26), 160, axis=1)).views.H)


@pytest.mark.parametrize("kind", ["shifted", "mirrored"])
def test_a_nodes_label_in_a_view_has_the_features_that_the_hole_hides(kind):
    scene = scene_of(kind)
    truth = Canvas(scene.truth, np.zeros_like(HOLE), None, None).crop(np.s_[30:130, 40:140])
    (level,), field = pyramid(truth.pixels, truth, [2], P), scene.fields[0]
    w = field.patches.w
    expected = np.transpose(
        [level.f[:, y : y + w, x : x + w].mean(axis=(1, 2)) for y, x in field.lattice.nodes]
    )
    found = field.patches.mean[:, field.view_labels[0]]
    assert abs(found - expected).mean(axis=1).max() < 4 < abs(expected[5]).mean()
    assert not field.patches.outside[field.view_labels].any()


def test_a_node_may_take_its_own_place_in_a_view_and_no_other():
    scene = scene_of("shifted")
    field = scene.fields[0]
    own = field.view_labels[0]
    V_own, V_other = field.node_potentials(np.stack([own, own + 1]))
    centres = (field.lattice.nodes.T + P["gap"]) * field.scale
    priors = Priors(scene.evidence, field.patches, centres, field.contrast, P)
    expected = field.patches.w**2 * (priors.of_views() + priors.of_patches(own[None]))[0]
    is_inner = field.known_count == 0
    assert V_own[is_inner] == pytest.approx(expected[is_inner], rel=1e-3)
    assert V_other.min() > 1e8
    assert (field.view_of(own) == 0).all() and (field.view_of(field.nodes) == -1).all()


def test_a_finer_level_inherits_the_view():
    coarse, fine = scene_of("shifted").fields
    assert (inherited(fine, coarse, coarse.view_labels[0]) == fine.view_labels[0]).all()


def test_the_search_starts_from_the_period_and_never_from_the_identity():
    starts = scene_of("shifted").views._best_shifts()
    shifts = starts[starts[:, 1, 1] > 0, :2, 2]
    assert [0, 160] in shifts.tolist() and np.hypot(*shifts.T).min() >= module._LEAST_MOVE * 24


def most_useful(H, fit):
    scene = scene_of("shifted")
    return scene.views._most_useful(np.float32(H), np.float32(fit), scene.level, 3, 0.5, 1)


def test_a_view_that_stretches_too_much_is_not_used():
    for stretch, expected in (0.9 * module._GREATEST_STRETCH, [0]), (1.1 * module._GREATEST_STRETCH, []):
        for k in stretch, 1 / stretch:
            H = [[1, 0, 0], [0, k, 240 - 90 * k], [0, 0, 1]]
            assert most_useful([H], np.ones((1, SECTORS))) == expected


def test_a_further_view_is_used_only_if_it_fits_some_part_better():
    H, is_left = (
        [[[1, 0, 0], [0, 1, 160], [0, 0, 1]]] * 3,
        scene_of("shifted").views._similarity.centres[1] < 90,
    )
    left, right = np.where(is_left, 1, 0.4), np.where(is_left, 0.4, 0.8)
    assert most_useful(H, [0.95 * left, right, left]) == [2, 1]


def composite_of(scene, field, reduction):
    """The composite in which every node takes its place in the first view."""
    near = scene.near
    colours, source = near.pixels[::reduction, ::reduction], near.source[::reduction, ::reduction]
    planes = np.ascontiguousarray(colours.transpose(2, 0, 1))
    return Composite(planes, source, reduction, field, field.view_labels[0], scene.views, 3)


@pytest.mark.parametrize("reduction", [1, 2])
def test_the_composite_of_a_view_is_what_the_hole_hides(reduction):
    scene = scene_of("mirrored")
    truth = block_sums(scene.truth[30:130, 40:140].transpose(2, 0, 1), reduction) / reduction**2
    pixels = np.argwhere(scene.near.target[::reduction, ::reduction]).T
    (colours,), _ = composite_of(scene, scene.fields[0], reduction).blended(pixels)
    assert abs(colours - truth[:, *pixels]).mean() < 3


def test_the_part_of_a_view_outside_the_source_is_paid_for_and_not_shown():
    scene = Scene(LEFT, source=~disc(HOLE.shape, 80, 250, 8), views=1)
    field, pixels = scene.fields[1], np.argwhere(scene.near.target).T
    from_middle = np.hypot(*(field.lattice.nodes + P["gap"] - 50).T)
    outside = field.patches.outside[field.view_labels[0]]
    assert outside[from_middle < 3].min() > 0.9 and not outside[from_middle > 16].any()
    _, is_bare = composite_of(scene, field, 1).blended(pixels)
    from_middle = np.hypot(*(pixels - 50))
    assert is_bare[from_middle < 8].all() and not is_bare[from_middle > 13].any()


def test_no_patch_of_the_crop_reaches_into_the_tile_of_a_view():
    field = scene_of("shifted").fields[1]
    lowest_rows = np.arange(field.plain_count) // field.patches.stride - 1
    assert field.patches.outside[: field.plain_count][lowest_rows >= 100].min() > 0
