"""A small random field, with its patches cut out by plain slicing."""

import numpy as np
from hypothesis import strategies as st

from quaternion_mrf.photo.evidence import Evidence
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.pyramid import pyramid
from quaternion_mrf.photo.rim import RimPrior
from quaternion_mrf.photo.sketch import Strokes
from tests.photo.scenes import P, box, whole_crop

seeds, gaps = st.integers(0, 10**6), st.integers(2, 4)
NO_STROKES = Strokes(np.zeros((2, 2, 0)), np.zeros((2, 0)), np.zeros((2, 2, 0)))


def evidence_of(rgb, crop, radius, p=P, **parts):
    """Evidence from the rim alone, except for the parts that are given."""
    rim = RimPrior(rgb, crop, radius, p)
    return Evidence(radius=radius, rim=rim, strokes=NO_STROKES, views=None, handicaps=None)._replace(**parts)


class RandomField:
    """The field of a picture of random colours. Its level is 23 × 29 pixels at any scale."""

    def __init__(self, seed, gap=3, hole=np.s_[5:17, :13], scale=1, **parameters):
        self.rng, self.p = np.random.default_rng(seed), P | {"gap": gap} | parameters
        self.gap, self.w, self.radius = gap, 2 * gap, 6 * scale
        target = box((23, 29), hole).repeat(scale, 0).repeat(scale, 1)
        spread = np.linspace(0.2, 1, target.shape[1])[:, None]  # so that patches differ in contrast
        rgb = (self.rng.integers(0, 256, (*target.shape, 3)) * spread).astype(np.uint8)
        self.crop = whole_crop(rgb, target)
        (self.level,) = pyramid(rgb, self.crop, [scale], self.p)
        self.evidence = evidence_of(rgb, self.crop, self.radius, self.p)
        self.field = Field(self.level, self.evidence, self.p)

    def label_at(self, corners):
        """The labels with these ``(..., 2)`` top-left corners on the level."""
        return self.field.patches.index(np.asarray(corners) + self.w)

    def labels(self, *shape):
        """Random labels, some of which lie partly outside the picture or in the hole."""
        return self.label_at(self.rng.integers(-self.w, (23, 29), (*shape, 2)))

    def source_labels(self, *shape):
        """Random labels that lie wholly in the source."""
        return self.label_at(self.rng.integers((0, 13), (23 - self.w, 29 - self.w), (*shape, 2)))

    def window(self, planes, label):
        """The ``(..., w, w)`` window of a label, with zeros beyond the picture."""
        top, left = divmod(label, self.field.patches.stride)
        padded = np.pad(planes, [(0, 0)] * (planes.ndim - 2) + [(self.w, self.w)] * 2)
        return padded[..., top : top + self.w, left : left + self.w].astype(float)

    def patch(self, label, weights=None):
        """The ``(6, w, w)`` features. All but brightness are replaced by their mean over each quarter."""
        f = self.window(self.level.f, label)
        weights = np.ones(f.shape[1:]) if weights is None else weights
        for top, left in np.ndindex(2, 2):
            quarter = np.s_[top * self.gap : (top + 1) * self.gap, left * self.gap : (left + 1) * self.gap]
            if weights[quarter].any():
                mean = (f[1:, *quarter] * weights[quarter]).sum(axis=(1, 2)) / weights[quarter].sum()
                f[1:, *quarter] = mean[:, None, None]
        return f

    def contrast(self, label, weights=None):
        """The root mean square distance of a patch's pixels from their mean."""
        f, weights = self.patch(label, weights).reshape(6, -1), None if weights is None else weights.ravel()
        mean = np.average(f, axis=1, weights=weights)
        return np.sqrt(np.average(((f - mean[:, None]) ** 2).sum(axis=0), weights=weights))

    def table(self, first, second, is_down):
        """V_ij between the labels of a node and those of the node to its right, or below it."""
        halves = self.field.overlap(first, is_down, 1), self.field.overlap(second, is_down, 0)
        return self.field.pairwise_potentials(*halves)

    def edges(self):
        """Each edge as (i, j, is_down)."""
        lattice = self.field.lattice
        return [(i, j, down) for down, edges in enumerate([lattice.across, lattice.down]) for i, j in edges]

    def energy(self, labels):
        """Eq. 2 for one label at each node."""
        pairs = sum(self.table(labels[[i]], labels[[j]], down).item() for i, j, down in self.edges())
        return self.field.node_potentials(labels[None]).sum() + pairs
