"""Every patch of a level, as a row of numbers, so that SSDs are matrix products.

The scalar part of f ḡ is the dot product of two quaternions' four numbers. Summed over a patch, Eq. 20
therefore reads SSD = f·f + g·g − 2 f·g.

A patch is 2 × 2 blocks of gap × gap pixels. The level has a frame of unknown pixels and is flattened, so a
patch is known by one number, the index of its top-left corner, and moving it is an addition.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.photo.pyramid import Level


class Patches:
    """The patches of one level. Each array attribute is indexed by a patch's corner."""

    def __init__(self, level: Level, gap: int) -> None:
        self.gap, self.w = gap, 2 * gap
        self.stride = level.known.shape[1] + 2 * self.w
        self._f, self._known = self._framed(level.f), self._framed(level.known)

        norms = self._block_sums(squared_modulus(self._f))
        self._half_norms = _run_sums(norms, gap * self.stride, 2), _run_sums(norms, gap, 2)
        mean = self._patch_means(self._block_sums(self._f))
        self.contrast = np.sqrt(abs(self._patch_means(norms) - squared_modulus(mean)))
        """The root mean square distance of the patch's pixels from their mean."""
        self.outside = self._patch_means(self._block_sums(1 - self._framed(level.source)))
        """The share of the patch that lies outside the source."""

    def index(self, steps: Integers) -> Integers:
        """What moving by ``(..., 2)`` rows and columns adds to a corner."""
        return np.asarray(steps[..., 0] * self.stride + steps[..., 1])

    def whole(self, corners: Integers) -> Array:
        """The ``(..., 4 w²)`` numbers of each patch."""
        return self._windows(self._f, corners, self.w, self.w)

    def known(self, corners: Integers) -> Array:
        """The ``(..., w²)`` mask M of each patch."""
        return self._windows(self._known, corners, self.w, self.w)

    def half(self, corners: Integers, is_down: int, is_second: Array | int) -> tuple[Array, Array]:
        """The numbers f of the left or right half of each patch, or of the upper or lower one, and f·f."""
        corners = corners + is_second * self.gap * (self.stride if is_down else 1)
        h, w = (self.gap, self.w) if is_down else (self.w, self.gap)
        return self._windows(self._f, corners, h, w), self._half_norms[is_down][corners]

    def _windows(self, pixels: Array, corners: Integers, h: int, w: int) -> Array:
        # Each run of w pixels is viewed as one opaque item: NumPy copies those several times faster.
        size = pixels.strides[0]
        shape = len(pixels) - (h - 1) * self.stride - (w - 1), h
        runs: Array = np.ndarray(shape, f"V{w * size}", pixels, strides=(size, self.stride * size))
        windows: Array = runs[corners].view(np.float32)
        return windows

    def _framed(self, image: Array) -> Array:
        w = self.w
        framed = np.zeros((len(image) + 2 * w, self.stride, *image.shape[2:]), np.float32)
        framed[w:-w, w:-w] = image
        return framed.reshape(-1, *image.shape[2:])

    def _block_sums(self, pixels: Array) -> Array:
        return _run_sums(_run_sums(pixels, 1, self.gap), self.stride, self.gap)

    def _patch_means(self, block_sums: Array) -> Array:
        return _run_sums(_run_sums(block_sums, self.gap, 2), self.gap * self.stride, 2) / self.w**2


def products(a: Array, b: Array) -> Array:
    """a @ b.T, in pieces too small for BLAS to use threads, which stall it when the machine is busy."""
    result = np.empty((len(a), len(b)), np.float32)
    step = max(2**19 // (a.size + 1), 32)
    for start in range(0, len(b), step):
        np.matmul(a, b[start : start + step].T, out=result[:, start : start + step])
    return result


def squared_modulus(q: Array) -> Array:
    """|q|² of ``(..., 4)`` numbers."""
    squares: Array = (q * q) @ np.ones(4, np.float32)
    return squares


def _run_sums(values: Array, step: int, count: int) -> Array:
    """At each index, the sum of ``count`` values that lie ``step`` apart."""
    length = len(values) - (count - 1) * step
    return sum((values[k * step : k * step + length] for k in range(1, count)), values[:length])
