"""Recognise a picture of few colours, such as a label map, pixel art or a bilevel scan.

Blending such a picture would make colours that it does not have, so its pixels are only copied.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.pixels.channels import colour_keys, sample

# The limits on the number of colours: for any picture, for one that is not a dim photo, and for one whose
# colours form flat areas.
_ALWAYS, _DISTINCT, _IN_AREAS = 8, 64, 4096

# About this many places are looked at.
_SAMPLES = 5000


def has_few_colours(image: Array, unknown: Mask) -> bool:
    """Whether the known pixels of an ``(H, W, C)`` image have few colours, judged from a sample."""
    # Each sample is three pixels in a diagonal line, which crosses both horizontal and vertical edges.
    down, across = (int(side > 2) for side in unknown.shape)
    rows, columns = unknown.shape[0] - 2 * down, unknown.shape[1] - 2 * across
    views = [np.s_[n * down : n * down + rows, n * across : n * across + columns] for n in range(3)]
    is_known = ~np.any([sample(unknown[view], _SAMPLES) for view in views], axis=0)
    colours = np.stack([sample(image[view], _SAMPLES)[is_known] for view in views])
    first, second, third = keys = colour_keys(colours)
    counts = np.unique(keys, return_counts=True)[1]
    count = len(counts)
    if count <= _ALWAYS or count > _IN_AREAS:
        return 0 < count <= _ALWAYS

    is_edge = first != second
    forms_areas = np.count_nonzero(is_edge & (second == third)) > 0.75 * np.count_nonzero(is_edge)
    # A dim or faint photo has few colours too, but it uses every level in its range, in small steps.
    if image.dtype.kind != "f" and count > 0.9 * np.ptp(colours.astype(float), axis=(0, 1)).max():
        steps = abs(colours[0, is_edge].astype(float) - colours[1, is_edge])
        return bool(forms_areas and np.quantile(steps.max(axis=1), 0.75) > 2)
    # If many colours were met only once, the sample has missed many more.
    return bool(forms_areas or (count <= _DISTINCT and np.mean(counts == 1) < 0.25))
