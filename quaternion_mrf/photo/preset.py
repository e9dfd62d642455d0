"""The ``photo`` preset from end to end: region by region, and from coarse to fine."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.events import Observer, Progress
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.blending import blend
from quaternion_mrf.photo.canvas import Canvas, Crop
from quaternion_mrf.photo.edges import find_edges
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.first_pass import first_pass
from quaternion_mrf.photo.grids import widened
from quaternion_mrf.photo.guide_lines import checked_polylines, draw_guide
from quaternion_mrf.photo.memory import check_memory
from quaternion_mrf.photo.outliers import outliers
from quaternion_mrf.photo.priors import Evidence
from quaternion_mrf.photo.propagation import Propagation
from quaternion_mrf.photo.proposals import borrowed, inherited, nearby, nudged
from quaternion_mrf.photo.pyramid import Level, level_scales, pyramid
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.regions import Region, regions
from quaternion_mrf.photo.rim import RimPrior
from quaternion_mrf.photo.sketch import continued
from quaternion_mrf.photo.views import Views, search_levels
from quaternion_mrf.pixels.search_image import search_image
from quaternion_mrf.result import Completion

_LEAST_STRUCTURE = 1000  # pixels: the length of long edges at the rim from which views are worth the time
_FULL_SIZE_ROUNDS = 1  # at full size, a round costs most and changes least
_RANDOM_PROPOSALS = 1
_STEPS_A_REGION = 10  # of progress


def complete_photo(
    image: Array,
    hole: Mask,
    source: Mask | None,
    p: Parameters,
    observer: Observer,
    lines: Iterable[ArrayLike] = (),
    copy_only: bool = False,
    missing: Mask | None = None,
) -> Completion:
    """Fill the hole of an ``(H, W, C)`` image.

    With ``copy_only``, each filled pixel is an exact copy of a source pixel. The ``missing`` pixels are
    neither compared, copied nor filled.
    """
    polylines, rng = checked_polylines(lines, hole.shape), RandomIntegers(p["seed"])
    canvas, parts = Canvas(image, hole, source, missing), list(regions(hole, p))
    for line in polylines:
        draw_guide(canvas, line, max(region.radius for region in parts), copy_only)
    if polylines:
        parts = list(regions(canvas.unfilled(), p))
    nodes, origins = [np.zeros((0, 2), np.int64)], [np.zeros((0, 2), np.int64)]
    scales, total = [np.zeros(0, np.int64)], 0.0
    for number, region in enumerate(parts):

        def report(share: float, done: int = number) -> None:
            observer(Progress(int((done + share) * _STEPS_A_REGION), len(parts) * _STEPS_A_REGION))

        report(0)
        crop, levels, evidence = _prepared(canvas, region, rng, p | {"views": 0} if copy_only else p)
        field, labels, energy = search(levels, evidence, rng, p, report)
        blend(canvas.image[crop.window], crop, field, labels, evidence.views, p, copy_only)
        canvas.mark_filled(region)

        corners = field.lattice.nodes * field.scale
        nodes.append(crop._replace(distant=None).in_picture(corners))
        origins.append(crop.in_picture(_origins(field, labels, evidence.views)))
        scales.append(np.full(len(labels), field.scale))
        total += energy
    observer(Progress(len(parts) * _STEPS_A_REGION, len(parts) * _STEPS_A_REGION))
    return Completion(
        canvas.image,
        p,
        np.concatenate(nodes),
        np.concatenate(origins),
        round(total),
        scales=np.concatenate(scales),
    )


def _prepared(
    canvas: Canvas, region: Region, rng: RandomIntegers, p: Parameters
) -> tuple[Crop, list[Level], Evidence]:
    """The region's crop, its pyramid, and what the surroundings say about the hole."""
    crop, radius = canvas.surroundings(region, p["margin"]), region.radius
    scales = level_scales(crop.source, radius, p)
    check_memory(crop, scales[-1], p)
    rgb = search_image(crop.pixels, ~crop.known)
    crop = crop._replace(source=crop.source & ~outliers(rgb, crop, radius))

    edges = find_edges(rgb, crop, radius, max(scales[-1] // 2, 1))
    sketch = continued(edges, radius, p["sketch_weight"])

    views, structure = None, edges.length[edges.length > radius / 2].sum()
    if p["views"] and structure >= _LEAST_STRUCTURE and radius > p["least_radius"] and not crop.distant:
        wide = canvas.crop(widened(region.window, int(p["view_margin"] * radius) + 1), region)
        wide_levels = pyramid(search_image(wide.pixels, ~wide.known), wide, scales, p)
        if search_levels(wide_levels, radius):
            views = Views(wide, wide_levels, crop, radius, rng, p)
    handicaps = rng.below(1024, 16, 16).astype(np.float32) / 1024 if p["seed"] else None
    return (
        crop,
        pyramid(rgb, crop, scales, p),
        Evidence(radius, RimPrior(rgb, crop, radius, p), sketch, views, handicaps),
    )


def search(
    levels: list[Level],
    evidence: Evidence,
    rng: RandomIntegers,
    p: Parameters,
    report: Callable[[float], None],
) -> tuple[Field, Integers, float]:
    """The finest level's field, the label of each of its nodes, and their energy."""
    field = Field(levels[0], evidence, p)
    labels, energy = refined(field, first_pass(field, rng, p), rng, p)
    for number, level in enumerate(levels[1:], 1):
        report(number / (len(levels) + 1))
        coarser, field = field, Field(level, evidence, p)
        labels, energy = refined(field, inherited(field, coarser, labels), rng, p)
    report(len(levels) / (len(levels) + 1))
    return field, labels, energy


def refined(field: Field, given: Integers, rng: RandomIntegers, p: Parameters) -> tuple[Integers, float]:
    """In each round, BP chooses among proposals that are made from the last round's choice."""
    propagation, labels = Propagation(field), given[0]
    for number in range(p["rounds"] if field.scale > 1 else _FULL_SIZE_ROUNDS):
        proposals = [
            nudged(field, labels, is_down=number % 2 == 0),
            borrowed(field, labels) if number else given[1:],
            nearby(field, _RANDOM_PROPOSALS, rng),
            field.view_labels,
        ]
        labels, energy = propagation.choose(np.concatenate(proposals), p["sweeps"])
    return labels, energy


def _origins(field: Field, labels: Integers, views: Views | None) -> Integers:
    """The ``(nodes, 2)`` corners in the crop from which the patches came."""
    corners: Integers = (field.lattice.nodes + field.offsets(labels).T) * field.scale
    view, half = field.view_of(labels), field.patches.gap * field.scale
    if views and (view >= 0).any():
        i = np.flatnonzero(view >= 0)
        middles = views.origins(field.lattice.nodes[i].T * field.scale + half)
        corners[i] = np.rint(middles[:, view[i], range(len(i))]).T - half
    return corners
