"""Guide lines: edges that the user draws through the hole, turned into strokes of the sketch."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.grids import corner_of, is_inside, nearest
from quaternion_mrf.photo.sketch import Strokes

_PIECE = 0.2  # radii: a line is cut into pieces of at most this length
_WEIGHT = 1.0  # that of a known pixel, since the user knows where the edge is
_HALF_WIDTH = 3.0  # pixels of the level: a line that is drawn by hand may miss its edge a little


def checked_polylines(lines: Iterable[ArrayLike], shape: tuple[int, ...]) -> list[Array]:
    """Each line, given as x and y of its points, as an ``(N, 2)`` array of y and x."""
    polylines = []
    for line in lines:
        try:
            points = np.asarray(line, float).reshape(-1, 2)[:, ::-1] + 0.5
        except (TypeError, ValueError):
            points = np.zeros((0, 2))
        if not np.isfinite(points).all() or not np.diff(points, axis=0).any():
            raise InputError(
                f"the line {line!r} needs two different points: give lines=[[(x1, y1), (x2, y2)], ...]"
            )
        if not is_inside(points.T + max(shape), tuple(n + 2 * max(shape) for n in shape)).all():
            raise InputError(
                f"a line lies far outside the {shape[1]}×{shape[0]} image: give x and y in pixels from its "
                "top-left corner"
            )
        polylines.append(points[np.append(True, np.diff(points, axis=0).any(axis=1))])
    return polylines


def guide_strokes(polyline: Array, crop: Crop, radius: float) -> Strokes:
    """Each piece of the line in the hole takes the profile of the nearest known piece on either side.

    The line is extended at both ends to find those, so it need not be drawn beyond the hole.
    """
    points = polyline - corner_of(crop.window).T
    before, after = (
        end + radius * (end - inner) / np.hypot(*(end - inner)) for end, inner in (points[:2], points[:-3:-1])
    )
    cuts = [
        np.linspace(a, b, int(np.hypot(*(b - a)) / (_PIECE * radius)) + 2, axis=1)
        for a, b in pairwise([before, *points, after])
    ]
    pieces = np.concatenate([[cut[:, :-1], cut[:, 1:]] for cut in cuts], axis=2)  # (2, 2, N)
    number = np.arange(pieces.shape[2])
    is_drawn = (number >= cuts[0].shape[1] - 1) & (number <= len(number) - cuts[-1].shape[1])
    samples = np.linspace(pieces[0], pieces[1], 9, axis=1)
    is_known = nearest(crop.known, samples) & is_inside(samples, crop.known.shape)
    drawn = np.flatnonzero(is_drawn & nearest(crop.target, samples).any(axis=0))
    known = np.concatenate([[-np.inf], np.flatnonzero(is_known.all(axis=0)), [np.inf]])

    models = known[np.searchsorted(known, drawn) - np.array([[1], [0]])]  # the known piece before, and after
    closeness = 1 / np.maximum(abs(models - drawn), 1)
    side, k = np.nonzero(closeness)
    weight = _WEIGHT * closeness[side, k] / closeness.sum(axis=0)[k]
    model = pieces[..., models[side, k].astype(int)]
    return Strokes(pieces[..., drawn[k]], np.stack([weight, weight]), model, np.full(len(k), _HALF_WIDTH))
