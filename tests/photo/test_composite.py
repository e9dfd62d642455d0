"""The composite against patches that are pasted one by one."""

import numpy as np
import pytest

from quaternion_mrf.photo.composite import Composite
from tests.photo.fields import RandomField


def pasted(case, origins, sharpness):
    """The weight and the colour that each node gives to each pixel, as ``(nodes, H, W)`` and with bands."""
    scale, crop = case.field.scale, case.crop
    side = case.w * scale
    window = abs(np.sin(np.pi * np.arange(side) / side)) ** sharpness + 1e-4
    weights = np.zeros((len(origins), *np.add(crop.source.shape, 2 * side)))
    colours = np.zeros((*weights.shape, 3))
    source, pixels = np.pad(crop.source, side), np.pad(crop.pixels, [(side, side)] * 2 + [(0, 0)])
    for i, corners in enumerate(zip(case.field.lattice.nodes, origins, strict=True)):
        to, origin = (tuple(slice(k, k + side) for k in corner * scale + side) for corner in corners)
        weights[i][to], colours[i][to] = np.outer(window, window) * source[origin], pixels[origin]
    inside = np.s_[:, side:-side, side:-side]
    return weights[inside][:, crop.target], colours[inside][:, crop.target]


def composite_of(case, origins, sharpness):
    colours = np.ascontiguousarray(case.crop.pixels.transpose(2, 0, 1))
    return Composite(colours, case.crop.source, 1, case.field, case.label_at(origins), None, sharpness)


@pytest.mark.parametrize(("scale", "sharpness"), [(1, 3), (2, 1), (4, 6)])
def test_a_pixel_is_the_mean_of_the_source_pixels_over_it_weighted_by_a_sine_window(scale, sharpness):
    case = RandomField(0, scale=scale)
    origins = case.rng.integers((-2, 10), (19, 25), case.field.lattice.nodes.shape)  # some are partly source
    weights, colours = pasted(case, origins, sharpness)
    composite, pixels = composite_of(case, origins, sharpness), np.argwhere(case.crop.target).T
    is_covered = weights.any(axis=0)
    assert np.array_equal(composite.blended(pixels)[1], ~is_covered)
    weights, colours, pixels = weights[:, is_covered], colours[:, is_covered], pixels[:, is_covered]

    expected = (weights[..., None] * colours).sum(axis=0) / weights.sum(axis=0)[:, None]
    np.testing.assert_allclose(composite.blended(pixels)[0][0].T, expected, atol=0.05)
    is_heaviest = weights > 0.999 * weights.max(axis=0)
    assert (is_heaviest & (colours == composite.copied(pixels).T).all(axis=2)).any(axis=0).all()


def test_a_pixel_with_no_source_over_it_takes_a_typical_source_colour():
    case = RandomField(0)
    composite, pixels = composite_of(case, case.field.lattice.nodes, 3), np.argwhere(case.crop.target).T
    source = case.crop.pixels[case.crop.source]
    for colours in composite.blended(pixels)[0][0], composite.copied(pixels):
        (colour,) = np.unique(colours.T, axis=0)
        assert (source == colour).all(axis=1).any()
        assert abs(colour - np.median(source, axis=0)).max() < 15
