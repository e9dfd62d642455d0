"""From any image to one whose pixels the presets can copy and blend, and back.

The presets are given finite uint8, uint16, float32 or float64. An opaque 8-bit image is that already, and
passes through untouched. So does a 16-bit one, unless it has a high dynamic range.
"""

import math
from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.pixels.channels import colour_of, has_alpha, opacity

# The weight of a clear pixel's colour: nothing beside a visible one, yet among clear ones it is still copied.
_LEAST_WEIGHT = 2.0**-16

# A range is high if it reaches this many units from black. Both are estimated from about this many pixels.
_HIGH_RANGE, _SAMPLES = 64, 20_000

# Larger values are scaled down, as their sums could overflow a float32.
_SAFE_TO_SUM = 1e32


class Compression(NamedTuple):
    """A curve that is straight within a unit of black, and a double logarithm far from it.

    Blended as it is, a sun 50,000 times as bright as the ground would flood any hole that it touches.

    >>> Compression(black=0, unit=1).apply(np.array([0.1, 1, 50_000])).round(1).tolist()
    [0.1, 0.8, 3.1]
    """

    black: float
    unit: float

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


class Working(NamedTuple):
    """An ``(H, W, C)`` image in working form."""

    pixels: Array
    opaque: float | None = None  # if colour is weighted by alpha, the alpha that weighs 1
    compression: Compression | None = None


def unknown_pixels(image: Array, hole: Mask) -> Mask:
    """The hole, and the pixels with NaN or infinity, which can be neither compared nor copied."""
    if image.dtype.kind != "f" or (finite := np.isfinite(image)).all():
        return hole
    unknown: Mask = hole | ~finite.all(axis=2)
    return unknown


def to_working_form(image: Array, unknown: Mask) -> Working:
    """Where alpha varies, colour is weighted by it, so that no blend brings hidden colour into view."""
    pixels = _in_working_type(image, unknown)
    if compression := _compression(colour_of(pixels), unknown):
        levels = compression.apply(colour_of(pixels))
        pixels = np.dstack([levels, pixels[..., -1]]) if has_alpha(pixels) else levels
    if not has_alpha(pixels) or (alpha := opacity(pixels, ~unknown)) is None:
        return Working(pixels, None, compression)
    weighted = pixels.astype(np.result_type(pixels, np.float32))
    weighted[..., :-1] *= np.maximum(alpha, _LEAST_WEIGHT)
    return Working(weighted, float(pixels[..., -1][~unknown].max()), compression)


def _compression(colour: Array, unknown: Mask) -> Compression | None:
    """The curve for an image whose known pixels have a high dynamic range or are huge, or else None."""
    if colour.dtype == np.uint8:
        return None
    step = max(math.isqrt(unknown.size // _SAMPLES), 1)
    # Each value counts once, so that a flat background does not pass for the whole picture.
    values = np.unique(colour[::step, ::step][~unknown[::step, ::step]])
    if not values.size:
        return None
    black, shadow = float(values[values.size // 20]), float(values[values.size // 4])
    unit, known = shadow - black, ~unknown[..., None]
    darkest = float(colour.min(where=known, initial=values[0]))
    brightest = float(colour.max(where=known, initial=values[-1]))
    if max(brightest - black, black - darkest) > _HIGH_RANGE * unit > 0 and brightest - darkest < math.inf:
        return Compression(black, unit)
    peak = max(brightest, -darkest)
    return Compression(0, peak) if peak > _SAFE_TO_SUM else None


def _in_working_type(image: Array, unknown: Mask) -> Array:
    if image.dtype in (np.uint8, np.uint16):
        return image
    known = np.where(unknown[..., None], 0, image)
    if image.dtype.kind == "f":
        return known.astype(np.float32 if image.itemsize <= 4 else np.float64, copy=False)
    if image.dtype == bool:
        return (known * 255).astype(np.uint8)
    if known.min() >= 0 and (peak := known.max()) < 2**16:
        return known.astype(np.min_scalar_type(peak))
    return known.astype(np.float64)


def from_working_form(filled: Array, working: Working, image: Array, hole: Mask) -> Array:
    """The image, with its hole taken from the filled working form."""
    if working.pixels is image:
        return filled
    fill = filled[hole].astype(np.float64)
    if working.opaque is not None:
        fill[:, -1] = fill[:, -1].clip(0, working.opaque)
        fill[:, :-1] /= np.maximum(fill[:, -1:] / working.opaque, _LEAST_WEIGHT)
    if working.compression:
        colour = colour_of(fill[None])
        colour[:] = working.compression.undo(colour)
    completed = image.copy()
    completed[hole] = _fitted(fill, image)
    return completed


def _fitted(values: Array, image: Array) -> Array:
    """The nearest values that the image's type can hold."""
    if image.dtype == bool:
        return values > 127
    if image.dtype.kind == "f":
        largest = np.finfo(image.dtype).max
        return values.clip(-largest, largest)
    limits = np.iinfo(image.dtype)
    # The float nearest to the largest 64-bit integer is above it.
    highest = limits.max if limits.bits < 64 else np.nextafter(float(limits.max), 0)
    return np.rint(values).clip(limits.min, highest)
