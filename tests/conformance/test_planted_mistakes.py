"""Break a port in one realistic way at a time. The vectors must blame the right operation."""

import re
from contextlib import suppress

import pytest

from quaternion_mrf.conformance.judging import difference
from quaternion_mrf.conformance.operations import OPERATIONS
from tests.conformance.ports import DIRECT_PORT, answer, cases_of, direct_port

HELPERS = ("# Section 1", """
import ctypes
from statistics import pstdev
def int32(n): return ctypes.c_int32(n).value
def single(x): return ctypes.c_float(x).value
def single_sum(terms, total=0):
    for term in terms: total = single(total + term)
    return int(total)
""")  # fmt: skip

# By the operation to blame: the mistake, then a piece of direct_port.py and its replacement.
# fmt: off
PLANTED = {
    "multiply": {
        "qp for pq": ("= p, q", "= q, p"),
        "j commutes with i": ("b * y - c * x", "b * y + c * x"),
    },
    "conjugate": {"scalar last": ("[q[0], -q[1], -q[2], -q[3]]", "[-q[0], -q[1], -q[2], q[3]]")},
    "modulus": {"no root": ("sqrt(sum(c * c", "(sum(c * c")},
    "inverse": {
        "over the modulus": ("modulus(q) ** 2", "modulus(q)"),
        "a guard against zero": ("modulus(q) ** 2", "(modulus(q) ** 2 + 1e-12)"),
    },
    "exp": {
        "normalised sinc": ("c * sin(theta)", "c * sin(pi * theta) / pi"),
        "a small angle is zero": ("c * sin(theta)", "c * sin(theta) * (theta > 1e-6)"),
    },
    "parallel": {"no scalar": ("[q[0], *(along", "[0, *(along")},
    "perpendicular": {"no half": ("[c - p for", "[2 * (c - p) for")},
    "from_rgb": {"BGR": ("*rgb]", "*rgb[::-1]]")},
    "qft_left": {
        "a positive exponent": ("True, -1", "True, +1"),
        "the FFT's own scaling": ("c / sqrt(M * N)", "c"),
        "one sign for the rows": ("m * u / M + n", "-m * u / M + n"),
        "one size for both sides": ("n * v / N", "n * v / M"),
        "a short pi": ("2 * pi * (m", "2 * 3.14 * (m"),
    },
    "qft_right": {"one side for both": ("False, -1", "True, -1")},
    "iqft_left": {"the other side": ("True, +1", "False, +1")},
    "correlate": {
        "a shift of the wrong sign": ("(m - k)", "(m + k)"),
        "conjugate on f": ("f[m][n], conjugate(g", "conjugate(f[m][n]), (g"),
    },
    "ssd": {
        "no mask": ("mask[y][x] * squared", "squared"),
        "a square in 16 bits": ("(a[0] - b[0]) ** 2", "ctypes.c_int16((a[0] - b[0]) ** 2).value"),
        "single precision": ("sum(mask[y][x]", "single_sum(mask[y][x]"),
    },
    "lattice": {
        "the centre of an even window": ("-(h // 2)", "-((h - 1) // 2)"),
        "centres inside the image only": ("len(hole[0]), gap_x", "len(hole[0]) - w // 2, gap_x"),
        "edges sorted as text": ("sorted((i, j) for", "(lambda edges: sorted(edges, key=str))((i, j) for"),
        "node numbers in 8 bits": ("{corner: i for", "{corner: i % 256 for"),
    },
    "labels": {
        "the closed range of Eq. 1": ("set(window(corner, w, h))]", "set(window(corner, w + 1, h))]"),
        "a count in 16 bits": ("set(window(corner, w, h))]", "set(window(corner, w, h))][:65535]"),
        "only corners are checked": (
            "S.issuperset(window(corner, w, h))",
            "S.issuperset(product({corner[0], corner[0] + h - 1}, {corner[1], corner[1] + w - 1}))",
        ),
    },
    "node_potential": {
        "a negative index wraps": ("0 <= x < len(hole[0])", "x < len(hole[0])"),
        "single precision": ("sum(squared(image", "single_sum(squared(image"),
        "a coordinate in 8 bits": ("[b[1] + x]", "[(b[1] + x) % 256]"),
    },
    "pairwise_potential": {
        "a cut overlap": ("set(window(node_j, w, h))", "{x for x in window(node_j, w, h) if min(x) >= 0}"),
    },
    "distance": {"w and h swapped": ("window((0, 0), w, h)", "window((0, 0), min(w, h), min(w, h))")},
    "energy": {"a total in 32 bits": ("return sum(terms)", "return int32(sum(terms))")},
    "entropy": {
        "a truncated logarithm": ("round(65536", "int(65536"),
        "t(n) in 32 bits": ("return round(65536 * n * log2(n))", "return int32(round(65536 * n * log2(n)))"),
        "t(n) in single precision": ("round(65536 * n * log2(n))", "round(single(65536 * n * log2(n)))"),
    },
    "entropy_spread": {
        "the sample deviation": ("for H_k in H) // len(H)", "for H_k in H) // max(len(H) - 1, 1)"),
        "samples that do not overlap": ("size // 2", "size"),
        "bins of a real width": ("* bins // 256", "/ (256 / bins) // 1"),
        "a real mean": ("isqrt(sum((H_k - mean) ** 2 for H_k in H) // len(H))", "int(pstdev(H))"),
        "bins of a whole width": ("* bins // 256", "// (256 // bins)"),
        "a variance in 32 bits": ("isqrt(sum((H_k - mean) ** 2 for H_k in H) // len(H))",
                                  "isqrt(sum((H_k - mean) ** 2 for H_k in H) // len(H) % 2**32)"),
    },
    "patch_size": {
        "the larger size on a tie": ("max(sizes,", "max(sizes[::-1],"),
        "any size with a sample": ("* s * s >= least", "> 0"),
        "no spread of 0": ("if sizes:", "if any(entropy_spread(image, source, s, bins) for s in sizes):"),
        "a step of 2": ("size_max + 1, size_step", "size_max + 1, 2"),
        "a fallback by size_step": ("2, -2)", "2, -size_step)"),
    },
    "thresholds": {
        "the mean rounded first": ("total // len(pairs)", "(total // len(pairs))"),
        "a total in 32 bits": ("w * h * total", "w * h * (total % 2**32)"),
        "0 percent is the default": ("* percent //", "* (percent or 25) //"),
        "a real percentage": ("* percent // 100", "* (percent / 100) // 1"),
    },
    "message": {
        "Eq. 3 as printed": ("value - lowest", "value"),
        "a minimum that starts at 2³¹": ("lowest = min(raw)", "lowest = min(*raw, 2**31 - 1)"),
    },
    "belief": {"a cost": ("-sum(terms)", "sum(terms)"), "32 bits": ("-sum(terms)", "int32(-sum(terms))")},
    "priority": {
        "a strict b_conf": ("best >= b_conf", "best > b_conf"),
        "a b_conf of 0 is none": ("best >= b_conf", "best >= (b_conf or -1e18)"),
        "a count in 16 bits": ("b_conf for b_l in b)", "b_conf for b_l in b) % 65536"),
        "single precision": ("b_l - best", "single(b_l) - single(best)"),
    },
    "prune": {
        "similarity as printed": (">= SSD_similar", "< SSD_similar"),
        "the last label on a tie": ("(-b[l], l)", "(-b[l], -l)"),
        "a sort that is stable for short lists": ("(-b[l], l)", "(-b[l], l if len(b) < 48 else -l)"),
        "beliefs sorted as text": ("(-b[l], l)", "(str(-b[l]), l)"),
        "labels sorted as text": ("sorted(kept)", "sorted(kept, key=str)"),
        "a comparison in 32 bits": ("(-b[l], l)", "(int32(-b[l]), l)"),
        "only the best 1,024 labels": ("for l in ranking:", "for l in ranking[:1024]:"),
        "no L_min": ("len(kept) < L_min", "False"),
        "only the last kept label": ("for k in kept)", "for k in kept[-1:])"),
    },
    "priority_bp": {
        "the last label on a tie": ("-pair[0]", "pair[0]"),
        "priorities never updated": ("waiting[j] = priority", "_ = priority"),
        "flat nodes do not wait": ("*waiting[n], n", "waiting[n][0], n"),
        "nodes compared as text": ("*waiting[n], n", "*waiting[n], str(n)"),
        "backward to every neighbour": ("order.index(j) < order.index(i)", "True"),
        "backward in forward order": ("reversed(order)", "order"),
        "no early stop": ("not any(changes)", "False"),
        "one order": ("waiting[n], n))", "waiting[n], n) if not orders else orders[0].index(n))"),
        "the last node's priority is stale": (
            "waiting = {i: priority(beliefs(i), b_conf) for i in nodes}",
            "waiting = {i: priority(beliefs(i), b_conf) for i in nodes} | {o[-1]: (999, 0) for o in orders}",
        ),
        "at most 10 iterations": ("range(iterations)", "range(min(iterations, 10))"),
        "the best iteration wins": ("append(sum(costs))", "append(min([sum(costs), *energies]))"),
        "label numbers in 8 bits": ("[active[i][n] for n", "[active[i][n] % 256 for n"),
        "a total in 32 bits": ("append(sum(costs))", "append(int32(sum(costs)))"),
        "tables read from one end": ("if i < j else tables[j, i][b][a]", "if i < j else tables[j, i][a][b]"),
    },
    "composite": {
        "a truncated mean": ("2 * a + B", "2 * a"),
        "equal weights": ("min(y + 1, h - y) * min(z + 1, w - z)", "1"),
        "a real 1 / B": ("(2 * a + B) // (2 * B)", "int(a * (1 / B) + 0.5)"),
        "a sum in 32 bits": ("2 * a + B", "2 * (a % 2**32) + B"),
    },
    "complete": {
        "a gap rounded up": ("gap_x, w // 2", "gap_x, (w + 1) // 2"),
        "gap_y follows gap_x": ("given(gap_y, h // 2)", "given(gap_y, given(gap_x, h // 2))"),
        "labels from the hole": ("labels(S, w, h)", "labels(source, w, h)"),
        "the patch size with the hole": ("patch_size(image, S", "patch_size(image, source"),
        "SSD_0 with the hole": ("thresholds(image, S,", "thresholds(image, source,"),
        "an SSD_0 of 0 is automatic": ("given(SSD_0,", "given([n for n in SSD_0 if n],"),
        "a b_conf of 0 is automatic": ("given(b_conf, -SSD_0)", "given(b_conf, 0) or -SSD_0"),
        "a b_prune of 0 is automatic": ("given(b_prune, -2 * SSD_0)", "given(b_prune, 0) or -2 * SSD_0"),
        "an SSD_similar of 0 is automatic": ("given(SSD_similar,", "given([n for n in SSD_similar if n],"),
        "label numbers in 16 bits": ("[l] for l in labelling", "[l % 65536] for l in labelling"),
        "a cache whose keys collide": (
            "def D(k, l):\n        return distance(image, w, h, corners[k], [corners[l]])[0]",
            "def D(k, l, seen={}):\n        return seen.setdefault(f'{k}{l}', "
            "distance(image, w, h, corners[k], [corners[l]])[0])",
        ),
        "an energy in 32 bits": ("energies[-1], composite", "energies[-1] % 2**32, composite"),
    },
}
# fmt: on
CASES = [(operation, name) for operation, mistakes in PLANTED.items() for name in mistakes]


def affected_operations(old):
    """The operations whose code, or that of the functions which they call, holds the piece of text."""
    bodies = dict(re.findall(r"^def (\w+)(.*?)(?=^\S|\Z)", DIRECT_PORT, re.MULTILINE | re.DOTALL))
    affected = {name for name, body in bodies.items() if old in body}
    for _ in range(3):  # the depth of calls
        affected |= {name for name, body in bodies.items() if any(f"{f}(" in body for f in affected)}
    return [name for name in OPERATIONS if name in affected]


def first_wrong_operation(old, new, **options):
    port = direct_port(HELPERS, (old, new))
    for name in affected_operations(old):
        for case in sorted(cases_of(name, **options).values(), key=lambda case: case.size):
            got = None
            with suppress(LookupError):  # a broken port may crash
                got = answer(port, case)
            if got is None or difference(case.expected, got, case.tolerance):
                return name
    return None


@pytest.mark.parametrize(("operation", "mistake"), CASES)
def test_the_kit_blames_the_right_operation(operation, mistake):
    assert first_wrong_operation(*PLANTED[operation][mistake]) == operation


@pytest.mark.parametrize(("operation", "mistake"), [c for c in CASES if OPERATIONS[c[0]].section[0] == "2"])
def test_mistakes_in_the_signals_fail_in_single_precision_too(operation, mistake):
    assert first_wrong_operation(*PLANTED[operation][mistake], precision="single") == operation
