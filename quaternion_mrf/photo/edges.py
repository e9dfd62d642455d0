"""Find the straight edges that run into the hole."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.grids import (
    bilinear,
    block_sums,
    centres,
    corner_of,
    is_inside,
    nearest,
    pixels_of,
)
from quaternion_mrf.photo.pyramid import grey
from quaternion_mrf.pixels.morphology import bounds, dilated

_LEAST_STEP = 8  # 8-bit levels across two pixels: anything weaker may be noise
_MOST_SEEDS = 300  # bounds the time
_GREATEST_WOBBLE = 0.6  # pixels: the root mean square distance of a straight edge from its line
_SUPPORT = 0.35  # an edge continues where its step is at least this share of its step at the rim
_LEAST_LENGTH = 2.2  # times the square root of the radius: shorter edges are texture


class Edges(NamedTuple):
    """Straight edges. The last axis of each array runs over them."""

    start: Array  # (2, N): the point at which the edge meets the rim
    outward: Array  # (2, N): the unit vector along it, away from the hole
    normal: Array  # (2, N): the unit vector across it, toward its brighter side
    step: Array  # (N,): the difference in grey across it at the start
    length: Array  # (N,): how far it runs from the start

    def select(self, which: Array) -> "Edges":
        """Some of the edges, by mask or by index."""
        return Edges(*(part[..., which] for part in self))

    def relative_starts(self) -> tuple[Array, Array]:
        """Entry [i, j] is how far the start of j lies from that of i: across edge i, and inward along it."""
        across, along = self.normal.T @ self.start, -self.outward.T @ self.start
        return across - across.diagonal()[:, None], along - along.diagonal()[:, None]


def turned(vectors: Array) -> Array:
    """The ``(2, ...)`` vectors turned by a right angle."""
    return np.stack([vectors[1], -vectors[0]])


def find_edges(rgb: Array, crop: Crop, radius: float, scale: int) -> Edges:
    """The edges at the rim of the crop's target, found on a copy that is reduced by ``scale``."""
    image = block_sums(grey(rgb), scale) / scale**2
    image[block_sums(crop.known, scale) < scale**2] = np.nan  # so that no sample can read unknown pixels
    target, radius = block_sums(crop.target, scale) > 0, radius / scale
    edges = _fitted(image, _seeds(image, target), radius)
    edges = edges._replace(length=_lengths(image, edges, radius))
    edges = _without_repeats(edges.select(edges.length >= _LEAST_LENGTH * radius**0.5))
    return edges._replace(start=edges.start * scale, length=edges.length * scale)


def _step(image: Array, points: Array, normal: Array) -> Array:
    ahead, behind = bilinear(image, np.stack([points + normal, points - normal], axis=1))
    return np.asarray(ahead - behind)


def _seeds(image: Array, target: Mask) -> Edges:
    """The strongest local maxima of the gradient, on the contour three pixels from the hole."""
    window = bounds(target, 3)
    inner = dilated(target[window], 2)
    start = centres(pixels_of(dilated(inner, 1) & ~inner) + corner_of(window))
    around = nearest(image, start[:, None, None] + np.indices((3, 3, 1), np.float32)[:2] - 1)
    scharr = np.array([3, 10, 3], np.float32) / 16
    gradient = np.stack([scharr @ (around[2] - around[0]), scharr @ (around[:, 2] - around[:, 0])])
    step = np.hypot(*gradient)
    normal = gradient / np.maximum(step, 1e-6)
    edges = Edges(start, turned(normal), normal, step, np.zeros_like(step)).select(step > _LEAST_STEP)

    beside = _step(
        image,
        edges.start[:, None] + edges.normal[:, None] * np.array([[1], [-1]], np.float32),
        edges.normal[:, None],
    )
    along = edges.outward[:, None] * np.array([[4], [6], [9], [13]], np.float32)
    ahead, behind = (nearest(target, edges.start[:, None] + way).sum(axis=0) for way in (along, -along))
    edges = edges._replace(outward=np.where(ahead > behind, -edges.outward, edges.outward))
    edges = edges.select(~(beside > 1.1 * edges.step).any(axis=0) & (ahead != behind))
    return edges.select(np.argsort(-edges.step)[:_MOST_SEEDS])


def _fitted(image: Array, edges: Edges, radius: float) -> Edges:
    """Fit a line to each edge by least squares, over a length that doubles while the edge stays straight."""
    start, outward, normal = edges.start.copy(), edges.outward.copy(), edges.normal.copy()
    across = np.arange(-2, 3, dtype=np.float32)[:, None, None]
    i, length = np.arange(len(edges.step)), 6
    while length < 3 * radius and len(i):
        t = np.arange(8, dtype=np.float32)[:, None] * (length / 7)
        points = (start[:, None, i] + outward[:, None, i] * t)[:, None] + normal[:, None, None, i] * across
        rise = np.fmax(np.diff(bilinear(image, points), axis=0), 0)  # (across, along, edges)
        offset = (rise**2 * (across[1:] - 0.5)).sum(axis=0) / ((rise**2).sum(axis=0) + 1e-6)
        is_seen = rise.sum(axis=0) + rise[1] + rise[2] > 0.6 * edges.step[i]
        count = is_seen.sum(axis=0, dtype=np.float32)
        weight = is_seen / np.maximum(count, 1)
        mean_t, mean_offset = (weight * t).sum(axis=0), (weight * offset).sum(axis=0)
        t, offset = t - mean_t, offset - mean_offset
        slope = (weight * t * offset).sum(axis=0) / ((weight * t * t).sum(axis=0) + 1e-3)
        is_straight = (count >= 5) & ((weight * (offset - slope * t) ** 2).sum(axis=0) < _GREATEST_WOBBLE**2)

        i, slope, shift = i[is_straight], slope[is_straight], (mean_offset - slope * mean_t)[is_straight]
        d, n, size = outward[:, i], normal[:, i], np.hypot(1, slope)
        start[:, i] += shift * n
        outward[:, i], normal[:, i] = (d + slope * n) / size, (n - slope * d) / size
        length *= 2
    return edges._replace(start=start, outward=outward, normal=normal)


def _lengths(image: Array, edges: Edges, radius: float) -> Array:
    """How far each edge runs outward. It may pass a gap if it then continues for twice as long."""
    t = np.arange(0, 2.5 * radius, max(radius / 32, 1.5), dtype=np.float32)
    points = edges.start[:, None] + edges.outward[:, None] * t[:, None]
    is_seen = _step(image, points, edges.normal[:, None]) > _SUPPORT * edges.step
    return np.asarray(
        t[np.where(is_seen & is_inside(points, image.shape), 1, -2).cumsum(axis=0).argmax(axis=0)]
    )


def _without_repeats(edges: Edges) -> Edges:
    """Several seeds can find one edge. Keep the one that is longest and strongest."""
    edges = edges.select(np.argsort(-edges.length * edges.step))
    across, along = edges.relative_starts()
    is_parallel = (edges.outward.T @ edges.outward > 0.98) & (edges.normal.T @ edges.normal > 0)
    return edges.select(np.triu(is_parallel & (abs(across) < 1.5) & (along < 15), 1).sum(axis=0) == 0)
