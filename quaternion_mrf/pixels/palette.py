"""Recognise a picture of few colours, such as a label map, pixel art or a bilevel scan.

Blending such a picture would make colours that it does not have, so its pixels are only copied.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.pixels.channels import colour_keys

# The limits on the number of colours: for any picture, for one that is not a dim photo, and for one whose
# colours form flat areas.
_ALWAYS, _DISTINCT, _IN_AREAS = 8, 64, 4096

# The sample is the R2 low-discrepancy sequence. A regular grid could fall in step with lines of text.
_SAMPLES, _STEP = 5000, np.array([0.7548776662466927, 0.5698402909980532])


def has_few_colours(image: Array, unknown: Mask) -> bool:
    """Whether the known pixels of an ``(H, W, C)`` image have few colours, judged from a sample."""
    # Each sample is three pixels in a diagonal line, which crosses both horizontal and vertical edges.
    samples = min(_SAMPLES, unknown.size, _SAMPLES // 5 + unknown.size // 100)  # fewer for a small picture
    places = (np.arange(samples)[:, None] * _STEP % 1 * unknown.shape).astype(int)
    y, x = np.minimum(places + np.arange(3)[:, None, None], np.subtract(unknown.shape, 1)).transpose(2, 0, 1)
    colours = image[y, x].compress(~unknown[y, x].any(axis=0), axis=1)
    first, second, third = keys = colour_keys(colours)
    counts = np.unique(keys, return_counts=True)[1]
    count = len(counts)
    if count <= _ALWAYS or count > _IN_AREAS:
        return 0 < count <= _ALWAYS

    is_edge = first != second
    forms_areas = np.count_nonzero(is_edge & (second == third)) > 0.75 * np.count_nonzero(is_edge)
    forms_areas &= len(set(second[second == third].tolist())) > count / 2  # the greys of a smooth edge do not
    # A dim or faint photo has few colours too, but it uses every level in its range, in small steps.
    if image.dtype.kind != "f" and count > 0.9 * np.ptp(colours.astype(float), axis=(0, 1)).max():
        steps = abs(colours[0, is_edge].astype(float) - colours[1, is_edge])
        return bool(forms_areas and np.quantile(steps.max(axis=1), 0.75) > 2)
    # If many colours were met only once, the sample has missed many more.
    return bool(forms_areas or (count <= _DISTINCT and np.mean(counts == 1) < 0.25))
