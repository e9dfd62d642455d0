"""Print the table of real libraries in docs/porting.md: ``python -m scripts.verify_libraries``.

Each adapter converts only the order of arguments, the array type and the scale of the transform.
"""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import Any, TypeAlias

import numpy as np

from quaternion_mrf.conformance.functions import verify

Adapters: TypeAlias = dict[str, Callable[..., Any]]


def algebra(wrap: Any, unwrap: Any, conjugate: Any, modulus: Any, inverse: Any, exp: Any) -> Adapters:
    return {
        "multiply": lambda p, q: unwrap(wrap(p) * wrap(q)),
        "conjugate": lambda q: unwrap(conjugate(wrap(q))),
        "modulus": lambda q: modulus(wrap(q)),
        "inverse": lambda q: unwrap(inverse(wrap(q))),
        "exp": lambda q: unwrap(exp(wrap(q))),
    }


def transforms(call: Any, forward: Any, backward: Any) -> Adapters:
    """Both libraries scale as NumPy's FFT does, so the adapter makes the result unitary."""

    def unitary(function: Any, side: str, power: float, mu: Any, f: Any) -> Any:
        F = call(function, side, mu, f)
        return None if F is None else F * (f.size / 4) ** power

    return {
        f"{name}_{side}": partial(unitary, function, side, power)
        for name, function, power in (("qft", forward, -0.5), ("iqft", backward, 0.5))
        for side in ("left", "right")
    }


def libraries() -> Iterator[tuple[str, str, Adapters]]:
    """Each library's name, its precision and its adapters."""
    nq, rowan = import_module("quaternion"), import_module("rowan")
    Q = nq.quaternion
    adapters = algebra(nq.from_float_array, nq.as_float_array, Q.conjugate, abs, Q.inverse, np.exp)
    yield "numpy-quaternion", "double", adapters

    Q = import_module("quaternionic").array
    yield "quaternionic", "double", algebra(Q, np.asarray, np.conjugate, abs, np.reciprocal, np.exp)

    Q = import_module("pyquaternion").Quaternion
    yield "pyquaternion", "double", algebra(Q, list, Q.conjugate.fget, abs, Q.inverse.fget, Q.exp)

    adapters = {name: getattr(rowan, name) for name in ("multiply", "conjugate", "inverse", "exp")}
    yield "rowan", "double", adapters | {"modulus": rowan.norm}

    Q = import_module("fastquat").Quaternion
    yield (
        "fastquat",
        "single",
        algebra(Q.from_array, lambda q: q.wxyz, Q.conj, Q.norm, lambda q: q**-1, Q.exp),
    )

    def on_axis_i(function: Any, side: str, mu: Any, f: Any) -> Any:
        return function(f, side=side) if mu.tolist() == [1, 0, 0] else None

    Q, signal = import_module("quat").Quaternion, import_module("quat.signal")
    adapters = algebra(lambda q: Q(*q), list, Q.conjugate, Q.norm, Q.inverse, Q.exp)
    yield "quat-numpy", "double", adapters | transforms(on_axis_i, signal.qfft2, signal.iqfft2)

    def on_any_axis(function: Any, side: str, mu: Any, f: Any) -> Any:
        return nq.as_float_array(function(nq.as_quat_array(f), nq.quaternion(0, *mu), side[0].upper()))

    fft = import_module("qftpy.fft")
    yield "qftpy", "double", transforms(on_any_axis, fft.qfft2, fft.iqfft2)


def main() -> None:
    print("| Library | Precision | Right | Wrong |\n|---|---|---|---|")
    for library, precision, adapters in libraries():
        right, wrong = [], []
        for operation, function in adapters.items():
            try:
                verify(operation, function, precision=precision)
                right.append(operation)
            except AssertionError as report:
                wrong.append(f"{operation}: {str(report).splitlines()[1].partition(':')[2].strip()}")
        print(f"| {library} {version(library)} | {precision} | {', '.join(right)} | {'; '.join(wrong)} |")


if __name__ == "__main__":
    main()
