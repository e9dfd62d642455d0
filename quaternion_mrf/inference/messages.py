"""Messages and beliefs (Eqs. 3, 4).

V_i, a message and a belief each have one value for each label. V_ij has a row for each l_i and a column for
each l_j. (The ``photo`` preset adds further axes, to handle many nodes or edges in one call.)
"""

from collections.abc import Iterable

from quaternion_mrf.arrays import Array


def message(V_i: Array, V_ij: Array, incoming: Iterable[Array]) -> Array:
    """m_ij(l_j) = min over l_i of { V_i(l_i) + V_ij(l_i, l_j) + Σ_k m_ki(l_i) } (Eq. 3).

    ``incoming`` holds the messages m_ki from every neighbour k of i except j. Unlike Eq. 3, the message's
    smallest value is then subtracted. That changes no choice of label, and keeps messages from growing
    without bound on a graph with loops.

    >>> import numpy as np
    >>> message(np.array([0, 5]), np.array([[1, 4], [4, 0]]), [np.array([2, 0])])
    array([0, 2])
    """
    cost_i = sum(incoming, start=V_i)  # V_i + Σ m_ki, for each l_i
    m_ij: Array = (cost_i[:, None] + V_ij).min(axis=0)
    m_ij -= m_ij.min(axis=0)  # subtract its smallest value
    return m_ij


def belief(V_i: Array, incoming: Iterable[Array]) -> Array:
    """b_i(l) = −V_i(l) − Σ_k m_ki(l), where ``incoming`` holds the message from every neighbour k (Eq. 4)."""
    return -V_i - sum(incoming)
