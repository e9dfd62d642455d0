"""From a labelling to pixels."""

from fractions import Fraction
from math import floor

import numpy as np
import pytest
from hypothesis import given

from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.lattice import build_lattice
from tests.algebra.strategies import generators
from tests.model.definitions import labels_by_definition, places, random_scene, scenes


def weighted_means(image, hole, lattice, labels):
    """For each channel of each hole pixel, the exact mean of the patches over it."""
    w, h, nodes = lattice.w, lattice.h, list(zip(lattice.nodes.tolist(), labels.tolist(), strict=True))
    for row, column in sorted(places(hole)):
        A, B = 0, 0
        for (top, left), l in nodes:
            y, z = row - top, column - left
            if 0 <= y < h and 0 <= z < w:
                weight = min(y + 1, h - y) * min(z + 1, w - z)
                A, B = A + weight * image[l[0] + y, l[1] + z].astype(int), B + weight
        yield from (Fraction(a, B) for a in A.tolist())


@given(scenes, generators)
def test_a_hole_pixel_is_the_tent_weighted_mean_of_the_patches_over_it(scene, rng):
    rgb, hole, source, lattice = scene
    labels = rng.choice(labels_by_definition(source, lattice.w, lattice.h), len(lattice.nodes))
    means = list(weighted_means(rgb, hole, lattice, labels))
    rounded, exact = (composite(image, hole, lattice, labels) for image in (rgb, rgb / 8))
    assert rounded[hole].ravel().tolist() == [floor(mean + Fraction(1, 2)) for mean in means]
    assert exact[hole].ravel().tolist() == [float(mean / 8) for mean in means]
    assert np.array_equal(rounded[~hole], rgb[~hole]) and not np.shares_memory(rounded, rgb)


@pytest.mark.parametrize("value", [np.uint8(255), np.uint32(2**32 - 1), np.int64(2**55 + 1), np.float16(6e4)])
@pytest.mark.parametrize("channels", [1, 4])
def test_the_mean_of_equal_pixels_is_that_pixel_at_any_depth(value, channels):
    hole = np.pad([[True]], ((6, 2), (2, 2)))
    lattice, image = build_lattice(hole, 4, 4, 2, 2), np.full((*hole.shape, channels), value)
    filled = composite(image * ~hole[..., None], hole, lattice, np.zeros_like(lattice.nodes))
    assert filled.dtype == image.dtype and np.array_equal(filled, image)


def test_each_node_needs_a_label():
    rgb, hole, _, lattice = random_scene(np.random.default_rng(0))
    with pytest.raises(ValueError, match="shorter"):
        composite(rgb, hole, lattice, np.zeros_like(lattice.nodes)[1:])
