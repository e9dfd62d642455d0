"""The rim prior: what the known pixels next to the hole say about the colour and texture inside it."""

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.grids import bilinear, corner_of
from quaternion_mrf.photo.pyramid import feature_sums, features
from quaternion_mrf.pixels.morphology import bounds, dilated

_WIDTH = 3  # pixels, at full size
_CELLS_PER_RADIUS = 8  # the rim's features are means over square cells of this size
_FALL_OFF = 3  # a cell's influence falls with this power of the distance
_LEAST_DEVIATION = 4  # 8-bit levels: even a plain rim allows this much


class RimPrior:
    """The mean and the variance of the rim's features, interpolated over the hole."""

    def __init__(self, rgb: Array, crop: Crop, radius: float, p: Parameters) -> None:
        window = bounds(crop.target, _WIDTH)
        self._corner, self._cell = corner_of(window), max(int(radius / _CELLS_PER_RADIUS), 4)
        sums = feature_sums(
            rgb[window], dilated(crop.target[window], _WIDTH) & crop.known[window], self._cell
        )
        f, weight = features(sums, p), sums[7] + sums[8] / 1000  # mainly its whole 2 × 2 squares
        moments = np.concatenate([f, f * f, np.ones_like(f[:1])]) * weight
        # A sum of Gaussians of doubling widths falls off as a power of the distance.
        widths = [2.0**k for k in range(int(np.log2(radius / self._cell)) + 3)]
        self._moments = np.asarray(sum(_blurred(moments, width) / width**_FALL_OFF for width in widths))

    def at(self, points: Array) -> tuple[Array, Array]:
        """The ``(6, N)`` means and inverse variances at ``(2, N)`` points. Without a rim, both are zero."""
        moments = bilinear(self._moments, ((points - self._corner) / self._cell).astype(np.float32))
        mean, square = (moments[:-1] / np.maximum(moments[-1], 1e-30)).reshape(2, 6, -1)
        variance = np.maximum(square - mean**2, 0).reshape(2, 3, -1)
        # Few cells give a poor estimate, so each variance is pooled with the others of colour or of texture.
        pooled = (variance + variance.mean(axis=1, keepdims=True)).reshape(6, -1) / 2
        return mean, (moments[-1] > 0) / (pooled + _LEAST_DEVIATION**2)


def _blurred(planes: Array, sigma: float) -> Array:
    """The last two axes convolved with a Gaussian whose peak is 1 and whose tails never reach 0."""
    down, across = (np.arange(n, dtype=np.float32) / sigma for n in planes.shape[-2:])
    rows, columns = (np.exp(-np.minimum((t[:, None] - t) ** 2 / 2, 20)) for t in (down, across))
    return np.asarray(rows @ planes @ columns)
