"""The pieces from which the extended vectors are built."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.conformance.judging import difference
from quaternion_mrf.conformance.operations import OPERATIONS
from quaternion_mrf.conformance.protocol import Values, fields
from quaternion_mrf.conformance.random_inputs import Inputs
from quaternion_mrf.conformance.random_values import RandomValues

MANY = 66_000  # more labels than 16 bits can number
LARGEST_SSD = 64 * 64 * 3 * 255**2
TRIES = 300


class Vector(NamedTuple):
    operation: str
    name: str  # describes the inputs, never a mistake
    catches: str
    inputs: Inputs
    invariant: str = ""  # an output that no convention affects

    @property
    def arrays(self) -> Values:
        return {
            name: np.asarray(self.inputs[name], float) for name in fields(OPERATIONS[self.operation].inputs)
        }


def answer(operation: str, inputs: Inputs) -> Values:
    return OPERATIONS[operation].answer(Vector(operation, "", "", inputs).arrays)


def exposing(
    operation: str,
    name: str,
    catches: str,
    build: Callable[[RandomValues], Inputs],
    *slips: Callable[..., Inputs],
) -> Vector:
    """The first random case whose answer changes with each of the slips. A slip gives inputs to replace."""
    for attempt in range(TRIES):
        inputs = build(RandomValues(f"{name} {attempt}", 3))
        right = answer(operation, inputs)
        if all(difference(right, answer(operation, inputs | slip(inputs)), 0) for slip in slips):
            return Vector(operation, name, catches, inputs)
    raise RuntimeError(f"no case of {operation} shows that {catches}")


def grey(levels: Any) -> Integers:
    return np.repeat(np.array(levels, np.int64)[..., None], 3, axis=-1)


def checkerboard(H: int, W: int) -> Integers:
    return grey(np.indices((H, W)).sum(axis=0) % 2 * 255)


def rectangle(H: int, W: int, top: int, left: int, height: int = 1, width: int = 1) -> Mask:
    mask = np.zeros((H, W), bool)
    mask[top : top + height, left : left + width] = True
    return mask


def mosaic(r: RandomValues, H: int, W: int) -> Integers:
    """Rectangles that are flat or shaded. Their entropies differ, and their rows are stored as runs."""
    image = np.zeros((H, W, 3), np.int64) + r.array(0, 255, 3)
    for _ in range(7):
        block = image[r.integer(0, H - 2) :, r.integer(0, W - 2) :][: r.integer(2, H), : r.integer(2, W)]
        y, x = np.indices(block.shape[:2])[..., None]
        block[:] = (r.array(0, 255, 3) + r.array(0, 9, 3) * y + r.array(0, 3, 3) * x) % 256
    return image


def grid_edges(rows: int, columns: int) -> Integers:
    N = rows * columns
    across = [(i, i + 1) for i in range(N) if (i + 1) % columns]
    return np.array(sorted(across + [(i, i + columns) for i in range(N - columns)])).reshape(-1, 2)


def gaps(places: Array) -> Array:
    """The table of distances between points on a line."""
    table: Array = abs(places[:, None] - places)
    return table


def completion(image: Array, hole: Mask, **given: Any) -> Inputs:
    """The inputs of ``complete``. Whatever can be derived and is not given is automatic."""
    automatic: Inputs = dict.fromkeys(
        ("w", "h", "gap_x", "gap_y", "SSD_0", "b_conf", "b_prune", "SSD_similar"), ()
    )
    sizes = {"size_min": 4, "size_max": 4, "size_step": 2, "entropy_bins": 256}
    limits = {"SSD_0_percent": 25, "L_min": 1, "L_max": 3, "iterations": 2}
    return automatic | {"image": image, "hole": hole, "source": np.ones_like(hole)} | sizes | limits | given
