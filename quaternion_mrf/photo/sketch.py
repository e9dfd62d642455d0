"""The sketch: edges continued through the hole, as weakly known pixels that labels should match.

The sketch only steers the search. None of it is copied into the picture.
"""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.photo.edges import Edges, turned
from quaternion_mrf.photo.grids import bilinear, centres, pixels_of
from quaternion_mrf.photo.pyramid import Level

_BEND = 0.045  # radians: two edges are collinear if they miss each other by less than about this angle
_LEAST_EVIDENCE = 0.3  # a pair's known length, as a share of the gap that it bridges
_REACH = 1.35  # an edge without a partner fades out over this many times its own length
_SINGLE_WEIGHT = 0.85  # its weight at the rim, where that of a pair is 1
_MODEL_LENGTH = 0.3  # radii: the known part of an edge from which its profile is taken
_HALF_WIDTH = 1.25  # pixels of the level, so a stroke is wider at coarser levels


class Strokes(NamedTuple):
    """Straight bands to draw in the hole. The last axis of each array runs over them."""

    ends: Array  # (2, 2, N): the first point and the last
    weights: Array  # (2, N): the weight at each end; 1 is that of a known pixel
    model: Array  # (2, 2, N): the ends of a known segment, in the same direction, whose profile is drawn


def continued(edges: Edges, radius: float, weight: float) -> Strokes:
    """Join the edges that are collinear across the hole. The others fade out, or end at a joined one."""
    start, outward, normal, _, length = edges
    across, along = edges.relative_starts()
    is_facing = (along > 0) & (normal.T @ normal > 0.9) & (outward.T @ outward < -0.9)
    tolerance = radius / 64 + abs(along) * (_BEND + radius / 100 / length[:, None])
    miss = np.where(is_facing, abs(across) / tolerance, np.inf)
    miss = np.maximum(miss, miss.T)
    partner = miss.argmin(axis=1) if len(miss) else np.zeros(0, int)
    least, gap = miss[range(len(miss)), partner], along[range(len(miss)), partner]
    known_length = length + length[partner]
    is_paired = (least < np.minimum(1, least[partner] + 0.3)) & (known_length > _LEAST_EVIDENCE * gap)

    # Ray i meets line j after `distance[i, j]`. A longer pair stops it there, as at a T-junction.
    approach = -outward.T @ normal
    distance = -across.T / np.where(abs(approach) > 0.2, approach, np.nan)
    position = along.T + distance * (outward.T @ outward)
    stops = (
        is_paired
        & (distance > 0)
        & (position > 0)
        & (position < gap)
        & (known_length + gap > length[:, None])
    )
    reach = np.minimum(_REACH * length, np.where(stops, distance + 0.1, np.inf).min(axis=1, initial=np.inf))

    end = np.where(is_paired, start[:, partner], start - outward * reach)
    weights = np.where(
        is_paired, [[1], [0]], _SINGLE_WEIGHT * np.stack([reach > 0, 1 - reach / (_REACH * length)])
    )
    model = np.stack([start + outward * np.minimum(length, _MODEL_LENGTH * radius), start])
    return Strokes(np.stack([start, end]), weight * weights, model)


def sketched(level: Level, strokes: Strokes) -> Level:
    """The level with the strokes drawn on its unknown pixels, which become known by the strokes' weight."""
    if not strokes.weights.any():
        return level
    (start, end), (first, last) = (
        points.astype(np.float32) / level.scale for points in (strokes.ends, strokes.model)
    )
    # Each stroke's profile: the mean features along its model, at every quarter of a pixel across it.
    side = int(4 * _HALF_WIDTH)
    points = np.linspace(first, last, 6, axis=1)[..., None]
    points = (
        points
        + turned(_unit(last - first))[:, None, :, None] * np.arange(-side, side + 1, dtype=np.float32) / 4
    )
    support = bilinear(level.known, points)
    is_known = support > 0.99
    profiles = (bilinear(level.f, points) * is_known).sum(axis=1) / np.maximum(is_known.sum(axis=0), 1)

    pixels, direction = pixels_of(level.target & (level.known == 0)), _unit(end - start)
    points, normal = centres(pixels), turned(direction)
    across = normal.T @ points - (normal * start).sum(axis=0)[:, None]
    k, i = pixels_of(abs(across) < _HALF_WIDTH)  # stroke k covers pixel i
    t = ((points[:, i] - start[:, k]) * direction[:, k]).sum(axis=0) / np.hypot(*(end - start))[k]
    place = np.rint(4 * across[k, i]).astype(int) + side
    weight = strokes.weights[0, k] * (1 - t) + strokes.weights[1, k] * t
    weight *= (t >= 0) & (t <= 1) & is_known[:, k, place].any(axis=0)

    total, f, known = np.bincount(i, weight, pixels.shape[1]), level.f.copy(), level.known.copy()
    f[:, *pixels] = [np.bincount(i, weight * c, len(total)) / (total + 1e-9) for c in profiles[:, k, place]]
    known[*pixels] = np.minimum(total, strokes.weights.max())
    return level._replace(f=f, known=known)


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.hypot(*vectors), 1e-9))
