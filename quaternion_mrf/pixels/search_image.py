"""The 8-bit RGB picture on which both presets search, whatever the image's depth and bands."""

import numpy as np

from quaternion_mrf.arrays import Array, Mask, Reals
from quaternion_mrf.pixels.channels import sample

# The tone curve has this many pieces, and is fitted to about this many values.
_PIECES, _SAMPLES = 128, 50_000

# No piece of the curve gets more than this many times the usual share of the 256 levels, or less than its
# inverse.
_GREATEST_SHARE = 4


def search_image(image: Array, hole: Mask) -> Array:
    """An ``(H, W, 3)`` uint8 view or copy of an ``(H, W, C)`` image. Grey is r = g = b.

    Other depths are spread over 0 to 255, and other numbers of bands are projected onto three. Both steps
    look only at the pixels outside the hole.

    >>> search_image(np.array([[[-1.0], [0.0], [2.0], [np.nan]]]), np.array([[0, 0, 0, 1]], bool))[0, :3, 0]
    array([  0,  85, 255], dtype=uint8)
    """
    if image.shape[2] in (2, 4) and _is_constant(image[..., -1][~hole]):  # such as opaque alpha
        image = image[..., :-1]
    if image.shape[2] in (1, 3):
        return np.broadcast_to(_in_8_bits(image, ~hole), (*hole.shape, 3))
    # Each band has its own curve, because the bands may be in different units.
    bands = np.dstack([_in_8_bits(image[..., n, None], ~hole) for n in range(image.shape[2])])
    return _projected(bands, ~hole)


def _is_constant(values: Array) -> bool:
    return not values.size or bool(values.min() == values.max())


def _projected(bands: Array, known: Mask) -> Array:
    """The three principal components of 8-bit bands, turned to be as near to the first three as they can."""
    if bands.shape[2] == 2:
        return np.dstack([bands, np.zeros(known.shape, np.uint8)])
    values = sample(bands)[sample(known)].astype(float)
    if not values.size:
        return bands[..., :3]
    mean = values.mean(axis=0)
    components = np.linalg.eigh((values - mean).T @ (values - mean))[1][:, -3:]
    u, _, v = np.linalg.svd(components[:3].T)  # the orthogonal Procrustes problem
    axes = components @ u @ v
    low, high = (values @ axes).min(axis=0), (values @ axes).max(axis=0)
    scale = 255 / max((high - low).max(), 255)
    levels = bands @ (scale * axes).astype(np.float32) - (scale * low).astype(np.float32)
    rgb: Array = np.rint(levels).clip(0, 255).astype(np.uint8)
    return rgb


def _in_8_bits(colour: Array, known: Mask) -> Array:
    if colour.dtype == np.uint8:
        return colour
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
    return np.dstack([levels(band) for band in colour.transpose(2, 0, 1)])


def _tone_curve(values: Array) -> tuple[Reals, Reals]:
    """Values at equal steps of rank, and their 8-bit levels.

    The curve is straight where the values are evenly spread. It shortens wide gaps between them, so that a
    hot pixel or the sun does not squeeze the rest of the picture into a single level.
    """
    stride = values.size // _SAMPLES // 3 * 3 + 1  # not a multiple of 3, so every band is sampled
    ranked = np.sort(values[::stride])
    knots = np.unique([values.min(), *ranked[:: -(-ranked.size // _PIECES)], values.max()]).astype(float)
    if knots.size == 1:
        return knots, np.zeros(1)
    gaps = np.diff(knots)
    usual = np.exp(np.log(gaps).mean())
    rise = np.cumsum([0, *gaps.clip(usual / _GREATEST_SHARE, usual * _GREATEST_SHARE)])
    return knots, rise * (255 / rise[-1])
