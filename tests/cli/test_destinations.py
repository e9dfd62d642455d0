import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from quaternion_mrf import solve
from tests.samples import BOX, EXACTLY, fill, load, names, qmrf, save, tiled

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(os.name != "posix", reason="uses links and named pipes"),
]


@pytest.mark.parametrize("option", ["-o", "--save-mask", "--trace"])
@pytest.mark.parametrize("victim", ["photo.png", "mask.png", "source.png"])
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_input_is_not_overwritten_even_through_a_link(option, victim, link):
    save("source.png", np.ones((30, 40), bool))
    before = Path(victim).read_bytes()
    if link:
        link(victim, "link.png")
    inputs = "photo.png", "--mask", "mask.png", "--source", "source.png"
    fill(*inputs, option, "link.png" if link else f"./{victim}").refused("is an input", "--force")
    assert Path(victim).read_bytes() == before


def test_force_overwrites_the_input():
    fill("photo.png", *BOX, "-o", "photo.png", "--force").succeeded()
    assert np.array_equal(load("photo.png"), tiled())


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("complete", "photo.png", *BOX), "photo.filled.png"),
        (("complete", "photo.png", *BOX, "-o", "mine.png"), "mine.png"),
        (("complete", "photo.png", *BOX, "--save-mask", "mine.png"), "mine.png"),
        (("complete", "photo.png", *BOX, *EXACTLY, "--trace", "mine.txt"), "mine.txt"),
        (("demo", "-o", "mine.png"), "mine.png"),
    ],
)
def test_an_existing_file_is_replaced_only_by_force(folder, command, name):
    Path(name).write_text("earlier")
    qmrf(*command).refused(f"{name} already exists", "--force")
    assert Path(name).read_text() == "earlier"
    assert names(folder) == sorted(["mask.png", "photo.png", name])
    qmrf(*command, "--force").succeeded()
    assert Path(name).read_bytes() != b"earlier"


def test_a_wildcard_after_the_output_option_destroys_no_photo():
    before = save(Path("first.png"), tiled() // 2).read_bytes()
    fill(*BOX, "-o", "first.png", "photo.png").refused("first.png already exists")
    assert Path("first.png").read_bytes() == before


def test_a_file_that_appears_during_the_fill_is_kept(monkeypatch):
    def solve_slowly(*arguments, **options):
        Path("out.png").write_text("from another program")
        return solve(*arguments, **options)

    monkeypatch.setattr("quaternion_mrf.cli.job.solve", solve_slowly)
    fill("photo.png", *BOX, "-o", "out.png").refused("already exists")
    assert Path("out.png").read_text() == "from another program"


def test_an_output_without_an_extension_is_a_folder():
    fill("photo.png", *BOX, "-o", "new/filled").succeeded()
    assert np.array_equal(load("new/filled/photo.png"), tiled())
    fill("photo.png", *BOX, "-o", "").refused("empty")
    fill("photo.png", *BOX, "-o", "-").refused("standard output")


def test_a_named_file_is_replaced_through_its_link_and_stays_private():
    Path("private.png").touch(0o600)
    os.symlink("private.png", "link.png")
    fill("photo.png", *BOX, "-o", "link.png", "--force").succeeded()
    assert Path("link.png").is_symlink() and Path("private.png").stat().st_mode & 0o777 == 0o600
    assert np.array_equal(load("private.png"), tiled())


def test_two_outputs_may_not_share_a_name():
    fill("photo.png", *BOX, "-o", "out.png", "--save-mask", "./out.png").refused("written twice")


@pytest.mark.parametrize("option", ["-o", "--save-mask", "--trace"])
def test_an_impossible_output_is_found_before_the_work(monkeypatch, option):
    monkeypatch.delattr("quaternion_mrf.cli.job.read_image")
    os.mkfifo("pipe.png")
    fill("photo.png", *BOX, option, "absent/out.png").refused("no folder", "absent")
    fill("photo.png", *BOX, option, "mask.png/out.png").refused("no folder")
    fill("photo.png", *BOX, option, "pipe.png").refused("device")
    fill("photo.png", *BOX, option, "n" * 300 + ".png").refused("too long")


def test_a_format_that_cannot_hold_the_saved_mask_is_found_before_the_work(monkeypatch):
    monkeypatch.delattr("quaternion_mrf.cli.job.solve")
    fill("photo.png", *BOX, "--save-mask", "used.exr").refused("used.exr", "use .png")


def test_an_unwritable_folder_is_found_before_the_work(monkeypatch):
    def deny(*arguments, **options):  # as permissions do, for all but root
        raise PermissionError(13, "Permission denied")

    monkeypatch.delattr("quaternion_mrf.cli.job.read_image")
    monkeypatch.setattr(Path, "touch", deny)
    fill("photo.png", *BOX).refused("Permission denied")


def test_format_and_quality_choose_the_output():
    save("other.jpg", tiled())
    for quality in 30, 95:
        fill(
            "photo.png", "other.jpg", *BOX, "-o", quality, "--format", ".JPG", "--quality", quality
        ).succeeded()
        assert names(Path(str(quality))) == ["other.jpg", "photo.jpg"]
        with (
            Image.open(f"{quality}/photo.jpg") as ours,
            Image.open(save("r.jpg", tiled(), quality=quality)) as pil,
        ):
            assert ours.quantization == pil.quantization
    fill("photo.png", *BOX, "--format", "tif").succeeded()
    assert np.array_equal(load("photo.filled.tif"), tiled())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--format", "doc"), ("'doc'", "jpg")),
        (("--format", "jpg", "-o", "out.png"), ("out.png", "--format jpg")),
        (("--quality", 80), ("PNG", "add --format jpg")),
        (("--quality", 80, "-o", "out.tif"), ("TIFF", ".jpg")),
        (("--quality", 0, "--format", "jpg"), ("--quality", "1")),
    ],
)
def test_a_format_or_quality_that_cannot_apply_is_refused(options, words):
    fill("photo.png", *BOX, *options).refused(*words)


def test_two_inputs_never_collide():
    Path("other").mkdir()
    images = ["a.png", "a.webp", "other/A.png", "a-2.png"]
    for n, image in enumerate(images):
        save(image, tiled() // (n + 1), lossless=True)
    results = json.loads(fill(*images, "./a.png", *BOX, "-o", "out", "--json").succeeded())["results"]
    assert [Path(result["output"]).name for result in results] == ["a.png", "a-3.png", "A-4.png", "a-2.png"]
    for n, result in enumerate(results):
        assert np.array_equal(load(result["output"]), tiled() // (n + 1))


def test_not_even_force_lets_one_image_overwrite_another():
    save("photo.jpg", tiled())
    before = Path("photo.png").read_bytes()
    ran = fill("photo.jpg", "photo.png", *BOX, "-o", ".", "--force")
    assert ran.code == 1 and "input for another image" in ran.err
    assert Path("photo.png").read_bytes() == before


def test_a_batch_needs_a_folder_and_keeps_what_is_in_it():
    fill("photo.png", "mask.png", *BOX, "-o", "out.png").refused("name a folder")
    fill("photo.png", *BOX, "-o", "out/").succeeded()
    fill("photo.png", *BOX, "-o", "out").refused("already exists")
