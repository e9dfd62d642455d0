"""What the user draws, and the pixels that it covers.

Points are ``(x, y)`` from the top-left corner of the upright picture, so the centre of the first pixel is
(0.5, 0.5). A pixel is covered if its centre is inside the shape. The fill, the saved mask and the overlay on
the page all come from :func:`marked`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from quaternion_mrf.arrays import Integers, Mask, Reals
from quaternion_mrf.errors import InputError
from quaternion_mrf.paint.rect import Rect

TOOLS = ("brush", "lasso", "eraser", "avoid", "guide")
MOST_POINTS = 2000
_FURTHEST = 10**7  # no coordinate or brush size is larger
_BAND = 256  # rows drawn at a time, which bounds the memory that a long mark takes


@dataclass(frozen=True, eq=False)
class Mark:
    """One gesture with one tool. ``avoid`` is the "do not copy" brush."""

    tool: str
    points: Reals  # (N, 2)
    size: float = 0  # the brush's diameter in pixels
    id: int = field(default_factory=count().__next__)

    @cached_property
    def rect(self) -> Rect:
        """A rectangle that holds the whole mark. It may reach beyond the picture."""
        low = np.floor(self.points.min(axis=0) - self.size / 2).astype(int)
        high = np.floor(self.points.max(axis=0) + self.size / 2).astype(int) + 1
        return Rect(*low.tolist(), *high.tolist())


class Marked(NamedTuple):
    """The pixels to fill, and the pixels that the fill must not copy. No pixel is in both."""

    hole: Mask
    avoided: Mask


def parse_mark(message: dict[str, Any]) -> Mark:
    """The mark that the page sent as ``{"tool": ..., "points": [[x, y], ...], "size": ...}``."""
    tool, points, size = message.get("tool"), message.get("points"), message.get("size", 1)
    if tool not in TOOLS:
        raise InputError(f"the tool is unknown: use one of {', '.join(TOOLS)}")
    fewest = {"lasso": 3, "guide": 2}.get(tool, 1)
    if not (isinstance(points, list) and fewest <= len(points) <= MOST_POINTS):
        raise InputError(f"the {tool} needs a list of {fewest} to {MOST_POINTS} points")
    if not all(
        isinstance(point, list) and len(point) == 2 and all(map(_is_number, point)) for point in points
    ):
        raise InputError("a point is malformed: give [x, y] in pixels")
    if not (_is_number(size) and size >= 1):
        raise InputError("the brush size is malformed: give a diameter of 1 pixel or more")
    return Mark(tool, np.array(points, float), 0 if tool in ("lasso", "guide") else size)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= _FURTHEST


def marked(marks: Iterable[Mark], rect: Rect, scale: int = 1) -> Marked:
    """What the marks cover in ``rect`` of a picture that is reduced ``scale`` times. Later marks win."""
    hole, avoided = np.zeros(rect.shape, bool), np.zeros(rect.shape, bool)
    for mark in marks:
        # In a reduced picture a thin stroke is widened to one pixel, so that it stays visible.
        reduced = mark if scale == 1 else Mark(mark.tool, mark.points / scale, max(mark.size / scale, 1))
        if not (part := reduced.rect.overlap(rect)):
            continue
        covered, where = coverage(reduced, part), part.slices(rect)
        if mark.tool == "eraser":
            hole[where] &= ~covered
            avoided[where] &= ~covered
        elif mark.tool == "avoid":
            avoided[where] |= covered & ~hole[where]
        else:
            hole[where] |= covered
            avoided[where] &= ~covered
    return Marked(hole, avoided)


def coverage(mark: Mark, rect: Rect) -> Mask:
    """The pixels of ``rect`` that lie inside a lasso, or under a round brush moved along the points.

    >>> coverage(Mark("brush", np.array([[1.5, 1.5], [3.5, 1.5]]), 2.5), Rect(0, 0, 6, 3)).astype(int)
    array([[0, 1, 1, 1, 0, 0],
           [1, 1, 1, 1, 1, 0],
           [0, 1, 1, 1, 0, 0]])
    """
    covered = np.empty(rect.shape, bool)
    for top in range(0, len(covered), _BAND):
        band = covered[top : top + _BAND]
        points = mark.points - (rect.left + 0.5, rect.top + top + 0.5)  # pixel centres are now whole numbers
        if mark.tool == "lasso":
            band[:] = _in_polygons(points[None], band.shape)
        else:
            band[:] = _in_discs(points, mark.size / 2, band.shape)
            band |= _in_polygons(_segment_rectangles(points, mark.size / 2), band.shape)
    return covered


def crosses(stroke: Mark, line: Mark) -> bool:
    """Whether a stroke covers a pixel that a guide line passes through."""
    thin = Mark("brush", line.points, 1.5)
    part = stroke.rect.overlap(thin.rect)
    return part is not None and bool((coverage(stroke, part) & coverage(thin, part)).any())


def _segment_rectangles(points: Reals, radius: float) -> Reals:
    """The ``(N - 1, 4, 2)`` corners of the rectangles that join the brush's discs."""
    start, end = points[:-1], points[1:]
    angle = np.arctan2(*(end - start).T[::-1])
    side = radius * np.column_stack([-np.sin(angle), np.cos(angle)])
    return np.stack([start + side, end + side, end - side, start - side], axis=1)


def _in_polygons(corners: Reals, shape: tuple[int, ...]) -> Mask:
    """Scanline fill of ``(polygons, corners, 2)`` by the nonzero winding rule."""
    (x0, y0), (x1, y1) = corners.reshape(-1, 2).T, np.roll(corners, -1, axis=1).reshape(-1, 2).T
    edge, row = _rows_between(np.minimum(y0, y1), np.maximum(y0, y1), shape[0])
    x = x0[edge] + (row - y0[edge]) / (y1 - y0)[edge] * (x1 - x0)[edge]
    return _nonzero_winding(row, x, np.sign(y1 - y0)[edge], shape)


def _in_discs(centres: Reals, radius: float, shape: tuple[int, ...]) -> Mask:
    x, y = centres.T
    disc, row = _rows_between(y - radius, y + radius, shape[0])
    half_chord = np.sqrt(np.maximum(radius**2 - (row - y[disc]) ** 2, 0))
    ends = np.concatenate([x[disc] - half_chord, x[disc] + half_chord])
    return _nonzero_winding(np.tile(row, 2), ends, np.repeat([1.0, -1.0], len(row)), shape)


def _rows_between(low: Reals, high: Reals, height: int) -> tuple[Integers, Integers]:
    """Every pair of an index ``i`` and a row with ``low[i] <= row < high[i]``."""
    rows = np.arange(height)
    index, row = np.nonzero((low[:, None] <= rows) & (rows < high[:, None]))
    return index, row


def _nonzero_winding(row: Integers, x: Reals, direction: Reals, shape: tuple[int, ...]) -> Mask:
    """The pixels for which the directions of the outline's crossings to their left do not sum to zero."""
    height, width = shape
    changes = np.zeros((height, width + 1), np.int16)
    np.add.at(changes, (row, np.ceil(x).clip(0, width).astype(int)), direction.astype(np.int16))
    return changes[:, :-1].cumsum(axis=1, dtype=np.int16).astype(bool)
