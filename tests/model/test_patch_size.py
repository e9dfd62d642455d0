"""The patch size from the spread of patch entropies (section 5)."""

from collections import Counter
from decimal import Decimal
from math import isqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quaternion_mrf.model.patch_size import (
    choose_patch_size,
    entropies,
    entropy_spread,
    n_log_n,
    well_sampled,
)
from tests.algebra.strategies import generators
from tests.model.definitions import labels_by_definition


def t(n):
    """65536 n log₂ n, rounded, from 28 decimal digits."""
    return round(65536 * n * Decimal(n).ln() / Decimal(2).ln())


TABLE = {n: t(n) for n in range(1, 65)}


def expected_entropy(values):
    return (TABLE[len(values)] - sum(TABLE[count] for count in Counter(values).values())) // len(values)


def expected_samples(source, s):
    corners = [(r, c) for r, c in labels_by_definition(source, s, s) if r % (s // 2) == c % (s // 2) == 0]
    return [np.s_[r : r + s, c : c + s] for r, c in corners]


def expected_spread(image, source, s, bins):
    deviations, samples = [], expected_samples(source, s)
    for channel in image.transpose(2, 0, 1):
        H = [
            expected_entropy([v * bins // 256 for v in channel[sample].ravel().tolist()])
            for sample in samples
        ]
        deviations.append(isqrt(sum((H_k - sum(H) // len(H)) ** 2 for H_k in H) // len(H)))
    return sum(deviations) // 3


def random_picture(rng):
    """Noise that grows from left to right, so that entropies differ, and a source with room for labels."""
    rows, columns = rng.integers(8, 19, size=2)
    image = rng.integers(256, size=(rows, columns, 3)) * np.linspace(0, 1, columns)[:, None] ** 3
    source = rng.random((rows, columns)) < 0.98
    source[:8, :8] = True
    return image.astype(np.uint8), source


pictures, bin_counts = generators.map(random_picture), st.sampled_from([256, 2, 7, 100])


def test_the_table_of_n_log_n_is_exact_up_to_the_largest_patch():
    assert n_log_n(np.arange(64**2 + 1)).tolist() == [0, *map(t, range(1, 64**2 + 1))]


@given(generators, st.integers(1, 64), st.sampled_from([3, 1, 256]))
def test_fixed_point_entropy_is_shannons_to_its_last_places(rng, n, levels):
    patches = rng.integers(levels, size=(3, n))
    for H, values in zip(entropies(patches), patches.tolist(), strict=True):
        p = np.array(list(Counter(values).values())) / n
        assert expected_entropy(values) == H and abs(H / 65536 + (p * np.log2(p)).sum()) < 2 / 65536


@given(pictures, st.sampled_from([4, 2, 6, 8]), bin_counts)
def test_the_spread_is_the_deviation_of_entropies_averaged_over_channels(picture, size, bins):
    spread = entropy_spread(*picture, size, bins)
    assert type(spread) is int and spread == expected_spread(*picture, size, bins)


@given(pictures, bin_counts)
def test_the_size_is_the_well_sampled_one_of_largest_spread(picture, bins):
    _, source = picture
    sizes = [s for s in (2, 4, 6, 8) if len(expected_samples(source, s)) * s * s >= source.sum()]
    best = min(sizes, key=lambda s: (-expected_spread(*picture, s, bins), s))
    assert choose_patch_size(*picture, [2, 4, 6, 8], bins) == best


def test_the_smaller_size_wins_a_tie():
    assert choose_patch_size(np.zeros((20, 20, 3), np.uint8), np.ones((20, 20), bool), [8, 4, 6], 256) == 4


def test_a_size_is_well_sampled_if_its_samples_have_as_many_pixels_as_the_source():
    assert well_sampled(np.ones((4, 4), bool), 4)
    assert not well_sampled(np.ones((4, 5), bool), 4)
    assert not well_sampled(np.ones((3, 40), bool), 4)
    assert not well_sampled(np.zeros((9, 9), bool), 4)


@pytest.mark.parametrize(("room", "size"), [(11, 8), (8, 8), (7, 6), (5, 4), (4, 4), (3, 2), (0, 2)])
def test_with_no_well_sampled_size_the_largest_that_leaves_a_label_is_taken(room, size):
    source = np.zeros((20, 20), bool)
    source[1 : 1 + room, 1 : 1 + room] = True  # off the grid of samples
    assert choose_patch_size(np.zeros((20, 20, 3), np.uint8), source, [8, 12], 256) == size
