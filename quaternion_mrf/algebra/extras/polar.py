"""The polar form q = |q| exp(μθ), and the logarithm and powers that follow from it."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from quaternion_mrf.algebra.extras.container import Operand
from quaternion_mrf.algebra.extras.division import scale
from quaternion_mrf.arrays import Reals

if TYPE_CHECKING:
    from quaternion_mrf.algebra.quaternion import Quaternion


class Polar(NamedTuple):
    """q = modulus * (axis * angle).exp()."""

    modulus: Reals
    axis: Quaternion  # a unit pure quaternion
    angle: Reals  # from 0 to π


def unit(q: Quaternion) -> Quaternion:
    """q / |q|. As in NumPy, zero gives NaN and a warning."""
    q = q / scale(q)
    return q / abs(q)


def polar(q: Quaternion) -> Polar:
    """The modulus, axis and angle. Any axis suits a real q, so it gets i, as a complex number would.

    >>> from quaternion_mrf import J
    >>> modulus, axis, angle = (2 * J).polar()
    >>> float(modulus), axis, float(np.degrees(angle))
    (2.0, Quaternion(0, 0, 1, 0), 90.0)
    """
    return Polar(abs(q), _axis(q), _angle(q))


def log(q: Quaternion) -> Quaternion:
    """The principal logarithm, log |q| + μθ. As in NumPy, zero gives −∞ and a warning."""
    s = scale(q)
    return _axis(q) * _angle(q) + (np.log(abs(q / s)) + np.log(s))


def power(q: Quaternion, t: Operand) -> Quaternion:
    """q ** t = exp(log(q) t). One whole exponent is done by products, so that ``I ** 2`` is exactly −1.

    >>> from quaternion_mrf import J
    >>> (1 + J) ** 2, round((2 * J) ** 0.5, 9)
    (Quaternion(0, 0, 2, 0), Quaternion(1, 0, 1, 0))
    """
    if isinstance(t, Real) and float(t).is_integer():
        n = int(float(t))
        return _whole_power(q if n >= 0 else q.inverse(), abs(n))
    t = q.coerce(t)
    is_zero = q == 0
    # Zero has no logarithm. Take the power of 1 in its place, and multiply by the real power of 0.
    result: Quaternion = (log(q + is_zero) * t).exp() * np.where(is_zero, 0.0, 1.0) ** t.scalar
    return result


def power_of(t: Quaternion, q: Operand) -> Quaternion:
    """q ** t, for a q that is not a ``Quaternion``."""
    return power(t.coerce(q), t)


def _axis(q: Quaternion) -> Quaternion:
    is_real = q.vector == 0
    return unit(type(q)(0, q.i + is_real, q.j, q.k))


def _angle(q: Quaternion) -> Reals:
    q = q / scale(q)
    angle: Reals = np.arctan2(abs(q.vector), q.scalar + 0.0)  # adding 0 turns −0 into 0
    return angle


def _whole_power(q: Quaternion, n: int) -> Quaternion:
    """Exponentiation by squaring."""
    result = q.coerce(np.ones(q.shape)) if n == 0 else q
    for bit in f"{n:b}"[1:]:
        result = result * result * q if bit == "1" else result * result
    return result
