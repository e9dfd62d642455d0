"""Cases of the algebra and the signals for code that has one axis only, or only some sizes."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from quaternion_mrf.conformance.random_values import RandomValues
from scripts.vectors.building import Vector, checkerboard, grey

AXES = {"i": [1, 0, 0], "j": [0, 1, 0], "k": [0, 0, 1], "grey": [1 / sqrt(3)] * 3}
UNUSUAL_AXES = {"−i": [-1, 0, 0], "−k": [0, 0, -1], "close to i": [9999 / 10001, 200 / 10001, 0]}
ON_ONE_AXIS = "any mistake in code that has only this axis"
PURE = (0, 1, 1, 1)


def vectors() -> Iterator[Vector]:
    r = RandomValues("signals", 1)
    small = {"q": [0.002, -0.001, 0.003, 0.001]}
    yield Vector("inverse", "a small quaternion", "a constant is added to the divisor", small)
    yield Vector("exp", "a small angle", "a small vector part is dropped", {"q": [1, 2e-8, -1e-8, 3e-8]})
    yield Vector("exp", "a pure quaternion", "the axis is not normalised", {"q": [0, 3, -4, 12]})

    for axis, mu in AXES.items():
        for name in "parallel", "perpendicular":
            yield Vector(name, f"axis {axis}", ON_ONE_AXIS, {"mu": mu, "q": r.quaternion()})
        for name in "qft_left", "qft_right", "iqft_left", "iqft_right":
            yield Vector(name, f"axis {axis}, 3 × 5", ON_ONE_AXIS, {"mu": mu, "f": r.quaternion(3, 5)})
            yield Vector(
                name, f"axis {axis}, 4 × 4, pure", ON_ONE_AXIS, {"mu": mu, "f": r.quaternion(4, 4) * PURE}
            )
        for name in "correlate_line_1", "correlate_line_2":
            for sign, signs in (1, "upper"), (-1, "lower"):
                for M, N in (3, 5), (4, 4):
                    inputs = {"sign": sign, "mu": mu, "f": r.quaternion(M, N), "g": r.quaternion(M, N)}
                    yield Vector(name, f"axis {axis}, {M} × {N}, {signs} signs", ON_ONE_AXIS, inputs)

    for name in "qft_left", "qft_right", "iqft_left", "iqft_right":
        for axis, mu in UNUSUAL_AXES.items():
            catches = "no perpendicular axis is found for this axis"
            yield Vector(name, f"axis {axis}, 3 × 3", catches, {"mu": mu, "f": r.quaternion(3, 3)})
        inputs = {"mu": AXES["grey"], "f": r.quaternion(3, 17)}
        yield Vector(name, "axis grey, 3 × 17", "a side is padded to suit the FFT", inputs)
    for M, N in (3, 5), (4, 4), (17, 3):
        inputs = {"f": r.quaternion(M, N), "g": r.quaternion(M, N)}
        yield Vector("correlate", f"{M} × {N}", "a sign or a size along one side only", inputs)

    patch = checkerboard(64, 64)
    patch[0, 0] = 1, 2, 4
    inputs = {"f": checkerboard(65, 66), "g": patch, "mask": np.ones((64, 64))}
    yield Vector("ssd", "a 64 × 64 patch", "a sum or an FFT is in single precision", inputs)
    wide = grey(np.full((3, 300), 9))
    wide[:, -4:] = r.array(0, 255, 3, 4, 3)
    inputs = {"f": wide, "g": r.array(0, 255, 2, 2, 3), "mask": [[1, 0], [1, 1]]}
    yield Vector("ssd", "300 columns", "a coordinate is held in 8 bits", inputs)
    yield Vector(
        "ssd", "a mask of zeros", "the sum is divided by the mask's area", inputs | {"mask": [[0, 0]] * 2}
    )
