"""The photo preset's matrix products against the quaternion definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from quaternion_mrf.photo.grain import Grain

from quaternion_mrf import Quaternion, ssd
from quaternion_mrf.parameters import resolve
from quaternion_mrf.photo.field import Field, overlap_ssd
from quaternion_mrf.photo.propagation import Propagation
from quaternion_mrf.photo.pyramid import pyramid

seeds, gaps = st.integers(0, 10**6), st.integers(2, 4)


class Scene:
    """A random picture with a hole, its field, and its windows cut out by plain slicing."""

    def __init__(self, seed, gap, hole=np.s_[5:12, :9]):
        self.rng, self.p, self.w = np.random.default_rng(seed), resolve("photo", {"gap": gap}), 2 * gap
        target = np.zeros((23, 29), bool)
        target[hole] = True
        rgb = self.rng.integers(0, 256, (23, 29, 3), np.uint8)
        (self.level,) = pyramid(rgb, ~target, ~target, target, 4, self.p)
        self.field = Field(self.level, 4, Grain(self.level, 4, self.p), self.p)

    def labels(self, *shape):
        return self.field.patches.index(self.rng.integers(0, (23 + self.w, 29 + self.w), (*shape, 2)))

    def window(self, image, corner):
        top, left = divmod(corner, self.field.patches.stride)
        framed = np.pad(image, [(self.w, self.w)] * 2 + [(0, 0)] * (image.ndim - 2))
        return framed[top : top + self.w, left : left + self.w].astype(float)

    def patch(self, corner):
        return Quaternion(self.window(self.level.f, corner))


@given(seeds, gaps)
def test_rim_ssd_is_eq_1_on_quaternions(seed, gap):
    scene = Scene(seed, gap)
    field, labels = scene.field, scene.labels(3)
    expected = [
        [
            ssd(scene.patch(l), scene.patch(n), scene.window(scene.level.known, n))
            for n in field.nodes[field.rim]
        ]
        for l in labels
    ]
    for given_as in labels, np.repeat(labels[:, None], len(field.rim), axis=1):
        np.testing.assert_allclose(field.rim_ssd(given_as), expected, rtol=1e-5, atol=8)


@given(seeds, gaps, st.booleans())
def test_overlap_ssd_is_the_quaternion_ssd_of_the_halves(seed, gap, is_down):
    scene = Scene(seed, gap)
    a, b = scene.labels(2, 3), scene.labels(4, 3)
    second, first = (np.s_[gap:], np.s_[:gap]) if is_down else (np.s_[:, gap:], np.s_[:, :gap])
    ones = np.ones((2 * gap, 2 * gap))[first]
    expected = np.array(
        [
            [
                [ssd(scene.patch(i)[second], scene.patch(j)[first], ones) for i, j in zip(r, s, strict=True)]
                for s in b
            ]
            for r in a
        ]
    )
    for edges in np.s_[:, :], np.s_[:, 0]:
        halves = (
            scene.field.overlap(a[edges], int(is_down), 1),
            scene.field.overlap(b[edges], int(is_down), 0),
        )
        np.testing.assert_allclose(overlap_ssd(*halves), expected[:, *edges], rtol=1e-5, atol=8)


@given(seeds, gaps)
def test_a_patchs_contrast_and_outside_share_follow_their_definitions(seed, gap):
    scene = Scene(seed, gap)
    for label in scene.labels(4):
        f = scene.window(scene.level.f, label)
        patches = scene.field.patches
        assert patches.contrast[label] == pytest.approx(np.sqrt(f.var(axis=(0, 1)).sum()), abs=0.2)
        assert patches.outside[label] == pytest.approx(1 - scene.window(scene.level.source, label).mean())


@given(seeds)
def test_on_a_chain_propagation_finds_the_least_energy(seed):
    scene = Scene(seed, 3, hole=np.s_[:1, 4:12])
    field = scene.field
    # A hole on the top row meets two rows of windows: give the second no choice, and a chain is left.
    count = int((field.lattice.nodes[:, 0] < 0).sum())
    labels = scene.labels(3, len(field.nodes))
    labels[:, count:] = labels[0, count:]
    V = field.node_potentials(labels)
    tables = {
        (i, j): field.pairwise_potentials(
            field.overlap(labels[:, i], d, 1), field.overlap(labels[:, j], d, 0)
        )
        for d, edges in enumerate([field.lattice.across, field.lattice.down])
        for i, j in edges
    }

    def energy(choice):
        choice = [*choice] + [0] * (len(field.nodes) - count)
        return sum(V[k, i] for i, k in enumerate(choice)) + sum(
            T[choice[i], choice[j]] for (i, j), T in tables.items()
        )

    _, found = Propagation(field).choose(labels, sweeps=12)
    assert found == pytest.approx(min(map(energy, np.ndindex((3,) * count))), rel=1e-4)
