"""The events that a run reports to its observer, a function that is called with each one.

Progress bars, traces and figures are all observers. An observer has no effect on the result.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from quaternion_mrf.arrays import Integers


class Progress(NamedTuple):
    """``done`` of the run's ``total`` slow steps are finished. It is the only event that ``photo`` sends."""

    done: int
    total: int


class Started(NamedTuple):
    """The MRF is built. Other events give nodes and labels as indices into these arrays."""

    parameters: Mapping[str, float]
    nodes: Integers  # (nodes, 2): the row and column of each window's top-left corner
    labels: Integers  # (labels, 2): the top-left corner of each label's patch


class Visited(NamedTuple):
    """A forward pass has visited a node and pruned its labels."""

    node: int
    confusion: int  # |P| before pruning
    labels_before: int  # the number of active labels before pruning
    labels: Integers  # the active labels after pruning
    beliefs: Integers  # the node's belief in each


class Sent(NamedTuple):
    """A message went from one node to a neighbour."""

    sender: int
    receiver: int
    message: Integers  # a value for each active label of the receiver


class Iterated(NamedTuple):
    """A forward and a backward pass are over."""

    iteration: int  # from 1
    labelling: Integers
    energy: int


Event: TypeAlias = Progress | Started | Visited | Sent | Iterated
Observer: TypeAlias = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The default observer, which does nothing."""
