"""The parts of a quaternion that are parallel and perpendicular to an axis (Eqs. 10, 11).

The paper calls the quaternion u and the axis v. They are q and μ here, as in Eq. 19, which uses them.
"""

from math import sqrt

from quaternion_mrf.algebra.quaternion import I, J, K, Quaternion

GREY_AXIS: Quaternion = (I + J + K) / sqrt(3)
"""The paper's μ: the direction of the greys in the RGB cube (section 3.2)."""


def parallel(q: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    """q∥, the part of ``q`` parallel to the unit pure quaternion ``mu``, with the scalar part (Eq. 10).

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
