"""Each prior cost against its formula."""

from types import SimpleNamespace

import numpy as np
import pytest

from quaternion_mrf.photo import priors
from tests.photo.fields import RandomField

CONTRAST, CENTRES = 20, np.array([[6.0, 9, 15], [3, 12, 6]])
SHIFTS = np.float32([[[0, 3, -60]], [[0, -4, 80]]])  # of lengths 0, 5 and 100

# Two views and two sectors. The first node lies in the first sector, the last in the second.
VIEWS = SimpleNamespace(
    fit=np.array([[0.9, 0.1], [0.3, 0.7]]),
    weights=lambda points: np.array([[1, 0], [0.5, 0.5], [0, 1]]),
    shift_similarity=lambda shifts, weights: np.array([[1, 0.5, 0]]),
)


def priors_of(case, **evidence):
    return priors.Priors(case.evidence._replace(**evidence), case.field.patches, CENTRES, CONTRAST, case.p)


def test_a_shift_costs_in_proportion_to_its_length_in_radii():
    cost = priors_of(RandomField(0, distance_cost=0.3), radius=10).of_shifts(SHIFTS)
    assert cost[0] == pytest.approx(0.3 * CONTRAST * np.array([0, 0.5, 10]))


def test_a_shift_is_rewarded_in_proportion_to_its_similarity():
    cost = priors_of(RandomField(0, distance_cost=0, similarity_weight=3), views=VIEWS).of_shifts(SHIFTS)
    assert cost[0] == pytest.approx(-3 * CONTRAST * np.array([1, 0.5, 0]))


def test_a_view_is_rewarded_where_it_fits_the_nearby_sectors_better_than_view_fit():
    cost = priors_of(RandomField(0, view_fit=0.4), views=VIEWS).of_views()
    fit = np.array([[0.9, 0.5, 0.1], [0.3, 0.5, 0.7]])
    assert cost == pytest.approx(priors._VIEW_WEIGHT * CONTRAST * (0.4 - fit))


def test_a_further_attempt_adds_a_random_cost_that_like_shifts_share():
    case = RandomField(0, distance_cost=0, view_fit=0.4)
    handicaps = case.rng.random((16, 16), np.float32)
    cell = priors._HANDICAP_CELL * case.radius
    shifts = np.float32([[[0.1, 0.9, 1.1]], [[2.1, 2.9, 2.1]]]) * cell
    first, like, unlike = priors_of(case, handicaps=handicaps).of_shifts(shifts)[0]
    assert first == like != unlike
    assert first == pytest.approx(priors._HANDICAP * CONTRAST * handicaps[0, 2])

    plain, handicapped = (priors_of(case, views=VIEWS, handicaps=h).of_views() for h in (None, handicaps))
    added = handicapped - plain
    assert (added > 0).all() and np.ptp(added, axis=1) == pytest.approx([0, 0], abs=1e-3)
    assert added[0, 0] != pytest.approx(added[1, 0])


def test_a_patch_pays_for_its_mahalanobis_distance_from_the_rim_beyond_a_free_part():
    case = RandomField(0, rim_weight=0.8)
    label = case.source_labels(1, 1)
    deviation = np.arange(1.0, 7)[:, None].repeat(3, axis=1)
    distance = np.array([priors._FREE_DEVIATIONS / 2, 2, 5])  # in each feature, for each of the three nodes
    mean = case.patch(label.item()).mean(axis=(1, 2))[:, None] + distance * deviation
    rim = SimpleNamespace(at=lambda points: (mean, deviation**-2))
    expected = 0.8 * (CONTRAST + priors._PLAIN_CONTRAST) * np.maximum(distance - priors._FREE_DEVIATIONS, 0)
    for labels in label, label.repeat(3, axis=1):
        assert priors_of(case, rim=rim).of_patches(labels)[0] == pytest.approx(expected, rel=1e-3)


def test_a_patch_pays_for_the_root_of_its_share_outside_the_source():
    case = RandomField(0, rim_weight=0)
    labels = case.label_at([[[0, 20], [14, 10], [8, 3]]])  # beside the hole, over its corner, and in it
    assert priors_of(case).of_patches(labels)[0] == pytest.approx(
        priors._OUTSIDE_COST * np.array([0, 0.5, 1])
    )
