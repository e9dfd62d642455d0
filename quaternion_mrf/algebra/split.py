"""The parts of a quaternion that are parallel and perpendicular to an axis (Eqs. 10, 11).

The paper calls the quaternion u and the axis v. Here they are q and μ, because the method always splits
along the axis μ of the Fourier transform. The axis must be a unit pure quaternion.
"""

from math import sqrt

from quaternion_mrf.algebra.quaternion import I, J, K, Quaternion

GREY_AXIS: Quaternion = (I + J + K) / sqrt(3)
"""The paper's μ: the direction of the greys in the RGB cube (section 3.2)."""


def parallel(q: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    """q∥, the part of ``q`` parallel to the unit pure quaternion ``mu`` (Eq. 10).

    It includes the scalar part of ``q``.

    >>> from quaternion_mrf import I, J
    >>> parallel(1 + I + J, mu=I)
    Quaternion(1, 1, 0, 0)
    """
    return (q - mu * q * mu) / 2


def perpendicular(q: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    """q⊥, the part of ``q`` perpendicular to the unit pure quaternion ``mu`` (Eq. 11).

    >>> from quaternion_mrf import I, J
    >>> perpendicular(1 + I + J, mu=I)
    Quaternion(0, 0, 1, 0)
    """
    return (q + mu * q * mu) / 2
