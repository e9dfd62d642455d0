"""The mean and the variance that the rim gives to points in the hole."""

import numpy as np
import pytest

from quaternion_mrf.photo import rim
from tests.photo.scenes import P, disc, whole_crop

HOLE = disc((140, 140), 70, 70, 50)
Y, X = np.indices(HOLE.shape)
LEFT_MIDDLE_RIGHT = np.array([[70.5, 70.5, 70.5], [23, 70.5, 118]])


def prior(grey, known=~HOLE):
    """The mean grey level and the deviation of each feature, at three points across the hole."""
    rgb = np.dstack([grey * ~HOLE] * 3).astype(np.uint8)
    mean, precision = rim.RimPrior(rgb, whole_crop(rgb, HOLE)._replace(known=known), 50, P).at(
        LEFT_MIDDLE_RIGHT
    )
    return mean[0] / np.sqrt(3), precision


def test_a_plain_rim_gives_its_colour_and_the_least_deviation_whatever_lies_beyond():
    is_beyond = ~disc(HOLE.shape, 70, 70, 52 + 1.5 * rim._WIDTH)
    grey, precision = prior(np.where(is_beyond, 255 * (X % 2), 100))
    assert grey == pytest.approx(100, abs=0.01)
    assert precision == pytest.approx(1 / rim._LEAST_DEVIATION**2, rel=0.01)


def test_the_nearest_part_of_the_rim_counts_most():
    (left, middle, right), precision = prior(np.where(X <= 70, 40, 200))
    assert left < 50 and middle == pytest.approx(120, abs=8) and right > 190
    assert precision[0, 1] < min(precision[0, 0], precision[0, 2]) / 3


def test_the_variance_of_brightness_is_pooled_with_those_of_chroma():
    _, precision = prior(np.where(X <= 70, 40, 200))
    variance = 3 * 80**2  # of the brightness, half way between the two sides; chroma has none
    expected = np.array([variance + variance / 3, variance / 3, variance / 3]) / 2 + rim._LEAST_DEVIATION**2
    assert 1 / precision[:3, 1] == pytest.approx(expected, rel=0.05)


def test_without_a_rim_there_is_no_prior():
    assert not prior(X, known=Y < 5)[1].any()
