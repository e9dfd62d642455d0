import numpy as np
import pytest

from quaternion_mrf import demo
from quaternion_mrf.pixels.search_image import search_image
from tests.samples import HOLE, noise, tiled


def test_more_bands_keep_the_distances_of_the_three_that_vary():
    colours = noise((*HOLE.shape, 3)) // 2
    bands = np.dstack([np.full((*HOLE.shape, 2), 9, np.uint8), colours])
    before, after = (
        np.linalg.norm(np.diff(a.astype(float), axis=1), axis=2) for a in (colours, search_image(bands, HOLE))
    )
    assert abs(before - after).max() < 2


def test_the_search_image_of_8_bit_rgb_is_the_image_itself():
    assert np.shares_memory(search_image(image := tiled(), HOLE), image)


def with_hot_pixel(image):
    image[3, 3] = 1e30
    return image


@pytest.mark.parametrize(
    "recode",
    [
        lambda v: (v * 16).astype(np.uint16),
        lambda v: (v + 30_000).astype(np.uint16),
        lambda v: v / 255e6 - 1e-3,
        lambda v: with_hot_pixel(v / 255),
        lambda v: np.where(v > 235, v * 1e4, v).astype(np.float32),
    ],
    ids=["12 bits", "narrow", "tiny", "hot pixel", "sun"],
)
def test_the_search_image_keeps_the_contrast_of_a_picture_in_any_range(recode):
    image, hole = demo.load()
    found = search_image(recode(image.astype(float)), hole)[~hole]
    assert np.corrcoef(found.ravel(), image[~hole].ravel())[0, 1] > 0.95
    assert found.std() > 0.7 * image[~hole].std()
