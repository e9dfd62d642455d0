"""The result of a completion, with how it came about."""

from dataclasses import dataclass, field

import numpy as np

from quaternion_mrf.arrays import Array, Integers


def _no_corners() -> Integers:
    return np.zeros((0, 2), np.int64)


@dataclass(frozen=True)
class Completion:
    """The completed image, and how it came about. An empty hole gives no nodes and no energy.

    Attributes
    ----------
    image : array
        The completed image.
    parameters : dict
        Every parameter of the preset, with the derived ones worked out. Passing them back as keywords
        repeats the run.
    nodes, labels : (N, 2) int arrays
        The top-left (row, column) of each node's window, and of the patch that was copied there. For a
        patch from a warped view, that is the corner of an upright window with the same centre.
    energy : int
        Eq. 2 for that labelling. For ``photo``, it is with that preset's potentials, and rounded.
    order : list of int
        The nodes in the order in which they were first committed. ``paper`` only.
    scales : (N,) int array
        ``photo`` only: a node's window is 2 × gap × scale pixels a side.
    """

    image: Array
    parameters: dict[str, float]
    nodes: Integers = field(default_factory=_no_corners)
    labels: Integers = field(default_factory=_no_corners)
    energy: int = 0
    order: list[int] = field(default_factory=list)
    scales: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
