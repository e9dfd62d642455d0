"""The potentials of the MRF, against sums over the pixels of the patches."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf import Quaternion, ssd
from quaternion_mrf.photo.field import _GLARING, NOISE, overlap_ssd
from quaternion_mrf.photo.priors import Priors
from tests.photo.fields import RandomField, gaps, seeds


def quaternion_ssd(f, g, mask):
    """The paper's SSD of the three features of colour, plus that of the three of texture."""
    return sum(ssd(Quaternion(0, *f[k : k + 3]), Quaternion(0, *g[k : k + 3]), mask) for k in (0, 3))


def known_ssd(case, label, node):
    """Eq. 1. A quarter that is partly known is described by the means of its known pixels."""
    known = case.window(case.level.known, node)
    return quaternion_ssd(case.patch(label), case.patch(node, known), known)


def halves_ssd(case, i, j, is_down):
    a, b = (case.patch(label).swapaxes(1, 1 if is_down else 2) for label in (i, j))
    return quaternion_ssd(a[:, case.gap :], b[:, : case.gap], np.ones((case.gap, case.w)))


def cost(ssd, pixels):
    return pixels * np.sqrt(ssd / pixels + NOISE**2)


def visibility(case, contrast):
    masking = case.p["masking"]
    return 1 / ((1 - masking) + masking * contrast / case.field.contrast)


@given(seeds, gaps)
def test_the_ssd_with_known_pixels_is_eq_1(seed, gap):
    case = RandomField(seed, gap)
    field, labels = case.field, case.labels(2, 1)
    expected = [[known_ssd(case, l, node) for node in field.nodes[field.seeing]] for l in labels[:, 0]]
    for given_as in labels, labels.repeat(len(field.seeing), axis=1):
        np.testing.assert_allclose(field.known_ssd(given_as), expected, rtol=1e-4, atol=8)


@given(seeds, gaps, st.integers(0, 1))
def test_the_overlap_ssd_is_that_of_the_two_halves_for_one_edge_and_for_a_batch(seed, gap, is_down):
    case = RandomField(seed, gap)
    a, b = case.labels(2, 3), case.labels(4, 3)
    expected = np.vectorize(lambda i, j: halves_ssd(case, i, j, is_down))(a[:, None], b)
    for edges in np.s_[:], 0:
        halves = case.field.overlap(a[:, edges], is_down, 1), case.field.overlap(b[:, edges], is_down, 0)
        np.testing.assert_allclose(overlap_ssd(*halves), expected[..., edges], rtol=1e-4, atol=8)


@given(seeds, st.sampled_from([0, 0.3, 0.9]))
def test_a_pairwise_potential_is_the_overlaps_cost_as_visible_on_the_plainer_patch(seed, masking):
    case = RandomField(seed, masking=masking)
    i, j = case.source_labels(2)
    weight = visibility(case, min(case.contrast(i), case.contrast(j)))
    pixels = case.w * case.gap
    mismatch = cost(halves_ssd(case, i, j, 0), pixels) / pixels
    expected = weight * pixels * mismatch * (1 + (mismatch / _GLARING) ** 2)
    assert case.table(np.array([i]), np.array([j]), 0).item() == pytest.approx(expected, rel=1e-3)


def test_a_perfect_overlap_costs_only_the_noise():
    case = RandomField(0, masking=0)
    V_ij = case.table(case.label_at([[2, 14]]), case.label_at([[2, 14 + case.gap]]), 0)
    assert V_ij.item() == pytest.approx(case.w * case.gap * NOISE, rel=0.02)


@pytest.mark.parametrize("scale", [1, 2])
def test_a_node_potential_is_the_priors_of_its_pixels_plus_the_cost_of_its_known_pixels(scale):
    case = RandomField(0, scale=scale, known_weight=7, masking=0.4)
    field, corners = case.field, case.field.lattice.nodes
    origins = case.rng.integers(0, 17, (2, len(corners), 2))
    labels = case.label_at(origins)

    priors = Priors(case.evidence, field.patches, (corners.T + case.gap) * scale, field.contrast, case.p)
    shifts = (origins - corners).transpose(2, 0, 1).astype(np.float32) * scale
    expected = case.w**2 * (priors.of_shifts(shifts) + priors.of_patches(labels))
    for k, i in np.ndindex(labels.shape):
        if (known := case.window(case.level.known, field.nodes[i])).any():
            weight = 7 * visibility(case, case.contrast(field.nodes[i], known))
            expected[k, i] += weight * cost(known_ssd(case, labels[k, i], field.nodes[i]), known.sum())
    np.testing.assert_allclose(field.node_potentials(labels), expected, rtol=1e-3)


def test_one_column_of_labels_costs_the_same_as_a_copy_for_each_node():
    case = RandomField(1)
    field, labels = case.field, case.labels(20, 1)
    each = field.node_potentials(labels.repeat(len(field.nodes), axis=1))
    np.testing.assert_allclose(field.node_potentials(labels), each, rtol=1e-3)


def test_the_usual_contrast_is_the_mean_over_the_known_pixels_of_the_nodes():
    case = RandomField(2)
    windows = [(node, case.window(case.level.known, node)) for node in case.field.nodes]
    contrasts, counts = np.transpose([(case.contrast(n, M), M.sum()) for n, M in windows if M.any()])
    assert case.field.contrast == pytest.approx(NOISE + np.average(contrasts, weights=counts), rel=1e-3)


def test_the_neighbours_are_right_below_left_and_above_or_else_the_node_itself():
    case = RandomField(0)
    corners = case.field.lattice.nodes.tolist()
    for side, step in enumerate([(0, 1), (1, 0), (0, -1), (-1, 0)]):
        beside = (np.array(corners) + np.multiply(step, case.gap)).tolist()
        expected = [corners.index(corner) if corner in corners else i for i, corner in enumerate(beside)]
        assert case.field.neighbours[side].tolist() == expected
