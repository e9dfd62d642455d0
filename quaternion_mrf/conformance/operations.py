"""The operations that a port can be asked for. They are read from the table in spec/protocol.md."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array
from quaternion_mrf.conformance.protocol import Values, fields
from quaternion_mrf.conformance.reference import FUNCTIONS
from quaternion_mrf.errors import InputError
from quaternion_mrf.parameters import SPEC

_TOLERANCE = 1e-9  # on these small inputs, doubles err by under 1e-12 and singles by over 1e-7
_DTYPES = {"hole": bool, "source": bool, "image": np.uint8, "pixels": np.uint16}


@dataclass(frozen=True)
class Operation:
    name: str
    section: str  # of spec/method.md
    equation: str  # or section, of the paper
    inputs: str  # a layout, as in protocol.py
    outputs: str

    @property
    def tolerance(self) -> float:
        """From section 2.4 on, all inputs and outputs are integers, and answers must be exact."""
        return _TOLERANCE if self.section < "2.4" else 0

    @property
    def has_conventions(self) -> bool:
        """Whether the answer depends on choices that the paper leaves open, such as tie rules."""
        return self.name == "lattice" or (self.section > "4" and self.name not in ("message", "belief"))

    def answer(self, inputs: Values) -> Values:
        return self.named(FUNCTIONS[self.name](**self.arguments(inputs)))

    def arrays(self, inputs: Values) -> dict[str, Any]:
        """Copies of the inputs, with their natural types. A bare number becomes an ``int``."""
        typed = {name: x.copy() if self.tolerance else _integers(name, x) for name, x in inputs.items()}
        return {name: x if x.ndim else int(x) for name, x in typed.items()}

    def arguments(self, inputs: Values) -> dict[str, Any]:
        """The inputs as this package takes them."""
        x = self.arrays(inputs)
        quaternions = {name: Quaternion(x[name]) for name in "pqfg" if name in x and self.tolerance}
        return x | quaternions | ({"mu": Quaternion(0, *x["mu"])} if "mu" in x else {})

    def named(self, result: Any) -> Values:
        """A function's result, or tuple of results, as the output fields."""
        parts = result if isinstance(result, tuple) else (result,)
        dtype = float if self.tolerance else np.int64
        return {name: np.asarray(part, dtype) for name, part in zip(fields(self.outputs), parts, strict=True)}


def _integers(name: str, value: Array) -> Array:
    whole: Array = value.clip(-(2**53), 2**53).astype(np.int64).astype(_DTYPES.get(name, np.int64))
    if (whole != value).any():
        raise InputError(f"{name} holds a number that is not whole, or is out of range")
    return whole


_ROW = r"\| `(\w+)` \| (\d\.\d) \| (.+) \| `(.+)` \| `(.+)` \|"
OPERATIONS = {row[0]: Operation(*row) for row in re.findall(_ROW, (SPEC / "protocol.md").read_text("utf-8"))}
