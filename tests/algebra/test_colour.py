"""Colours as pure quaternions (Eq. 12)."""

import numpy as np

from quaternion_mrf import I, J, K, Quaternion
from quaternion_mrf.algebra.colour import from_rgb, to_rgb

RGB = np.random.default_rng(0).integers(0, 256, (2, 5, 3), np.uint8)


def test_red_green_and_blue_go_to_i_j_and_k():
    assert (from_rgb(RGB) == RGB[..., 0] * I + RGB[..., 1] * J + RGB[..., 2] * K).all()


def test_colours_come_back_in_a_new_array():
    back = to_rgb(from_rgb(RGB))
    assert np.array_equal(back, RGB) and back.flags.writeable


def test_colours_are_neither_rounded_nor_clipped():
    assert to_rgb(Quaternion(9, -1, 0.5, 300)).tolist() == [-1, 0.5, 300]
