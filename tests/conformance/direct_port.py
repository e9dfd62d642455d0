"""A port of spec/method.md in bare Python, by direct sums. It shares no code with the package.

Each function is named after its operation, and takes and returns nested lists. The tests hold the vectors
to it, and plant mistakes in its source text.
"""

from collections import Counter
from itertools import product
from math import cos, e, isqrt, log2, pi, sin, sqrt

# Section 1


def multiply(p, q):
    (a, b, c, d), (w, x, y, z) = p, q
    return [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]


def conjugate(q):
    return [q[0], -q[1], -q[2], -q[3]]


def modulus(q):
    return sqrt(sum(c * c for c in q))


def inverse(q):
    return [c / modulus(q) ** 2 for c in conjugate(q)]


def exp(q):
    theta = modulus(q[1:])
    return [e ** q[0] * c for c in (cos(theta), *(c * sin(theta) / (theta or 1) for c in q[1:]))]


def parallel(mu, q):
    along = sum(m * c for m, c in zip(mu, q[1:], strict=True))
    return [q[0], *(along * m for m in mu)]


def perpendicular(mu, q):
    return [c - p for c, p in zip(q, parallel(mu, q), strict=True)]


def from_rgb(rgb):
    return [0, *rgb]


# Section 2


def places(array):
    return list(product(range(len(array)), range(len(array[0]))))


def tabulate(value, rows, columns):
    return [[value(row, column) for column in range(columns)] for row in range(rows)]


def add(quaternions):
    return list(map(sum, zip(*quaternions, strict=True)))


def transform(mu, f, is_left, sign):
    M, N = len(f), len(f[0])

    def term(m, n, u, v):
        theta = sign * 2 * pi * (m * u / M + n * v / N)
        kernel = [c / sqrt(M * N) for c in (cos(theta), *(a * sin(theta) for a in mu))]
        return multiply(kernel, f[m][n]) if is_left else multiply(f[m][n], kernel)

    return tabulate(lambda u, v: add(term(m, n, u, v) for m, n in places(f)), M, N)


def qft_left(mu, f):
    return transform(mu, f, True, -1)


def qft_right(mu, f):
    return transform(mu, f, False, -1)


def iqft_left(mu, f):
    return transform(mu, f, True, +1)


def iqft_right(mu, f):
    return transform(mu, f, False, +1)


def correlate(f, g):
    M, N = len(f), len(f[0])

    def C(k, l):
        return add(multiply(f[m][n], conjugate(g[(m - k) % M][(n - l) % N])) for m, n in places(f))

    return tabulate(C, M, N)


def correlate_line_1(sign, mu, f, g):
    return correlate(f, g)  # section 2.3: both lines give Eq. 18, for any axis and sign


def correlate_line_2(sign, mu, f, g):
    return correlate(f, g)


def squared(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2


def ssd(f, g, mask):
    def at(row, column):
        return sum(mask[y][x] * squared(f[row + y][column + x], g[y][x]) for y, x in places(g))

    return tabulate(at, len(f) - len(g) + 1, len(f[0]) - len(g[0]) + 1)


# Section 3


def window(corner, w, h):
    return product(range(corner[0], corner[0] + h), range(corner[1], corner[1] + w))


def pixels_of(mask):
    return {(y, x) for y, x in places(mask) if mask[y][x]}


def lattice(hole, w, h, gap_x, gap_y):
    T = pixels_of(hole)
    corners = product(range(-(h // 2), len(hole), gap_y), range(-(w // 2), len(hole[0]), gap_x))
    nodes = [corner for corner in corners if not T.isdisjoint(window(corner, w, h))]
    number = {corner: i for i, corner in enumerate(nodes)}
    steps = (0, gap_x), (gap_y, 0)
    pairs = [(number[y, x], number.get((y + dy, x + dx))) for y, x in nodes for dy, dx in steps]
    return nodes, sorted((i, j) for i, j in pairs if j is not None)


def labels(source, w, h):
    S = pixels_of(source)
    return [corner for corner in places(source) if S.issuperset(window(corner, w, h))]


def patch_ssd(image, a, b, offsets):
    return sum(squared(image[a[0] + y][a[1] + x], image[b[0] + y][b[1] + x]) for y, x in offsets)


def node_potential(image, hole, w, h, node, corners):
    inside = [(y, x) for y, x in window(node, w, h) if 0 <= y < len(hole) and 0 <= x < len(hole[0])]
    known = [(y - node[0], x - node[1]) for y, x in inside if not hole[y][x]]
    return [patch_ssd(image, node, l, known) for l in corners]


def pairwise_potential(image, w, h, node_i, node_j, labels_i, labels_j):
    overlap = set(window(node_i, w, h)) & set(window(node_j, w, h))
    shifts_i = [(y - node_i[0], x - node_i[1]) for y, x in labels_i]
    shifts_j = [(y - node_j[0], x - node_j[1]) for y, x in labels_j]
    return [[patch_ssd(image, a, b, overlap) for b in shifts_j] for a in shifts_i]


def distance(image, w, h, label, others):
    return [patch_ssd(image, label, other, window((0, 0), w, h)) for other in others]


def energy(V, edges, V_pair, labelling):
    terms = [V[i][l] for i, l in enumerate(labelling)]
    terms += [V_ij[labelling[i]][labelling[j]] for (i, j), V_ij in zip(edges, V_pair, strict=True)]
    return sum(terms)


# Section 4


def t(n):
    return round(65536 * n * log2(n))


def entropy(values):
    return (t(len(values)) - sum(map(t, Counter(values).values()))) // len(values)


def samples(source, size):
    S, step = pixels_of(source), size // 2
    corners = product(range(0, len(source), step), range(0, len(source[0]), step))
    return [corner for corner in corners if S.issuperset(window(corner, size, size))]


def entropy_spread(image, source, size, bins):
    deviations, corners = [], samples(source, size)
    for c in range(3):
        H = [entropy([image[y][x][c] * bins // 256 for y, x in window(k, size, size)]) for k in corners]
        mean = sum(H) // len(H)
        deviations.append(isqrt(sum((H_k - mean) ** 2 for H_k in H) // len(H)))
    return sum(deviations) // 3


def patch_size(image, source, size_min, size_max, size_step, bins):
    least = max(len(pixels_of(source)), 1)
    sizes = [s for s in range(size_min, size_max + 1, size_step) if len(samples(source, s)) * s * s >= least]
    if sizes:
        return max(sizes, key=lambda s: entropy_spread(image, source, s, bins))
    return next((s for s in range(size_min, 2, -2) if labels(source, s, s)), 2)


def thresholds(image, source, w, h, gap_x, gap_y, percent):
    S = pixels_of(source)
    pairs = [((y, x), other) for y, x in S for other in ((y, x + gap_x), (y + gap_y, x)) if other in S]
    total = sum(patch_ssd(image, a, b, [(0, 0)]) for a, b in pairs)
    SSD_0 = w * h * total // len(pairs) * percent // 100
    return SSD_0, -SSD_0, -2 * SSD_0, SSD_0 // 2


# Section 5


def belief(V_i, incoming):
    return [-sum(terms) for terms in zip(V_i, *incoming, strict=True)]


def message(V_i, V_ij, incoming):
    costs = [sum(parts) for parts in zip(V_i, *incoming, strict=True)]
    raw = [min(c + v for c, v in zip(costs, column, strict=True)) for column in zip(*V_ij, strict=True)]
    lowest = min(raw)
    return [value - lowest for value in raw]


def priority(b, b_conf):
    best = max(b)
    return sum(b_l - best >= b_conf for b_l in b), int(min(b) == best)


def keep(b, D, b_prune, SSD_similar, L_min, L_max):
    if len(b) <= L_max:
        return list(range(len(b)))
    ranking, kept = sorted(range(len(b)), key=lambda l: (-b[l], l)), []
    for l in ranking:
        is_good = len(kept) < L_max and b[l] - b[ranking[0]] >= b_prune
        if is_good and all(D(k, l) >= SSD_similar for k in kept):
            kept.append(l)
    refused = (l for l in ranking if l not in kept)
    while len(kept) < L_min:
        kept.append(next(refused))
    return sorted(kept)


def prune(b, distances, *limits):
    return keep(b, lambda k, l: distances[k][l], *limits)


def passes(V, edges, V_ij, D, b_conf, b_prune, SSD_similar, L_min, L_max, iterations):
    """``V_ij(i, j, labels_i, labels_j)`` gives a table, and ``D(k, l)`` a distance."""
    nodes = range(len(V))
    neighbours = [sorted(a + b - i for a, b in edges if i in (a, b)) for i in nodes]
    active = [list(range(len(V_i))) for V_i in V]
    m = {(i, j): dict.fromkeys(active[j], 0) for i in nodes for j in neighbours[i]}

    def terms(i, senders):
        return [V[i][l] for l in active[i]], [[m[k, i][l] for l in active[i]] for k in senders]

    def beliefs(i):
        return belief(*terms(i, neighbours[i]))

    def send(i, j):
        V_i, incoming = terms(i, [k for k in neighbours[i] if k != j])
        new = dict(zip(active[j], message(V_i, V_ij(i, j, active[i], active[j]), incoming), strict=True))
        changes.append(any(new[l] != m[i, j][l] for l in new))
        m[i, j] = new

    orders, energies = [], []
    for _ in range(iterations):
        order, changes = [], []
        waiting = {i: priority(beliefs(i), b_conf) for i in nodes}
        while waiting:
            i = min(waiting, key=lambda n: (*waiting[n], n))
            del waiting[i]
            order.append(i)
            active[i] = [active[i][n] for n in keep(beliefs(i), D, b_prune, SSD_similar, L_min, L_max)]
            for j in filter(waiting.__contains__, neighbours[i]):
                send(i, j)
                waiting[j] = priority(beliefs(j), b_conf)
        for i in reversed(order):
            for j in neighbours[i]:
                if order.index(j) < order.index(i):
                    send(i, j)
        rows = [list(zip(active[i], beliefs(i), strict=True)) for i in nodes]
        l = [max(row, key=lambda pair: (pair[1], -pair[0]))[0] for row in rows]
        orders.append(order)
        costs = [V[i][l[i]] for i in nodes] + [V_ij(i, j, [l[i]], [l[j]])[0][0] for i, j in edges]
        energies.append(sum(costs))
        if not any(changes):
            break
    return orders[0], [(i, *pair) for i in nodes for pair in rows[i]], l, energies


def priority_bp(V, edges, V_pair, distances, *settings):
    tables = dict(zip(map(tuple, edges), V_pair, strict=True))

    def V_ij(i, j, labels_i, labels_j):
        return [[tables[i, j][a][b] if i < j else tables[j, i][b][a] for b in labels_j] for a in labels_i]

    return passes(V, edges, V_ij, lambda k, l: distances[k][l], *settings)


# Section 6


def composite(pixels, hole, w, h, nodes, corners):
    def mean(row, column):
        A, B = [0] * len(pixels[0][0]), 0
        for (top, left), label in zip(nodes, corners, strict=True):
            y, z = row - top, column - left
            if 0 <= y < h and 0 <= z < w:
                weight = min(y + 1, h - y) * min(z + 1, w - z)
                A = [a + weight * c for a, c in zip(A, pixels[label[0] + y][label[1] + z], strict=True)]
                B += weight
        return [(2 * a + B) // (2 * B) for a in A]

    return tabulate(lambda y, x: mean(y, x) if hole[y][x] else pixels[y][x], len(hole), len(hole[0]))


def given(optional, otherwise):
    return optional[0] if optional else otherwise


def complete(image, hole, source, w, h, gap_x, gap_y, *parameters):
    *sizes, SSD_0, percent, b_conf, b_prune, SSD_similar, L_min, L_max, iterations = parameters
    S = tabulate(lambda y, x: source[y][x] and not hole[y][x], len(hole), len(hole[0]))
    [w] = w or h or [patch_size(image, S, *sizes)]
    h = given(h, w)
    gap_x, gap_y = given(gap_x, w // 2), given(gap_y, h // 2)
    SSD_0 = given(SSD_0, thresholds(image, S, w, h, gap_x, gap_y, percent)[0])
    limits = given(b_conf, -SSD_0), given(b_prune, -2 * SSD_0), given(SSD_similar, SSD_0 // 2)
    (nodes, edges), corners = lattice(hole, w, h, gap_x, gap_y), labels(S, w, h)

    def V_ij(i, j, *sets):
        return pairwise_potential(image, w, h, nodes[i], nodes[j], *([corners[l] for l in ls] for ls in sets))

    def D(k, l):
        return distance(image, w, h, corners[k], [corners[l]])[0]

    V = [node_potential(image, hole, w, h, node, corners) for node in nodes]
    order, _, labelling, energies = passes(V, edges, V_ij, D, *limits, L_min, L_max, iterations)
    chosen = [corners[l] for l in labelling]
    return w, h, order, chosen, energies[-1], composite(image, hole, w, h, nodes, chosen)
