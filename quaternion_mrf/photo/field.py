"""The MRF of one level: the paper's lattice and SSDs, and what the photo preset adds to its potentials."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.grain import Grain
from quaternion_mrf.photo.patches import Patches, products, squared_modulus
from quaternion_mrf.photo.pyramid import Level


class Overlap(NamedTuple):
    """The halves of some labels that overlap a neighbour's window."""

    f: Array  # (..., numbers)
    norm: Array  # f·f
    weight: Array  # how much a mismatch shows on that label


class Field:
    """Nodes and labels are the flat indices of top-left corners in :class:`Patches`."""

    def __init__(self, level: Level, radius: float, grain: Grain, p: Parameters) -> None:
        self.p, self.scale, self.radius = p, level.scale, radius / level.scale
        self.area = int((1 - level.known[level.target]).sum() * level.scale**2)
        """About how many pixels of the full picture are to be filled."""
        self.patches = patches = Patches(level, p["gap"])
        self.lattice = lattice = build_lattice(level.target, patches.w, patches.w, p["gap"], p["gap"])
        self.nodes = patches.index(lattice.nodes + patches.w)
        # To the right, down, left and up. Where a node has no neighbour, it stands for itself.
        self.neighbours = np.tile(np.arange(len(self.nodes)), (4, 1))
        for side, (i, j) in enumerate([lattice.across.T, lattice.down.T]):
            self.neighbours[side, i], self.neighbours[side + 2, j] = j, i

        # Only the nodes on the hole's rim see known pixels: g under the mask M.
        M = patches.known(self.nodes)
        self.known_count = M.sum(axis=1)
        self.rim = np.flatnonzero(self.known_count)
        M, g, n = M[self.rim], patches.whole(self.nodes[self.rim]), self.known_count[self.rim]
        self._M, self._g = np.repeat(M, 4, axis=1), g
        self._gg = np.vecdot(self._M, g * g)
        mean = (M[:, None] @ g.reshape(*M.shape, 4))[:, 0] / n[:, None]
        contrast = np.sqrt(abs(self._gg / n - squared_modulus(mean)))
        self.contrast = p["noise"] + float(contrast @ n / max(n.sum(), 1))
        """The usual contrast around the hole. The priors scale with it."""
        self._rim_weight = p["known_weight"] * self._visibility(contrast)
        self._label_weight = self._visibility(patches.contrast)
        self._across = p["grain_weight"] * grain.across((lattice.nodes + p["gap"]) * level.scale)
        self._node_places = self._places(self.nodes)

    def offsets(self, labels: Integers) -> Integers:
        """The ``(nodes, 2)`` rows and columns from each node to its label."""
        corners: Integers = np.stack(np.divmod(labels, self.patches.stride), axis=-1)
        return corners - self.patches.w - self.lattice.nodes

    def node_potentials(self, labels: Integers) -> Array:
        """V_i as ``(labels, nodes)``. The labels have that shape too, or are one list for all nodes."""
        V = self._priors(labels.reshape(len(labels), -1))
        ssd = self.rim_ssd(labels if labels.ndim == 1 else labels.take(self.rim, axis=1))
        V[:, self.rim] += self._rim_weight * self._cost(ssd, self.known_count[self.rim])
        return V

    def rim_ssd(self, labels: Integers) -> Array:
        """Σ M |f − g|² (Eq. 1) as ``(labels, rim nodes)``."""
        f = self.patches.whole(labels)
        if labels.ndim == 1:
            return np.asarray(products(self._M, f * f).T + self._gg - products(2 * self._M * self._g, f).T)
        f -= self._g
        return np.asarray(np.vecdot(np.square(f, out=f), self._M))

    def overlap(self, labels: Integers, is_down: int, is_second: Array | int) -> Overlap:
        """One half of each label: see :meth:`Patches.half`."""
        f, norm = self.patches.half(labels, is_down, is_second)
        return Overlap(f, norm, self._label_weight[labels])

    def pairwise_potentials(self, a: Overlap, b: Overlap) -> Array:
        """V_ij as ``(labels of i, labels of j, ...)``. Further axes are a batch of edges."""
        V = self._cost(overlap_ssd(a, b), self.patches.w * self.patches.gap)
        V *= np.maximum(a.weight[:, None], b.weight)
        return V

    def _priors(self, labels: Integers) -> Array:
        """A label costs more the further it lies, above all across the grain, and the less it is source."""
        p, area = self.p, self.patches.w**2
        (y, x), (y_i, x_i) = self._places(labels), self._node_places
        dy, dx = y - y_i, x - x_i
        V: Array = np.sqrt(dy**2 + dx**2 + (dy * self._across[0] + dx * self._across[1]) ** 2)
        V *= p["distance_cost"] * self.contrast * area / self.radius
        np.minimum(V, p["distance_limit"] * area, out=V)  # so that a bold curve can come from afar
        V += p["outside_cost"] * area * np.sqrt(self.patches.outside[labels])
        return V

    def _cost(self, ssd: Array, pixels: Array | int) -> Array:
        """The pixels times their root mean square error, so that one bad overlap does not outweigh all else.

        It overwrites ``ssd``.
        """
        ssd += pixels * self.p["noise"] ** 2
        ssd *= pixels
        cost: Array = np.sqrt(np.abs(ssd, out=ssd), out=ssd)  # rounding can leave it just below zero
        return cost

    def _visibility(self, contrast: Array) -> Array:
        """A mismatch shows less where there is contrast. Else flat patches win, and sky floods a shore."""
        masking = self.p["masking"]
        weight: Array = 1 / (1 - masking + masking / self.contrast * contrast)
        return weight

    def _places(self, corners: Integers) -> tuple[Array, Array]:
        rows = corners // self.patches.stride
        return rows.astype(np.float32), (corners - rows * self.patches.stride).astype(np.float32)


def overlap_ssd(a: Overlap, b: Overlap) -> Array:
    """The SSD between each half in ``a`` and each in ``b``, with the axes of the pairwise potentials."""
    if a.f.ndim == 2:
        ssd = products(-2 * a.f, b.f)
    else:
        ssd = np.multiply((a.f.swapaxes(0, 1) @ b.f.transpose(1, 2, 0)).transpose(1, 2, 0), -2, order="C")
    ssd += a.norm[:, None]
    ssd += b.norm
    return ssd
