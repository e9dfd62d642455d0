from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from quaternion_mrf.files.masks import Marking, marked_hole, marked_source
from quaternion_mrf.files.picture import Picture
from tests.samples import BOX, HOLE, fill, load, names, noise, save, spoiled, tiled

pytestmark = pytest.mark.usefixtures("folder")


def paint(colour, on, dtype="uint8"):
    return np.where(HOLE[..., None], colour, on).astype(dtype)


def hole_in(path, **marking):
    return marked_hole(Picture(tiled()), [Path(path)], Marking(**marking))


MASKS = {
    "boolean.png": HOLE,
    "white.png": paint(255, 0),
    "ones.png": paint(1, 0),
    "grey.bmp": paint(90, 0),
    "deep.png": paint(65535, 0, "uint16"),
    "bytes-in-deep.png": paint(255, 0, "uint16"),
    "float.tif": paint(1, 0, "float32"),
    "specks.png": paint(255, noise((*HOLE.shape, 1)) // 16),
    "white.jpg": paint(255, 0),
    "red.png": paint([255, 0, 0], 0),
    "blue.png": paint([0, 0, 200], 0),
    "red-on-white.png": paint([255, 0, 0], 255),
    "opaque.png": paint(255, [0, 0, 0, 255]),
    "black-on-clear.png": paint([0, 0, 0, 255], [255, 255, 255, 0]),
    "wash-on-clear.png": paint([0, 90, 0, 100], 0),
    "grey-on-clear.png": paint([0, 255], 0),
    "on-the-photo.png": paint([255, 0, 0], tiled()),
}


@pytest.mark.parametrize("name", MASKS)
def test_every_way_to_paint_gives_the_same_hole(name):
    assert np.array_equal(hole_in(save(name, MASKS[name])), HOLE)


def test_a_palette_mask_is_read_by_its_colours():
    mask = Image.fromarray((~HOLE).astype(np.uint8))
    mask.putpalette([255, 255, 255, 0, 0, 0])
    mask.save("palette.png")
    assert np.array_equal(hole_in("palette.png"), HOLE)


@pytest.mark.parametrize("mask", [paint(0, 0), paint(0, [0, 0, 0, 0])])
def test_an_empty_mask_says_so(folder, mask):
    fill("photo.png", "--mask", save("mask.png", mask)).refused("mask.png is empty")
    assert names(folder) == ["mask.png", "photo.png"]


def test_a_mask_of_another_size_gives_both_sizes():
    fill("photo.png", "--mask", save("mask.png", HOLE.T)).refused("30×40", "40×30")


def test_an_inverted_mask_is_refused_until_inverted():
    fill("photo.png", "--mask", save("mask.png", ~HOLE)).refused("96%", "add --invert", "--allow-large-hole")
    fill("photo.png", "--mask", "mask.png", "--invert").succeeded()
    assert np.array_equal(load("photo.filled.png"), tiled())


def test_a_large_hole_can_be_insisted_on():
    save("mask.png", np.broadcast_to(np.arange(40) >= 9, HOLE.shape))
    fill("photo.png", "--mask", "mask.png").refused("--invert")
    assert "930 pixels" in fill("photo.png", "--mask", "mask.png", "--allow-large-hole").succeeded()


def test_the_saved_mask_is_the_file_and_the_boxes_grown():
    marks = "--mask", "mask.png", "--box", "2,3,4,5", "--box", "37,-2,10,4", "--grow", 1
    fill("photo.png", *marks, "--save-mask", "used.png").succeeded()
    expected = np.zeros(HOLE.shape, np.uint8)
    expected[9:17, 19:29] = expected[2:9, 1:7] = expected[:3, 36:] = 255
    assert np.array_equal(load("used.png"), expected)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), ("--mask", "--box", "--from-alpha")),
        (("--box", "1,2,3"), ("X,Y,W,H",)),
        (("--box", "a,b,c,d"), ("X,Y,W,H",)),
        (("--box", "1,2,0,4"), ("no area",)),
        (("--box", "40,0,5,5"), ("misses the 40×30",)),
        (("--box", "-9,0,5,5"), ("misses",)),
        (("--box", "0,0,40,30"), ("covers every",)),
        ((*BOX, "--grow", 10**12), ("covers every",)),
        ((*BOX, "--grow", -1), ("--grow",)),
        ((*BOX, "--invert"), ("--mask",)),
        (("--from-alpha",), ("no transparent pixels",)),
        (("--mask", "absent.png"), ("absent.png",)),
    ],
)
def test_a_bad_marking_is_refused(options, words):
    fill("photo.png", *options).refused(*words)


def test_from_alpha_fills_what_was_erased_and_makes_it_opaque():
    truth = np.dstack([tiled(), np.full(HOLE.shape, 255, np.uint8)])
    erased = spoiled(truth)
    erased[10, 20:28, 3] = 200
    fill(save("erased.png", erased), "--from-alpha").succeeded()
    assert np.array_equal(load("erased.filled.png"), truth)


def test_patches_come_only_from_the_source():
    picture = np.full((*HOLE.shape, 3), 200, np.uint8)
    picture[:, :10] = 50
    source = save("source.png", picture[..., 0] == 50)
    fill(save("two.png", picture), *BOX, "--source", source).succeeded()
    assert (load("two.filled.png")[HOLE] == 50).all()
    fill("photo.png", *BOX, "--source", save("none.png", HOLE & False)).refused("source mask is empty")


def test_a_mask_painted_on_another_photo_is_refused():
    other = np.where(HOLE[..., None], 255, noise((*HOLE.shape, 1))).astype("uint8")
    fill("photo.png", "--mask", save("mask.png", other)).refused("looks like a photo", "on black")


def test_a_mask_of_nothing_but_noise_is_refused():
    fill("photo.png", "--mask", save("mask.png", noise(HOLE.shape) // 20)).refused("mask.png", "on black")


def test_several_masks_and_sources_are_joined():
    left, right = (save(f"{n}.png", HOLE & ((np.arange(40) < 24) == n)) for n in (0, 1))
    assert np.array_equal(marked_hole(Picture(tiled()), [Path(left), Path(right)], Marking()), HOLE)
    assert np.array_equal(marked_source(Picture(tiled()), [Path(left), Path(right)]), HOLE)


@pytest.mark.parametrize("mask", [paint([255, 0, 0], 255), paint(0, 255), paint(0, [9, 9, 9, 255])])
def test_invert_finds_the_paint_on_white_and_what_was_erased(mask):
    assert np.array_equal(hole_in(save("mask.png", mask), invert=True), HOLE)


def test_invert_is_not_advised_where_it_would_not_help():
    fill("photo.png", "--mask", save("mask.png", HOLE | True)).refused("covers every")
    fill("photo.png", "--mask", "mask.png", "--invert").refused("is empty", "black on white")


@pytest.mark.parametrize(
    "marks",
    [
        ("--box", "0,0,40,25"),
        ("--box", "0,0,40,12", "--box", "0,12,40,12"),
        (*BOX, "--grow", 14),
        ("--from-alpha",),
    ],
)
def test_a_large_hole_is_refused_however_it_was_marked(marks):
    alpha = np.broadcast_to(np.where(np.arange(40) < 33, 100, 255), HOLE.shape)
    save("faded.png", np.dstack([tiled(), alpha]).astype(np.uint8))
    fill("faded.png", *marks).refused("% of the picture", "--allow-large-hole")


def test_alpha_of_254_is_not_taken_for_erased():
    picture = np.dstack([tiled(), np.full(HOLE.shape, 254, np.uint8)])
    picture[:5, :, 3] = 255
    fill(save("resized.png", picture), "--from-alpha").refused("no transparent pixels")
    hole = marked_hole(Picture(spoiled(picture)), [], Marking(from_alpha=True))
    assert hole[HOLE].all() and not hole[:8].any() and not hole[18:].any()
