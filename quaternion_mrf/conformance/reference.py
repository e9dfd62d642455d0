"""The package's plain functions, with the inputs and outputs that the protocol gives each operation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from quaternion_mrf.algebra.colour import from_rgb
from quaternion_mrf.algebra.split import parallel, perpendicular
from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.completion import solve
from quaternion_mrf.inference import mrf, passes, pruning
from quaternion_mrf.inference.messages import belief, message
from quaternion_mrf.inference.priority import priority_key
from quaternion_mrf.model import compositing
from quaternion_mrf.model.lattice import Lattice, build_lattice, is_label
from quaternion_mrf.model.patch_size import choose_patch_size, entropies, entropy_spread
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.paper import with_thresholds
from quaternion_mrf.signals.correlation import correlate, correlate_line_1, correlate_line_2
from quaternion_mrf.signals.fourier import iqft, qft
from quaternion_mrf.signals.ssd import ssd_surface

_NONE = np.zeros((0, 2), np.int64)


def lattice(hole: Mask, w: int, h: int, gap_x: int, gap_y: int) -> tuple[Integers, Integers]:
    built = build_lattice(hole, w, h, gap_x, gap_y)
    return built.nodes, np.array(built.edges, np.int64).reshape(-1, 2)


def node_potential(image: Array, hole: Mask, w: int, h: int, node: Integers, labels: Integers) -> Integers:
    return _image_mrf(image, hole, w, h, [node], labels).node_potential(0, np.arange(len(labels)))


def pairwise_potential(
    image: Array, w: int, h: int, node_i: Integers, node_j: Integers, labels_i: Integers, labels_j: Integers
) -> Integers:
    field = _image_mrf(image, False, w, h, [node_i, node_j], [*labels_i, *labels_j])
    return field.pairwise_potential(0, 1, np.arange(len(labels_i)), len(labels_i) + np.arange(len(labels_j)))


def distance(image: Array, w: int, h: int, label: Integers, others: Integers) -> Integers:
    return _image_mrf(image, False, w, h, _NONE, [label, *others]).distance(0, 1 + np.arange(len(others)))


def patch_size(
    image: Array, source: Mask, size_min: int, size_max: int, size_step: int, entropy_bins: int
) -> int:
    return choose_patch_size(image, source, range(size_min, size_max + 1, size_step), entropy_bins)


def thresholds(image: Array, source: Mask, SSD_0_percent: int, **geometry: int) -> tuple[int, ...]:
    p = with_thresholds({"SSD_0_percent": SSD_0_percent}, image, source, _lattice_of(_NONE, **geometry))
    return p["SSD_0"], p["b_conf"], p["b_prune"], p["SSD_similar"]


def priority_bp(V: Array, edges: Array, V_pair: Array, distances: Array, **settings: int) -> tuple[Any, ...]:
    solution = passes.priority_bp(table_mrf(V, edges, V_pair, distances), passes.Settings(**settings))
    active = [(i, l, b) for i in range(len(V)) for l, b in np.c_[solution.active[i], solution.beliefs[i]]]
    return solution.order, active, solution.labelling, solution.energies


def composite(pixels: Array, hole: Mask, w: int, h: int, nodes: Integers, labels: Integers) -> Array:
    return compositing.composite(pixels, hole, _lattice_of(nodes, w, h), labels)


def complete(image: Array, hole: Mask, source: Mask, plain: bool = False, **fields: Any) -> tuple[Any, ...]:
    """Only this operation runs the fast twin by default. An empty field stands for "auto"."""
    given: dict[str, Any] = {key: np.ravel(x).item() if np.size(x) else "auto" for key, x in fields.items()}
    fill = solve(image, hole, "paper", source=source, plain=plain, **given)
    return fill.parameters["w"], fill.parameters["h"], fill.order, fill.labels, fill.energy, fill.image


def table_mrf(V: Array, edges: Array, V_pair: Array, distances: Array | None = None) -> mrf.TableMRF:
    return mrf.TableMRF(V, dict(zip(map(tuple, edges.tolist()), V_pair, strict=True)), distances)


def _lattice_of(nodes: Any, w: int, h: int, gap_x: int = 1, gap_y: int = 1) -> Lattice:
    """A lattice of just these nodes. Potentials and compositing read neither its gaps nor its edges."""
    return Lattice(w, h, gap_x, gap_y, np.array(nodes), _NONE, _NONE)


def _image_mrf(image: Array, hole: Mask | bool, w: int, h: int, nodes: Any, labels: Any) -> ImageMRF:
    """An MRF with just these nodes and labels."""
    hole = np.broadcast_to(hole, image.shape[:2])
    field = ImageMRF(image, hole, ~hole, _lattice_of(nodes, w, h))
    field.labels = np.array(labels)
    return field


_SAME_NAME: list[Any] = [parallel, perpendicular, from_rgb, correlate, correlate_line_1, correlate_line_2]
_SAME_NAME += [lattice, node_potential, pairwise_potential, distance, patch_size, thresholds]
_SAME_NAME += [message, belief, priority_bp, composite, complete]

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{function.__name__: function for function in _SAME_NAME},
    "multiply": lambda p, q: p * q,
    "conjugate": lambda q: q.conjugate(),
    "modulus": lambda q: abs(q),
    "inverse": lambda q: q.inverse(),
    "exp": lambda q: q.exp(),
    "qft_left": lambda mu, f: qft(f, "left", mu),
    "qft_right": lambda mu, f: qft(f, "right", mu),
    "iqft_left": lambda mu, f: iqft(f, "left", mu),
    "iqft_right": lambda mu, f: iqft(f, "right", mu),
    "ssd": lambda f, g, mask: np.rint(ssd_surface(from_rgb(f), from_rgb(g), mask)),
    "labels": lambda source, w, h: np.argwhere(is_label(source, w, h)),
    "energy": lambda labelling, **tables: mrf.energy(table_mrf(**tables), labelling),
    "entropy": lambda values: entropies(values[None])[0],
    "entropy_spread": lambda entropy_bins, **samples: entropy_spread(**samples, bins=entropy_bins),
    "priority": priority_key,
    "prune": lambda b, distances, **limits: pruning.prune(b, lambda k, l: distances[k, l], **limits),
}
