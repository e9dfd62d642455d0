"""Small helpers for measuring and sampling ``(H, W, C)`` images."""

import math
from functools import reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from quaternion_mrf.arrays import Array

# A picture is judged from a regular grid of about this many of its pixels.
_SAMPLES = 20_000


def white(image: Array) -> float:
    """The value that stands for white, and for opaque, in a file of this image's depth."""
    return np.iinfo(image.dtype).max if image.dtype.kind in "iu" else 1.0


def area(mask: Array) -> int:
    """The number of pixels that are not zero."""
    return int(np.count_nonzero(mask))


def brightest_band(image: Array) -> Array:
    """The greatest value of each pixel. This is many times faster than ``image.max(axis=-1)``."""
    greatest: Array = reduce(np.maximum, np.moveaxis(image, -1, 0))
    return greatest


def split_alpha(picture: Array) -> tuple[Array, Array | None]:
    """A picture's colour bands, and the last of 2 or 4 bands as its alpha, unless that is constant."""
    # Integers of 0 and 1 are no picture, but a stack of masks with one in each band.
    if picture.shape[2] not in (2, 4) or (picture.dtype.kind != "f" and picture.max() <= 1):
        return picture, None
    alpha = np.ascontiguousarray(picture[..., -1])
    return picture[..., :-1], alpha if alpha.min() < alpha.max() else None


def colour_keys(colours: Array) -> Array:
    """A hash of each colour, by which colours can be sorted and counted."""
    weights = np.pi ** -np.linspace(1, 2, colours.shape[-1]) / colours.shape[-1]
    return np.asarray(sum(colours[..., n] * weight for n, weight in enumerate(weights)))


def sample(image: Array) -> Array:
    """A view of every n-th row and column. Arrays of one height and width give the same pixels."""
    step = max(round(math.sqrt(image.shape[0] * image.shape[1] / _SAMPLES)), 1)
    return image[::step, ::step]


def block_means(image: Array) -> Array:
    """The ``(N, C)`` mean colours of a sample of 8×8 blocks, which noise and compression hardly change."""
    blocks = sliding_window_view(image, (min(image.shape[0], 8), min(image.shape[1], 8)), (0, 1))
    means: Array = sample(blocks)[::3, ::3].mean(axis=(3, 4)).reshape(-1, image.shape[2])
    return means


def distance(a: Array, b: Array) -> Array:
    """The greatest absolute difference in any band, for colours that broadcast and are unsigned or floats."""
    pairs = zip(*(np.moveaxis(side, -1, 0) for side in np.broadcast_arrays(a, b)), strict=True)
    greatest: Array = reduce(np.maximum, (np.maximum(x, y) - np.minimum(x, y) for x, y in pairs))
    return greatest
