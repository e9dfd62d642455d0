"""Gather what the surroundings of a region say about it, before the search starts."""

from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.canvas import Canvas, Crop
from quaternion_mrf.photo.edges import find_edges
from quaternion_mrf.photo.grids import widened
from quaternion_mrf.photo.memory import check_memory
from quaternion_mrf.photo.outliers import outliers
from quaternion_mrf.photo.pyramid import Level, level_scales, pyramid
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.regions import Region
from quaternion_mrf.photo.rim import RimPrior
from quaternion_mrf.photo.sketch import Strokes, continued
from quaternion_mrf.photo.views import Views, search_levels
from quaternion_mrf.pixels.search_image import search_image

# Time is spent only where there is structure to keep: the length of the long edges at the rim, in pixels.
_STRUCTURE_FOR_FULL_SIZE = 250  # a search at full size aligns edges, and does little for texture
_STRUCTURE_FOR_VIEWS = 1100  # views double the time of a fill

_WIDEST_MARGIN = 1400  # pixels: bounds the memory that the views of a large hole take


class Evidence(NamedTuple):
    """What is known about a region before the search starts."""

    radius: float
    rim: RimPrior
    strokes: Strokes
    views: Views | None  # None where they were not looked for
    handicaps: Array | None  # (16, 16) random numbers from 0 to 1, for any seed but 0


def gather(
    canvas: Canvas, region: Region, rng: RandomIntegers, p: Parameters
) -> tuple[Crop, list[Level], Evidence]:
    """The region's crop, its pyramid, and the evidence."""
    crop, radius = canvas.surroundings(region, p["margin"]), region.radius
    scales = level_scales(crop.source, radius, p)
    check_memory(crop, scales[-1], p)
    rgb = search_image(crop.pixels, ~crop.known)
    edges, views = find_edges(rgb, crop, radius, max(scales[-1] // 2, 1)), None
    structure, is_thick = edges.length[edges.length > radius / 2].sum(), radius > p["least_radius"]
    if structure < _STRUCTURE_FOR_FULL_SIZE and is_thick:
        scales = [scale for scale in scales if scale > 1] or scales
    crop, levels = _without_outliers(rgb, crop, scales, radius, p)
    if structure >= _STRUCTURE_FOR_VIEWS and is_thick and not crop.distant:
        margin = min(p["view_margin"] * radius, max(_WIDEST_MARGIN, 2 * radius))
        wide = canvas.crop(widened(region.window, int(margin) + 1), region)
        wide, wide_levels = _without_outliers(search_image(wide.pixels, ~wide.known), wide, scales, radius, p)
        if search_levels(wide_levels, radius):
            views = Views(wide, wide_levels, crop, radius, rng, p)
    handicaps = rng.below(1024, 16, 16).astype(np.float32) / 1024 if p["seed"] else None
    strokes = continued(edges, radius, p["sketch_weight"])
    return crop, levels, Evidence(radius, RimPrior(rgb, crop, radius, p), strokes, views, handicaps)


def _without_outliers(
    rgb: Array, crop: Crop, scales: list[int], radius: float, p: Parameters
) -> tuple[Crop, list[Level]]:
    """The crop with no outliers in its source, and its pyramid.

    The search may still choose a patch with short marks, such as a table cell. The blend leaves them out.
    """
    foreign, marks = outliers(rgb, crop, radius)
    crop = crop._replace(source=crop.source & ~foreign)
    return crop._replace(source=crop.source & ~marks), pyramid(rgb, crop, scales, p)
