"""Division and the inverse, over the whole range of floats.

The textbook formula conj(q) / |q|² overflows at about 1e154 and underflows at about 1e−162. So each
operand is first divided by a power of two, which changes only its exponent and loses no digit.
"""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from quaternion_mrf.algebra.extras.container import Operand
from quaternion_mrf.arrays import Array, Reals

if TYPE_CHECKING:
    from quaternion_mrf.algebra.quaternion import Quaternion


def scale(q: Quaternion) -> Reals:
    """The power of two s for which the largest component of q / s has a size from 1 up to 2."""
    s: Reals = np.ldexp(1.0, _exponent(q))
    return s


def divide(p: Quaternion, q: Operand) -> Quaternion:
    """p / q is p q⁻¹, which in general is not q⁻¹ p. As in NumPy, dividing by zero gives a warning."""
    if isinstance(q, np.ndarray | np.number | int | float) and np.asarray(q).dtype.kind in "biuf":
        return p.adopt(np.asarray(p) / np.asarray(q)[..., None])
    q = p.coerce(q)
    p_exponent, q_exponent = _exponent(p), _exponent(q)
    p, q = _times_power_of_two(p, -p_exponent), _times_power_of_two(q, -q_exponent)
    return _times_power_of_two(p * q.conjugate() / q.squared_modulus(), p_exponent - q_exponent)


def divide_into(q: Quaternion, p: Operand) -> Quaternion:
    """p / q, for a p that is not a ``Quaternion``."""
    return divide(q.coerce(p), q)


def inverse(q: Quaternion) -> Quaternion:
    """q⁻¹ = conj(q) / |q|². As in NumPy, zero gives NaN and a warning."""
    return divide_into(q, 1)


def _exponent(q: Quaternion) -> Array:
    exponent: Array = np.frexp(reduce(np.maximum, map(np.abs, q.components)))[1] - 1
    return exponent


def _times_power_of_two(q: Quaternion, exponent: Array) -> Quaternion:
    return q.adopt(np.ldexp(np.asarray(q), exponent[..., None]))
