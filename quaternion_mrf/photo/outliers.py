"""Pixels that are never copied, because they lie far outside the range of the rim.

So a plain rim gets a plain fill, whatever lies beyond it and whatever the seed. Only the part of the rim that
is source counts. If there is none, the user has asked for other content, and nothing is excluded.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.grids import is_inside
from quaternion_mrf.pixels.morphology import dilated, eroded

# The rim is a small sample, so its range of colour is widened by a share of itself, plus a few 8-bit levels.
# Its range of edge strength is doubled, because the strengths add up where two edges cross.
_SHARE, _LEVELS = 0.5, 10
_RULE_CONTRAST = 10  # marks are looked for if the strongest edge is this many times the rim's lower quartile
_HALO = 2  # pixels around an outlier that go with it, such as the anti-aliasing of a letter


def outliers(rgb: Array, crop: Crop, radius: float) -> tuple[Mask, Mask]:
    """Two masks: colours and edges far outside the rim's range, and short marks stronger than any on it.

    The marks are measured without long horizontal and vertical runs, by the top-hat transform. So the rules
    of a table, which cross the rim, do not admit its figures.
    """
    is_next_to_hole, nothing = dilated(crop.target, 1), np.zeros_like(crop.source)
    rim = np.flatnonzero(is_next_to_hole & crop.source)
    if not len(rim):
        return nothing, nothing

    def beyond(rim: Integers, plane: Array, is_strength: bool = True) -> Mask:
        values = plane.take(rim)
        lowest, highest = 0 if is_strength else int(values.min()), int(values.max())
        allowance = int((1 if is_strength else _SHARE) * (highest - lowest)) + _LEVELS
        return (plane < max(lowest - allowance, 0)) | (plane > min(highest + allowance, 255))

    def with_halo(masks: Iterable[Mask]) -> Mask:
        return np.asarray(dilated(reduce(np.logical_or, masks) & crop.known, _HALO) & ~is_next_to_hole)

    colours = _opponent_colours(rgb)
    grey, edges = colours[0], _edge_strength(colours[0], crop.known)
    foreign = with_halo([*(beyond(rim, plane, is_strength=False) for plane in colours), beyond(rim, edges)])
    on_rim = np.sort(edges.take(rim))
    if _RULE_CONTRAST * int(on_rim[len(rim) // 4]) > on_rim[-1]:
        return foreign, nothing

    # A rule between the hole and the picture's border looks short, so that part of the rim does not count.
    is_inner = is_inside(
        np.stack(np.divmod(rim, grey.shape[1])) - radius / 2, tuple(np.subtract(grey.shape, radius))
    )
    inner_rim = rim[is_inner] if is_inner.any() else rim
    return foreign, with_halo(
        beyond(inner_rim, plane) for plane in _marks(grey, edges, crop.known, int(radius))
    )


def _opponent_colours(rgb: Array) -> tuple[Array, Array, Array]:
    """Brightness and two planes of chroma, in 8 bits."""
    r, g, b = np.right_shift(rgb.transpose(2, 0, 1), 1, order="C")
    return g + ((r + b) >> 1), r + (127 - b), g + (127 - ((r + b) >> 1))


def _marks(grey: Array, edges: Array, known: Mask, radius: int) -> Iterator[Array]:
    """Marks in the edges are found even among skewed rules, and those in the grey even in small print."""
    thickened = dilated(edges, 1)
    for length in radius // 2, radius // 6:
        yield _top_hat(edges, thickened, length)
    for ink in grey * known, ~grey * known:
        yield _top_hat(ink, ink, radius // 4)


def _edge_strength(grey: Array, known: Mask) -> Array:
    """The morphological gradient: the range of the known pixels in the 3 × 3 square around each."""
    mask = known.view(np.uint8) * np.uint8(255)
    return np.asarray((dilated(grey & mask, 1) - eroded(grey | ~mask, 1)) & mask)


def _top_hat(levels: Array, cover: Array, radius: int) -> Array:
    """The levels less the runs of ``cover``: what stays as high over 2 × radius + 1 pixels in a line."""
    for axis in 0, 1:  # one after the other, because a crossing is the sum of two runs
        levels = levels - np.minimum(levels, dilated(eroded(cover, radius, (axis,)), radius, (axis,)))
    return levels
