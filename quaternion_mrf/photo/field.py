"""The MRF of one level: the paper's lattice, with potentials that are built on its SSDs."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.evidence import Evidence
from quaternion_mrf.photo.patches import Patches
from quaternion_mrf.photo.priors import Priors
from quaternion_mrf.photo.pyramid import Level
from quaternion_mrf.photo.sketch import sketched

NOISE = 1.5  # 8-bit levels: a mismatch well under this costs the same as none
_GLARING = 110  # a seam with this mismatch costs double, since blending would turn it into a smear


class Overlap(NamedTuple):
    """The halves of some labels that overlap a neighbour's window."""

    f: Array  # (..., numbers)
    norm: Array  # f·f
    weight: Array  # how visible a mismatch is on that label


class Field:
    """Nodes and labels are the indices of top-left corners in :class:`Patches`."""

    def __init__(self, level: Level, evidence: Evidence, p: Parameters) -> None:
        self.scale, self.radius = level.scale, evidence.radius / level.scale
        self.area = int((1 - level.known[level.target]).sum() * level.scale**2)
        """About how many pixels of the full picture are to be filled."""
        gap, self._masking = p["gap"], p["masking"]
        self.lattice = lattice = build_lattice(level.target, 2 * gap, 2 * gap, gap, gap)
        level, height, tiles = sketched(level, evidence.strokes), len(level.known), np.zeros((0, 2), np.int64)
        if evidence.views and len(evidence.views.H):
            level, tiles = evidence.views.atlas(level, 2 * gap - 1)
        self.patches = patches = Patches(level, gap)
        self.plain_count = min((height + gap + 1) * patches.stride, len(patches.outside))
        """The labels below this number are patches of the crop. The others lie in the tiles of the views."""
        self.nodes = patches.index(lattice.nodes + patches.w)
        self.view_labels = self.nodes + patches.index(tiles)[:, None]
        """Each node's own place in each view, as ``(views, nodes)``."""
        self.neighbours = np.tile(np.arange(len(self.nodes)), (4, 1))
        """The node to the right of each, below, to the left and above. A missing one is the node itself."""
        for side, (i, j) in enumerate([lattice.across.T, lattice.down.T]):
            self.neighbours[side, i], self.neighbours[side + 2, j] = j, i

        # Only the nodes on the rim or on the sketch see known pixels: g under the mask M.
        self.known_count = patches.known_count(self.nodes)
        self.seeing = np.flatnonzero(self.known_count > 1e-3)
        self._g, self._M, contrast = patches.known_part(self.nodes[self.seeing])
        n = self.known_count[self.seeing]
        self.contrast = NOISE + float(contrast @ n / max(n.sum(), 1))
        """The usual contrast around the hole. The priors scale with it."""
        self._known_weight = p["known_weight"] * self._visibility(contrast)
        self._priors = Priors(evidence, patches, (lattice.nodes.T + gap) * self.scale, self.contrast, p)

    def offsets(self, labels: Integers) -> Integers:
        """The ``(2, ..., nodes)`` rows and columns from each node to its label."""
        rows, (top, left) = labels // self.patches.stride, self.lattice.nodes.T + self.patches.w
        return np.stack([rows - top, labels - rows * self.patches.stride - left])

    def view_of(self, labels: Integers) -> Integers:
        """The view of each of the ``(..., nodes)`` labels, or −1 for a patch of the crop."""
        views = np.full(np.broadcast_shapes(labels.shape, self.nodes.shape), -1)
        for k, own in enumerate(self.view_labels):
            views[labels == own] = k
        return views

    def node_potentials(self, labels: Integers) -> Array:
        """V_i as ``(labels, nodes)``. The labels have that shape too, or are one column for all nodes."""
        shifts = self.offsets(labels).astype(np.float32) * self.scale
        V = self._priors.of_shifts(shifts)
        if len(self.view_labels) and labels.shape[1] > 1:
            V[labels >= self.plain_count] = 1e9  # another node's place in a view
            for own, cost in zip(self.view_labels, self._priors.of_views(), strict=True):
                np.copyto(V, cost, where=labels == own)
        V += self._priors.of_patches(labels)
        V *= self.patches.w**2
        ssd = self.known_ssd(labels if labels.shape[1] == 1 else labels.take(self.seeing, axis=1))
        V[:, self.seeing] += self._known_weight * _cost(ssd, self.known_count[self.seeing])
        return V

    def known_ssd(self, labels: Integers) -> Array:
        """Σ M |f − g|² (Eq. 1) for each label of each node that sees known pixels."""
        f, g, M = self.patches.whole(labels), self._g, self._M
        if labels.shape[1] == 1:
            return np.asarray(f[:, 0] ** 2 @ M.T - f[:, 0] @ (2 * M * g).T + np.vecdot(M, g * g))
        f -= g
        return np.asarray(np.vecdot(np.square(f, out=f), M))

    def overlap(self, labels: Integers, is_down: int, is_second: Array | int) -> Overlap:
        """One half of each label: see :meth:`Patches.half`."""
        f, norm = self.patches.half(labels, is_down, is_second)
        return Overlap(f, norm, self._visibility(self.patches.contrast.take(labels)))

    def pairwise_potentials(self, a: Overlap, b: Overlap) -> Array:
        """V_ij as ``(labels of i, labels of j, ...)``. Further axes are a batch of edges."""
        pixels = self.patches.w * self.patches.gap
        V = _cost(overlap_ssd(a, b), pixels)
        V *= 1 + np.square(V / (pixels * _GLARING))
        V *= np.maximum(a.weight[:, None], b.weight)
        return V

    def _visibility(self, contrast: Array) -> Array:
        """Contrast masking: a mismatch is less visible on a busy patch. Without it, flat patches win."""
        return np.asarray(1 / (1 - self._masking + self._masking / self.contrast * contrast))


def overlap_ssd(a: Overlap, b: Overlap) -> Array:
    """The SSD between each half in ``a`` and each in ``b``, with the axes of the pairwise potentials."""
    if a.f.ndim == 2:
        ssd: Array = -2 * a.f @ b.f.T
    else:
        ssd = np.multiply((a.f.swapaxes(0, 1) @ b.f.transpose(1, 2, 0)).transpose(1, 2, 0), -2, order="C")
    ssd += a.norm[:, None]
    ssd += b.norm
    return ssd


def _cost(ssd: Array, pixels: Array | int) -> Array:
    """The number of pixels times their root mean square error, so that one bad overlap cannot dominate.

    It overwrites ``ssd``.
    """
    ssd += pixels * NOISE**2
    ssd *= pixels
    return np.asarray(np.sqrt(np.abs(ssd, out=ssd), out=ssd))  # rounding can leave it just below zero
