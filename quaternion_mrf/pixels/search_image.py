"""The 8-bit RGB picture on which both presets search, whatever the image's depth and channels."""

import numpy as np

from quaternion_mrf.arrays import Array, Mask, Reals
from quaternion_mrf.pixels.channels import colour_of, has_alpha, opacity

# What shows through transparent pixels. Pictures seldom hold it, so clear matches only clear.
_BACKDROP = np.array([255, 0, 255], np.float32)

# The tone curve has this many pieces, fitted to about this many samples, and no piece gets more than
# this many times the usual share of the 256 levels, or less than its inverse.
_PIECES, _SAMPLES, _GREATEST_SHARE = 128, 50_000, 4


def search_image(image: Array, hole: Mask) -> Array:
    """An ``(H, W, 3)`` uint8 view or copy of an ``(H, W, C)`` image. Grey is r = g = b.

    Other depths are spread over 0 to 255, and transparent pixels lose their colour. Both steps look only
    at the pixels outside the hole.

    >>> search_image(np.array([[[-1.0], [0.0], [2.0], [np.nan]]]), np.array([[0, 0, 0, 1]], bool))[0, :3, 0]
    array([  0,  85, 255], dtype=uint8)
    """
    colour = colour_of(image)
    if colour.dtype != np.uint8:
        colour = _to_8_bits(colour, ~hole)
    if has_alpha(image) and (alpha := opacity(image, ~hole)) is not None:
        colour = np.rint(_BACKDROP + alpha * (colour - _BACKDROP)).astype(np.uint8)
    return np.broadcast_to(colour, (*hole.shape, 3))


def _to_8_bits(colour: Array, known: Mask) -> Array:
    values = colour[known].ravel()
    if colour.dtype.kind == "f":
        values = values[np.isfinite(values)]
    if not values.size:
        return np.zeros(colour.shape, np.uint8)
    curve = _tone_curve(values)

    def levels(of: Array) -> Array:
        return np.rint(np.nan_to_num(np.interp(of, *curve), copy=False)).astype(np.uint8)

    if colour.dtype == np.uint16:
        table: Array = levels(np.arange(2**16))[colour]
        return table
    return np.dstack([levels(channel) for channel in colour.transpose(2, 0, 1)])


def _tone_curve(values: Array) -> tuple[Reals, Reals]:
    """Values at equal steps of rank, and their 8-bit levels.

    The curve is straight where the values are evenly spread. It shortens wide gaps between them, so that a
    hot pixel or the sun does not leave the rest of the picture a single level.
    """
    stride = values.size // _SAMPLES // 3 * 3 + 1  # never a multiple of 3, so that it meets every channel
    ranked = np.sort(values[::stride])
    knots = np.unique([values.min(), *ranked[:: -(-ranked.size // _PIECES)], values.max()]).astype(float)
    if knots.size == 1:
        return knots, np.zeros(1)
    gaps = np.diff(knots)
    usual = np.exp(np.log(gaps).mean())
    rise = np.cumsum([0, *gaps.clip(usual / _GREATEST_SHARE, usual * _GREATEST_SHARE)])
    return knots, rise * (255 / rise[-1])
