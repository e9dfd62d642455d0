"""Convert any image to one whose pixels the presets can copy and blend, and convert the fill back.

The presets are given finite uint8, uint16, float32 or float64, and treat all bands alike. An 8-bit image
without transparency is in that form already, and is not copied.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask, Reals
from quaternion_mrf.pixels.channels import sample
from quaternion_mrf.pixels.morphology import bounds

# The weight of a transparent pixel's colour. It is not zero, so that the colour can be recovered.
_LEAST_WEIGHT = 2.0**-16

# A band has a high dynamic range if it reaches this many units from black.
_HIGH_RANGE = 64

# Larger values are scaled down, as their sums could overflow a float32.
_SAFE_TO_SUM = 1e32

# Alpha is exactly transparent or exactly opaque on at least this share of a picture. Measurements are not.
_LEAST_PLATEAU = 0.02


class Compression(NamedTuple):
    """For each band, a curve that is straight within a unit of black, and a double logarithm far from it.

    Without it, a sun 50,000 times as bright as the ground would flood any hole that it touches.

    >>> Compression(np.zeros(1), np.ones(1)).apply(np.array([0.1, 1, 50_000])).round(1).tolist()
    [0.1, 0.8, 3.1]
    """

    black: Reals
    unit: Reals

    def apply(self, colour: Array) -> Array:
        """The compressed values, in float64."""
        levels: Array = np.subtract(colour, self.black, dtype=np.float64)
        with np.errstate(over="ignore"):
            levels /= self.unit
        np.arcsinh(np.nan_to_num(levels, copy=False), out=levels)
        np.arcsinh(levels, out=levels)
        return levels

    def undo(self, levels: Array) -> Array:
        """The values that ``apply`` takes to these levels."""
        with np.errstate(over="ignore"):
            return np.asarray(self.black + self.unit * np.sinh(np.sinh(levels)))


@dataclass(frozen=True)
class Working:
    """An ``(H, W, C)`` image in working form, and what is needed to convert its fill back."""

    pixels: Array
    known_range: tuple[Array, Array] | None = None  # each band's least and greatest; None if unconverted
    opaque: float | None = None  # if colour is premultiplied by alpha, the alpha that has weight 1
    compression: Compression | None = None  # of every band but alpha
    ids: Array | None = None  # if the pixels are ranks, the value of each rank


def to_working_form(
    image: Array, unknown: Mask, alpha: bool | None = None, copy_only: bool = False
) -> Working:
    """The working form. ``alpha`` says whether the last band is alpha; by default its values decide.

    Colour is premultiplied by alpha, so that no blend brings hidden colour into view. Pixels that are only
    copied need neither that nor compression.
    """
    if alpha is None:
        alpha = image.shape[2] in (2, 4) and _looks_like_alpha(sample(image[..., -1])[~sample(unknown)])
    if alpha and image.dtype == np.uint8:
        alpha = bool(image[..., -1].min() < 255)
    if image.dtype == np.uint8 and not alpha and not copy_only:
        return Working(image)

    # Overwrite the unknown pixels with a known one, so that they affect nothing below.
    pixels = np.array(image, order="C")
    box = bounds(unknown) if unknown.any() else np.s_[:0, :0]
    pixels[box][unknown[box]] = image[np.unravel_index(unknown.argmin(), unknown.shape)]
    low, high = pixels.min(axis=0).min(axis=0), pixels.max(axis=0).max(axis=0)
    if copy_only and low.dtype.kind in "iu" and max(int(high.max()), -int(low.min())) > 2**53:
        ids, ranks = np.unique(pixels, return_inverse=True)  # a float64 cannot hold such ids exactly
        return Working(ranks.astype(np.float64), (low, high), ids=ids)
    pixels = pixels.astype(_working_type(low, high, copy_only), copy=False)
    if copy_only:
        return Working(pixels, (low, high))

    opaque = float(high[-1]) if alpha and high[-1] > max(low[-1], 0) else None
    colour = slice(-1 if alpha else None)
    if compression := _compression(pixels[..., colour], unknown, low[colour], high[colour]):
        levels = compression.apply(pixels[..., colour])
        pixels = np.dstack([levels, pixels[..., -1]]) if alpha else levels
    if opaque is not None:
        pixels = pixels.astype(np.result_type(pixels, np.float32), copy=False)
        weight = np.maximum(pixels[..., -1] / opaque, _LEAST_WEIGHT)
        for band in range(pixels.shape[2] - 1):
            pixels[..., band] *= weight
    return Working(pixels, (low, high), opaque, compression)


def _looks_like_alpha(values: Array) -> bool:
    if not values.size or values.min() < 0:
        return False
    return bool(np.mean((values == 0) | (values == values.max())) >= _LEAST_PLATEAU)


def _working_type(low: Array, high: Array, copy_only: bool) -> type[np.generic]:
    if low.dtype.kind == "f":
        return np.float32 if low.itemsize <= 4 else np.float64
    if low.min() < 0 or int(high.max()) >= 2**16:
        return np.float64
    # The search stretches 16 bits over its whole range, which sets class ids such as 1, 2 and 3 apart.
    is_faint = low.dtype == bool or (copy_only and high.max() < 128)
    return np.uint16 if is_faint or low.dtype == np.uint16 or high.max() > 255 else np.uint8


def _compression(colour: Array, unknown: Mask, low: Array, high: Array) -> Compression | None:
    """The curves for an image whose known pixels have a high dynamic range or are huge, or else None."""
    known = sample(colour)[~sample(unknown)]
    if colour.dtype == np.uint8 or not known.size:
        return None
    # Each value counts once, so that a flat background does not pass for the whole picture.
    black, shadow = np.array(
        [values[[values.size // 20, values.size // 4]] for values in map(np.unique, known.T)], float
    ).T
    low, high = low.astype(float), high.astype(float)
    with np.errstate(over="ignore"):
        unit, reach = shadow - black, np.maximum(high - black, black - low)
        is_high = ((reach > _HIGH_RANGE * unit) & (unit > 0)).any() and np.isfinite(high - low).all()
    if is_high:
        return Compression(black, np.where(unit > 0, unit, np.where(reach > 0, reach, 1)))
    peak = max(high.max(), -low.min())
    return Compression(np.zeros_like(black), np.full_like(black, peak)) if peak > _SAFE_TO_SUM else None


def from_working_form(filled: Array, working: Working, image: Array, hole: Mask, unknown: Mask) -> Array:
    """The image with its hole taken from the filled working form, which may be changed and returned.

    Each band of the fill is kept within its known range.
    """
    completed = filled
    if filled.dtype != image.dtype or working.compression or working.opaque is not None:
        completed = image.copy()
    if working.known_range is not None:
        box = bounds(hole)
        completed[box][hole[box]] = _converted_back(filled[box][hole[box]], working, *working.known_range)
    if unknown is not hole:  # missing pixels outside the hole keep their values
        np.copyto(completed, image, where=(unknown & ~hole)[..., None])
    return completed


def _converted_back(fill: Array, working: Working, low: Array, high: Array) -> Array:
    if working.ids is not None:
        return np.take(working.ids, fill.astype(int))
    fill = fill.astype(np.float64)
    if working.opaque is not None:
        fill[:, :-1] /= (fill[:, -1:] / working.opaque).clip(_LEAST_WEIGHT, 1)
    if working.compression:
        colour = fill[:, : len(working.compression.unit)]
        colour[:] = working.compression.undo(colour)
    return _within(fill, low, high)


def _within(values: Array, low: Array, high: Array) -> Array:
    """The nearest values from ``low`` to ``high``, in their type."""
    if low.dtype.kind != "f":
        values = np.rint(values)
    # The ends are set apart, because a float64 cannot hold every 64-bit integer.
    inside = np.where((values > low) & (values < high), values, 0).astype(low.dtype)
    return np.where(values <= low, low, np.where(values >= high, high, inside))
