"""The ``photo`` preset from end to end. docs/photo.md gives the reason for each step.

1. guide_lines.py fills a band along each line that the user drew.
2. regions.py cuts the rest of the hole into regions, and canvas.py crops the picture around each.
3. evidence.py gathers what the surroundings say: outliers.py, rim.py, edges.py with sketch.py, and views.py
   with similarity.py and alignment.py.
4. At each level of pyramid.py, field.py builds an MRF from patches.py and priors.py. The coarsest is solved
   by first_pass.py. Every level is then refined by proposals.py and propagation.py.
5. composite.py lays the patches at full size, and blending.py removes their seams with poisson.py.

The *rim* is the few known pixels next to the hole. The *ring* is the wider band around it, which grows with
the hole.
"""

from collections.abc import Callable, Iterable
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.errors import Note
from quaternion_mrf.events import Observer, Progress
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.blending import blend
from quaternion_mrf.photo.canvas import Canvas
from quaternion_mrf.photo.evidence import Evidence, gather
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.first_pass import first_pass
from quaternion_mrf.photo.grids import corner_of
from quaternion_mrf.photo.guide_lines import checked_polylines, draw_guide
from quaternion_mrf.photo.propagation import Propagation
from quaternion_mrf.photo.proposals import borrowed, inherited, nearby, nudged
from quaternion_mrf.photo.pyramid import Level
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.regions import regions
from quaternion_mrf.photo.views import Views
from quaternion_mrf.result import Completion

_RANDOM_PROPOSALS = 1
_STEPS_PER_REGION = 10  # of progress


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
    for number, line in enumerate(polylines, 1):
        if not draw_guide(canvas, line, max(region.radius for region in parts), copy_only):
            warn(
                f"line {number} had no effect: draw it along a visible edge and on through the hole", Note, 4
            )
    if polylines:
        parts = list(regions(canvas.unfilled(), p))
    parts.sort(key=lambda region: -region.radius)  # so that a job that is too large is refused at once
    settings = (p | {"views": 0}) if copy_only else p  # a view interpolates between pixels
    nodes, origins = [np.zeros((0, 2), np.int64)], [np.zeros((0, 2), np.int64)]
    scales, total = [np.zeros(0, np.int64)], 0.0
    for number, region in enumerate(parts):

        def report(share: float, done: int = number) -> None:
            observer(Progress(int((done + share) * _STEPS_PER_REGION), len(parts) * _STEPS_PER_REGION))

        report(0)
        crop, levels, evidence = gather(canvas, region, rng, settings)
        field, labels, energy = search(levels, evidence, rng, p, report)
        blend(canvas.image[crop.window], crop, field, labels, evidence.views, p, copy_only)
        canvas.mark_filled(region)

        nodes.append(field.lattice.nodes * field.scale + corner_of(crop.window).T)
        origins.append(
            crop.in_picture(_origins(field, labels, evidence.views)).clip(0, np.subtract(hole.shape, 1))
        )
        scales.append(np.full(len(labels), field.scale))
        total += energy
    observer(Progress(len(parts) * _STEPS_PER_REGION, len(parts) * _STEPS_PER_REGION))
    return Completion(
        canvas.image,
        p,
        np.concatenate(nodes),
        np.concatenate(origins),
        round(total),
        scales=np.concatenate(scales),
    )


def search(
    levels: list[Level],
    evidence: Evidence,
    rng: RandomIntegers,
    p: Parameters,
    report: Callable[[float], None],
) -> tuple[Field, Integers, float]:
    """The finest level's field, the label of each of its nodes, and their energy."""
    rounds = [p["rounds"]] * len(levels)
    if levels[-1].scale == 1:  # a round at full size costs most and changes least, so there is only one
        rounds = [max(p["rounds"] - 1, 1)] * (len(levels) - 1) + [1]
    field = Field(levels[0], evidence, p)
    labels, energy = refined(field, first_pass(field, rng, p), rounds[0], rng, p)
    for number, level in enumerate(levels[1:], 1):
        report(number / (len(levels) + 1))
        coarser, field = field, Field(level, evidence, p)
        labels, energy = refined(field, inherited(field, coarser, labels), rounds[number], rng, p)
    report(len(levels) / (len(levels) + 1))
    return field, labels, energy


def refined(
    field: Field, given: Integers, rounds: int, rng: RandomIntegers, p: Parameters
) -> tuple[Integers, float]:
    """In each round, BP chooses among proposals that are made from the last round's choice."""
    propagation, labels = Propagation(field), given[0]
    for number in range(rounds):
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
