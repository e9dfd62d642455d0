"""Every patch of a level as a row of numbers, so that SSDs are matrix products.

For real vectors, Eq. 15 reads SSD = f·f − 2 f·g + g·g.

A patch is 2 × 2 blocks of gap × gap pixels. A block is described by the brightness of each pixel and by the
mean of each other feature, as in chroma subsampling. The level is padded with unknown pixels and flattened.
A patch is then identified by the index of its top-left corner, and moving it is an addition.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.photo.grids import running_sums
from quaternion_mrf.photo.pyramid import Level


class Patches:
    """The patches of one level. The last axis of each array attribute is indexed by a patch's corner."""

    def __init__(self, level: Level, gap: int) -> None:
        self.gap, self.w = gap, 2 * gap
        self.stride = level.known.shape[1] + 2 * self.w
        self._f, self._known = self._padded(level.f), self._padded(level.known)
        # The steps from a block's corner to its pixels, and from a patch's corner to its blocks.
        self._to_pixels = self.index(np.indices((gap, gap)).reshape(2, -1).T)
        self._to_blocks = self.index(np.array([[0, 0], [0, gap], [gap, 0], [gap, gap]]))

        sums = self._block_sums(self._f)
        # A mean counts for gap² pixels in an SSD, so it is stored times gap.
        blocks = np.stack([*(self._f[0, at : at + sums.shape[1]] for at in self._to_pixels), *sums[1:] / gap])
        self._blocks, self._norms = np.ascontiguousarray(blocks.T), np.einsum("dp,dp->p", blocks, blocks)

        self.mean = self._patch_means(sums)
        """The mean of each feature."""
        self.contrast = np.sqrt(
            abs(self._patch_means(self._norms) - np.einsum("cp,cp->p", self.mean, self.mean))
        )
        """The root mean square distance of the patch's pixels from their mean."""
        self.outside = self._patch_means(self._block_sums(1 - self._padded(level.source)))
        """The share of the patch that lies outside the source."""

    def index(self, steps: Integers) -> Integers:
        """What moving by ``(..., 2)`` rows and columns adds to a corner."""
        return np.asarray(steps[..., 0] * self.stride + steps[..., 1])

    def whole(self, corners: Integers) -> Array:
        """The numbers f of each patch, on a new last axis."""
        return self._blocks.take(corners[..., None] + self._to_blocks, axis=0).reshape(
            *corners.shape, 4 * self._blocks.shape[1]
        )

    def half(self, corners: Integers, is_down: int, is_second: Array | int) -> tuple[Array, Array]:
        """The numbers f of the left or right half of each patch, or of the upper or lower half, and f·f."""
        first = corners + is_second * self._to_blocks[1 + is_down]
        second = first + self._to_blocks[2 - is_down]
        f = self._blocks.take(np.stack([first, second], axis=-1), axis=0).reshape(*corners.shape, -1)
        return f, self._norms.take(first) + self._norms.take(second)

    def known_count(self, corners: Integers) -> Array:
        """The number of known pixels in each patch. A pixel that is partly known counts in part."""
        return np.asarray(self._known.take(self._pixels(corners)).sum(axis=(1, 2)))

    def known_part(self, corners: Integers) -> tuple[Array, Array, Array]:
        """For the known pixels of each patch: their numbers g, the weight M of each, and their contrast."""
        pixels = self._pixels(corners)
        f, known = self._f.take(pixels, axis=1), self._known.take(pixels)
        sums, count = np.einsum("cnbp,nbp->nbc", f, known), known.sum(axis=2, keepdims=True)
        g = np.concatenate([f[0], sums[..., 1:] * self.gap / np.maximum(count, 1e-9)], axis=2)
        M = np.concatenate([known, np.repeat(count / self.gap**2, 5, axis=2)], axis=2)
        g, M = (part.reshape(len(corners), 4 * part.shape[2]) for part in (g, M))
        mean = sums.sum(axis=1) / count.sum(axis=1)
        return g, M, np.sqrt(abs(np.vecdot(M, g * g) / count.sum(axis=(1, 2)) - np.vecdot(mean, mean)))

    def _pixels(self, corners: Integers) -> Integers:
        return np.asarray(corners[:, None, None] + self._to_blocks[:, None] + self._to_pixels)

    def _padded(self, planes: Array) -> Array:
        w = self.w
        padded = np.zeros((*planes.shape[:-2], planes.shape[-2] + 2 * w, self.stride), np.float32)
        padded[..., w:-w, w:-w] = planes
        return padded.reshape(*planes.shape[:-2], -1)

    def _block_sums(self, planes: Array) -> Array:
        return running_sums(running_sums(planes, self.stride, self.gap), 1, self.gap)

    def _patch_means(self, block_sums: Array) -> Array:
        return running_sums(running_sums(block_sums, self.gap * self.stride, 2), self.gap, 2) / self.w**2
