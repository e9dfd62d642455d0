import numpy as np
import pytest
from PIL import Image, ImageDraw

from quaternion_mrf import demo
from quaternion_mrf.pixels.palette import has_few_colours
from tests.samples import noise

PHOTO = demo.load()[0]
Y, X = np.indices(PHOTO.shape[:2])
NOTHING = np.zeros(Y.shape, bool)


def smooth_text():
    page = Image.new("L", Y.shape[::-1], 255)
    for row in range(0, 300, 24):
        ImageDraw.Draw(page).text((10, row), "The quick brown fox jumps over the lazy dog", font_size=18)
    return np.array(page)


@pytest.mark.parametrize(
    "image",
    [
        PHOTO[..., 1] > 100,
        noise((40, 40))[Y // 9, X // 13] // 2,
        noise((40, 40), "uint16")[Y // 9, X // 13],
        (X // 30 * 10).astype(np.uint8),
        np.array(Image.fromarray(PHOTO).quantize(32).convert("RGB")),
    ],
    ids=["bilevel", "128 classes", "instances", "ordered classes", "pixel art"],
)
def test_pictures_of_few_colours(image):
    assert has_few_colours(np.atleast_3d(image), NOTHING)


@pytest.mark.parametrize(
    "image",
    [PHOTO, PHOTO[..., 1], PHOTO[..., 1] / 255, PHOTO[..., 1] // 6, (X // 9).astype(np.uint8), smooth_text()],
    ids=["colour", "grey", "floats", "dim", "clear sky", "antialiased text"],
)
def test_pictures_of_continuous_tone(image):
    assert not has_few_colours(np.atleast_3d(image), NOTHING)


def test_the_colours_in_the_hole_do_not_count():
    assert has_few_colours(np.where((X < 200)[..., None], PHOTO, PHOTO // 128 * 200), X < 200)
