"""The numbers that describe a patch, against plain slices of the level."""

import numpy as np
import pytest
from hypothesis import given

from tests.photo.fields import RandomField, gaps, seeds


@given(seeds, gaps)
def test_the_mean_contrast_and_outside_share_follow_their_definitions(seed, gap):
    case = RandomField(seed, gap)
    patches = case.field.patches
    for label in case.labels(4):
        assert patches.mean[:, label] == pytest.approx(case.patch(label).mean(axis=(1, 2)), abs=0.01)
        assert patches.contrast[label] == pytest.approx(case.contrast(label), abs=0.3)
        assert patches.outside[label] == pytest.approx(1 - case.window(case.level.source, label).mean())


@given(seeds, gaps)
def test_the_distance_between_two_rows_of_numbers_is_the_ssd_of_the_patches(seed, gap):
    case = RandomField(seed, gap)
    labels = case.labels(2)
    f, g = case.field.patches.whole(labels)
    expected = ((case.patch(labels[0]) - case.patch(labels[1])) ** 2).sum()
    assert ((f - g) ** 2).sum() == pytest.approx(expected, rel=1e-4)


@given(seeds, gaps)
def test_the_known_part_of_a_patch_has_its_own_count_and_contrast(seed, gap):
    case = RandomField(seed, gap)
    nodes = case.field.nodes[case.field.seeing]
    known = [case.window(case.level.known, node) for node in nodes]
    assert case.field.patches.known_count(nodes) == pytest.approx(np.sum(known, axis=(1, 2)))
    contrast = case.field.patches.known_part(nodes)[2]
    assert contrast == pytest.approx(list(map(case.contrast, nodes, known)), abs=0.3)
