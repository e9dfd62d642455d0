"""Each public name gives the right answer, or an ``InputError`` that names the cause."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

import quaternion_mrf as qm
from quaternion_mrf import I, InputError, J, K
from tests.algebra.strategies import assert_close, axes, generators, random_quaternions
from tests.model.definitions import DirectMRF
from tests.signals.strategies import PRIME_SIDES, sides

F, G = PRIME_SIDES
RGB = np.random.default_rng(0).integers(256, size=(12, 13, 3), dtype=np.uint8)
HOLE = np.pad(np.ones((2, 2), bool), ((7, 3), (7, 4)))
LATTICE = qm.build_lattice(HOLE, 4, 4, 2, 2)
MRF = qm.ImageMRF(RGB, HOLE, ~HOLE, LATTICE)
EVERY, CORNERS = np.arange(MRF.label_count), np.zeros_like(LATTICE.nodes)
TABLE = [[0, 4], [4, 0]]
CHAIN = qm.TableMRF([[0, 5], [3, 1]], {(0, 1): TABLE})
SETTINGS = qm.Settings(-2, -9, 0, L_min=1, L_max=2, iterations=5)
RULE = {"b_prune": -9, "SSD_similar": 1, "L_min": 1, "L_max": 2}


class ScaledChain:
    """A user's own MRF: the chain with its costs multiplied by a number of some type."""

    node_count, label_count, edges = 2, 2, ((0, 1),)

    def __init__(self, factor):
        self.scaled = lambda costs: (costs * factor).astype(type(factor))

    def node_potential(self, i, labels):
        return self.scaled(CHAIN.node_potential(i, labels))

    def pairwise_potential(self, *arguments):
        return self.scaled(CHAIN.pairwise_potential(*arguments))


# Words of the message, and calls that must raise it.
REFUSED = {
    "not RGB": [lambda: qm.from_rgb(np.zeros((2, 2, 4))), lambda: qm.from_rgb(1)],
    "real numbers": [lambda: qm.from_rgb(["a", "b", "c"]), lambda: qm.ssd(F, G, F)],
    "rectangular": [lambda: qm.from_rgb([[1, 2, 3], [1]])],
    "must be a Quaternion": [
        lambda: qm.to_rgb(RGB),
        lambda: qm.parallel(RGB),
        lambda: qm.qft(np.ones((3, 3, 4))),
        lambda: qm.correlate(F, np.asarray(G)),
        lambda: qm.ssd(RGB, RGB, HOLE),
        lambda: qm.SSDSurfaces(RGB),
    ],
    "give a signal": [lambda: qm.qft(I), lambda: qm.iqft(F[:0]), lambda: qm.qft_direct(I)],
    "unit pure": [
        lambda: qm.parallel(I, 2 * I),
        lambda: qm.perpendicular(I, 0.6 + 0.8 * I),
        lambda: qm.qft(F, mu=[0, 1, 0, 0]),
        lambda: qm.iqft(F, mu=I * np.nan),
        lambda: qm.qft_direct(F, mu=I * [1, 1]),
        lambda: qm.correlate(F, G, I + J),
    ],
    "'left' or 'right'": [lambda: qm.qft(F, "L"), lambda: qm.iqft(F, I), lambda: qm.qft_direct(F, "both")],
    "sign is 2": [lambda: qm.qft_direct(F, sign=2)],
    "one shape": [
        lambda: qm.correlate(F[:2], G),
        lambda: qm.correlate(F[:1], G[0]),
        lambda: qm.correlate_direct(F[:2], G),
        lambda: qm.ssd(F[:2], G, 1),
        lambda: qm.parallel(F, I * [1, 1]),
    ],
    "is a stack": [
        lambda: qm.qft_direct(F[None]),
        lambda: qm.correlate_direct(F[None], G[None]),
        lambda: qm.SSDSurfaces(F[None]),
        lambda: qm.ssd_surface_direct(F, G[None], 1),
    ],
    "mask w has shape": [
        lambda: qm.SSDSurfaces(F)(G[:2, :2], np.ones((1, 2))),
        lambda: qm.SSDSurfaces(F).exact(G[:1, :1], np.ones((2, 2))),
        lambda: qm.ssd_surface_direct(F, G[:2, :2], np.ones((2, 1))),
        lambda: qm.ssd(F[:1], G[:1], np.ones((3, 5))),
    ],
    "does not fit": [lambda: qm.SSDSurfaces(F[:2])(G, 1), lambda: qm.ssd_surface_direct(F[:2], G, 1)],
    "NaN": [
        lambda: qm.SSDSurfaces(F * np.nan),
        lambda: qm.SSDSurfaces(F)(G, np.nan),
        lambda: qm.to_rgb(I * np.nan, np.uint8),
        lambda: qm.confusion([0, np.nan], 0),
    ],
    "gives floats": [
        lambda: qm.SSDSurfaces(F / 255).exact(G, 1),
        lambda: qm.SSDSurfaces(F).exact(G, 0.5),
        lambda: qm.SSDSurfaces(F * 2**24).exact(G, 1),
    ],
    "not 8-bit": [
        lambda: qm.ImageMRF(RGB / 255, HOLE, ~HOLE, LATTICE),
        lambda: qm.ImageMRF(RGB * np.uint16(257), HOLE, ~HOLE, LATTICE),
        lambda: qm.entropy_spread(RGB / 255, ~HOLE, 4, 256),
        lambda: qm.choose_patch_size(RGB * np.int16(-1), ~HOLE, [4], 256),
    ],
    "give three": [lambda: qm.ImageMRF(RGB[..., 0], HOLE, ~HOLE, LATTICE)],
    "give a mask of shape": [
        lambda: qm.build_lattice(RGB, 4, 4, 2, 2),
        lambda: qm.ImageMRF(RGB, HOLE, ~HOLE[1:], LATTICE),
        lambda: qm.composite(RGB, HOLE.T, LATTICE, CORNERS),
    ],
    "two levels": [lambda: qm.build_lattice(RGB[..., 0], 4, 4, 2, 2)],
    "whole number of at least": [
        lambda: qm.build_lattice(HOLE, 0, 4, 2, 2),
        lambda: qm.build_lattice(HOLE, HOLE, 4, 2, 2),
        lambda: qm.build_lattice(HOLE, 4, 4, -2, 2),
        lambda: qm.build_lattice(HOLE, 5, 5, 2.5, 2.5),
        lambda: qm.entropy_spread(RGB, ~HOLE, 4, 0),
        lambda: qm.prune([0, 0], CHAIN.distance, **RULE | {"L_min": 3}),
        lambda: qm.priority_bp(CHAIN, replace(SETTINGS, L_min=0)),
        lambda: qm.priority_bp(CHAIN, replace(SETTINGS, iterations=0)),
    ],
    "no 4×4 patch fits": [lambda: qm.ImageMRF(RGB, HOLE, HOLE, LATTICE)],
    "does not cover": [
        lambda: qm.ImageMRF(RGB, HOLE[::-1, ::-1], ~HOLE, LATTICE),
        lambda: qm.composite(RGB, HOLE[::-1, ::-1], LATTICE, CORNERS),
    ],
    "do not overlap": [lambda: MRF.pairwise_potential(0, MRF.node_count - 1, [0], [0])],
    "from 0 to": [
        lambda: MRF.node_potential(MRF.node_count, [0]),
        lambda: MRF.node_potential(0, [-1]),
        lambda: MRF.node_potential(0, EVERY == 1),
        lambda: MRF.distance(0, 1),
        lambda: CHAIN.node_potential(-1, [0]),
        lambda: qm.energy(CHAIN, [0, -1]),
        lambda: qm.TableMRF([[0, 0]], {(0, 1): TABLE}),
    ],
    "mrf.labels": [
        lambda: qm.composite(RGB, HOLE, LATTICE, CORNERS[1:]),
        lambda: qm.composite(RGB, HOLE, LATTICE, CORNERS[:, 0]),
        lambda: qm.composite(RGB, HOLE, LATTICE, CORNERS - 5),
        lambda: qm.composite(RGB, HOLE, LATTICE, CORNERS + 6),
    ],
    "too large to average": [lambda: qm.composite(RGB * np.uint64(2**55), HOLE, LATTICE, CORNERS)],
    "NumPy type": [lambda: qm.to_rgb(F, 255)],
    "no sample patch": [
        lambda: qm.entropy_spread(RGB, ~HOLE, 12, 9),
        lambda: qm.entropy_spread(RGB, HOLE, 20, 9),
    ],
    "no sizes": [lambda: qm.choose_patch_size(RGB, ~HOLE, [], 256)],
    "not whole": [
        lambda: qm.TableMRF([[0.5, 1]], {}),
        lambda: qm.energy(ScaledChain(0.1), [0, 0]),
        lambda: qm.priority_bp(ScaledChain(0.1), SETTINGS),
    ],
    "overflow": [lambda: qm.TableMRF([[2**62, 0]], {})],
    "give it the shape": [
        lambda: qm.TableMRF(TABLE, {(0, 1): np.zeros((3, 3))}),
        lambda: qm.TableMRF(TABLE, {}, [0, 1]),
    ],
    "given twice": [lambda: qm.TableMRF(TABLE, {(0, 1): TABLE, (1, 0): TABLE})],
    "to itself": [lambda: qm.TableMRF(TABLE, {(1, 1): TABLE})],
    "no edge": [lambda: CHAIN.pairwise_potential(0, 0, [0], [0])],
    "each of the 2 nodes": [lambda: qm.energy(CHAIN, [0, 1, 1])],
    "a row for each label": [lambda: qm.message([0], TABLE, []), lambda: qm.message([0, 1], [0, 1], [])],
    "list of messages": [
        lambda: qm.belief([0, 1], np.array([2, 3])),
        lambda: qm.message([0, 1], TABLE, [[1]]),
    ],
    "no labels": [lambda: qm.confusion([], 0)],
    "one node's beliefs": [lambda: qm.prune(TABLE, CHAIN.distance, **RULE)],
    "at most 0": [
        lambda: qm.confusion([0, -1], 5),
        lambda: qm.prune([0, 0], CHAIN.distance, **RULE | {"b_prune": 1}),
        lambda: qm.priority_bp(CHAIN, replace(SETTINGS, b_conf=1)),
    ],
    "each other": [lambda: qm.prune([0, 0, 0], lambda label, others: 7, **RULE)],
}


@pytest.mark.parametrize(("words", "call"), [(words, call) for words in REFUSED for call in REFUSED[words]])
def test_bad_input_is_refused_in_one_line(words, call):
    with pytest.raises(InputError, match=words) as error:
        call()
    assert "\n" not in str(error.value)


@given(generators, sides, axes)
def test_a_one_dimensional_signal_is_transformed_and_correlated_by_its_definition(rng, side, mu):
    N = rng.integers(1, 8)
    (f, g), n = random_quaternions(rng, (2, N)), np.arange(N)
    kernel = (-mu * (2 * np.pi * np.outer(n, n) / N)).exp()
    expected = (kernel * f if side == "left" else f * kernel).sum(1) / np.sqrt(N)
    assert_close(qm.qft(f, side, mu), expected)
    assert_close(qm.qft_direct(f, side, mu), expected)
    assert_close(qm.iqft(expected, side, mu), f)
    for correlate in qm.correlate, qm.correlate_direct:
        assert_close(correlate(f, g), (f * g[n - n[:, None]].conjugate()).sum(1))


def test_colours_as_integers_are_rounded_and_clipped():
    assert np.array_equal(qm.to_rgb(qm.iqft(qm.qft(qm.from_rgb(RGB))), np.uint8), RGB)
    assert qm.to_rgb(-I + 0.6 * J + 1e30 * K, np.uint16).tolist() == [0, 1, 65535]
    assert qm.to_rgb(1e30 * K, int)[2] > 2**62


def test_sixteen_bit_pixels_give_exact_surfaces():
    f = qm.from_rgb(RGB * np.uint16(257))
    assert np.array_equal(qm.SSDSurfaces(f).exact(f[:4, :5], 1), qm.ssd_surface_direct(f, f[:4, :5], 1))


def test_changing_a_returned_potential_does_not_change_the_mrf():
    V = np.array(TABLE)
    for mrf in MRF, qm.TableMRF(V, {}):
        labels = np.arange(mrf.label_count)
        before = mrf.node_potential(0, labels).copy()
        mrf.node_potential(0, labels)[:] = V[:] = -1
        assert np.array_equal(mrf.node_potential(0, labels), before)


def test_integer_masks_whole_floats_nan_in_the_hole_and_labels_in_any_order_are_understood():
    rgb, hole = np.where(HOLE[..., None], np.nan, RGB), HOLE * np.uint8(255)
    mrf = qm.ImageMRF(rgb, hole, np.ones(HOLE.shape), qm.build_lattice(hole, 4, 4, 2, 2))
    expected = DirectMRF(RGB, HOLE, ~HOLE, LATTICE).node_potential(0, EVERY)
    assert np.array_equal(mrf.node_potential(0, EVERY.tolist()), expected)
    assert np.array_equal(mrf.node_potential(0, EVERY[::-1]), expected[::-1])


def test_a_grey_image_is_one_channel():
    grey, equal_channels = RGB[..., 0], RGB[..., [0, 0, 0]]
    assert qm.entropy_spread(grey, ~HOLE, 4, 16) == qm.entropy_spread(equal_channels, ~HOLE, 4, 16)
    filled = qm.composite(equal_channels, HOLE, LATTICE, CORNERS)
    assert np.array_equal(qm.composite(grey, HOLE, LATTICE, CORNERS), filled[..., 0])


def test_narrow_integers_do_not_wrap():
    V = np.uint8([200, 100])
    assert qm.belief(V, [V]).tolist() == [-400, -200]
    assert qm.message(V, np.uint8([[100, 200], [200, 255]]), []).tolist() == [0, 55]
    assert qm.confusion(V, -50) == 1
    assert qm.TableMRF([V], {}).node_potential(0, [0]).dtype == np.int64
    solution = qm.priority_bp(ScaledChain(np.uint8(50)), SETTINGS)
    assert (solution.labelling.tolist(), solution.energies[-1]) == ([0, 0], 150)


def test_public_functions_have_help_and_can_be_pickled():
    for value in filter(callable, (getattr(qm, name) for name in qm.__all__)):
        assert value.__doc__ and pickle.loads(pickle.dumps(value)) is value
