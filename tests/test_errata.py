"""Each entry of spec/errata.md: the form as printed fails, and ours holds."""

from itertools import product

import numpy as np

from quaternion_mrf import GREY_AXIS, I, J, K, Lattice, Quaternion
from quaternion_mrf.algebra.colour import from_rgb, to_rgb
from quaternion_mrf.algebra.split import parallel, perpendicular
from quaternion_mrf.inference.messages import message
from quaternion_mrf.inference.mrf import TableMRF
from quaternion_mrf.inference.passes import priority_bp
from quaternion_mrf.inference.pruning import prune
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.signals.correlation import correlate_direct, correlate_line_1, correlate_line_2
from quaternion_mrf.signals.fourier import iqft, qft
from quaternion_mrf.signals.ssd import ssd, ssd_surface
from tests.algebra.strategies import assert_close
from tests.inference.definitions import unpruned
from tests.signals.strategies import PRIME_SIDES, mirrored

RGB = np.random.default_rng(0).integers(256, size=(14, 15, 3), dtype=np.uint8)
HOLE = np.pad(np.ones((2, 2), bool), ((8, 4), (8, 5)))
LATTICE = build_lattice(HOLE, w=4, h=4, gap_x=2, gap_y=2)
ONE_PIXEL = np.ones((1, 1))

# The inputs of Eq. 14: an image, a patch of it padded with zeros to the image's size, and the patch's mask.
IMAGE, PLACE = from_rgb(RGB[:5, :7]), (1, 2)
PATCH = IMAGE[1:3, 2:5]
W = np.pad(np.ones(PATCH.shape), ((0, 3), (0, 4)))
PADDED_PATCH = Quaternion(np.pad(np.asarray(PATCH), ((0, 3), (0, 4), (0, 0))))


def assert_differ(p, q):
    assert np.abs(np.asarray(p) - np.asarray(q)).max() > 0.1 * np.abs(np.asarray(q)).max()


def rounded_surface(f, g, w):
    return np.rint(ssd_surface(f, g, w))


def potentials(rgb, source=~HOLE):
    """V_0 for every label, and the MRF."""
    mrf = ImageMRF(rgb, HOLE, source, LATTICE)
    return mrf.node_potential(0, np.arange(mrf.label_count)), mrf


def printed_eq_1(rgb, M, label, reach):
    (top, left), (row, column) = LATTICE.nodes[0], label
    here, there = (
        np.s_[top : top + reach, left : left + reach],
        np.s_[row : row + reach, column : column + reach],
    )
    return (M[here][..., None] * (rgb[here].astype(int) - rgb[there]) ** 2).sum()


def printed_line_1(f, g, split_about=GREY_AXIS):
    F, G = qft(f, "right"), qft(g, "right")
    along, across = parallel(G, split_about), perpendicular(G, split_about)
    return iqft(F * along.conjugate(), "right") + qft(F * across.conjugate(), "right")


def printed_line_2(f, g, upper=True):
    G, outer = (qft(g, "left"), iqft) if upper else (iqft(g, "left"), qft)
    inner = qft(f, "right") * parallel(G).conjugate() + iqft(f, "right") * perpendicular(G).conjugate()
    return outer(inner, "right")


def test_eq_1_the_closed_range_reads_beyond_the_label():
    other = np.where(HOLE[..., None], ~RGB, RGB)
    label = [8, 4]  # it ends where the hole begins
    assert printed_eq_1(RGB, ~HOLE, label, reach=5) != printed_eq_1(other, ~HOLE, label, reach=5)
    for rgb in RGB, other:
        V_0, mrf = potentials(rgb)
        assert V_0[mrf.labels.tolist().index(label)] == printed_eq_1(RGB, ~HOLE, label, reach=4)


def test_eq_1_a_mask_of_the_source_alone_ignores_the_surroundings():
    source = np.indices(HOLE.shape)[0] < 4
    rgb = RGB.copy()
    rgb[:4, 5:9] = RGB[6:10, 6:10]  # what surrounds node 0
    V_0, mrf = potentials(rgb, source)
    assert {printed_eq_1(rgb, source, label, reach=4) for label in mrf.labels} == {0}
    assert mrf.labels[V_0 == 0].tolist() == [[0, 5]]


def test_eq_3_messages_grow_without_bound_on_a_loop():
    V_i, V_ij = np.array([1, 2]), np.array([[0, 3], [3, 0]])  # at every node and edge of a ring
    printed, ours = [np.zeros(2, int)], [np.zeros(2, int)]
    for _ in range(100):
        printed.append((V_i[:, None] + V_ij + printed[-1][:, None]).min(axis=0))
        ours.append(message(V_i, V_ij, [ours[-1]]))
    assert [m.min() for m in printed] == list(range(101))
    assert np.array_equal(ours[-1], ours[-2]) and np.array_equal(ours[-1], printed[-1] - 100)


def test_eq_4_tied_beliefs_leave_the_picture_undecided():
    rgb = np.zeros((2, 8, 3), np.uint8)
    rgb[0, 0] = 9  # label 0 lays this on the hole, where no potential sees it
    hole = np.pad([[True]], ((0, 1), (6, 1)))
    lattice = Lattice(2, 2, 1, 1, np.array([[0, 6]]), *np.zeros((2, 0, 2), int))  # one node, no edges
    mrf = ImageMRF(rgb, hole, ~hole, lattice)
    solution = priority_bp(mrf, unpruned(mrf.label_count))
    tied = np.flatnonzero(solution.beliefs[0] == solution.beliefs[0].max())
    assert {composite(rgb, hole, lattice, mrf.labels[[l]])[0, 6, 0] for l in tied} == {0, 9}
    assert solution.labelling.tolist() == [tied.min()]


def test_section_2_2_the_similarity_rule_keeps_the_copies():
    grey = np.array([0, 1, 2, 100, 200])  # one-pixel labels, from the best belief down
    D, printed = (grey - grey[:, None]) ** 2, []
    for l in range(5):
        if all(D[k, l] < 50 for k in printed):
            printed.append(l)
    ours = prune(-np.arange(5), lambda l, others: D[l, others], b_prune=-9, SSD_similar=50, L_min=1, L_max=3)
    assert grey[printed].tolist() == [0, 1, 2]
    assert grey[ours].tolist() == [0, 100, 200]


def test_section_2_2_the_thresholds_alone_keep_neither_bound():
    b, unlike = -np.arange(100), TableMRF(np.zeros((1, 100), int), {}).distance
    for b_prune, printed, ours in (-49, 50, [0, 1, 2, 3, 4]), (0, 1, [0, 1, 2]):
        assert np.count_nonzero(b - b.max() >= b_prune) == printed
        assert prune(b, unlike, b_prune=b_prune, SSD_similar=1, L_min=3, L_max=5).tolist() == ours


def test_eqs_10_and_11_need_a_unit_axis():
    u, v = I, 2 * I
    assert (u + v * u * v) / 2 == -1.5 * I
    assert perpendicular(u, v / abs(v)) == 0 and parallel(u, v / abs(v)) == u


def test_eq_13_the_continuous_factor_does_not_invert_a_sum():
    f = PRIME_SIDES[0]
    as_printed = np.sqrt(np.prod(f.shape)) / (2 * np.pi)
    assert_differ(as_printed * iqft(as_printed * qft(f)), f)
    assert_close(iqft(qft(f)), f)


def test_eq_14_the_square_of_a_colour_is_negative():
    f, g = I * ONE_PIXEL, 0 * I * ONE_PIXEL
    assert ((f - g) * (f - g)).sum() == -1
    assert ssd(f, g, ONE_PIXEL) == 1


def test_eq_15_assumes_that_colours_commute():
    assert (I - J) * (I - J) == -2 and I * I - 2 * I * J + J * J == -2 - 2 * K
    f, g = IMAGE, mirrored(IMAGE)
    eq_14, eq_15 = ((f - g) * (f - g) * W).sum(), ((f * f - 2 * f * g + g * g) * W).sum()
    assert eq_15 - eq_14 == -2 * (from_rgb(np.cross(to_rgb(f), to_rgb(g))) * W).sum() != 0
    assert ssd(f, g, W) == -eq_15.scalar


def test_eqs_16_and_17_give_the_opposite_shift():
    m, n = np.indices(W.shape)
    for f, g in (IMAGE * IMAGE, Quaternion(W, 0, 0, 0)), (IMAGE, PADDED_PATCH * W):
        left = Quaternion([[np.asarray((f[m - k, n - l] * g).sum()) for l in range(7)] for k in range(5)])
        right = correlate_direct(f.conjugate(), g)
        assert_differ(right, left)
        assert_close(right, mirrored(left))
    assert_close(correlate_direct(IMAGE.conjugate(), PADDED_PATCH), -correlate_direct(IMAGE, PADDED_PATCH))
    assert np.argwhere(rounded_surface(IMAGE, PATCH, np.ones(PATCH.shape)) == 0).tolist() == [list(PLACE)]


def test_eq_18_neither_modulus_is_the_ssd():
    def readings(colour, other):
        f, g = from_rgb([[colour]]), from_rgb([[other]])
        ff, gg, C = f.squared_modulus(), g.squared_modulus(), correlate_direct(f, g)
        surfaces = ff - 2 * abs(C) + gg, abs(ff - 2 * C + gg), rounded_surface(f, g, ONE_PIXEL)
        return [round(surface.item()) for surface in surfaces]

    assert readings([255, 0, 0], [0, 255, 0]) == [0, 183_918, 2 * 255**2]
    assert readings([10, 10, 10], [30, 30, 30]) == [3 * 20**2] * 3
    f, g = np.array([200, 30, 90]), np.array([5, 70, 140])
    assert readings(f, g)[1] == round(np.hypot(((f - g) ** 2).sum(), 2 * np.linalg.norm(np.cross(f, g))))


def test_eq_18_matches_patches_that_wrap():
    f, g, w = I * [[2, 5, 5, 1]], I * [[1, 2, 0, 0]], np.array([[1, 1, 0, 0]])
    squares = correlate_direct(f * f.conjugate(), Quaternion(w, 0, 0, 0))
    circular = (squares - 2 * correlate_direct(f, g)).scalar + g.squared_modulus().sum()
    assert circular.tolist() == [[10, 25, 17, 0]]
    assert rounded_surface(f, g[:, :2], w[:, :2]).tolist() == [[10, 25, 17]]


def test_section_4_1_a_mask_of_all_ones_charges_labels_that_agree():
    mrf = ImageMRF(RGB, HOLE, ~HOLE, LATTICE)
    i, j = LATTICE.across[0]
    l_i, l_j = (np.array([mrf.labels.tolist().index(corner)]) for corner in ([0, 0], [0, LATTICE.gap_x]))
    assert ssd(from_rgb(RGB[:4, :4]), from_rgb(RGB[:4, 2:6]), np.ones((4, 4))) > 0
    assert mrf.pairwise_potential(i, j, l_i, l_j) == 0


def test_eq_19_lacks_a_factor():
    C = correlate_direct(*PRIME_SIDES)
    for printed, ours in (printed_line_1, correlate_line_1), (printed_line_2, correlate_line_2):
        assert_close(printed(*PRIME_SIDES), C / np.sqrt(3 * 5))
        assert_close(ours(*PRIME_SIDES), C)


def test_eq_19_splits_about_the_axis_of_the_transform():
    u, v = np.indices((3, 5))
    direction = u * I + v * J + (u + v == 0) * GREY_AXIS  # the zero frequency has none
    C = correlate_direct(*PRIME_SIDES)
    assert_differ(np.sqrt(3 * 5) * printed_line_1(*PRIME_SIDES, direction / abs(direction)), C)
    assert_close(correlate_line_1(*PRIME_SIDES), C)


def test_eq_19_the_lower_signs_mirror_f():
    f, g = I * [[0, 1, 0]], I * [[1, 0, 0]]
    assert_close(np.sqrt(3) * printed_line_2(f, g, upper=False), Quaternion([[0, 0, 1]], 0, 0, 0))
    assert_close(correlate_line_2(f, g, sign=-1), Quaternion([[0, 1, 0]], 0, 0, 0))
    f, g = PRIME_SIDES
    assert_close(np.sqrt(3 * 5) * printed_line_2(f, g, upper=False), correlate_direct(mirrored(f), g))
    f, g = f[:2, :2], g[:2, :2]
    assert_close(2 * printed_line_2(f, g, upper=False), correlate_direct(f, g))


def test_eqs_20_and_21_miss_an_exact_copy():
    f, g, w = IMAGE, PADDED_PATCH, Quaternion(W, 0, 0, 0)
    eq_20, eq_21 = printed_line_2((f * f).conjugate(), w), printed_line_2(f.conjugate(), g * w)
    assert abs(eq_20 - 2 * eq_21 + (g * g * w).sum()).min() > 10_000
    assert abs(perpendicular(qft(w))).max() < 1e-12
    ours = rounded_surface(f, PATCH, np.ones(PATCH.shape))
    assert ours[PLACE] == 0
    for row, column in product(*map(range, ours.shape)):
        assert ours[row, column] == ((RGB[row : row + 2, column : column + 3] - to_rgb(PATCH)) ** 2).sum()


def test_section_5_the_ssd_does_not_see_correlations_across_channels():
    together = RGB[..., [0, 0, 2]]
    opposed = together ^ np.uint8([0, 255, 0])  # 255 − green
    correlations = [
        np.corrcoef(rgb[..., 0].ravel(), rgb[..., 1].ravel())[0, 1] for rgb in (together, opposed)
    ]
    assert_close(correlations, [1, -1])
    assert np.array_equal(potentials(together)[0], potentials(opposed)[0])
    assert np.array_equal(potentials(RGB)[0], sum(potentials(RGB * channel)[0] for channel in np.eye(3)))
