"""Split the hole into regions that are filled one by one, so that work follows the hole, not the picture."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Mask
from quaternion_mrf.parameters import Parameters

Box: TypeAlias = tuple[slice, ...]


class Region(NamedTuple):
    """The part of the hole that lies in a box."""

    box: Box
    radius: float  # how thick it is: the radius of a disc, or the width of a scratch


def regions(hole: Mask, p: Parameters, within: Box | None = None) -> Iterator[Region]:
    """Cut the hole at its emptiest lines until no box is long for the thickness of what it holds."""
    box = within or (slice(0, hole.shape[0]), slice(0, hole.shape[1]))
    if not (occupied := hole[box].any(axis=1)).any():
        return
    rows = _span(occupied, box[0].start)
    box = rows, _span(hole[rows, box[1]].any(axis=0), box[1].start)
    radius = max(_radius(hole[grown(box, 1)]), p["least_radius"])
    axis = int(np.argmax(hole[box].shape))
    length, start = hole[box].shape[axis], box[axis].start
    if length <= p["region_length"] * radius:
        yield Region(box, radius)
        return
    lines = np.arange(length // 4, length - length // 4)
    crossed = hole[box].sum(axis=1 - axis, dtype=np.int32)[lines]
    cut = start + int(lines[np.lexsort((abs(lines - length // 2), crossed))[0]])
    for part in slice(start, cut), slice(cut, start + length):
        yield from regions(hole, p, (box[0], part) if axis else (part, box[1]))


def grown(box: Box, margin: int) -> Box:
    """The box with a margin. It may end beyond the picture, as a slice may."""
    return tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in box)


def _span(occupied: ArrayLike, start: int) -> slice:
    first, last = np.flatnonzero(occupied)[[0, -1]].tolist()
    return slice(start + first, start + last + 1)


def _radius(hole: Mask) -> float:
    """2 area / perimeter. The picture's border is no part of the perimeter: nothing is known beyond it."""
    area = np.count_nonzero(hole)
    steps = np.count_nonzero(hole[1:] != hole[:-1]) + np.count_nonzero(hole[:, 1:] != hole[:, :-1])
    perimeter = max(int(steps), 1) * np.pi / 4  # a staircase is longer than the curve that it follows
    return float(min(2 * area / perimeter, np.sqrt(area)))
