"""The similarity of the ring to the picture, against sums over its pixels."""

import numpy as np
import pytest

from quaternion_mrf.photo import similarity as module
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.similarity import SECTORS, Similarity, detail, ring
from tests.photo.scenes import P, clouds, disc, grainy, whole_crop

HOLE = disc((90, 110), 45, 50, 15)
RGB = grainy(120 + 30 * clouds(HOLE.shape, 3)) * ~HOLE[..., None]
CROP = whole_crop(RGB, HOLE, source=np.indices(HOLE.shape)[1] < 85)
(LEVEL,) = pyramid(RGB, CROP, [1], P)


@pytest.mark.parametrize("place", [(10, 10), (0, 108), (45, 33), (89, 0)])
def test_detail_is_the_brightness_less_the_mean_of_the_known_pixels_around(place):
    around = tuple(slice(max(k - 4, 0), k + 5) for k in place)
    expected = LEVEL.f[0][place] - LEVEL.f[0][around][~HOLE[around]].mean()
    assert detail(LEVEL)[place] == pytest.approx(expected, abs=0.01)
    assert np.array_equal(np.isnan(detail(LEVEL)), HOLE)


def test_the_sectors_surround_the_hole_and_the_nearest_weighs_most():
    similarity = Similarity(LEVEL, 15)
    angles = np.sort(np.arctan2(*(similarity.centres - [[45], [50]])))
    assert np.diff(angles, append=angles[0] + 2 * np.pi).max() < 1.5 * 2 * np.pi / SECTORS
    weights = similarity.weights(similarity.centres)
    assert weights.sum(axis=1) == pytest.approx(1) and (weights.diagonal() > 0.5).all()


@pytest.mark.parametrize("is_mirrored", [0, 1])
@pytest.mark.parametrize("shift", [(0, 0), (1, 0), (-12, 20), (9, -14)])
def test_each_surface_is_one_less_the_normalised_ssd(shift, is_mirrored):
    similarity, pixels, picture = Similarity(LEVEL, 15), ring(LEVEL, 15), np.nan_to_num(detail(LEVEL))
    sectors = similarity.weights(pixels + 0.5).argmax(axis=1)
    searched = (picture * CROP.source)[:, :: -1 if is_mirrored else 1]
    for j in range(SECTORS):
        own = pixels[:, sectors == j]
        f, g = searched[*(own.T + shift).T], picture[*own]
        floor = len(g) * module.LEAST_DETAIL**2
        expected = 1 - (((f - g) ** 2).sum() + floor) / (f @ f + g @ g + floor)
        found = similarity.surfaces[is_mirrored, j, *(similarity.zero_shift[:, 0] + shift)]
        assert found == pytest.approx(expected, abs=1e-3)


def test_shifts_are_given_at_full_size_and_one_period_is_the_most_similar():
    rgb = grainy(np.tile(120 + 40 * clouds((36, 44), 5), (5, 5)))
    hole = disc(rgb.shape, 90, 110, 24)
    similarity = Similarity(pyramid(rgb, whole_crop(rgb, hole), [2], P)[0], 24)
    shifts = np.float32([[36, 44], [36, 54], [18, 22], [900, 0]]).T[..., None]
    period, *others = similarity.of_shifts(shifts, similarity.weights(np.array([[110], [130]])))[:, 0]
    assert period > 0.7 and max(others) < 0.3
