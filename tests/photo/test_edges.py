"""The edges that are found in pictures of known edges."""

import numpy as np
import pytest

from quaternion_mrf.photo.edges import find_edges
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
