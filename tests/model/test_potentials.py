"""The potentials of an image with a hole (Eq. 1, section 4.1)."""

import numpy as np
from hypothesis import given

from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.model.potentials import ImageMRF
from tests.algebra.strategies import generators
from tests.model.definitions import DirectMRF, scenes


def label_sets(mrf, rng):
    """All of the labels, most of them, and two of them."""
    every = np.arange(mrf.label_count)
    return every, every[1:], np.sort(rng.choice(every, 2, replace=False))


def assert_equal_integers(found, expected):
    assert found.dtype == np.int64 and np.array_equal(found, expected)


@given(scenes)
def test_the_mrf_has_the_lattices_nodes_and_the_sources_labels(scene):
    mrf, direct = ImageMRF(*scene), DirectMRF(*scene)
    assert np.array_equal(mrf.labels, direct.labels) and mrf.lattice is scene.lattice
    assert (mrf.node_count, mrf.label_count, mrf.edges) == (
        direct.node_count,
        direct.label_count,
        direct.edges,
    )


@given(scenes, generators)
def test_the_node_potential_is_the_ssd_over_the_known_pixels(scene, rng):
    mrf, direct = ImageMRF(*scene), DirectMRF(*scene)
    for labels in label_sets(mrf, rng):
        for i in 0, rng.integers(mrf.node_count), mrf.node_count - 1:
            assert_equal_integers(mrf.node_potential(i, labels), direct.node_potential(i, labels))


@given(scenes.filter(lambda scene: scene.lattice.edges), generators)
def test_the_pairwise_potential_is_the_ssd_over_the_overlap(scene, rng):
    mrf, direct = ImageMRF(*scene), DirectMRF(*scene)
    sets = label_sets(mrf, rng)
    for edge in *scene.lattice.across[:1], *scene.lattice.down[-1:]:
        for i, j in edge, edge[::-1]:
            for labels in sets:
                arguments = i, j, sets[-1], labels
                assert_equal_integers(
                    mrf.pairwise_potential(*arguments), direct.pairwise_potential(*arguments)
                )


@given(scenes, generators)
def test_the_distance_is_the_ssd_of_whole_patches(scene, rng):
    mrf, direct = ImageMRF(*scene), DirectMRF(*scene)
    for others in *label_sets(mrf, rng), np.arange(0):
        label = rng.integers(mrf.label_count)
        assert_equal_integers(mrf.distance(label, others), direct.distance(label, others))


def square_hole(margin):
    hole = np.pad(np.ones((8, 8), bool), margin)
    rgb = np.random.default_rng(0).integers(256, size=(*hole.shape, 3), dtype=np.uint8)
    return ImageMRF(rgb, hole, ~hole, build_lattice(hole, 4, 4, 2, 2))


def test_a_node_deep_in_the_hole_prefers_no_label():
    mrf = square_hole(margin=6)
    V_i = mrf.node_potential(mrf.node_count // 2, np.arange(mrf.label_count))
    assert_equal_integers(V_i, np.zeros(mrf.label_count))
