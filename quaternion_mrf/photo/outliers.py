"""Pixels that are never copied, because they lie far outside the range of the rim.

So a plain rim gets a plain fill, whatever lies beyond it and whatever the seed. Only the part of the rim that
is source counts. If there is none, the user has asked for other content, and nothing is excluded.
"""

from functools import reduce

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.pixels.morphology import dilated, eroded

# The rim is a small sample, so its range is widened by this share of itself and by so many 8-bit levels.
# A strength may double, as it does where two edges cross.
_SHARE, _LEVELS = 0.5, 10
_HALO = 2  # pixels around an outlier that go with it, such as the anti-aliasing of a letter


def outliers(rgb: Array, crop: Crop, radius: float) -> tuple[Mask, Mask]:
    """The pixels whose colour or edge strength is well beyond any on the rim, and likewise the short marks.

    The marks are measured without long horizontal and vertical runs, by the top-hat transform. So the rules
    of a table, which cross the rim, do not admit its figures.
    """
    is_next_to_hole = dilated(crop.target, 1)
    rim = np.flatnonzero(is_next_to_hole & crop.source)
    r, g, b = np.ascontiguousarray(rgb.transpose(2, 0, 1)) >> 1
    colours = g + ((r + b) >> 1), r + (127 - b), g + (127 - ((r + b) >> 1))  # brightness and two of chroma
    edges = _edge_strength(colours[0], crop.known)
    marks = []
    for length in int(radius) // 2, int(radius) // 6:
        rest = edges - _long_runs(edges, length, 0)
        marks.append(
            rest - np.minimum(rest, _long_runs(edges, length, 1))
        )  # a crossing is the sum of two runs

    def beyond_rim(plane: Array, is_strength: bool) -> Mask:
        values = plane.take(rim) if len(rim) else plane
        lowest, highest = 0 if is_strength else int(values.min()), int(values.max())
        allowance = int((1 if is_strength else _SHARE) * (highest - lowest)) + _LEVELS
        return (plane < max(lowest - allowance, 0)) | (plane > min(highest + allowance, 255))

    def with_halo(masks: list[Mask]) -> Mask:
        return np.asarray(dilated(reduce(np.logical_or, masks) & crop.known, _HALO) & ~is_next_to_hole)

    foreign = [
        *(beyond_rim(plane, is_strength=False) for plane in colours),
        beyond_rim(edges, is_strength=True),
    ]
    return with_halo(foreign), with_halo([beyond_rim(plane, is_strength=True) for plane in marks])


def _edge_strength(grey: Array, known: Mask) -> Array:
    """The morphological gradient: the range of the known pixels in the 3 × 3 square around each."""
    mask = known.view(np.uint8) * np.uint8(255)
    return np.asarray((dilated(grey & mask, 1) - eroded(grey | ~mask, 1)) & mask)


def _long_runs(levels: Array, radius: int, axis: int) -> Array:
    """The morphological opening by a line along the axis: what stays as strong for 2 × radius + 1 pixels."""
    return dilated(~dilated(~levels, radius, (axis,)), radius, (axis,))
