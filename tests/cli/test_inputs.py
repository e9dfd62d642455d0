import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from tests.samples import BOX, HOLE, fill, load, names, save, spoiled, tiled

pytestmark = pytest.mark.usefixtures("folder")


def put(name, pixels):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return save(name, pixels)


def images_of(ran):
    return [Path(result["image"]).as_posix() for result in json.loads(ran.succeeded())["results"]]


def test_a_folder_gives_its_photos_without_masks_results_or_other_files():
    photos = ["in/a.JPG", "in/a.png", "in/b.tif", "in/face_mask.png"]
    others = "a.mask.png", "b.tif_source.png", "b.filled-2.png", "logo.png", ".hidden.png", "deeper.png/c.png"
    for name in *photos, *(f"in/{other}" for other in others):
        put(name, HOLE if "logo" in name else tiled())
    Path("in/notes.txt").write_text("not a picture")
    for _ in range(2):  # the first run writes its results into the folder
        assert images_of(fill("in", "--mask", "in/logo.png", "--json")) == photos


def test_a_wildcard_does_not_fill_the_results_of_the_first_run():
    fill("photo.png", "mask.png", *BOX).succeeded()
    again = fill(*sorted(Path().glob("*.png")), *BOX, "--json")
    assert images_of(again) == ["mask.png", "photo.png"]


def test_a_folder_without_images_is_refused():
    Path("empty").mkdir()
    fill("empty", *BOX).refused("empty has no images")


def test_masks_are_matched_by_name():
    Path("masks").mkdir()
    masks = {"a.png": "A.PNG", "b.jpg": "b.mask.png", "c.png": "c_mask.bmp", "d.jpg": "d.jpg.png"}
    for n, (image, mask) in enumerate(masks.items()):
        save(image, tiled())
        save(f"masks/{mask}", np.roll(HOLE, n, axis=0))
    ran = fill(*masks, "photo.png", "--mask", "masks", "-o", "out", "--save-mask", "used")
    assert ran.code == 1 and "masks has no mask for photo.png" in ran.err
    for n, stem in enumerate("abcd"):
        assert np.array_equal(load(f"used/{stem}.mask.png") > 0, np.roll(HOLE, n, axis=0))


def test_an_image_is_not_its_own_mask_and_two_matches_are_an_error():
    fill("photo.png", "--mask", ".").refused("no mask for photo.png")
    save("photo.mask.png", HOLE)
    fill("photo.png", "--mask", ".", "-o", "out.png").succeeded()
    save("photo_mask.png", HOLE)
    fill("photo.png", "--mask", ".").refused("photo.mask.png", "photo_mask.png")


def test_two_photos_of_one_name_do_not_share_a_mask():
    images = put("a/IMG.png", tiled()), put("b/IMG.png", tiled())
    put("masks/IMG.png", HOLE)
    command = *images, "--mask", "masks", "-o", "out", "--save-mask", "used"
    ran = fill(*command)
    assert ran.code == 1 and names(Path("out")) == []
    advised = ran.err.splitlines()[1].partition("such as ")[2].partition(",")[0]
    put(advised, np.roll(HOLE, 3, axis=0))
    fill(*command).succeeded()
    assert np.array_equal(load("used/IMG.mask.png") > 0, HOLE)
    assert np.array_equal(load("used/IMG-2.mask.png") > 0, np.roll(HOLE, 3, axis=0))


@pytest.mark.parametrize("forms", [("NFC", "NFD"), ("NFD", "NFC")])
def test_accented_names_match_however_they_are_composed(forms):
    image, mask = (unicodedata.normalize(form, "Été 한") for form in forms)
    put(f"masks/{mask.lower()}.png", HOLE)
    fill(put(f"{image}.png", spoiled(tiled())), "--mask", "masks", "-o", "out.png").succeeded()
    assert np.array_equal(load("out.png"), tiled())


def test_repeated_masks_are_joined():
    other = np.roll(HOLE, (9, -15), axis=(0, 1))
    put("more/photo.png", other)
    ran = fill("photo.png", "-m", "mask.png", "-m", "more", "--save-mask", "used.png", "--json")
    assert np.array_equal(load("used.png") > 0, HOLE | other)
    (result,) = json.loads(ran.out)["results"]
    assert (result["mask"], result["masks"]) == ("mask.png", ["mask.png", str(Path("more/photo.png"))])


def test_repeated_sources_are_joined():
    columns = np.broadcast_to(np.arange(40), HOLE.shape)
    save("left.png", columns < 7)  # neither is as wide as a patch
    save("right.png", (columns >= 7) & (columns < 14))
    assert fill("photo.png", *BOX, "--source", "right.png").code == 2
    fill("photo.png", *BOX, "--source", "left.png", "--source", "right.png").succeeded()
    assert np.array_equal(load("photo.filled.png"), tiled())
