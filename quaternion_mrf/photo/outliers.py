"""Pixels that are never copied, because they lie far outside the range of the rim.

This is what guarantees a plain fill for a plain rim, whatever lies beyond it and whatever the seed.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.pixels.morphology import dilated, eroded

# The rim is a small sample, so its range is widened by this share of itself and by so many 8-bit levels.
_SHARE, _LEVELS = 0.5, 10
_HALO = 2  # pixels around an outlier that go with it, such as the anti-aliasing of a letter


def outliers(rgb: Array, crop: Crop, radius: float) -> Mask:
    """The pixels whose colour, edge strength or strength of short marks is well beyond any on the rim."""
    is_next_to_hole = dilated(crop.target, 1)
    rim, found = np.flatnonzero(is_next_to_hole & crop.source), np.zeros_like(crop.source)
    if not len(rim):
        return found
    r, g, b = np.ascontiguousarray(rgb.transpose(2, 0, 1)) >> 1
    colours = g + ((r + b) >> 1), r + (127 - b), g + (127 - ((r + b) >> 1))  # brightness and two of chroma
    edges = _edge_strength(colours[0], crop.known)
    # The top-hat transform leaves out long rules, so a table's grid on the rim does not admit its figures.
    marks = edges - np.maximum(*(_long_runs(edges, int(radius) // 2, axis) for axis in (0, 1)))
    for number, plane in enumerate([*colours, edges, marks]):
        values = plane.take(rim)
        lowest, highest = int(values.min()) if number < len(colours) else 0, int(values.max())
        allowance = int(_SHARE * (highest - lowest)) + _LEVELS
        if lowest - allowance > 0 or highest + allowance < 255:
            found |= (plane < max(lowest - allowance, 0)) | (plane > min(highest + allowance, 255))
    return np.asarray(dilated(found & crop.known, _HALO) & ~is_next_to_hole)


def _edge_strength(grey: Array, known: Mask) -> Array:
    """The morphological gradient: the range of the known pixels in the 3 × 3 square around each."""
    mask = known.view(np.uint8) * np.uint8(255)
    return np.asarray((dilated(grey & mask, 1) - eroded(grey | ~mask, 1)) & mask)


def _long_runs(levels: Array, radius: int, axis: int) -> Array:
    """The morphological opening by a line along the axis: what stays as strong for 2 × radius + 1 pixels."""
    return dilated(~dilated(~levels, radius, (axis,)), radius, (axis,))
