import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from quaternion_mrf import InputError
from quaternion_mrf.matching import best_place, match_template


def by_definition(image, template, mask):
    wide = float if image.dtype.kind == "f" else np.int64
    f, g = np.atleast_3d(image.astype(wide), template.astype(wide))
    windows = sliding_window_view(f, g.shape)[:, :, 0]
    return ((windows - g) ** 2 * mask[..., None]).sum(axis=(2, 3, 4))


@pytest.mark.parametrize("channels", [(), (1,), (2,), (3,), (4,), (9,)])
@pytest.mark.parametrize("size", [(1, 1), (5, 8), (61, 3), (67, 23)])
def test_the_surface_is_exact_on_8_bits(channels, size):
    rng = np.random.default_rng(0)
    image, template = (
        rng.integers(256, size=(*shape, *channels), dtype=np.uint8) for shape in ((67, 23), size)
    )
    mask = rng.random(size) < 0.6
    mask[0, 0] = True
    assert match_template(image, template).dtype == np.int64
    np.testing.assert_array_equal(
        match_template(image, template), by_definition(image, template, mask | True)
    )
    np.testing.assert_array_equal(match_template(image, template, mask), by_definition(image, template, mask))


def test_a_large_bright_template_is_exact_too():
    image = np.random.default_rng(1).integers(250, 256, (403, 405, 3), np.uint8)
    template = 255 - image[:400, :400]
    expected = by_definition(image, template, np.ones((400, 400), bool))
    np.testing.assert_array_equal(match_template(image, template), expected)


@pytest.mark.parametrize(("dtype", "offset", "scale"), [("u2", 0, 65535), ("f4", 0, 1e-3), ("f8", 1e9, 1)])
def test_other_depths_keep_their_precision_whatever_the_offset(dtype, offset, scale):
    image = (offset + scale * np.random.default_rng(2).random((20, 30, 3))).astype(dtype)
    template = image[4:9, 11:18]
    surface, expected = match_template(image, template), by_definition(image, template, np.ones((5, 7)))
    np.testing.assert_allclose(surface, expected, atol=1e-9 * expected.max())
    assert surface.min() >= 0


def test_colours_of_one_grey_are_told_apart():
    image = np.uint8([[[255, 0, 0], [0, 255, 0]]])
    assert match_template(image, image[:, 1:]).tolist() == [[130050, 0]]


def test_what_the_mask_leaves_out_is_never_read():
    surface = match_template([[1.0, 2.0, 4.0]], [[2.0, np.nan]], [[True, False]])
    np.testing.assert_allclose(surface, [[1, 0]], atol=1e-12)


def test_alpha_is_the_weight():
    rng = np.random.default_rng(3)
    image, template = (
        rng.integers(256, size=(20, 30, 3), dtype="u1"),
        rng.integers(200, size=(5, 7, 4), dtype="u1"),
    )
    template[2, 3, 3] = 255
    expected = by_definition(image, template[..., :3], template[..., 3] / 255)
    np.testing.assert_allclose(match_template(image, template), expected)


@pytest.mark.parametrize("place", [(0, 0), (6, 13)], ids=["elsewhere", "under the template"])
@pytest.mark.parametrize("no_data", [-3.4e38, 1e20, -2147483648, np.nan, np.ma.masked])
def test_a_pixel_with_no_data_is_not_compared(no_data, place):
    clean = np.random.default_rng(4).random((20, 30)).astype(np.float32)
    image = np.ma.array(clean, copy=True)
    image[place] = no_data
    for template in clean[4:9, 11:18], image[4:9, 11:18]:
        surface = match_template(image, template)
        assert best_place(surface) == (4, 11) and surface.min() < 1e-9
    expected = by_definition(clean, clean[4:9, 11:18], np.ones((5, 7)))
    np.testing.assert_allclose(match_template(image, clean[4:9, 11:18])[10:], expected[10:])


def test_the_rest_is_scaled_up_and_a_place_that_is_mostly_missing_never_wins():
    surface = match_template([[1, 3, 2, np.nan, np.nan, np.nan]], [[0.0, 0, 0]])
    np.testing.assert_allclose(surface, [[14, 13 * 3 / 2, np.inf, np.inf]])


RGB = np.zeros((6, 8, 3), np.uint8)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((RGB[:3], RGB), "8×6 template does not fit in the 8×3 image"),
        ((RGB, RGB[..., 0]), "3 channels but the template has 1"),
        ((RGB, RGB / 255), "uint8 but the template is float64"),
        ((RGB, RGB[:0]), "template has shape"),
        ((RGB * np.nan, RGB * 1.0), "image is mostly NaN"),
        ((RGB * 1.0, RGB + np.inf), "template is wholly transparent or missing"),
        ((RGB, RGB, np.ones((2, 3))), "mask is 3×2 but the template is 8×6"),
        ((RGB, RGB, np.zeros((6, 8))), "nothing to compare"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        match_template(*arguments)
