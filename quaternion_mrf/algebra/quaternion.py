"""Quaternion numbers, one at a time or a whole image at once (Eqs. 5-9).

The paper writes q = a + bi + cj + dk. ``q.components`` gives a, b, c and d. Each is a number, or an array
with one number for each pixel, so every formula below works on whole images too. The base class
supplies the constructor, ``+``, ``-``, ``sum`` and indexing, which all treat each component alone.
"""

from __future__ import annotations

import numpy as np

from quaternion_mrf.algebra.extras import division, polar
from quaternion_mrf.algebra.extras.container import Operand, QuaternionContainer
from quaternion_mrf.arrays import Reals


class Quaternion(QuaternionContainer):
    """An immutable array of quaternions q = a + bi + cj + dk (Eq. 5).

    Make one from its four components, which broadcast together, or from one array of shape ``(..., 4)``.
    As keywords and as attributes, the components a, b, c and d are named ``w``, ``i``, ``j`` and ``k``.
    ``np.asarray(q)`` gives the ``(..., 4)`` array, but ``q.shape`` does not include that last axis.
    In arithmetic, an ordinary number x means x + 0i + 0j + 0k, and so does each element of an array.

    >>> I * I, I * J * K
    (Quaternion(-1, 0, 0, 0), Quaternion(-1, 0, 0, 0))
    >>> I * J, J * I
    (Quaternion(0, 0, 0, 1), Quaternion(0, 0, 0, -1))
    >>> 1 + Quaternion(i=2, j=4, k=6) / 2
    Quaternion(1, 1, 2, 3)
    >>> (np.arange(3) * K)[2]
    Quaternion(0, 0, 0, 2)
    """

    __slots__ = ()  # no attribute can be added to a quaternion

    @property
    def scalar(self) -> Reals:
        """The scalar part S(q) = a, as a real number (Eq. 5)."""
        a, _, _, _ = self.components
        return a

    @property
    def vector(self) -> Quaternion:
        """The vector part V(q) = bi + cj + dk, a pure quaternion (Eq. 5)."""
        _, b, c, d = self.components
        return Quaternion(0, b, c, d)

    def __mul__(self, other: Operand) -> Quaternion:
        """Hamilton's product: multiply out the 16 terms, and simplify them by Eqs. 6 and 7.

        Eq. 6 is i² = j² = k² = ijk = −1. Eq. 7 is ij = −ji = k, jk = −kj = i and ki = −ik = j.
        """
        if not isinstance(other, Quaternion):
            return self.multiply_by_operand(other)  # a real number multiplies each component
        a1, b1, c1, d1 = self.components
        a2, b2, c2, d2 = other.components
        return Quaternion(
            a1 * a2 - b1 * b2 - c1 * c2 - d1 * d2,
            a1 * b2 + b1 * a2 + c1 * d2 - d1 * c2,
            a1 * c2 - b1 * d2 + c1 * a2 + d1 * b2,
            a1 * d2 + b1 * c2 - c1 * b2 + d1 * a2,
        )

    def conjugate(self) -> Quaternion:
        """conj(q) = a − bi − cj − dk (Eq. 8)."""
        a, b, c, d = self.components
        return Quaternion(a, -b, -c, -d)

    def squared_modulus(self) -> Reals:
        """|q|² = a² + b² + c² + d², the square of Eq. 9. It is exact for whole numbers such as pixels."""
        a, b, c, d = self.components
        return a**2 + b**2 + c**2 + d**2

    def __abs__(self) -> Reals:
        """The modulus |q| = √(a² + b² + c² + d²) (Eq. 9).

        It is computed as s |q / s|, with s near the largest component, so that the squares of very large
        or very small numbers still fit in a float.
        """
        s = division.scale(self)
        a, b, c, d = (self / s).components
        return s * np.sqrt(a**2 + b**2 + c**2 + d**2)

    def exp(self) -> Quaternion:
        """Euler's formula, which Eq. 13 needs: exp(a + μθ) = exp(a) (cos θ + μ sin θ).

        The vector part is written as μθ, with μ a unit pure quaternion and θ its length.
        """
        theta = abs(self.vector)
        mu = self.vector / np.where(theta == 0, 1, theta)  # if θ = 0, then sin θ = 0 and μ does not matter
        return (mu * np.sin(theta) + np.cos(theta)) * np.exp(self.scalar)

    # You can skip the rest. The paper only divides by real numbers, which divides each component.
    __truediv__ = division.divide
    __rtruediv__ = division.divide_into
    inverse = division.inverse
    unit = polar.unit
    log = polar.log
    __pow__ = polar.power
    __rpow__ = polar.power_of
    polar = polar.polar


ONE = Quaternion(1, 0, 0, 0)
I = Quaternion(0, 1, 0, 0)
J = Quaternion(0, 0, 1, 0)
K = Quaternion(0, 0, 0, 1)
