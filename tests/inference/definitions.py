"""Section 5 of spec/method.md, word for word on lists, and small MRFs to try it on."""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from quaternion_mrf import Settings
from quaternion_mrf.inference.mrf import TableMRF
from tests.algebra.strategies import generators


class Tables(NamedTuple):
    V: np.ndarray
    V_pair: dict
    D: np.ndarray

    def mrf(self):
        return TableMRF(*self)

    def energy(self, l):
        nodes = sum(V_i[l_i] for V_i, l_i in zip(self.V, l, strict=True))
        return int(nodes + sum(V_ij[l[i], l[j]] for (i, j), V_ij in self.V_pair.items()))

    def all_energies(self):
        """The energy of every labelling, with an axis for each node."""
        nodes, labels = self.V.shape
        return np.reshape([self.energy(l) for l in product(range(labels), repeat=nodes)], (labels,) * nodes)


def random_tables(rng, nodes, labels, edges, top):
    """Costs below ``top``, so a small one gives many ties. Edges come in any order and direction."""
    V = rng.integers(top, size=(nodes, labels)) * (rng.random((nodes, 1)) < 0.7)  # some V_i are all zero
    edges = [tuple(rng.permutation(edges[n]).tolist()) for n in rng.permutation(len(edges))]
    places = rng.integers(top, size=labels)
    V_pair = {edge: rng.integers(top, size=(labels, labels)) for edge in edges}
    return Tables(V, V_pair, abs(places - places[:, None]))


tops = st.sampled_from([10, 3, 1000, 10**10])


@st.composite
def trees(draw, chain=False):
    rng, nodes = draw(generators), draw(st.sampled_from([5, 1, 2, 3, 6]))
    name = rng.permutation(nodes)
    edges = [(name[n], name[n - 1 if chain else rng.integers(n)]) for n in range(1, nodes)]
    return random_tables(rng, nodes, draw(st.sampled_from([3, 1, 2])), edges, draw(tops))


def random_problem(rng, top):
    """An MRF that may have loops, and settings on the scale of its costs."""
    nodes, labels = rng.integers(1, 8, size=2)
    edges = [edge for edge in combinations(range(nodes), 2) if rng.random() < 0.5]
    b_conf, b_prune, SSD_similar = (rng.integers(top, size=3) // [-2, -1, 3]).tolist()
    L_min, L_max = sorted(rng.integers(1, 6, size=2).tolist())
    settings = Settings(b_conf, b_prune, SSD_similar, L_min, L_max, iterations=int(rng.integers(1, 7)))
    return random_tables(rng, nodes, labels, edges, top), settings


problems = st.builds(random_problem, generators, tops)


def unpruned(labels, b_conf=0):
    return Settings(b_conf, b_prune=0, SSD_similar=0, L_min=1, L_max=labels, iterations=99)


def prune_by_definition(b, D, b_prune, SSD_similar, L_min, L_max):
    if len(b) <= L_max:
        return list(range(len(b)))
    order, kept = sorted(range(len(b)), key=lambda l: (-b[l], l)), []
    for l in order:
        if len(kept) < L_max and b[l] - b[order[0]] >= b_prune and all(D[k][l] >= SSD_similar for k in kept):
            kept.append(l)
    refused = [l for l in order if l not in kept]
    return sorted(kept + refused[: max(L_min - len(kept), 0)])


def priority_bp_by_definition(tables, s):
    """Yield each visit, message and iteration, as the name and the fields of its event."""
    V, nodes = tables.V.tolist(), range(len(tables.V))
    V_pair = tables.V_pair | {(j, i): table.T for (i, j), table in tables.V_pair.items()}
    neighbours = [[j for j in nodes if (i, j) in V_pair] for i in nodes]
    active = [list(range(len(V_i))) for V_i in V]
    m = {(i, j): dict.fromkeys(active[j], 0) for i, j in V_pair}

    def cost(i, l, without=None):
        return V[i][l] + sum(m[k, i][l] for k in neighbours[i] if k != without)

    def beliefs(i):
        return [-cost(i, l) for l in active[i]]

    def priority(i):
        b = beliefs(i)
        return sum(b_l - max(b) >= s.b_conf for b_l in b), len(set(b)) == 1, i

    def send(i, j):
        raw = {l: min(cost(i, k, j) + int(V_pair[i, j][k, l]) for k in active[i]) for l in active[j]}
        new = {l: value - min(raw.values()) for l, value in raw.items()}
        changes.append(any(new[l] != m[i, j][l] for l in new))
        m[i, j] = new
        return "Sent", i, j, list(new.values())

    for iteration in range(1, s.iterations + 1):
        order, changes = [], []
        while waiting := set(nodes) - set(order):
            confusion, _, i = min(map(priority, waiting))
            order.append(i)
            before = active[i]
            kept = prune_by_definition(beliefs(i), tables.D, s.b_prune, s.SSD_similar, s.L_min, s.L_max)
            active[i] = [before[n] for n in kept]
            yield "Visited", i, confusion, len(before), active[i], beliefs(i)
            yield from (send(i, j) for j in neighbours[i] if j in waiting)
        for i in reversed(order):
            yield from (send(i, j) for j in neighbours[i] if order.index(j) < order.index(i))
        labelling = [min((cost(i, l), l) for l in active[i])[1] for i in nodes]
        yield "Iterated", iteration, labelling, tables.energy(labelling)
        if not any(changes):
            return


def as_lists(events):
    """Events in the form that :func:`priority_bp_by_definition` gives them."""
    named = ((type(event).__name__, event) for event in events)
    return [(name, *(np.asarray(x).tolist() for x in event)) for name, event in named if name != "Progress"]
