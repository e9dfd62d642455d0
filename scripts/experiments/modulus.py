"""The scalar-part SSD against both readings of the "modulus" that follows Eq. 18.

A reading is one interpretation of that sentence. Each makes a cost from the three terms of Eq. 15:
ff = Σ w |f|², C = Σ w f ḡ and gg = Σ w |g|².
"""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import quaternion_mrf as qm
from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.paper import bp_settings
from scripts.experiments.cases import Case, photos
from scripts.experiments.running import lattice_of, run
from scripts.experiments.scores import psnr, scored
from scripts.tables import difference, print_table, ratio

Reading = Callable[[Array, qm.Quaternion, Array], Array]


def scalar_part(ff: Array, C: qm.Quaternion, gg: Array) -> Array:
    return (-2 * C + ff + gg).scalar


def modulus_of_each(ff: Array, C: qm.Quaternion, gg: Array) -> Array:
    cost: Array = ff - 2 * abs(C) + gg
    return cost


def modulus_of_sum(ff: Array, C: qm.Quaternion, gg: Array) -> Array:
    return abs(-2 * C + ff + gg)


READINGS = {"modulus of each surface": modulus_of_each, "modulus of their sum": modulus_of_sum}


class ReadingMRF:
    """The completion problem with one reading in place of the SSD, in both potentials and in pruning."""

    def __init__(self, case: Case, lattice: qm.Lattice, reading: Reading) -> None:
        self.true = qm.ImageMRF(case.image, case.hole, ~case.hole, lattice)
        self.node_count, self.label_count, self.edges = (
            self.true.node_count,
            self.true.label_count,
            self.true.edges,
        )
        self._reading, self._nodes, self._size = reading, lattice.nodes, (lattice.h, lattice.w)
        margins = (lattice.h,) * 2, (lattice.w,) * 2
        padded = np.pad(case.image, (*margins, (0, 0)))
        self._I = sliding_window_view(padded, (*self._size, 3))[:, :, 0]
        self._M = sliding_window_view(np.pad(~case.hole, margins), self._size)
        self._patches = self._I[*(self.true.labels + self._size).T]
        self._V = cache(self._node_potential_of_all)

    def node_potential(self, i: int, labels: Integers) -> Integers:
        return self._V(i)[labels]

    def pairwise_potential(self, i: int, j: int, labels_i: Integers, labels_j: Integers) -> Integers:
        (h, w), step = self._size, self._nodes[j] - self._nodes[i]
        (top, left), (bottom, right) = np.maximum(step, 0), np.maximum(-step, 0)
        g = self._patches[labels_i, top : h - bottom, left : w - right]
        f = self._patches[labels_j, bottom : h - top, right : w - left]
        return self._costs(f, g)

    def distance(self, label: int, others: Integers) -> Integers:
        return self._costs(self._patches[others], self._patches[[label]]).ravel()

    def _node_potential_of_all(self, i: int) -> Integers:
        corner = self._nodes[i] + self._size
        M = self._M[*corner]
        return self._costs(self._patches[:, M], self._I[*corner][None, M]).ravel()

    def _costs(self, f: Array, g: Array) -> Integers:
        """A row for each RGB patch in ``g``, and a column for each in ``f``."""
        length = g[0].size
        # The component of f ḡ along a unit e is the dot product of f with e g.
        turned = [qm.to_rgb(e * qm.from_rgb(g)).reshape(len(g), length) for e in (qm.ONE, qm.I, qm.J, qm.K)]
        f, g = f.reshape(len(f), length).astype(float), turned[0]
        C = qm.Quaternion(*np.split(np.concatenate(turned) @ f.T, 4))
        ff, gg = np.einsum("ln,ln->l", f, f), np.einsum("ln,ln->l", g, g)
        return np.rint(self._reading(ff, C, gg[:, None])).astype(np.int64)


def complete(case: Case, reading: Reading) -> tuple[Array, int]:
    """The picture that the reading gives, and the energy of its labelling under the true SSD."""
    p = run(case).parameters
    lattice = lattice_of(case, p)
    mrf = ReadingMRF(case, lattice, reading)
    labelling = qm.priority_bp(mrf, bp_settings(p)).labelling
    image = qm.composite(case.image, case.hole, lattice, mrf.true.labels[labelling])
    return image, qm.energy(mrf.true, labelling)


def report(count: int) -> None:
    print_table(["Cost", "PSNR (dB)", "True energy (ratio)"], _rows(photos(count)))


def _rows(cases: list[Case]) -> Iterator[list[str]]:
    quality = scored(psnr, cases, (run(case).image for case in cases))
    energy = np.array([run(case).energy for case in cases])
    yield ["scalar part", difference(quality, quality), ratio(energy, energy)]
    for name, reading in READINGS.items():
        images, energies = zip(*(complete(case, reading) for case in cases), strict=True)
        yield [name, difference(scored(psnr, cases, images), quality), ratio(np.array(energies), energy)]
