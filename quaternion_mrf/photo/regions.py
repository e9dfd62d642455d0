"""Split the hole into regions that are filled one by one, so that work follows the hole, not the picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Mask
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.grids import Window, widened
from quaternion_mrf.pixels.morphology import bounds


class Region(NamedTuple):
    """The part of the hole that lies in a window."""

    window: Window
    radius: float  # its thickness: the radius of a disc, or the width of a scratch


def regions(hole: Mask, p: Parameters, within: Window = np.s_[0:, 0:]) -> Iterator[Region]:
    """Cut the hole where it is thinnest, until no part is over ``region_length`` radii long."""
    if not hole[within].any():
        return
    sides = zip(within, bounds(hole[within]), strict=True)
    window = tuple(slice(outer.start + inner.start, outer.start + inner.stop) for outer, inner in sides)
    radius = max(_radius(hole[widened(window, 1)]), p["least_radius"])
    axis = int(np.argmax(hole[window].shape))
    length, start = hole[window].shape[axis], window[axis].start
    if length <= p["region_length"] * radius:
        yield Region(window, radius)
        return
    lines = np.arange(length // 4, length - length // 4)
    crossed = hole[window].sum(axis=1 - axis, dtype=np.int32)[lines]
    cut = start + int(lines[np.lexsort((abs(lines - length // 2), crossed))[0]])
    for part in slice(start, cut), slice(cut, start + length):
        yield from regions(hole, p, (window[0], part) if axis else (part, window[1]))


def _radius(hole: Mask) -> float:
    """2 area / perimeter. The picture's border is not part of the perimeter: nothing is known beyond it."""
    area = np.count_nonzero(hole)
    steps = np.count_nonzero(hole[1:] != hole[:-1]) + np.count_nonzero(hole[:, 1:] != hole[:, :-1])
    perimeter = max(int(steps), 1) * np.pi / 4  # a staircase is longer than the curve that it follows
    return float(min(2 * area / perimeter, np.sqrt(area)))
