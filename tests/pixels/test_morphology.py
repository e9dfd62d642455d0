import numpy as np
import pytest
from PIL import Image, ImageFilter

from quaternion_mrf.pixels.morphology import dilated, eroded
from tests.samples import HOLE, noise


@pytest.mark.parametrize("radius", [1, 2, 5, 50])
def test_dilation_and_erosion_are_maximum_and_minimum_filters(radius):
    for levels in noise(HOLE.shape), (noise(HOLE.shape) < 2).astype(np.uint8):
        image, size = Image.fromarray(levels), 2 * radius + 1
        assert np.array_equal(dilated(levels, radius), image.filter(ImageFilter.MaxFilter(size)))
        assert np.array_equal(eroded(levels, radius), image.filter(ImageFilter.MinFilter(size)))
