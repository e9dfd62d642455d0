"""A crop at every scale, as six features a pixel: brightness, two of chroma and three of texture."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.model.lattice import is_label
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.grids import block_sums

# Opponent colours. The rows are orthonormal, so they leave an SSD as it is.
_OPPONENTS = np.array([[1, 1, 1], [1, 0, -1], [1, -2, 1]]) / np.sqrt([[3], [2], [6]])
_CHROMA_WEIGHT = 1.8  # objects of one brightness often differ in colour
# From the absolute differences down, right and along both diagonals, to three features: their strength,
# how much they favour rows over columns, and how much one diagonal over the other.
_TEXTURE = np.array([[0.5, 0.5, 0, 0], [0.8, -0.8, 0, 0], [0, 0, 0.56, -0.56]])

_COARSEST_AREA = 12_000  # pixels: a long, thin region starts from a level of at most this size
_PIXELS_AT_ONCE = 2**18  # bounds the memory for a large crop


class Level(NamedTuple):
    """The crop in blocks of scale × scale pixels. A block that is partly known still counts."""

    scale: int
    f: Array  # (6, H, W): each feature's mean over the block's known pixels
    known: Array  # (H, W): the share of the block that is known
    source: Array  # (H, W): the share that may be copied
    target: Mask  # (H, W): whether any of it is to be filled


def level_scales(source: Mask, radius: float, p: Parameters) -> list[int]:
    """The scales to search, from the coarsest to the finest. Each is half of the one before."""
    w, scale = 2 * p["gap"], 1
    while radius / scale > p["finest_radius"] and is_label(source[:: 2 * scale, :: 2 * scale], w, w).any():
        scale *= 2
    scales, blocks = [scale], block_sums(source, scale)
    while radius / scales[0] > p["coarsest_radius"] or blocks.size > _COARSEST_AREA:
        blocks = block_sums(blocks, 2)
        if not is_label(blocks > 0, 2 * w, 2 * w).any():  # too few labels would be left to choose from
            break
        scales.insert(0, 2 * scales[0])
    return scales


def pyramid(rgb: Array, crop: Crop, scales: list[int], p: Parameters) -> list[Level]:
    """A level for each of the scales. ``rgb`` is the crop's search image."""
    sums = feature_sums(rgb, crop.known, scales[-1])
    source, target = block_sums(crop.source, scales[-1]), block_sums(crop.target, scales[-1])
    levels: list[Level] = []
    for scale in reversed(scales):
        if levels:
            sums, source, target = (block_sums(planes, 2) for planes in (sums, source, target))
        levels.insert(0, Level(scale, features(sums, p), sums[-1] / scale**2, source / scale**2, target > 0))
    return levels


def grey(rgb: Array) -> Array:
    """An 8-bit grey version of an ``(H, W, 3)`` search image."""
    return np.asarray(rgb[..., 0] // 4 + rgb[..., 1] // 2 + rgb[..., 2] // 4)


def steps(grey: Array, known: Mask) -> Array:
    """Five planes for the 2 × 2 square at each pixel. They are zero unless the whole square is known.

    Four are the absolute differences down, right and along both diagonals. The fifth is one.
    """
    planes = np.zeros((5, *known.shape), np.uint8)
    planes[4, :-1, :-1] = is_label(known, 2, 2)
    here, below, right, opposite = grey[:-1, :-1], grey[1:, :-1], grey[:-1, 1:], grey[1:, 1:]
    for plane, a, b in zip(planes, (here, here, here, below), (below, right, opposite, right), strict=False):
        np.subtract(np.maximum(a, b), np.minimum(a, b), out=plane[:-1, :-1])
    planes[:4] *= planes[4]
    return planes


def feature_sums(rgb: Array, known: Mask, scale: int) -> Array:
    """Nine sums over the known pixels of each block: r, g, b, the five :func:`steps`, and their number."""
    strips, height = [], max(_PIXELS_AT_ONCE // known.shape[1] // scale, 1) * scale
    for top in range(0, len(known), height):
        rows = slice(top, top + height + 1)  # the last squares need one more row
        colours = np.multiply(rgb[rows].transpose(2, 0, 1), known[rows].view(np.uint8), order="C")
        planes = [colours, steps(grey(colours.transpose(1, 2, 0)), known[rows]), known[None, rows]]
        strips.append(block_sums(np.concatenate(planes)[:, :height], scale))
    return np.concatenate(strips, axis=1) if len(strips) > 1 else strips[0]


def features(sums: Array, p: Parameters) -> Array:
    """The six features, from :func:`feature_sums`.

    Averaging erases grass and fine stripes from the colours of a coarse level, but not from its texture.
    """
    flat, f = sums.reshape(9, -1), np.empty((6, sums[0].size), np.float32)
    colour, texture = _OPPONENTS * [[1], [_CHROMA_WEIGHT], [_CHROMA_WEIGHT]], _TEXTURE * p["texture_weight"]
    np.divide(colour.astype(np.float32) @ flat[:3], np.maximum(flat[8], 1), out=f[:3])
    np.divide(texture.astype(np.float32) @ flat[3:7], np.maximum(flat[7], 1), out=f[3:])
    # A block next to unknown pixels may have no whole square. It takes those above it and to its left.
    bare, width = np.flatnonzero((flat[7] == 0) & (flat[8] > 0)), sums.shape[2]
    beside = flat[3:8, np.maximum(bare - np.array([[1], [width], [width + 1]]), 0)].sum(axis=1)
    f[3:, bare] = texture @ beside[:4] / np.maximum(beside[4], 1)
    return f.reshape(6, *sums.shape[1:])
