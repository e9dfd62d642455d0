"""Mistakes in the algebra, the transforms and the correlations (spec/method.md, 1.1 to 2.3)."""

from typing import Any

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS, parallel, perpendicular
from quaternion_mrf.conformance.mistakes.given import Given, Mistake


def _scalar_last(x: Given) -> Any:
    def roll(q: Quaternion, shift: int) -> Quaternion:
        return Quaternion(np.roll(np.asarray(q), shift, axis=-1))

    read = {name: roll(q, 1) for name, q in x.arguments.items() if isinstance(q, Quaternion) and name != "mu"}
    return roll(x.right(**read), -1)


def _mirrored(f: Quaternion, axes: tuple[int, ...] = (0, 1)) -> Quaternion:
    """f(−m, −n), with indices that wrap. Only the indices along ``axes`` are negated."""
    return Quaternion(np.roll(np.flip(np.asarray(f), axes), 1, axes))


def _conjugated_spectrum(x: Given, axis: int) -> Any:
    """Conjugating after each of two 1-D passes mirrors the perpendicular part along the first pass's axis."""
    return x.right(f=parallel(x.f, x.mu) + _mirrored(perpendicular(x.f, x.mu), (axis,)))


def _flipped_on_output(x: Given, other_side: str) -> Any:
    """The other side's transform, reflected along some ν ⊥ μ. The port's answer shows which ν it chose."""
    F = x.right(other_side)
    gaps = perpendicular(F - Quaternion(np.resize(x.got["F"], (*F.shape, 4))), x.mu)
    nu = gaps[np.unravel_index(np.argmax(abs(gaps)), F.shape)]
    return F - 2 * parallel(F.vector, nu / abs(nu)) if abs(nu) > 1e-4 else F


def _column_major(x: Given) -> Any:
    M, N = x.f.shape
    return np.asarray(x.right(f=Quaternion(np.asarray(x.f).reshape(N, M, 4)))).reshape(M, N, 4)


def _root_MN(x: Given) -> Any:
    return np.sqrt(np.prod(x.f.shape))


_CONJUGATED = "the second complex spectrum is conjugated after each 1-D pass"
_SCALAR_LAST: dict[str, Mistake] = {"the scalar is stored last, not first": _scalar_last}
_GREY: dict[str, Mistake] = {"the axis is always the grey one": lambda x: x.right(mu=GREY_AXIS)}


def _transform(other_side: str) -> dict[str, Mistake]:
    return {
        "left and right are swapped": lambda x: x.right(other_side),
        "the exponent has the wrong sign": lambda x: x.right(mu=-x.mu),
        "the factor 1/√(MN) is missing": lambda x: x.right() * _root_MN(x),
        "the factor is 1/(MN), not 1/√(MN)": lambda x: x.right() / _root_MN(x),
        "the array is read in column-major order": _column_major,
        **_GREY,
        **_SCALAR_LAST,
        f"{_CONJUGATED}, first along axis 0": lambda x: _conjugated_spectrum(x, 0),
        f"{_CONJUGATED}, first along axis 1": lambda x: _conjugated_spectrum(x, 1),
        "a component's sign is flipped on output only": lambda x: _flipped_on_output(x, other_side),
    }


def _conjugates(x: Given) -> Any:
    return x.right(f=x.f.conjugate(), g=x.g.conjugate())


_CORRELATION: dict[str, Mistake] = {
    "the conjugate is on the wrong side: conj(f) g": _conjugates,
    "the conjugate is on the wrong side: conj(g) f": lambda x: _conjugates(x).conjugate(),
    "the conjugate is missing": lambda x: x.right(g=x.g.conjugate()),
    "the shift has the wrong sign": lambda x: _mirrored(x.right()),
    "the factor √(MN) is missing": lambda x: x.right() / _root_MN(x),
}

IN_QUATERNIONS: dict[str, dict[str, Mistake]] = {
    "multiply": {
        "left and right are swapped": lambda x: x.q * x.p,
        "the product is taken component by component": lambda x: np.asarray(x.p) * np.asarray(x.q),
        **_SCALAR_LAST,
    },
    "conjugate": {"the scalar is negated too": lambda x: -x.q, **_SCALAR_LAST},
    "modulus": {
        "the square root is missing": lambda x: x.right() ** 2,
        "the scalar is left out": lambda x: abs(x.q.vector),
    },
    "inverse": {
        "the divisor is |q|, not |q|²": lambda x: x.right() * abs(x.q),
        "the conjugate is missing": lambda x: x.right().conjugate(),
        **_SCALAR_LAST,
    },
    "exp": {
        "the factor exp(w) is missing": lambda x: x.q.vector.exp(),
        "the exponent has the wrong sign": lambda x: x.right().conjugate(),
        **_SCALAR_LAST,
    },
    "parallel": {
        "Eqs. 10 and 11 are swapped": lambda x: x.right("perpendicular"),
        "the scalar is dropped": lambda x: x.right().vector,
        **_GREY,
        **_SCALAR_LAST,
    },
    "perpendicular": {
        "Eqs. 10 and 11 are swapped": lambda x: x.right("parallel"),
        "the scalar is kept": lambda x: x.right() + x.q.scalar,
        **_GREY,
        **_SCALAR_LAST,
    },
    "from_rgb": {
        "the channels are in BGR order": lambda x: x.right(rgb=x.rgb[::-1]),
        "the colour is scaled to 1": lambda x: x.right() / 255,
        **_SCALAR_LAST,
    },
    "qft_left": _transform("qft_right"),
    "qft_right": _transform("qft_left"),
    "iqft_left": _transform("iqft_right"),
    "iqft_right": _transform("iqft_left"),
    "correlate": _CORRELATION | _SCALAR_LAST,
    "correlate_line_1": _CORRELATION,
    "correlate_line_2": {
        "Eq. 19's lower signs are as printed": lambda x: x.right(f=x.f if x.sign > 0 else _mirrored(x.f)),
        **_CORRELATION,
    },
}
