"""The package's functions, with the inputs and outputs that the protocol gives them."""

from typing import Any

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.completion import solve
from quaternion_mrf.inference import mrf, passes, priority, pruning
from quaternion_mrf.model import compositing
from quaternion_mrf.model.lattice import Lattice, build_lattice
from quaternion_mrf.model.patch_size import choose_patch_size
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.paper import with_thresholds

_NONE = np.zeros((0, 2), np.int64)


def lattice(hole: Mask, w: int, h: int, gap_x: int, gap_y: int) -> tuple[Integers, Integers]:
    built = build_lattice(hole, w, h, gap_x, gap_y)
    return built.nodes, np.array(built.edges, np.int64).reshape(-1, 2)


def node_potential(image: Array, hole: Mask, w: int, h: int, node: Integers, labels: Integers) -> Integers:
    field = ImageMRF(image, hole, ~hole, _lattice_of([node], w, h))
    return field.node_potential(0, _numbers(field, labels))


def pairwise_potential(
    image: Array, w: int, h: int, node_i: Integers, node_j: Integers, labels_i: Integers, labels_j: Integers
) -> Integers:
    field = _without_hole(image, _lattice_of([node_i, node_j], w, h))
    return field.pairwise_potential(0, 1, _numbers(field, labels_i), _numbers(field, labels_j))


def distance(image: Array, w: int, h: int, label: Integers, others: Integers) -> Integers:
    field = _without_hole(image, _lattice_of(_NONE, w, h))
    return field.distance(_numbers(field, label[None])[0], _numbers(field, others))


def patch_size(
    image: Array, source: Mask, size_min: int, size_max: int, size_step: int, entropy_bins: int
) -> int:
    return choose_patch_size(image, source, range(size_min, size_max + 1, size_step), entropy_bins)


def thresholds(
    image: Array, source: Mask, w: int, h: int, gap_x: int, gap_y: int, SSD_0_percent: int
) -> tuple[int, ...]:
    geometry = Lattice(w, h, gap_x, gap_y, _NONE, _NONE, _NONE)
    p = with_thresholds({"SSD_0_percent": SSD_0_percent}, image, source, geometry)
    return p["SSD_0"], p["b_conf"], p["b_prune"], p["SSD_similar"]


def energy(V: Integers, edges: Integers, V_pair: Integers, labelling: Integers) -> int:
    return mrf.energy(_table_mrf(V, edges, V_pair), labelling)


def rank(b: Integers, b_conf: int) -> tuple[int, int]:
    confusion, flat = priority.priority_key(b, b_conf)
    return confusion, int(flat)


def prune(b: Integers, distances: Integers, **settings: int) -> Integers:
    return pruning.prune(b, lambda label, others: distances[label, others], **settings)


def priority_bp(
    V: Integers, edges: Integers, V_pair: Integers, distances: Integers, **settings: int
) -> tuple[object, ...]:
    solution = passes.priority_bp(_table_mrf(V, edges, V_pair, distances), passes.Settings(**settings))
    active = [
        (i, label, belief)
        for i, (labels, beliefs) in enumerate(zip(solution.active, solution.beliefs, strict=True))
        for label, belief in zip(labels, beliefs, strict=True)
    ]
    return solution.order, active, solution.labelling, solution.energies


def composite(pixels: Array, hole: Mask, w: int, h: int, nodes: Integers, labels: Integers) -> Array:
    return compositing.composite(pixels, hole, _lattice_of(nodes, w, h), labels)


def complete(image: Array, hole: Mask, source: Mask, **parameters: Any) -> tuple[object, ...]:
    """A parameter that can be derived comes as a list: empty for "auto"."""
    given = {key: np.ravel(value).item() if np.size(value) else "auto" for key, value in parameters.items()}
    result = solve(image, hole, "paper", source=source, **given)  # type: ignore[arg-type]
    p = result.parameters
    return p["w"], p["h"], result.order, result.labels, result.energy, result.image


def _lattice_of(nodes: Any, w: int, h: int) -> Lattice:
    """Just these nodes. Potentials and compositing read neither gaps nor edges."""
    return Lattice(w, h, 1, 1, np.array(nodes), _NONE, _NONE)


def _without_hole(image: Array, lattice: Lattice) -> ImageMRF:
    everywhere = np.ones(image.shape[:2], bool)
    return ImageMRF(image, ~everywhere, everywhere, lattice)


def _numbers(field: ImageMRF, corners: Integers) -> Integers:
    """The numbers of the labels at these corners."""
    labels = field.labels.tolist()
    return np.array([labels.index(corner) for corner in corners.tolist()], np.int64)


def _table_mrf(
    V: Integers, edges: Integers, V_pair: Integers, distances: Integers | None = None
) -> mrf.TableMRF:
    tables = {(i, j): table for (i, j), table in zip(edges.tolist(), V_pair, strict=True)}
    return mrf.TableMRF(V, tables, distances)
