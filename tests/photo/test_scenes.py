"""Scenes with lines and perspective, whose right fill is known."""

import numpy as np
import pytest

from quaternion_mrf import solve
from tests.photo.scenes import blurred, box, disc, error, filled, grainy, kerb, page, tiled_floor

FLOOR = tiled_floor()
ON_THE_FLOOR = disc(FLOOR.shape, 150, 180, 45)


@pytest.mark.parametrize("finest_radius", [64, 24])
@pytest.mark.parametrize("centre", [(150, 180), (170, 130)])
def test_every_joint_of_a_tiled_floor_in_perspective_is_in_its_place(centre, finest_radius):
    hole = disc(FLOOR.shape, *centre, 45)
    result = filled(FLOOR, hole, finest_radius=finest_radius)
    assert (error(result, FLOOR)[hole] > 40).mean() < 0.005  # a joint is 130 levels darker than a tile


@pytest.mark.parametrize(("dtype", "unit"), [(np.uint16, 257), (np.float32, 1 / 255)])
def test_the_floor_is_kept_at_other_depths(dtype, unit):
    result = filled(FLOOR.astype(dtype) * dtype(unit), ON_THE_FLOOR) / unit
    assert (error(result, FLOOR)[ON_THE_FLOOR] > 40).mean() < 0.005


def test_a_floor_of_two_colours_is_only_copied():
    image = np.where(FLOOR[..., 0] > 135, 200, 70).astype(np.uint8)
    assert np.unique(filled(image, ON_THE_FLOOR)).tolist() == [70, 200]


def test_the_labels_of_the_floor_say_where_in_the_picture_each_view_looks():
    result = solve(FLOOR, ON_THE_FLOOR)
    half = result.parameters["gap"] * result.scales[:, None]
    at_nodes, at_labels = (
        blurred(FLOOR, 1)[*(corners + half).T] for corners in (result.nodes, result.labels)
    )
    assert np.corrcoef(at_nodes[:, 0], at_labels[:, 0])[0, 1] > 0.8
    assert not ON_THE_FLOOR[*(result.labels + half).T].any()


@pytest.mark.parametrize("slope", [0.13, -0.23, 0.37, 0.8])
def test_a_slanted_kerb_runs_straight_through_the_hole(slope):
    image, below = kerb(slope)
    hole = disc(image.shape, 110, 150, 45)
    grey = filled(image, hole)[..., 0]
    assert (grey[hole & (abs(below) < 2)] > 170).mean() > 0.95
    assert abs(grey[hole & (below < -6)] - 120.0).max() < 40  # the pavement
    assert abs(grey[hole & (below > 6)] - 60.0).max() < 40  # the road


@pytest.mark.parametrize("noise", [0, 4])
def test_a_line_that_is_erased_from_a_page_leaves_blank_paper(noise):
    image = grainy(page(), noise)
    hole = box(image.shape, np.s_[88:110])
    assert abs(filled(image, hole)[hole] - 235.0).max() <= 5 * noise


def test_a_hole_across_a_page_leaves_the_space_between_its_lines_blank():
    text = page()
    hole, is_space = box(text.shape, np.s_[60:140, 140:170]), (text == 235).all(axis=1, keepdims=True)
    result = filled(grainy(text), hole)[..., 0]
    assert (result[hole & is_space] < 170).mean() < 0.01
