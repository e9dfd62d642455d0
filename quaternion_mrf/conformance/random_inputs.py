"""Random inputs for each operation. They favour ties, borders, odd sizes and unequal sides.

Stored answers rely on these inputs, so no generator may change what it gives for a seed.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from quaternion_mrf.conformance.operations import Operation
from quaternion_mrf.conformance.protocol import Values, fields
from quaternion_mrf.conformance.random_values import RandomValues
from quaternion_mrf.model.lattice import build_lattice, is_label

Inputs: TypeAlias = dict[str, Any]

SCALES = (1, 2, 3, 4)


def random_inputs(operation: Operation, seed: str, scale: int) -> Values:
    """The inputs of one case. A larger ``scale`` allows larger arrays."""
    inputs = _GENERATORS[operation.name](RandomValues(f"{operation.name} {seed}", scale))
    return {name: np.asarray(inputs[name], float) for name in fields(operation.inputs)}


def _correlation(r: RandomValues) -> Inputs:
    sides = r.sides()
    return {"f": r.quaternion(*sides), "g": r.quaternion(*sides)}


def _ssd(r: RandomValues) -> Inputs:
    h, w = r.sides()
    return {"f": r.image(*r.sides((h, w))), "g": r.image(h, w), "mask": r.array(0, 2, h, w) > 0}


def _scene(r: RandomValues) -> Inputs:
    """An image with a hole, a patch size and gaps, and the nodes and labels (at least one) that they give."""
    w, h = r.integer(2, 2 + r.scale), r.integer(2, 2 + r.scale)
    H, W = r.sides((h + 1, w + 1))
    hole = r.hole(H, W, (h, w))
    geometry = {"w": w, "h": h, "gap_x": r.integer(1, w - 1), "gap_y": r.integer(1, h - 1)}
    windows = {"nodes": build_lattice(hole, **geometry).nodes, "labels": np.argwhere(is_label(~hole, w, h))}
    return {"image": r.image(H, W), "hole": hole, "source": ~hole} | geometry | windows


def _node_potential(r: RandomValues) -> Inputs:
    x = _scene(r)
    return x | {"node": r.pick(*x["nodes"]), "labels": r.pick(x["labels"], r.some_rows(x["labels"]))}


def _pairwise_potential(r: RandomValues) -> Inputs:
    x = _scene(r)
    node, step = r.pick(*x["nodes"]), r.pick(1, -1) * np.array(r.pick((0, x["gap_x"]), (x["gap_y"], 0)))
    labels = {"labels_i": r.some_rows(x["labels"]), "labels_j": r.some_rows(x["labels"])}
    return x | {"node_i": node, "node_j": node + step} | labels


def _distance(r: RandomValues) -> Inputs:
    x = _scene(r)
    return x | {"label": r.pick(*x["labels"]), "others": r.some_rows(x["labels"])}


def _tables(r: RandomValues) -> Inputs:
    """An MRF on a grid. Some edges are missing, and some nodes have V_i = 0 for every label."""
    rows, columns, L = r.integer(1, min(r.scale, 3)), r.integer(2, 3), r.integer(2, 2 + r.scale)
    N, top = rows * columns, r.pick(2, 9, 30)
    grid = [(i, j) for i in range(N) for j in (i + 1, i + columns) if j < N and (j > i + 1 or j % columns)]
    edges = np.array([edge for edge in grid if r.integer(0, 9)], np.int64).reshape(-1, 2)
    V = r.array(0, top, N, L) * (r.array(0, 3, N, 1) > 0)
    return {"V": V, "edges": edges, "V_pair": r.array(0, top, len(edges), L, L)}


def _energy(r: RandomValues) -> Inputs:
    tables = _tables(r)
    N, L = tables["V"].shape
    return tables | {"V": r.costs(N, L), "labelling": r.array(0, L - 1, N)}


def _textured(r: RandomValues, size: int) -> Inputs:
    """An image that is flat in places, so that its patches differ in entropy."""
    H, W = r.sides((size, 2 * size))
    is_flat = r.hole(H, W) | (np.arange(W) < r.integer(0, W // 2))
    image = np.where(is_flat[..., None], r.array(0, 255, 3), r.image(H, W))
    source = ~(r.hole(H, W) & r.pick(np.ones((H, W), bool), r.hole(H, W)))
    return {"image": image, "source": source, "entropy_bins": r.pick(5, 16, 256, 256)}


def _entropy_spread(r: RandomValues) -> Inputs:
    size = 2 * r.integer(1, r.scale)
    inputs = _textured(r, size)
    inputs["source"][:size, :size] = True
    return inputs | {"size": size}


def _sizes(r: RandomValues, least: int) -> Inputs:
    size_min = 2 * r.integer(least // 2, least // 2 + 1)
    return {"size_min": size_min, "size_max": size_min + 2 * r.integer(0, 3), "size_step": r.pick(2, 2, 4)}


def _message(r: RandomValues) -> Inputs:
    A, B = r.sides()
    return {"V_i": r.costs(A), "V_ij": r.costs(A, B), "incoming": r.costs(r.integer(0, 3), A)}


def _belief(r: RandomValues) -> Inputs:
    L = r.integer(1, 2 * r.scale)
    return {"V_i": r.costs(L), "incoming": r.costs(r.integer(0, 4), L)}


def _pruning(r: RandomValues, L: int) -> Inputs:
    places, L_max = r.array(0, 6, L), r.integer(1, L)
    limits = {"L_min": r.integer(1, L_max), "L_max": L_max}
    distances = abs(places[:, None] - places)
    return {"distances": distances, "b_prune": -r.integer(0, 9), "SSD_similar": r.integer(0, 3)} | limits


def _prune(r: RandomValues) -> Inputs:
    L = r.integer(2, 2 + 2 * r.scale)
    return {"b": -r.array(1, r.pick(3, 12), L)} | _pruning(r, L)


def _priority_bp(r: RandomValues) -> Inputs:
    tables = _tables(r)
    return (
        tables
        | _pruning(r, tables["V"].shape[1])
        | {"b_conf": -r.integer(0, 6), "iterations": r.integer(1, 6)}
    )


def _composite(r: RandomValues) -> Inputs:
    x = _scene(r)
    pixels = r.array(0, r.pick(255, 65535), *x["hole"].shape, r.integer(1, r.scale))
    return x | {"pixels": pixels, "labels": x["labels"][r.array(0, len(x["labels"]) - 1, len(x["nodes"]))]}


def _complete(r: RandomValues) -> Inputs:
    H, W = r.sides((5 + r.scale, 5 + r.scale))
    hole = r.hole(H, W, (5, 5))
    source = r.pick(np.ones((H, W), bool), ~hole, ~r.hole(H, W) | ~hole & (np.arange(W) < W // 2))
    if not is_label(source & ~hole, 5, 5).any():
        source = ~hole
    w, h = r.integer(4, 5), r.integer(3, 5)
    geometry = r.pick({}, {}, {"w": [w]}, {"h": [h]}, {"w": [w], "h": [h], "gap_x": [3], "gap_y": [2]})
    SSD = r.integer(1, 200_000)
    explicit = {"b_conf": [-SSD // 3], "b_prune": [-SSD], "SSD_similar": [SSD // 5]}
    thresholds = r.pick({}, {}, {"SSD_0": [SSD]}, explicit)
    automatic = dict.fromkeys(("w", "h", "gap_x", "gap_y", "SSD_0", *explicit), ())
    L_max = r.integer(2, 5)
    inputs = {"image": r.image(H, W), "hole": hole, "source": source} | _sizes(r, least=4)
    inputs |= {"entropy_bins": r.pick(16, 256), "SSD_0_percent": r.integer(5, 100)}
    inputs |= {"L_min": r.integer(1, L_max), "L_max": L_max, "iterations": r.integer(1, 3)}
    return {**automatic, **inputs, **geometry, **thresholds}


_TRANSFORMS = "qft_left", "qft_right", "iqft_left", "iqft_right"
_EQ_19 = "correlate_line_1", "correlate_line_2"
_GENERATORS: dict[str, Callable[[RandomValues], Inputs]] = {
    "multiply": lambda r: {"p": r.quaternion(), "q": r.quaternion()},
    **dict.fromkeys(("conjugate", "modulus", "inverse", "exp"), lambda r: {"q": r.quaternion()}),
    **dict.fromkeys(("parallel", "perpendicular"), lambda r: {"mu": r.axis(), "q": r.quaternion()}),
    "from_rgb": lambda r: {"rgb": r.array(0, 255, 3)},
    **dict.fromkeys(_TRANSFORMS, lambda r: {"mu": r.axis(), "f": r.quaternion(*r.sides())}),
    "correlate": _correlation,
    **dict.fromkeys(_EQ_19, lambda r: {"sign": r.pick(1, -1), "mu": r.axis()} | _correlation(r)),
    "ssd": _ssd,
    "lattice": _scene,
    "labels": _scene,
    "node_potential": _node_potential,
    "pairwise_potential": _pairwise_potential,
    "distance": _distance,
    "energy": _energy,
    "entropy": lambda r: {"values": r.array(0, r.pick(1, 4, 255), r.integer(1, 4**r.scale))},
    "entropy_spread": _entropy_spread,
    "patch_size": lambda r: _textured(r, 2 * r.scale) | _sizes(r, least=2),
    "thresholds": lambda r: _scene(r) | {"SSD_0_percent": r.integer(1, 150)},
    "message": _message,
    "belief": _belief,
    "priority": lambda r: {"b": -r.costs(r.integer(1, 3 * r.scale)), "b_conf": -r.integer(1, 4)},
    "prune": _prune,
    "priority_bp": _priority_bp,
    "composite": _composite,
    "complete": _complete,
}
