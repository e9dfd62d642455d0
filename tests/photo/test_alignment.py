"""Homographies that are fitted to a picture which holds a warped copy of the ring."""

import numpy as np
import pytest

from quaternion_mrf.photo.alignment import aligned, project
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.similarity import Similarity
from tests.photo.scenes import P, clouds, disc, grainy, whole_crop

HOLE = disc((140, 300), 70, 70, 30)
TRUE = np.float32([[1.02, 0.04, -3], [0.02, 1.06, 152], [2e-4, 1e-4, 1]])
SHIFT = np.float32([[1, 0, -1], [0, 1, 153], [0, 0, 1]])
CORNERS = np.float32([[45, 45, 95, 95], [45, 95, 45, 95]])


def fitted(start, scale=1, source=None, true=TRUE, clutter=0, parallax=0):
    """The right half of the picture is the left half, warped by the true homography."""
    y, x = np.indices(HOLE.shape) + 0.5
    back = np.tensordot(np.linalg.inv(true), [y, x, np.ones_like(y)], 1)
    y, x = np.where(x > 150, back[:2] / back[2] + parallax, [y, x])
    waves = np.random.default_rng(0).normal(0, 0.25, (60, 2))
    rgb = (
        grainy(128 + 6 * sum(np.sin(a * y + b * x + 99 * a) for a, b in waves) + clutter, 1)
        * ~HOLE[..., None]
    )
    (level,) = pyramid(rgb, whole_crop(rgb, HOLE, source), [scale], P)
    H, fit = aligned(start[None], level, Similarity(level, 30), 30, RandomIntegers(0))
    return H[0], fit[0]


def miss(H, true):
    """How far apart two homographies take the corners of a square around the hole."""
    return abs(project(H, CORNERS) - project(true, CORNERS)).max()


def test_projection_divides_by_the_third_coordinate():
    H = np.array([[2, 0, 1], [0, 1, 3], [0.5, 0, 1]])
    assert project(H, np.array([[2], [5]])).tolist() == [[2.5], [4]]


@pytest.mark.parametrize("scale", [1, 2])
def test_a_rough_shift_is_refined_to_the_true_homography(scale):
    H, fit = fitted(SHIFT, scale)
    assert miss(SHIFT, TRUE) > 1.5
    assert miss(H, TRUE) < 0.3 * scale
    assert fit.min() > 0.7


def test_an_unrelated_place_does_not_fit():
    assert fitted(SHIFT + np.float32([[0, 0, 20], [0, 0, -30], [0, 0, 0]]))[1].mean() < 0.5


def test_a_place_outside_the_source_does_not_fit():
    assert not fitted(TRUE, source=np.indices(HOLE.shape)[1] < 150)[1].any()


def test_strong_perspective_is_recovered():
    # About the middle of the hole, this is the shift to first order, so no affine map can follow it.
    to_middle = np.float32([[1, 0, 70], [0, 1, 70], [0, 0, 1]])
    true = SHIFT @ to_middle @ np.float32([[1, 0, 0], [0, 1, 0], [8e-4, -6e-4, 1]]) @ np.linalg.inv(to_middle)
    assert miss(SHIFT, true) > 0.8 and miss(fitted(SHIFT, true=true)[0], true) < 0.25


def test_a_part_of_the_ring_that_shows_something_else_does_not_pull_the_fit():
    y, x = np.indices(HOLE.shape)
    is_covered = (x > 215) & (y > 45)
    results = [fitted(SHIFT, clutter=60 * clouds(HOLE.shape, 6, seed) * is_covered) for seed in range(4)]
    assert np.mean([miss(H, TRUE) for H, _ in results]) < 0.7
    assert all(fit.max() > 0.8 > fit.min() for _, fit in results)


def test_bright_specks_do_not_pull_the_fit():
    specks = 120 * (clouds(HOLE.shape, 5) > 1.5) * (np.indices(HOLE.shape)[1] > 150)
    assert miss(fitted(SHIFT, clutter=specks)[0], TRUE) < 0.5


def test_a_view_stays_on_one_plane_and_ignores_a_second():
    y, x = np.indices(HOLE.shape)
    for is_second_plane in y > 85, y < 55, x > 235:
        assert miss(fitted(TRUE, parallax=4 * is_second_plane)[0], TRUE) < 1
