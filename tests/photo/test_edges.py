"""The edges that are found in pictures of known edges."""

import numpy as np
import pytest

from quaternion_mrf.photo.edges import _seeds, find_edges
from tests.photo.scenes import disc, grainy, whole_crop

RADIUS, HOLE = 40, disc((240, 240), 119.5, 119.5, 40)
Y, X = np.indices(HOLE.shape) - 119.5


def edges_of(image, scale=1):
    rgb = grainy(image, 1) * ~HOLE[..., None]
    return find_edges(rgb, whole_crop(rgb, HOLE), RADIUS, scale)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("angle", [0, 0.13, 0.8, 2, 4.5])
def test_a_straight_edge_is_found_once_on_each_side_with_its_place_and_direction(angle, scale):
    normal = np.array([np.cos(angle), np.sin(angle)])
    edges = edges_of(60 + 120 * (Y * normal[0] + X * normal[1] - 7 + 0.5).clip(0, 1), scale)
    start = edges.start - 120
    assert normal @ start == pytest.approx([7, 7], abs=0.4 * scale)
    assert np.hypot(*start) == pytest.approx([RADIUS + 3 * scale] * 2, abs=2 * scale)
    assert abs(edges.normal - normal[:, None]).max() < 0.01 * scale
    assert ((edges.outward * start).sum(axis=0) > 0.9 * RADIUS).all()
    assert (edges.length > 1.5 * RADIUS).all()


def test_an_edge_is_as_long_as_it_is_visible():
    contrast = 120 * ((X > 0) & (X < 80))
    edges = edges_of(120 + contrast * np.sign(Y) / 2)
    (end,) = (edges.start[1] + edges.length - 120)[edges.outward[1] > 0.9]
    assert end == pytest.approx(80, abs=3)


@pytest.mark.parametrize(
    "image",
    [np.full(HOLE.shape, 200), 120 + 4 * (Y > 0), 120 + 90 * ((Y > 0) & (Y < 8) & (abs(X) < RADIUS + 10))],
    ids=["the outline of the hole", "a faint step", "a short edge"],
)
def test_what_is_not_an_edge_is_not_found(image):
    assert not len(edges_of(image).length)


def test_an_edge_passes_a_short_gap():
    edges = edges_of(120 + 60 * np.sign(Y) * ((X > 0) & (X < 100) & (abs(X - 70) > 3)))
    (end,) = (edges.start[1] + edges.length - 120)[edges.outward[1] > 0.9]
    assert end == pytest.approx(100, abs=3)


def test_a_soft_edge_is_found_only_at_its_steepest():
    edges = edges_of(128 + 100 * np.tanh(Y / 4))
    assert edges.start[0] == pytest.approx([120, 120], abs=1)
    seeds = _seeds(np.where(HOLE, np.nan, 100 * np.tanh(Y / 4)), HOLE)
    assert abs(seeds.start[0] - 120).max() < 2


def test_the_outline_of_other_unknown_pixels_is_not_an_edge():
    known = ~HOLE & ((Y < 0) | (X < 0))
    rgb = grainy(np.full(HOLE.shape, 200), 1) * known[..., None]
    assert not len(find_edges(rgb, whole_crop(rgb, HOLE)._replace(known=known), RADIUS, 1).length)
