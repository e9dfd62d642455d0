"""The ``photo`` preset: the paper's MRF, solved region by region and from coarse to fine."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Observer, Progress
from quaternion_mrf.model.lattice import is_label
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.blending import blend
from quaternion_mrf.photo.chance import Chance
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.first_pass import first_pass
from quaternion_mrf.photo.grain import Grain
from quaternion_mrf.photo.propagation import Propagation
from quaternion_mrf.photo.proposals import borrowed, inherited, nearby, nudged
from quaternion_mrf.photo.pyramid import Level, pyramid
from quaternion_mrf.photo.regions import Box, Region, grown, regions
from quaternion_mrf.pixels.search_image import search_image
from quaternion_mrf.result import Completion


def complete_photo(
    image: Array,
    hole: Mask,
    source: Mask | None,
    p: Parameters,
    observer: Observer,
    lines: Iterable[ArrayLike] = (),
    copy_only: bool = False,
) -> Completion:
    """Fill the hole of an ``(H, W, C)`` image. What one region fills, the next takes as known."""
    chance = Chance(p["seed"])
    completed, unknown = image.copy(), hole.copy()
    parts = list(regions(hole, p))
    nodes, sources, scales, total = [], [], [], 0.0
    for done, region in enumerate(parts):
        observer(Progress(done, len(parts)))
        crop, allowed = _surroundings(region, _margin(completed, unknown, region, p), unknown, hole, source)
        known = ~unknown[crop]
        unknown[region.box] = False
        target = ~(known | unknown[crop])  # this region's part of the hole; later regions stay unknown

        levels = pyramid(search_image(completed[crop], ~known), known, allowed, target, region.radius, p)
        field, labels, energy = search(levels, region.radius, chance, p)
        blend(completed[crop], target, allowed, field, labels, p, copy_only)

        nodes.append(field.lattice.nodes * field.scale + [side.start for side in crop])
        sources.append(nodes[-1] + field.offsets(labels) * field.scale)
        scales.append(np.full(len(labels), field.scale))
        total += energy
    observer(Progress(len(parts), len(parts)))
    return Completion(
        completed,
        p,
        np.concatenate(nodes),
        np.concatenate(sources),
        round(total),
        scales=np.concatenate(scales),
    )


def search(
    levels: list[Level], radius: float, chance: Chance, p: Parameters
) -> tuple[Field, Integers, float]:
    """The finest level's field, the label of each of its nodes, and their energy."""
    grain = Grain(levels[0], radius, p)
    field = Field(levels[0], radius, grain, p)
    labels, energy = _refined(field, first_pass(field, chance, p), chance, p)
    for level in levels[1:]:
        coarser, field = field, Field(level, radius, grain, p)
        labels, energy = _refined(field, inherited(field, coarser, labels), chance, p)
    return field, labels, energy


def _refined(field: Field, given: Integers, chance: Chance, p: Parameters) -> tuple[Integers, float]:
    """In each round, BP chooses among proposals that are made from the last round's choice."""
    propagation, labels = Propagation(field), given[0]
    for number in range(p["rounds"] if field.scale > 1 else p["full_size_rounds"]):
        others = borrowed(field, labels) if number else given[1:]
        proposed = np.concatenate([nudged(field, labels, is_down=number % 2 == 0), others])
        proposed = np.concatenate([proposed, nearby(field, p["proposals"] - len(proposed), chance)])
        labels, energy = propagation.choose(proposed, p["sweeps"])
    return labels, energy


def _margin(image: Array, unknown: Mask, region: Region, p: Parameters) -> int:
    """How far to look for labels: twice as far where colours are bold, and only a close match will do."""
    step = max(int(region.radius) // 4, 1)
    near = tuple(slice(side.start, side.stop, step) for side in grown(region.box, step))
    colours = search_image(image[near], unknown[near])[~unknown[near]]
    is_bold = len(colours) > 0 and colours.std(axis=0).mean() > p["bold_contrast"]
    return max(int(p["margin"] * region.radius), 1) * (2 if is_bold else 1)


def _surroundings(
    region: Region, margin: int, unknown: Mask, hole: Mask, source: Mask | None
) -> tuple[Box, Mask]:
    """A crop around the region that holds as much source as there is to fill, and the source in it."""
    needed = np.count_nonzero(hole[region.box])
    while True:
        crop = grown(region.box, margin)
        allowed = ~unknown[crop]
        if source is not None:
            allowed &= source[crop] | hole[crop]
        has_room, is_whole = is_label(allowed, 2, 2).any(), allowed.size == hole.size
        if has_room and (is_whole or np.count_nonzero(allowed) >= needed):
            return crop, allowed
        if is_whole:
            raise InputError(
                "no room for a 2×2 patch outside the hole: use a smaller hole or a larger source"
            )
        margin *= 2
