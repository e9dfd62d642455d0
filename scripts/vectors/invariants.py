"""Cases with one output that follows from the mathematics alone, so that no convention can change it."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from quaternion_mrf.arrays import Integers
from quaternion_mrf.conformance.random_inputs import Inputs
from quaternion_mrf.conformance.random_values import RandomValues
from quaternion_mrf.model.lattice import build_lattice
from scripts.vectors.building import Vector, completion, gaps, grid_edges, rectangle

CATCHES = "a mistake that no choice of tie rules, thresholds or weights excuses"
TREES = {
    "a chain of 2": grid_edges(1, 2),
    "a chain of 3": grid_edges(1, 3),
    "a chain of 7": grid_edges(1, 7),
    "a star": np.array([(0, 2), (1, 2), (2, 3), (2, 4)]),
    "a comb": np.array([(0, 1), (0, 3), (1, 2), (1, 4), (2, 5), (3, 6), (4, 7), (5, 8)]),
}


def vectors() -> Iterator[Vector]:
    r = RandomValues("invariants", 3)
    for n, (name, edges) in enumerate(2 * list(TREES.items())):
        L = 3 if n < len(TREES) else 2
        yield Vector("priority_bp", f"{name}, {L} labels", CATCHES, tree(name, edges, L), "labelling")

    # No two beliefs are equal, none lies on a threshold, and the result is between L_min and L_max.
    b = -10 * np.array([14, 10, 19, 11, 16, 12, 25, 13])
    for b_conf in -15, -75:
        inputs: Inputs = {"b": b, "b_conf": b_conf}
        yield Vector("priority", f"no ties, b_conf = −{-b_conf}", CATCHES, inputs, "confusion")
    for SSD_similar, b_prune in (5, -35), (15, -95), (25, -195):
        inputs = {
            "b": b,
            "distances": gaps(10 * np.arange(8)),
            "b_prune": b_prune,
            "SSD_similar": SSD_similar,
        }
        name = f"no ties, SSD_similar = {SSD_similar}"
        yield Vector("prune", name, CATCHES, inputs | {"L_min": 1, "L_max": 6}, "kept")

    # A periodic picture has a completion of energy 0, in which all patches agree on every pixel.
    for name, top, left in ("inside", 8, 9), ("at the border", 0, 14):
        image = np.tile(r.array(0, 255, 3, 4, 3), (4, 4, 1))
        hole = rectangle(12, 16, top, left, 2, 2)
        nodes = build_lattice(hole, 4, 4, 2, 2).nodes
        image[hole] = 0
        inputs = {"pixels": image, "hole": hole, "w": 4, "h": 4, "nodes": nodes, "labels": nodes % (3, 4)}
        yield Vector("composite", f"a tiling with a hole {name}", CATCHES, inputs, "completed")
        inputs = completion(image, hole, w=[6], L_max=4)
        yield Vector("complete", f"a tiling with a hole {name}", CATCHES, inputs, "completed")


def tree(name: str, edges: Integers, L: int) -> Inputs:
    """A tree with one best labelling, which BP without pruning must find.

    The best labelling must change if the pairwise tables are transposed or ignored.
    """
    N = len(edges) + 1
    labellings = np.argwhere(np.ones((L,) * N))
    for attempt in count():
        r = RandomValues(f"{name} {L} {attempt}", 3)
        V, V_pair = r.array(0, 99, N, L), r.array(0, 99, N - 1, L, L)
        right, *wrong = (
            V[range(N), labellings].sum(1)
            + pairs[range(N - 1), *labellings[:, edges.T].swapaxes(0, 1)].sum(1)
            for pairs in (V_pair, V_pair.swapaxes(1, 2), 0 * V_pair)
        )
        is_unique = all(np.count_nonzero(np.equal(E, E.min())) == 1 for E in (right, *wrong))
        if is_unique and all(E.argmin() != right.argmin() for E in wrong):
            break
    limits = {"b_conf": -30, "b_prune": -(10**6), "SSD_similar": 0, "L_min": L, "L_max": L, "iterations": 12}
    return {"V": V, "edges": edges, "V_pair": V_pair, "distances": gaps(np.arange(L))} | limits
