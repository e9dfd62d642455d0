"""The model of spec/method.md by direct sums of integers, with no quaternion and no FFT."""

from itertools import product
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from quaternion_mrf import Lattice
from quaternion_mrf.model.lattice import build_lattice
from tests.algebra.strategies import generators


def window(corner, w, h):
    """The places in the window at that corner."""
    return list(product(range(corner[0], corner[0] + h), range(corner[1], corner[1] + w)))


def places(mask):
    return {(row, column) for row, column in np.argwhere(mask).tolist()}


def labels_by_definition(source, w, h):
    inside = places(source)
    return [list(corner) for corner in sorted(inside) if inside.issuperset(window(corner, w, h))]


class DirectMRF:
    """The same interface as ``ImageMRF``, computed pixel by pixel."""

    def __init__(self, rgb, hole, source, lattice):
        self.image, self.known, self.nodes = rgb.astype(np.int64), places(~hole), lattice.nodes
        self.size, self.edges = (lattice.w, lattice.h), lattice.edges
        self.labels = np.array(labels_by_definition(source, *self.size))
        self.node_count, self.label_count = len(self.nodes), len(self.labels)

    def pixels(self, labels, p):
        """I(l + p), with a row for each label l and a column for each p."""
        x = self.labels[labels, None] + p
        return self.image[x[..., 0], x[..., 1]]

    def node_potential(self, i, labels):
        x = np.array(list(self.known & set(window(self.nodes[i], *self.size))), int).reshape(-1, 2)
        return ((self.image[*x.T] - self.pixels(labels, x - self.nodes[i])) ** 2).sum(axis=(1, 2))

    def pairwise_potential(self, i, j, labels_i, labels_j):
        x = np.array(list(set(window(self.nodes[i], *self.size)) & set(window(self.nodes[j], *self.size))))
        f, g = self.pixels(labels_i, x - self.nodes[i]), self.pixels(labels_j, x - self.nodes[j])
        return ((f[:, None] - g) ** 2).sum(axis=(2, 3))

    def distance(self, label, others):
        p = np.array(window((0, 0), *self.size))
        return ((self.pixels([label], p) - self.pixels(others, p)) ** 2).sum(axis=(1, 2))


class Scene(NamedTuple):
    rgb: np.ndarray
    hole: np.ndarray
    source: np.ndarray
    lattice: Lattice


def random_scene(rng, levels=256):
    """A picture with a ragged hole, which may touch its border, and room for labels."""
    w, h = rng.integers(2, 6, size=2).tolist()
    shape = rng.integers(9, 17, size=2)
    rgb = rng.integers(levels, size=(*shape, 3), dtype=np.uint8) * np.uint8(255 // (levels - 1))
    hole = rng.random(shape) < 0.02
    top, left = rng.integers(shape)
    hole[top : top + rng.integers(1, 8), left : left + rng.integers(1, 8)] = True
    source = ~hole & (rng.random(shape) < 0.98)
    room = np.s_[: h + 1, : w + 1] if top > h else np.s_[-h - 1 :, -w - 1 :]
    hole[room], source[room] = False, True
    if not hole.any():
        return random_scene(rng, levels)
    gap_x, gap_y = rng.integers(1, [w, h]).tolist()
    return Scene(rgb, hole, source, build_lattice(hole, w, h, gap_x, gap_y))


# Two levels give many equal SSDs, where any error of the FFT would break a tie.
scenes = st.builds(random_scene, generators, st.sampled_from([256, 2]))
