"""The levels and their six features, against means over the pixels of each block."""

import numpy as np
import pytest

from quaternion_mrf.photo import pyramid as module
from quaternion_mrf.photo.pyramid import level_scales, pyramid
from tests.photo.scenes import P, box, whole_crop

Y, X = np.indices((16, 16))


def features_of(image, hole=Y < 0, scale=4, place=(1, 1), **parameters):
    rgb = np.broadcast_to(np.atleast_3d(image), (16, 16, 3)).astype(np.uint8)
    return pyramid(rgb, whole_crop(rgb, hole), [scale], P | parameters)[0].f[:, *place]


def random_crop():
    rng = np.random.default_rng(0)
    hole, source = rng.random((2, 101, 103)) < [[[0.1]], [[0.7]]]
    return whole_crop(rng.integers(0, 256, (101, 103, 3), np.uint8), hole, source)


def test_a_block_holds_the_brightness_and_chroma_of_the_mean_of_its_known_pixels():
    crop = random_crop()
    levels = pyramid(crop.pixels, crop, [4, 2, 1], P)
    assert [level.scale for level in levels] == [4, 2, 1]
    for level in levels:
        for place in (3, 7), (9, 2), np.subtract(level.known.shape, 1):
            block = tuple(slice(k * level.scale, (k + 1) * level.scale) for k in place)
            assert level.known[*place] == crop.known[block].sum() / level.scale**2
            assert level.source[*place] == crop.source[block].sum() / level.scale**2
            assert level.target[*place] == crop.target[block].any()
            if crop.known[block].any():
                colour = crop.pixels[block][crop.known[block]].mean(axis=0)
                chroma = module._CHROMA_WEIGHT * np.linalg.norm(colour - colour.mean())
                assert level.f[0, *place] == pytest.approx(np.sqrt(3) * colour.mean(), rel=1e-4)
                assert np.hypot(*level.f[1:3, *place]) == pytest.approx(chroma, rel=1e-4)


def test_the_levels_do_not_depend_on_how_many_pixels_are_summed_at_once(monkeypatch):
    crop = random_crop()
    (whole,) = pyramid(crop.pixels, crop, [4], P)
    monkeypatch.setattr(module, "_PIXELS_AT_ONCE", 1000)
    np.testing.assert_allclose(pyramid(crop.pixels, crop, [4], P)[0].f, whole.f, rtol=1e-5)


def test_fine_texture_outlives_averaging_and_follows_its_weight():
    flat, checks = features_of(np.full_like(X, 120)), 100 + 40 * ((X + Y) % 2)
    busy = features_of(checks, texture_weight=2)
    assert busy[:3] == pytest.approx(flat[:3], abs=1e-3)
    assert flat[3:].tolist() == [0, 0, 0]
    assert busy[3:] == pytest.approx([2 * 40, 0, 0], abs=1e-3)


@pytest.mark.parametrize(("first", "second", "feature"), [(X, Y, 4), (X + Y, X - Y, 5)])
def test_stripes_at_right_angles_have_opposite_directions(first, second, feature):
    a, b = (features_of(100 + 40 * (t // 2 % 2)) for t in (first, second))
    assert a[3] == pytest.approx(b[3]) and a[feature] == pytest.approx(-b[feature])
    assert abs(a[feature]) > a[3] / 2


def test_the_rim_of_the_hole_is_not_texture_and_does_not_hide_it():
    hole = X > 7
    assert features_of(np.where(hole, 0, 120), hole)[3:].tolist() == [0, 0, 0]
    stripes = 100 + 40 * (Y % 2)
    at_the_rim, further = (features_of(stripes, hole, 1, (5, column))[3:] for column in (7, 3))
    assert at_the_rim == pytest.approx(further, abs=1e-3)


@pytest.mark.parametrize(
    ("radius", "side", "scales"),
    [(16, 100, [1]), (17, 100, [2, 1]), (64, 300, [4, 2, 1]), (65, 300, [8, 4, 2]), (200, 900, [16, 8, 4])],
)
def test_the_scales_run_from_the_coarsest_radius_to_the_finest(radius, side, scales):
    p = P | {"coarsest_radius": 16, "finest_radius": 64}
    assert level_scales(np.ones((side, side), bool), radius, p) == scales


def test_no_level_is_too_large_to_start_from_or_too_coarse_to_hold_a_patch():
    side = int(1.5 * module._COARSEST_AREA**0.5)
    assert level_scales(np.ones((side, side), bool), 4, P) == [2, 1]
    assert level_scales(box((900, 900), np.s_[: 3 * P["gap"]]), 400, P) == [1]
