"""The picture at every scale, as quaternions whose scalar part holds its texture."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.model.lattice import is_label
from quaternion_mrf.parameters import Parameters


class Level(NamedTuple):
    """The picture in blocks of scale × scale pixels. A block that is partly known still counts."""

    scale: int
    f: Array  # (H, W, 4): texture + r i + g j + b k, each a mean over the block's known pixels
    known: Array  # (H, W): the share of the block that is known
    source: Array  # (H, W): the share that may be copied
    target: Mask  # (H, W): whether any of it is to be filled


def pyramid(rgb: Array, known: Mask, source: Mask, target: Mask, radius: float, p: Parameters) -> list[Level]:
    """The levels to search, from the coarsest to the finest. Each has half the scale of the one before."""
    w, scale = 2 * p["gap"], 1
    while radius / scale > p["finest_radius"] and is_label(source[:: 2 * scale, :: 2 * scale], w, w).any():
        scale *= 2

    planes = np.empty((8, *known.shape), np.uint8)
    np.multiply(rgb.transpose(2, 0, 1), known, out=planes[1:4])
    planes[0], planes[4] = _texture(planes[1:4], known)
    planes[5], planes[6], planes[7] = known, source, target
    sums = _block_sums(planes, scale)
    levels = [_level(sums, scale, p)]
    while radius / scale > p["coarsest_radius"] or sums[0].size > p["coarsest_area"]:
        sums, scale = _block_sums(sums, 2), 2 * scale
        if not is_label(sums[6] > 0, 2 * w, 2 * w).any():  # too few labels would be left to choose from
            break
        levels.insert(0, _level(sums, scale, p))
    return levels


def _level(sums: Array, scale: int, p: Parameters) -> Level:
    texture, colour, steps, known, source, target = sums[0], sums[1:4], *sums[4:]
    f = np.empty((*known.shape, 4), np.float32)
    f[..., 0] = p["texture_weight"] * texture / np.maximum(steps, 1)
    np.divide(colour, np.maximum(known, 1), out=f.transpose(2, 0, 1)[1:])
    return Level(scale, f, known / scale**2, source / scale**2, target > 0)


def _texture(rgb: Array, known: Mask) -> tuple[Array, Array]:
    """The size of the steps in grey to the right and downward, and how many of the two are known.

    Averaging erases grass and gravel from the colours of a coarse level, but not from this.
    """
    grey = rgb[0] // 4 + rgb[1] // 2 + rgb[2] // 4
    size, count = np.zeros((2, *known.shape), np.uint8)
    for here, there in (np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:]):
        both = (known[here] & known[there]).view(np.uint8)
        step = np.maximum(grey[here], grey[there]) - np.minimum(grey[here], grey[there])
        size[here] += step.clip(0, 127) * both  # so that two fit in a byte
        count[here] += both
    return size, count


def _block_sums(planes: Array, n: int) -> Array:
    """Sums over n × n blocks of ``(count, H, W)`` planes. The last blocks may be cut short."""
    for axis in 1, 2:
        lines = planes.swapaxes(0, axis)
        sums = lines[::n].astype(np.float32)
        for k in range(1, n):
            sums[: len(lines[k::n])] += lines[k::n]
        planes = sums.swapaxes(0, axis)
    return planes
