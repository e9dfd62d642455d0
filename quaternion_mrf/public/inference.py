"""The checked forms of the functions in inference/."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.events import Observer, ignore
from quaternion_mrf.inference import messages, passes, priority, pruning
from quaternion_mrf.inference import mrf as plain_mrf
from quaternion_mrf.inference.mrf import MRF
from quaternion_mrf.inference.passes import Settings, Solution
from quaternion_mrf.public import checks
from quaternion_mrf.public.checks import documented_as, require


@documented_as(messages.message)
def message(V_i: ArrayLike, V_ij: ArrayLike, incoming: Iterable[ArrayLike]) -> Array:
    V_i, V_ij = checks.costs(V_i, "V_i"), checks.costs(V_ij, "V_ij")
    require(
        V_ij.ndim == V_i.ndim + 1 and len(V_ij) == len(V_i) and V_ij.shape[1],
        f"V_ij has shape {V_ij.shape} and V_i has {V_i.shape}: give V_ij a row for each label of V_i",
    )
    checks.broadcast(**{"V_i's batch": V_i.shape[1:], "V_ij's batch": V_ij.shape[2:]})
    return messages.message(V_i, V_ij, _messages(incoming, V_i))


@documented_as(messages.belief)
def belief(V_i: ArrayLike, incoming: Iterable[ArrayLike]) -> Array:
    V_i = checks.costs(V_i, "V_i")
    return messages.belief(V_i, _messages(incoming, V_i))


@documented_as(priority.confusion)
def confusion(b: ArrayLike, b_conf: int) -> int:
    _check_threshold(b_conf, "b_conf")
    return priority.confusion(_beliefs(b), b_conf)


@documented_as(pruning.prune)
def prune(
    b: ArrayLike,
    distance: Callable[[int, Integers], Integers],
    *,
    b_prune: int,
    SSD_similar: int,
    L_min: int,
    L_max: int,
) -> Integers:
    require(callable(distance), "distance must be a function of (label, others), such as mrf.distance")

    def checked_distance(label: int, others: Integers) -> Array:
        values = checks.reals(distance(label, others), "the result of distance")
        require(values.shape == others.shape, "distance(label, others) must give one value for each other")
        return values

    s = _checked_settings(Settings(0, b_prune, SSD_similar, L_min, L_max, 1))
    return pruning.prune(
        _beliefs(b), checked_distance, b_prune=b_prune, SSD_similar=SSD_similar, L_min=s.L_min, L_max=s.L_max
    )


@documented_as(plain_mrf.energy)
def energy(mrf: MRF, labelling: ArrayLike) -> int:
    mrf = _CheckedMRF(mrf)
    labels = checks.indices(labelling, "labelling", mrf.label_count)
    require(
        len(labels) == mrf.node_count,
        f"labelling has {len(labels)} labels: give one for each of the {mrf.node_count} nodes",
    )
    return plain_mrf.energy(mrf, labels)


@documented_as(passes.priority_bp)
def priority_bp(mrf: MRF, settings: Settings, observer: Observer = ignore) -> Solution:
    require(callable(observer), "observer must be a function that takes an event")
    return passes.priority_bp(_CheckedMRF(mrf), _checked_settings(settings), observer)


@documented_as(plain_mrf.TableMRF)
class TableMRF(plain_mrf.TableMRF):
    def __init__(
        self, V: ArrayLike, V_pair: Mapping[tuple[int, int], ArrayLike], distances: ArrayLike | None = None
    ) -> None:
        V = checks.integers(V, "V")
        require(V.ndim == 2 and V.shape[1], f"V has shape {V.shape}: give a table of shape (nodes, labels)")
        require(isinstance(V_pair, Mapping), "V_pair must be a dictionary from each edge (i, j) to its table")
        _check_edges(list(V_pair), len(V))
        square = (V.shape[1], V.shape[1])
        tables = {edge: _table(table, f"V_pair[{edge}]", square) for edge, table in V_pair.items()}
        super().__init__(V, tables, None if distances is None else _table(distances, "distances", square))

    def node_potential(self, i: int, labels: ArrayLike) -> Integers:
        i = checks.indices(i, "node i", self.node_count, ndim=0)
        return super().node_potential(i, checks.indices(labels, "labels", self.label_count))

    def pairwise_potential(self, i: int, j: int, labels_i: ArrayLike, labels_j: ArrayLike) -> Integers:
        i, j = (checks.indices(node, "a node", self.node_count, ndim=0) for node in (i, j))
        require((i, j) in self._V_pair, f"no edge joins nodes {i} and {j}: give a pair from mrf.edges")
        rows, columns = (checks.indices(l, "labels", self.label_count) for l in (labels_i, labels_j))
        return super().pairwise_potential(i, j, rows, columns)

    def distance(self, label: int, others: ArrayLike) -> Integers:
        label = checks.indices(label, "label", self.label_count, ndim=0)
        return super().distance(label, checks.indices(others, "others", self.label_count))


class _CheckedMRF:
    """A user's MRF, whose potentials are checked and widened to 64-bit integers as they are read."""

    def __init__(self, mrf: MRF) -> None:
        for name in "node_count", "label_count", "edges", "node_potential", "pairwise_potential":
            require(hasattr(mrf, name), f"mrf has no {name}: give an ImageMRF, a TableMRF or another MRF")
        self._mrf = mrf
        self.node_count = checks.whole_number(mrf.node_count, "mrf.node_count", 0)
        self.label_count = checks.whole_number(mrf.label_count, "mrf.label_count", 1)
        self.edges = mrf.edges
        _check_edges(list(self.edges), self.node_count)

    def node_potential(self, i: int, labels: Integers) -> Integers:
        return _table(self._mrf.node_potential(i, labels), "a node potential", labels.shape)

    def pairwise_potential(self, i: int, j: int, labels_i: Integers, labels_j: Integers) -> Integers:
        table = self._mrf.pairwise_potential(i, j, labels_i, labels_j)
        return _table(table, "a pairwise potential", (len(labels_i), len(labels_j)))

    def distance(self, label: int, others: Integers) -> Integers:
        return checks.reals(self._mrf.distance(label, others), "a distance")


def _table(value: ArrayLike, name: str, shape: tuple[int, ...]) -> Integers:
    table = checks.integers(value, name)
    require(table.shape == shape, f"{name} has shape {table.shape}: give it the shape {shape}")
    return table


def _check_edges(edges: list[tuple[int, int]], node_count: int) -> None:
    if not edges:
        return
    pairs = checks.integers(edges, "the list of edges")
    require(
        pairs.shape[1:] == (2,) and ((pairs >= 0) & (pairs < node_count)).all(),
        f"each edge must be a pair (i, j) of nodes from 0 to {node_count - 1}",
    )
    require((pairs[:, 0] != pairs[:, 1]).all(), "an edge joins a node to itself: move its cost into V")
    require(
        len(set(map(frozenset, edges))) == len(edges),
        "an edge is given twice: give either (i, j) or (j, i), not both",
    )


def _messages(incoming: Iterable[ArrayLike], V_i: Array) -> list[Array]:
    cure = f"incoming must be a list of messages, each of V_i's shape {V_i.shape}"
    require(np.iterable(incoming) and not isinstance(incoming, Mapping), cure)
    arrays = [checks.reals(m, "a message") for m in incoming]
    require(all(m.shape == V_i.shape for m in arrays), cure)
    return [checks.costs(m, "a message") for m in arrays]


def _beliefs(b: ArrayLike) -> Array:
    b = checks.costs(b, "b")
    require(b.ndim == 1, f"b has shape {b.shape}: give one node's beliefs, a value for each label")
    require(np.isfinite(b.max()), "the greatest belief in b is infinite: give finite beliefs")
    return b


def _check_threshold(value: object, name: str) -> None:
    require(
        isinstance(value, Real) and value <= 0,
        f"{name} is {value!r}: give a number of at most 0, as no relative belief is above 0",
    )


def _checked_settings(s: Settings) -> Settings:
    require(isinstance(s, Settings), "settings must be a Settings(b_conf, b_prune, SSD_similar, ...)")
    _check_threshold(s.b_conf, "b_conf")
    _check_threshold(s.b_prune, "b_prune")
    require(
        isinstance(s.SSD_similar, Real) and s.SSD_similar >= 0,
        f"SSD_similar is {s.SSD_similar!r}: give a number of at least 0",
    )
    L_min = checks.whole_number(s.L_min, "L_min", 1)
    L_max = checks.whole_number(s.L_max, "L_max", L_min)
    return replace(s, L_min=L_min, L_max=L_max, iterations=checks.whole_number(s.iterations, "iterations", 1))
