"""Poisson blending against a direct solution, and on a reduced picture against that at full size."""

import numpy as np
import pytest

from quaternion_mrf.photo import blending
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.pyramid import pyramid
from tests.photo.fields import evidence_of
from tests.photo.scenes import P, box, clouds, disc, whole_crop


def blended(image, hole, offset, radius, scale=1, copy_only=False, **parameters):
    """The fill of a grey picture, where ``offset`` gives each node's rows and columns to its label."""
    p, rgb = P | {"poisson_iterations": 12} | parameters, np.zeros((*hole.shape, 3), np.uint8)
    crop = whole_crop(np.where(hole, 0, image)[..., None], hole)
    field = Field(pyramid(rgb, crop, [scale], p)[0], evidence_of(rgb, crop, radius), p)
    labels = field.nodes + field.patches.index(np.array([offset(*node) for node in field.lattice.nodes]))
    out = crop.pixels.copy()
    blending.blend(out, crop, field, labels, None, p, copy_only)
    return out[..., 0]


@pytest.mark.parametrize("fade", [0, 3])
def test_the_correction_solves_the_screened_poisson_equation_and_meets_the_rim(fade):
    hole = disc((30, 70), 15, 15, 9)
    image = 100 + 20 * clouds(hole.shape, 2) + np.arange(70)
    copy = np.roll(image, -35, axis=1)
    places = np.argwhere(hole)
    A = (4 + (fade / 9) ** 2) * np.eye(len(places)) - (abs(places[:, None] - places).sum(axis=2) == 1)
    step = (image - copy) * ~hole  # the correction on the rim
    b = sum(np.roll(step, way, axis) for way in (1, -1) for axis in (0, 1))[hole]
    expected = copy[hole] + np.linalg.solve(A, b)

    fill = blended(image, hole, lambda y, x: (0, 35), 9, fade=fade)[hole]
    is_within_range = expected > copy[hole].min()
    assert is_within_range.mean() > 0.7
    assert fill[is_within_range] == pytest.approx(expected[is_within_range], abs=0.01)


def test_steps_in_brightness_between_patches_are_removed():
    hole = box((40, 120), np.s_[10:28, 10:28])
    image = np.broadcast_to(np.repeat([100.0, 60, 150], 40), hole.shape)

    def offset(y, x):
        return 0, 40 if (y + x) // P["gap"] % 3 else 80

    assert np.ptp(blended(image, hole, offset, 9, poisson_iterations=0)[hole]) > 80
    assert blended(image, hole, offset, 9, fade=0)[hole] == pytest.approx(100, abs=0.05)


def test_the_correction_makes_no_colour_beyond_those_of_the_patches_and_the_rim():
    hole = box((40, 80), np.s_[10:28, 10:28])
    image = np.broadcast_to(np.repeat([200.0, 100], 40), hole.shape).copy()
    image[18:20, 58:60] = 180  # the correction would lift this spot to 280
    assert blended(image, hole, lambda y, x: (0, 40), 9, fade=0).max() == 200


@pytest.mark.parametrize("most_unknowns", [10**6, 500])
def test_pixels_with_no_source_over_them_are_interpolated(monkeypatch, most_unknowns):
    monkeypatch.setattr(blending, "MOST_UNKNOWNS", most_unknowns)
    hole = disc((70, 200), 35, 35, 22)
    image = np.broadcast_to(np.arange(200.0), hole.shape)
    fill = blended(image, hole, lambda y, x: (0, 0), 22, 2, fade=0)  # every patch is the hole itself
    assert abs(fill - image).max() < 2  # the ramp rises by 2 in one block of the reduced picture


def test_whole_numbers_are_rounded_to_the_nearest():
    hole = disc((30, 70), 15, 15, 9)
    image = (100 + 20 * clouds(hole.shape, 2)).astype(np.uint8)
    whole, exact = (blended(image.astype(kind), hole, lambda y, x: (0, 35), 9) for kind in (np.uint8, float))
    assert abs(whole - exact).max() < 0.501


@pytest.mark.parametrize("reduction", [2, 4])
def test_the_correction_of_a_large_hole_on_a_reduced_picture_agrees_with_the_full_one(monkeypatch, reduction):
    hole = disc((160, 420), 80, 80, 50)
    image = 50 + 10 * clouds(hole.shape, 2) + 0.4 * np.arange(420)

    def fill(**parameters):
        return blended(image, hole, lambda y, x: (0, 36 if x < 16 else 64), 50, 4, **parameters)[hole]

    full, uncorrected = fill(fade=2), fill(poisson_iterations=0)
    monkeypatch.setattr(blending, "MOST_UNKNOWNS", hole.sum() // reduction**2 + 1)
    monkeypatch.setattr(blending, "_PIXELS_AT_ONCE", 1000)
    # The rim moves by up to a block, so the relative error is of the order of a block over the radius.
    assert 0 < abs(fill(fade=2) - full).mean() / abs(uncorrected - full).mean() < 1.5 * reduction / 50
