"""Priority and pruning against standard BP, on problems so small that every table fits in memory."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import process_time
from typing import NamedTuple

import numpy as np

import quaternion_mrf as qm
from quaternion_mrf.arrays import Integers
from quaternion_mrf.events import Event, Sent, Visited
from quaternion_mrf.inference.messages import belief, message
from quaternion_mrf.inference.mrf import TableMRF
from quaternion_mrf.inference.passes import priority_bp
from quaternion_mrf.paper import bp_settings
from scripts.experiments.cases import Case, photos
from scripts.experiments.running import lattice_of, run
from scripts.experiments.scores import psnr
from scripts.tables import difference, print_table, ratio

SIDE, RADIUS, PATCH, ITERATIONS = 36, 6, 8, 10


class BPResult(NamedTuple):
    """The labelling that a method found, and the work that it took."""

    labelling: Integers
    iterations: int  # each sends every message once
    entries: int  # how many sums V_i + V_ij + Σ m the messages took their minima over


def standard_bp(mrf: qm.MRF, settings: qm.Settings) -> BPResult:
    """Eq. 3 as printed: all labels, and every message at time t from those at t − 1."""
    every = np.arange(mrf.label_count)
    V = [mrf.node_potential(i, every) for i in range(mrf.node_count)]
    m = {edge: np.zeros_like(every) for i, j in mrf.edges for edge in ((i, j), (j, i))}

    def incoming(i: int, excluded: int | None = None) -> list[Integers]:
        return [m_ki for (k, to), m_ki in m.items() if to == i and k != excluded]

    iterations, changed = 0, True
    while changed and iterations < settings.iterations:
        new = {
            (i, j): message(V[i], mrf.pairwise_potential(i, j, every, every), incoming(i, j)) for i, j in m
        }
        changed = any((new[edge] != m[edge]).any() for edge in m)
        m, iterations = new, iterations + 1
    labelling = np.array([belief(V[i], incoming(i)).argmax() for i in range(mrf.node_count)])
    return BPResult(labelling, iterations, iterations * len(m) * mrf.label_count**2)


def priority_and_pruning(mrf: qm.MRF, settings: qm.Settings) -> BPResult:
    active, entries = {}, []

    def count(event: Event) -> None:
        if isinstance(event, Visited):
            active[event.node] = len(event.labels)
        elif isinstance(event, Sent):
            entries.append(active[event.sender] * len(event.message))

    solution = priority_bp(mrf, settings, count)
    return BPResult(solution.labelling, len(solution.energies), sum(entries))


def priority_alone(mrf: qm.MRF, settings: qm.Settings) -> BPResult:
    return priority_and_pruning(mrf, replace(settings, L_max=mrf.label_count))


def pruning_alone(mrf: qm.MRF, settings: qm.Settings) -> BPResult:
    """With so low a b_conf, all priorities tie, and nodes that have any evidence go in row-major order."""
    return priority_and_pruning(mrf, replace(settings, b_conf=-(2**62)))


METHODS: dict[str, Callable[[qm.MRF, qm.Settings], BPResult]] = {
    "standard BP": standard_bp,
    "priority, no pruning": priority_alone,
    "pruning, no priority": pruning_alone,
    "priority and pruning": priority_and_pruning,
}


class Tables(TableMRF):
    """An image's potentials computed beforehand, so that the methods differ in inference alone."""

    def __init__(self, mrf: qm.ImageMRF) -> None:
        every, lattice = np.arange(mrf.label_count), mrf.lattice
        self._whole: dict[tuple[int, int], Integers] = {}
        for edges in lattice.across.tolist(), lattice.down.tolist():  # parallel edges share one table
            table = mrf.pairwise_potential(edges[0][0], edges[0][1], every, every)
            back = table.T.copy()
            for i, j in edges:
                self._whole[i, j], self._whole[j, i] = table, back
        super().__init__(
            [mrf.node_potential(i, every) for i in range(mrf.node_count)],
            {edge: self._whole[edge] for edge in mrf.edges},
            [mrf.distance(label, every) for label in range(mrf.label_count)],
        )

    def pairwise_potential(self, i: int, j: int, labels_i: Integers, labels_j: Integers) -> Integers:
        if len(labels_i) == len(labels_j) == self.label_count:
            return self._whole[i, j]  # a copy would slow the methods that never prune
        return super().pairwise_potential(i, j, labels_i, labels_j)


def measure(case: Case) -> Iterator[tuple[float, ...]]:
    """For each method: energy, PSNR, iterations, table entries and seconds."""
    p = run(case, w=PATCH, iterations=ITERATIONS).parameters
    mrf = qm.ImageMRF(case.image, case.hole, ~case.hole, lattice_of(case, p))
    tables = Tables(mrf)
    for method in METHODS.values():
        start = process_time()
        labelling, iterations, entries = method(tables, bp_settings(p))
        seconds = process_time() - start
        image = qm.composite(case.image, case.hole, mrf.lattice, mrf.labels[labelling])
        yield qm.energy(tables, labelling), psnr(case, image), iterations, entries, seconds


def report(count: int) -> None:
    cases = photos(max(count // 2, 1), SIDE, RADIUS)
    first = run(cases[0], w=PATCH, iterations=ITERATIONS)
    mrf = qm.ImageMRF(cases[0].image, cases[0].hole, ~cases[0].hole, lattice_of(cases[0], first.parameters))
    print(f"{len(cases)} problems of {mrf.node_count} nodes and {mrf.label_count} labels\n")
    columns = [list(method) for method in np.transpose([list(measure(case)) for case in cases], (1, 2, 0))]
    E, quality, _, work, time = columns[0]
    print_table(
        ["Method", "Energy (ratio)", "PSNR (dB)", "Settled", "Entries (ratio)", "Time (ratio)"],
        (
            [
                name,
                ratio(e, E),
                difference(q, quality),
                f"{(n < ITERATIONS).mean():.0%}",
                ratio(w, work),
                ratio(t, time),
            ]
            for name, (e, q, n, w, t) in zip(METHODS, columns, strict=True)
        ),
    )
    (E, quality, *_), (e, q, *_) = columns[-2:]
    print(f"\nPruning with priority against without: energy {ratio(e, E)}, PSNR {difference(q, quality)} dB")
