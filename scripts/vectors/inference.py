"""Cases that cross the integer widths and counts of spec/method.md, sections 3.6 and 5."""

from collections.abc import Iterator

import numpy as np

from quaternion_mrf.conformance.random_inputs import Inputs
from quaternion_mrf.conformance.random_values import RandomValues
from scripts.vectors.building import LARGEST_SSD, MANY, Vector, exposing, gaps, grid_edges

NARROW_LABEL = "a label's number or a count of labels is held in 16 bits"
INEXACT_SUM = "a sum is held in 32 bits, or in single precision"
WIDE = 2**32  # a threshold or a difference that is a multiple of this becomes 0 in 32 bits


def vectors() -> Iterator[Vector]:
    for part in sums, priorities, pruning, passes:
        yield from part(RandomValues(part.__name__, 3))


def field(r: RandomValues, rows: int, columns: int, L: int, top: int, **settings: int) -> Inputs:
    """A grid with costs up to ``top``. As in a hole, some nodes have no potential of their own."""
    N, edges = rows * columns, grid_edges(rows, columns)
    tables = {
        "V": r.array(0, top, N, L) * (r.array(0, 2, N, 1) > 0),
        "V_pair": r.array(0, top, len(edges), L, L),
    }
    limits = {"b_conf": -(top // 3), "b_prune": -(top // 2), "SSD_similar": 2, "L_min": 2, "L_max": 4}
    return (
        tables | {"edges": edges, "distances": gaps(r.array(0, L, L))} | limits | {"iterations": 4} | settings
    )


def sums(r: RandomValues) -> Iterator[Vector]:
    inputs = field(r, 3, 4, 2, 9) | {"labelling": r.array(0, 1, 12)}
    inputs |= {key: LARGEST_SSD - inputs[key] for key in ("V", "V_pair")}
    yield Vector("energy", "12 nodes with the largest SSDs", INEXACT_SUM, inputs)
    inputs = {"V": r.array(0, 9, 2, 1) + np.arange(300), "edges": [[0, 1]], "labelling": [299, 257]}
    inputs["V_pair"] = np.add.outer(2 * np.arange(300), np.arange(300))[None]
    yield Vector("energy", "300 labels", "a label's number is held in 8 bits, or an index in 16", inputs)

    inputs = {"V_i": LARGEST_SSD - r.array(0, 9, 3), "V_ij": LARGEST_SSD - r.array(0, 9, 3, 4)}
    for name, K in ("message", 3), ("belief", 4):
        incoming = LARGEST_SSD - r.array(0, 9, K, 3)
        yield Vector(name, "the largest SSDs", INEXACT_SUM, inputs | {"incoming": incoming})
    V_i = np.append(np.full(MANY - 1, 7), 1)
    inputs = {"V_i": V_i, "V_ij": np.outer(V_i, [1, 3]), "incoming": np.zeros((0, MANY))}
    yield Vector("message", "66,000 labels at the sender", NARROW_LABEL, inputs)
    yield Vector("belief", "66,000 labels", NARROW_LABEL, inputs)
    inputs = {"V_i": [10**10] * 2, "V_ij": 10**10 - r.array(0, 99, 2, 3), "incoming": np.full((3, 2), 10**10)}
    yield Vector("message", "the largest costs", "the minimum starts from a number that is too small", inputs)


def priorities(r: RandomValues) -> Iterator[Vector]:
    b = np.append(np.full(MANY - 2, -7), [-9, -4])
    yield Vector("priority", "66,000 labels", NARROW_LABEL, {"b": b, "b_conf": -3})
    inputs = {"b": -4 * LARGEST_SSD - np.array([1, 0, 3, 2]), "b_conf": -1}
    yield Vector("priority", "large beliefs that differ by 1", "beliefs are held in single precision", inputs)
    inputs = {"b": [-1, -1 - WIDE, -1 - 2 * WIDE], "b_conf": -WIDE}
    yield Vector("priority", "beliefs 2³² apart", "a belief or b_conf is held in 32 bits", inputs)
    yield Vector("priority", "b_conf of 0", "0 means no threshold", {"b": [-3, -2, -2, -9], "b_conf": 0})
    yield Vector("priority", "one label", "one label is not flat", {"b": [-5], "b_conf": -1})
    inputs = {"b": [-2, -2, -3, -2], "b_conf": -2 * 10**12}
    yield Vector("priority", "every label within b_conf", "flat means that all labels are counted", inputs)


def pruning(r: RandomValues) -> Iterator[Vector]:
    def case(b: object, places: object, *limits: int) -> Inputs:
        names = "b_prune", "SSD_similar", "L_min", "L_max"
        return {"b": b, "distances": gaps(np.array(places))} | dict(zip(names, limits, strict=True))

    b = -np.array([99, 100, 9, 1000, 20, 101, 30, 200, 11, 102, 10, 8])
    yield Vector("prune", "12 labels", "numbers are sorted as text", case(b, range(12), -999, 1, 1, 4))
    # The 1,027 best labels are all alike, so the other two that are kept are among the very worst.
    inputs = case(np.arange(1030) - 2000, np.append([27, 18, 9], np.zeros(1027)), -5000, 5, 1, 3)
    yield Vector("prune", "1,030 labels, most of them alike", "only the best labels are scanned", inputs)
    inputs = case(-r.array(0, 3, 90), range(90), -1, 2, 3, 12)
    yield Vector("prune", "90 labels with many ties", "the sort is stable only for short lists", inputs)
    inputs = case(-r.array(0, 3, 90), range(90), 0, 9, 35, 40)
    yield Vector("prune", "90 labels, L_min of 35", "the top-up takes labels in another order", inputs)
    inputs = case(np.arange(300) - 300, range(300), -999, 1, 257, 270)
    yield Vector("prune", "300 labels, L_max of 270", "a count of kept labels is narrow, or capped", inputs)
    inputs = case(-4 * LARGEST_SSD - np.array([3, 2, 0, 1, 4]), np.arange(5) * 9, -1, 1, 1, 4)
    yield Vector("prune", "large beliefs that differ by 1", "beliefs are held in single precision", inputs)
    inputs = case([-1, -2, -3, -4], [0, 10**8, 10**8 + 1, 3 * 10**8], -9, 10**8 + 1, 1, 2)
    yield Vector(
        "prune", "large distances that differ by 1", "distances are held in single precision", inputs
    )
    inputs = case(-1 - WIDE * np.array([2, 1, 0, 1]) - (0, 1, 0, 0), range(4), -WIDE, 1, 1, 3)
    yield Vector("prune", "beliefs 2³² apart", "a belief, a comparison or b_prune is in 32 bits", inputs)
    inputs = case([-1, -2, -3, -4], [0, 9, 18, 27], -9, 200 * WIDE, 1, 3)
    yield Vector("prune", "SSD_similar above 2³²", "SSD_similar is held in 32 bits", inputs)
    inputs = case([-3, -2, -2, -9, -2], [0, 1, 1, 2, 1], 0, 0, 1, 4)
    yield Vector("prune", "thresholds of 0", "0 means no threshold, or copies are always dropped", inputs)
    inputs = case([-1, -2, -3, -4, -5, -6], [0, 2, 4, 1, 6, 8], -9, 3, 1, 3)
    yield Vector(
        "prune", "labels in a row", "distances to refused labels, or only to the last, are read", inputs
    )


def passes(r: RandomValues) -> Iterator[Vector]:
    catches = "numbers are sorted as text, or a slip in the order of visits or messages"
    for rows, columns, L, top in (
        (3, 4, 12, 9),
        (4, 4, 6, 2),
        (4, 5, 5, 99),
        (2, 7, 7, 3),
        (5, 5, 3, 9),
        (4, 3, 8, 30),
    ):
        yield Vector(
            "priority_bp", f"{rows} × {columns} nodes, {L} labels", catches, field(r, rows, columns, L, top)
        )
    inputs = field(r, 2, 135, 2, 3, L_min=1, L_max=1, iterations=2)
    yield Vector("priority_bp", "270 nodes", "a node's number is held in 8 bits", inputs)
    inputs = field(r, 1, 2, 1, 9, b_conf=-280)
    inputs |= {"V": [np.arange(300)[::-1], 3 * np.arange(300)[::-1]], "distances": gaps(np.arange(300))}
    inputs |= {"V_pair": gaps(np.arange(300))[None, :, ::-1]}
    yield Vector("priority_bp", "300 labels", "a label's number or a confusion is held in 8 bits", inputs)
    inputs = field(r, 3, 3, 5, LARGEST_SSD)
    yield Vector("priority_bp", "costs up to the largest SSD", INEXACT_SUM, inputs)
    inputs = field(r, 3, 3, 5, 9)
    inputs |= {key: LARGEST_SSD - inputs[key] for key in ("V", "V_pair")}
    yield Vector("priority_bp", "large costs that differ by little", INEXACT_SUM, inputs)
    inputs = field(r, 2, 3, 5, 10**10)
    yield Vector("priority_bp", "costs up to 10¹⁰", "a threshold or a message is held in 32 bits", inputs)
    inputs = field(r, 2, 3, 5, 9) | {"edges": np.zeros((0, 2)), "V_pair": np.zeros((0, 5, 5))}
    yield Vector("priority_bp", "no edges", "nodes are reached only through their neighbours", inputs)
    yield exposing(
        "priority_bp", "thresholds of 0", "0 means no threshold",
        lambda r: field(r, 2, 3, 5, 2, b_conf=0, b_prune=0, SSD_similar=0, L_min=1),
        lambda x: {"b_conf": -99}, lambda x: {"b_prune": -99}, lambda x: {"SSD_similar": 1},
    )  # fmt: skip
    yield exposing(
        "priority_bp", "20 iterations", "iterations are capped, or end when the energy repeats",
        lambda r: field(r, 2, 2, 3, 99, iterations=20), lambda x: {"iterations": 19},
    )  # fmt: skip
    inputs = field(r, 1, 5, 4, 9, L_min=256, L_max=1000, iterations=256)
    yield Vector("priority_bp", "limits of 256 and 1,000", "a limit is held in 8 bits", inputs)
    # On loops, the beliefs after a second or third iteration show the order of its visits.
    for n in range(1, 13):
        limits = {"b_conf": -90, "b_prune": -40, "iterations": 2}
        inputs = field(RandomValues(f"loops {n}", 3), 3, 3, 8, 99, **limits)
        catches = "a priority is out of date, or is not found afresh, in the second iteration"
        yield Vector("priority_bp", f"3 × 3 nodes, two iterations, {n}", catches, inputs)
