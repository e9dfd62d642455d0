"""Masks as people make them. Each has three discs, and all three must be found."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from quaternion_mrf import InputError, demo
from quaternion_mrf.pixels.masks import painted
from quaternion_mrf.pixels.morphology import eroded

PHOTO = demo.load()[0][120:280, 100:400]
DARK = (90 * (PHOTO / 255) ** 2.5).astype(np.uint8)
Y, X = np.indices(PHOTO.shape[:2])
DISCS = [np.hypot(Y - 80, X - x) < 22 for x in (100, 155, 210)]
HOLE = np.any(DISCS, axis=0)
WHITE, BLACK, RED, NAVY = (255, 255, 255), (0, 0, 0), (237, 28, 36), (0, 0, 128)
BOTH_PHOTOS = pytest.mark.parametrize("photo", [PHOTO, DARK], ids=["bright", "dark"])


def discs(colours, on=0, dtype="uint8"):
    mask = np.array(np.broadcast_to(on, (*HOLE.shape, np.size(colours[0]))), dtype)
    for disc, colour in zip(DISCS, colours * 3, strict=False):
        mask[disc] = colour
    return mask


def jpeg(pixels, quality):
    file = io.BytesIO()
    Image.fromarray(np.squeeze(pixels)).save(file, "JPEG", quality=quality)
    return np.atleast_3d(Image.open(file))


def with_alpha(colour, opaque):
    return np.dstack([colour, opaque * np.uint8(255)]) * opaque[..., None]


def read(mask, photo=PHOTO, **options):
    return painted(np.atleast_3d(mask), "mask", photo, **options)


def assert_close(found, hole=HOLE):
    assert found[hole].mean() > 0.97 and found.sum() < 1.15 * hole.sum()


LOSSLESS = {
    "class ids": discs([1, 18, 62]),
    "ids 1 to 3": discs([1, 2, 3]),
    "an id beside void": discs([1, 255, 15]),
    "wide ids": discs([1, 26, 70_000], dtype="int32"),
    "negative ids": discs([-1, 5, -128], dtype="int8"),
    "ids on -1": discs([0, 1, 62], on=-1, dtype="int8"),
    "brushes from -1 to 1": discs([1, -0.2, 0], on=-1, dtype="float32"),
    "float ids": discs([1, 2, 5000], dtype="float32"),
    "faint floats": discs([0.02], dtype="float16"),
    "16 bits": discs([1, 300, 65535], dtype="uint16"),
    "VOC palette": discs([(128, 0, 0), (0, 64, 0), (224, 224, 192)]),
    "white beside navy": discs([WHITE, NAVY]),
    "on grey": discs([WHITE, RED], on=128),
    "red on white": discs([RED], on=255),
    "brushes": discs([(255, 0, 0, 255), (255, 0, 0, 102), (255, 0, 0, 127)]),
    "black and white strokes": discs([(*BLACK, 255), (*BLACK, 255), (*WHITE, 255)]),
    "a tinted layer": discs([(*RED, 200)], on=(0, 0, 0, 30)),
    "one mask in each band": np.dstack([*DISCS, HOLE & False]).astype(np.uint8),
    "a clear row": with_alpha(discs([WHITE]), Y > 0),
    "a clear margin": with_alpha(discs([WHITE]), (abs(X - 155) < 90) & (abs(Y - 80) < 40)),
    "clear corners": with_alpha(discs([WHITE]), np.hypot(X - 155, 2 * (Y - 80)) < 100),
    "red on white with a margin": with_alpha(discs([RED], on=255), X > 50),
    "cut out of the photo": with_alpha(PHOTO, HOLE),
    "erased from the photo": with_alpha(PHOTO, ~HOLE),
}


@pytest.mark.parametrize("name", LOSSLESS)
def test_all_that_is_painted_is_marked(name):
    assert np.array_equal(read(LOSSLESS[name]), HOLE)


def test_stray_pixels_do_not_make_a_label_map_pass_for_noise():
    mask = discs([1, 255, 3])
    mask[5, 10:200:9] = 1
    assert np.array_equal(read(mask), mask[..., 0] > 0)


def test_specks_and_hairlines_of_a_faint_class_are_marked():
    mask = discs([255])
    mask[5, 10:200:9] = mask[150] = 1
    assert np.array_equal(read(mask), mask[..., 0] > 0)


def test_from_minus_one_to_one_the_positive_part_is_marked_even_if_it_is_the_larger():
    assert np.array_equal(read(np.where(HOLE, -1.0, 1.0), is_source=True), ~HOLE)
    assert np.array_equal(read(np.where(X < 190, 1, -1)), X < 190)


def test_logits_are_refused_with_the_cure():
    with pytest.raises(InputError, match=r"logits.*mask > 0"):
        read(np.where(HOLE, 8, -8) + np.sin(X / 17) * np.cos(Y / 23))


def test_a_map_of_probabilities_marks_what_is_likely():
    assert_close(read(np.where(HOLE, 0.98, 0.02 + 0.015 * np.sin(X / 17) * np.cos(Y / 23))))


UNEVEN = np.sin(X / 17) * np.cos(Y / 23.3) + np.sin((X + Y) / 41)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("ground", [0.06 + 0.03 * UNEVEN, 0.02 * np.exp(UNEVEN), (0.05 * UNEVEN).clip(0)])
def test_probabilities_on_an_uneven_background_are_cut_at_one_half(ground, dtype):
    probabilities = np.where(HOLE, 0.9, ground).astype(dtype)
    assert np.array_equal(read(probabilities), HOLE)
    assert np.array_equal(read(1 - probabilities, invert=True), HOLE)


@pytest.mark.parametrize(
    "mask",
    [
        discs([0.9, 0.4], (0.06 + 0.03 * UNEVEN)[..., None], float),
        discs([0.4], (0.06 + 0.03 * UNEVEN)[..., None], float),
        discs([240], (15 + 7 * UNEVEN)[..., None]),
        discs([240], np.exp(1.3 * UNEVEN - 0.3)[..., None]),
        discs([60_000], (4000 + 2000 * UNEVEN)[..., None], "uint16"),
    ],
    ids=["a faint object", "nothing likely", "8 bits", "8 bits, mostly 0", "16 bits"],
)
def test_an_uneven_background_that_may_hold_paint_is_refused(mask):
    with pytest.raises(InputError, match=r"uneven background.*threshold"):
        read(mask)


def test_many_classes_are_no_uneven_background():
    mask = np.where(HOLE, 255, X // 25 * 5 % 12).astype(np.uint8)
    assert np.array_equal(read(mask), mask > 0)


@pytest.mark.parametrize("hole", [abs(X - 101) < 10, (X + Y // 3) % 8 < 2], ids=["a band", "dense strokes"])
def test_jpeg_noise_beside_straight_edges_is_not_marked(hole):
    assert_close(read(jpeg(hole * np.uint8(255), 70)), hole)


def test_paint_may_cover_most_of_a_copy_or_most_of_its_detail():
    assert_close(read(jpeg(np.where((X < 190)[..., None], np.uint8(RED), PHOTO), 85)), X < 190)
    studio = np.where((HOLE | (np.hypot(Y - 20, X - 20) < 12))[..., None], PHOTO, 255)
    assert_close(read(discs([RED], studio), studio))


def test_antialiased_text_is_marked_with_its_fringe():
    page = Image.new("L", HOLE.shape[::-1])
    for row in range(0, 160, 20):
        ImageDraw.Draw(page).text((5, row), "a watermark, www.example.org 2007", 255, font_size=16)
    assert np.array_equal(read(np.array(page)), np.array(page) > 0)


def test_a_class_may_be_larger_than_the_background():
    mask = np.where(HOLE, 62, X > 100).astype(np.uint8)
    assert np.array_equal(read(mask), mask > 0)


@pytest.mark.parametrize("photo", [PHOTO, DARK, PHOTO[..., 1:2]], ids=["bright", "dark", "grey"])
def test_a_soft_brush_marks_all_that_it_touches(photo):
    mask = (255 - 4 * np.hypot(Y - 80, X - 150)).clip(0).astype(np.uint8)
    assert np.array_equal(read(mask, photo), mask > 0)


def test_white_is_marked_even_if_it_is_most_of_the_mask():
    assert np.array_equal(read(discs([0], on=255)), ~HOLE)
    assert np.array_equal(read(discs([BLACK, RED], on=255), invert=True), HOLE)


@pytest.mark.parametrize("quality", [15, 25, 50, 75, 95, 100])
@pytest.mark.parametrize(
    ("colours", "on"), [([255], 0), ([RED], 0), ([WHITE, NAVY, (102,) * 3], 0), ([30, 255], 0), ([RED], 255)]
)
def test_jpeg_noise_is_not_marked(colours, on, quality):
    assert_close(read(jpeg(discs(colours, on), quality)))


def test_a_jpeg_is_read_alike_as_floats():
    assert_close(read(jpeg(discs([WHITE, NAVY]), 60) / 255))


@BOTH_PHOTOS
@pytest.mark.parametrize("quality", [None, 50, 75, 95])
@pytest.mark.parametrize("colours", [[RED], [WHITE], [RED, WHITE, (34, 177, 76)]])
def test_paint_on_a_copy_of_the_photo_is_marked(photo, colours, quality):
    copy = discs(colours, photo)
    assert_close(read(jpeg(copy, quality) if quality else copy, photo))


@BOTH_PHOTOS
def test_a_copy_may_be_painted_in_black_or_with_a_highlighter(photo):
    assert_close(read(discs([BLACK], photo), photo))
    assert_close(read(jpeg((0.6 * photo + 0.4 * discs([(255, 255, 0)], photo)).astype(np.uint8), 85), photo))


def test_a_copy_may_differ_in_depth_alpha_and_colour_profile():
    copy = discs([RED], PHOTO)
    assert_close(read(copy, PHOTO * np.uint16(257)))
    assert_close(read(copy, PHOTO / 255))
    assert_close(read(with_alpha(copy, X >= 0)))
    assert_close(read(np.where((X < 30)[..., None], 255, copy), with_alpha(PHOTO, X >= 30)))
    assert_close(read(discs([RED], PHOTO[..., 1:2]), PHOTO[..., 1:2]))
    saturated = PHOTO + 0.15 * (PHOTO - PHOTO.mean(axis=2, keepdims=True))
    assert_close(read(discs([RED], saturated.clip(0, 255))))


def test_paint_is_found_where_the_photo_had_its_colour_already():
    photo = np.where((np.hypot(Y - 80, X - 155) < 15)[..., None], 255, PHOTO)
    assert_close(read(discs([WHITE], photo), photo))


def test_a_mask_on_black_is_no_copy_of_a_night_sky():
    night = discs([WHITE]) * (np.abs(Y - 80) < 15)[..., None]
    night[10:20:3, ::7] = 255
    assert np.array_equal(read(discs([WHITE]), night), HOLE)
    assert np.array_equal(read(DISCS[0] * np.uint8(255), discs([WHITE])), DISCS[0])


def test_a_mask_that_follows_the_skyline_is_no_copy():
    sky = 100 + 20 * np.sin(X / 30) > Y
    assert np.array_equal(read(sky * np.uint8(255), np.where(sky[..., None], 255 - DARK // 3, DARK)), sky)


def test_a_picture_with_transparency_can_be_its_own_mask():
    erased = with_alpha(PHOTO, ~HOLE)
    assert np.array_equal(read(erased, erased, invert=True), HOLE)
    assert np.array_equal(read(erased, is_source=True), ~HOLE)


def test_a_copy_of_a_scan_is_told_from_a_mask_of_it():
    scan = np.where((Y % 9 < 3) & (X % 5 < 3), 0, 255).astype(np.uint8)[..., None]
    assert_close(read(discs([RED], scan), scan))
    assert_close(read(discs([0], scan), scan))
    assert np.array_equal(read(discs([0], on=255), scan, invert=True), HOLE)


def page_of_text():
    page = Image.new("L", HOLE.shape[::-1], 255)
    for row in range(0, 160, 40):
        ImageDraw.Draw(page).text((5, row), "The quick brown fox jumps", 0, font_size=24, stroke_width=1)
    return np.array(page)[..., None]


@pytest.mark.parametrize(
    "threshold",
    [
        lambda page: page > 127,
        lambda page: page > 200,
        lambda page: eroded(page > 127, 1),
        lambda page: (page > 127) | (Y > 110)[..., None],
    ],
    ids=["at half", "with the stamp", "widened", "in part"],
)
def test_a_threshold_of_a_page_is_not_taken_for_paint(threshold):
    page = np.minimum(page_of_text(), discs([140], on=255))
    mask = threshold(page) * np.uint8(255)
    with pytest.raises(InputError, match="could be a threshold"):
        read(mask, page)
    assert np.array_equal(read(mask, page, invert=True), mask[..., 0] == 0)


@BOTH_PHOTOS
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda photo: photo, "no paint that can be seen"),
        (lambda photo: jpeg(photo, 75), "no paint that can be seen"),
        (lambda photo: discs([WHITE], photo[::-1, ::-1]), "no copy of this one"),
        (lambda photo: discs([WHITE], np.roll(photo, 1, axis=1)), "moved"),
        (lambda photo: with_alpha(photo, X > 120), "either part"),
    ],
)
def test_what_is_ambiguous_is_refused(photo, spoil, cause):
    with pytest.raises(InputError, match=cause):
        read(spoil(photo), photo)


def test_paint_that_drowns_in_jpeg_noise_is_refused():
    with pytest.raises(InputError, match="bold colour"):
        read(jpeg(discs([BLACK], DARK // 2), 75), DARK // 2)


@pytest.mark.parametrize("quality", [75, 92])
@pytest.mark.parametrize("colours", [[BLACK], [RED, BLACK]])
def test_black_paint_that_runs_into_a_black_shadow_is_refused(colours, quality):
    photo = np.where((Y > 85)[..., None], PHOTO // 100, PHOTO // 2 + 40)
    with pytest.raises(InputError, match="bold colour"):
        read(jpeg(discs(colours, photo), quality), photo)


@pytest.mark.parametrize("quality", [75, 92])
def test_black_paint_is_found_whole_where_the_photo_is_only_dim(quality):
    photo = np.where((X > 180)[..., None], PHOTO // 64 + 9, PHOTO // 2 + 40)
    assert_close(read(jpeg(discs([BLACK], photo), quality), photo))
