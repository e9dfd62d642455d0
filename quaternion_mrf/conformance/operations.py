"""Every operation that a port can be asked for, each after those on which it depends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from quaternion_mrf.algebra.colour import from_rgb
from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import parallel, perpendicular
from quaternion_mrf.arrays import Array
from quaternion_mrf.conformance import reference
from quaternion_mrf.conformance.protocol import Values, fields
from quaternion_mrf.errors import InputError
from quaternion_mrf.inference.messages import belief, message
from quaternion_mrf.model.lattice import is_label
from quaternion_mrf.model.patch_size import entropies, entropy_spread
from quaternion_mrf.signals.correlation import correlate, correlate_direct, correlate_line_1, correlate_line_2
from quaternion_mrf.signals.fourier import Side, iqft, qft, qft_direct
from quaternion_mrf.signals.ssd import ssd_surface, ssd_surface_direct

TOLERANCE = 1e-9
"""For real results. On these small inputs doubles err by under 1e-12, and singles by over 1e-7."""

_DTYPES = {"hole": bool, "source": bool, "image": np.uint8, "pixels": np.uint16}


@dataclass(frozen=True)
class Operation:
    """One row of the table in spec/protocol.md."""

    name: str
    section: str  # of the spec
    equation: str  # or section, of the paper
    inputs: str  # a layout, as in `protocol`
    outputs: str
    compute: Callable[..., Any]  # as the package does it
    tolerance: float = 0  # if zero, all inputs and outputs are integers
    definition: Callable[..., Any] | None = None  # if `compute` is a fast form

    def answer(self, inputs: Values) -> Values:
        """What the package computes."""
        return self.named(self.compute(**self.arguments(inputs)))

    def expected(self, inputs: Values) -> Values:
        """What the definition gives."""
        return self.named((self.definition or self.compute)(**self.arguments(inputs)))

    def arguments(self, inputs: Values) -> dict[str, Any]:
        """The inputs as the types that the package takes."""
        return {name: self._argument(name, value) for name, value in inputs.items()}

    def named(self, result: Any) -> Values:
        """A function's result, or tuple of results, as the output fields."""
        parts = result if isinstance(result, tuple) else (result,)
        dtype = float if self.tolerance else np.int64
        return {name: np.asarray(part, dtype) for name, part in zip(fields(self.outputs), parts, strict=True)}

    def _argument(self, name: str, value: Array) -> Any:
        if name == "mu":
            return Quaternion(0, *value)
        if self.tolerance and value.ndim:
            return Quaternion(value) if value.shape[-1] == 4 else value
        whole = value.clip(-(2**53), 2**53).astype(np.int64).astype(_DTYPES.get(name, np.int64))
        if (whole != value).any():
            raise InputError(f"{name} holds a number that is not whole, or is out of range")
        return whole if whole.ndim else whole.item()


def _algebra(name: str, section: str, equation: str, inputs: str, compute: Callable[..., Any]) -> Operation:
    return Operation(name, section, equation, inputs, "r[4]", compute, TOLERANCE)


def _transform(fast: Callable[..., Quaternion], side: Side, sign: int) -> Operation:
    return Operation(
        f"{fast.__name__}_{side}", "2.1", "Eq. 13", "mu[3] f[M,N,4]", "F[M,N,4]",
        lambda mu, f: fast(f, side, mu), TOLERANCE, lambda mu, f: qft_direct(f, side, mu, sign),
    )  # fmt: skip


def _correlation(name: str, section: str, equation: str, more: str, fast: Callable[..., Any]) -> Operation:
    return Operation(
        name, section, equation, f"{more}f[M,N,4] g[M,N,4]", "C[M,N,4]",
        fast, TOLERANCE, lambda f, g, **_: correlate_direct(f, g),
    )  # fmt: skip


_PICTURE = "image[H,W,3]"
_GEOMETRY = "w h gap_x gap_y"
_SIZES = "size_min size_max size_step entropy_bins"
_TABLES = "V[N,L] edges[E,2] V_pair[E,L,L]"
_PRUNING = "b_prune SSD_similar L_min L_max"

# fmt: off
OPERATIONS = {operation.name: operation for operation in (
    _algebra("multiply", "1.1", "Eqs. 6, 7", "p[4] q[4]", lambda p, q: p * q),
    _algebra("conjugate", "1.2", "Eq. 8", "q[4]", lambda q: q.conjugate()),
    Operation("modulus", "1.2", "Eq. 9", "q[4]", "r", lambda q: abs(q), TOLERANCE),
    _algebra("inverse", "1.2", "Eqs. 8, 9", "q[4]", lambda q: q.inverse()),
    _algebra("exp", "1.3", "Eq. 13", "q[4]", lambda q: q.exp()),
    _algebra("parallel", "1.4", "Eq. 10", "mu[3] q[4]", parallel),
    _algebra("perpendicular", "1.4", "Eq. 11", "mu[3] q[4]", perpendicular),
    _algebra("from_rgb", "1.5", "Eq. 12", "rgb[3]", from_rgb),

    _transform(qft, "left", +1),
    _transform(qft, "right", +1),
    _transform(iqft, "left", -1),
    _transform(iqft, "right", -1),
    _correlation("correlate", "2.2", "Eq. 18", "", correlate),
    _correlation("correlate_line_1", "2.3", "Eq. 19", "sign mu[3] ", correlate_line_1),
    _correlation("correlate_line_2", "2.3", "Eq. 19", "sign mu[3] ", correlate_line_2),
    Operation("ssd", "2.4", "Eqs. 14-17, 20, 21", "f[H,W,3] g[h,w,3] mask[h,w]", "SSD[R,S]",
              lambda f, g, mask: np.rint(ssd_surface(from_rgb(f), from_rgb(g), mask)),
              definition=lambda f, g, mask: ssd_surface_direct(from_rgb(f), from_rgb(g), mask)),

    Operation("lattice", "3.1", "paper §2.1", f"hole[H,W] {_GEOMETRY}", "nodes[N,2] edges[E,2]",
              reference.lattice),
    Operation("labels", "3.2", "paper §2.1", "source[H,W] w h", "labels[L,2]",
              lambda source, w, h: np.argwhere(is_label(source, w, h))),
    Operation("node_potential", "3.3", "Eq. 1", f"{_PICTURE} hole[H,W] w h node[2] labels[L,2]", "V[L]",
              reference.node_potential),
    Operation("pairwise_potential", "3.4", "paper §4.1",
              f"{_PICTURE} w h node_i[2] node_j[2] labels_i[A,2] labels_j[B,2]", "V[A,B]",
              reference.pairwise_potential),
    Operation("distance", "3.5", "paper §2.2", f"{_PICTURE} w h label[2] others[L,2]", "D[L]",
              reference.distance),
    Operation("energy", "3.6", "Eq. 2", f"{_TABLES} labelling[N]", "E", reference.energy),

    Operation("entropy", "4.1", "paper §5", "values[n]", "H", lambda values: entropies(values[None])[0]),
    Operation("entropy_spread", "4.2", "paper §5", f"{_PICTURE} source[H,W] size entropy_bins", "spread",
              lambda image, source, size, entropy_bins: entropy_spread(image, source, size, entropy_bins)),
    Operation("patch_size", "4.3", "paper §5", f"{_PICTURE} source[H,W] {_SIZES}", "size",
              reference.patch_size),
    Operation("thresholds", "4.4", "paper §5", f"{_PICTURE} source[H,W] {_GEOMETRY} SSD_0_percent",
              "SSD_0 b_conf b_prune SSD_similar", reference.thresholds),

    Operation("message", "5.1", "Eq. 3", "V_i[A] V_ij[A,B] incoming[K,A]", "m_ij[B]", message),
    Operation("belief", "5.2", "Eq. 4", "V_i[L] incoming[K,L]", "b[L]", belief),
    Operation("priority", "5.3", "paper §2.2", "b[L] b_conf", "confusion flat", reference.rank),
    Operation("prune", "5.4", "paper §2.2", f"b[L] distances[L,L] {_PRUNING}", "kept[A]", reference.prune),
    Operation("priority_bp", "5.5", "paper §2.2", f"{_TABLES} distances[L,L] b_conf {_PRUNING} iterations",
              "order[N] active[A,3] labelling[N] energies[T]", reference.priority_bp),

    Operation("composite", "6.1", "not in the paper", "pixels[H,W,C] hole[H,W] w h nodes[N,2] labels[N,2]",
              "completed[H,W,C]", reference.composite),
    Operation("complete", "6.3", "paper §2 to §5",
              f"{_PICTURE} hole[H,W] source[H,W] w[n] h[n] gap_x[n] gap_y[n] {_SIZES} "
              "SSD_0[n] SSD_0_percent b_conf[n] b_prune[n] SSD_similar[n] L_min L_max iterations",
              "w h order[N] labels[N,2] energy completed[H,W,3]", reference.complete),
)}
# fmt: on
