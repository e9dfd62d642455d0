import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests.samples import BOX, HOLE, QMRF, fill, folder, load, names, noise, save, spoiled, tiled  # noqa: F401

pytestmark = pytest.mark.usefixtures("folder")


def test_one_bad_file_does_not_stop_the_rest():
    Path("bad.png").write_text("not a picture")
    save("last.tif", spoiled(tiled()))
    ran = fill("photo.png", "bad.png", "absent.jpg", "last.tif", "--mask", "mask.png", "-o", "out")
    assert ran.code == 1 and "2 of 4 images filled, 2 failed" in ran.out
    assert [line.split()[1] for line in ran.err.splitlines()] == ["bad.png", "absent.jpg"]
    assert names(Path("out")) == ["last.tif", "photo.png"]
    assert np.array_equal(load("out/last.tif"), tiled())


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
    fill("photo.png", "mask.png", *BOX, "-o", "absent/out").refused("absent/out")
    fill("photo.png", *BOX, "-o", "out/").succeeded()
    fill("photo.png", *BOX, "-o", "out").refused("already exists")


def test_workers_give_the_same_pixels():
    images = [save(f"{n}.png", np.roll(noise((48, 64, 3)), n)) for n in range(3)]
    Path("bad.png").touch()
    for jobs in "12":
        command = *QMRF, "complete", "bad.png", *images, *BOX, "-o", jobs, "--jobs", jobs, "--json"
        ran = subprocess.run(command, capture_output=True)
        errors = [result["error"] is not None for result in json.loads(ran.stdout)["results"]]
        assert (ran.returncode, errors) == (1, [True, False, False, False])
    for image in images:
        assert np.array_equal(load(f"1/{image}"), load(f"2/{image}"))


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("fate", ["Ctrl-C", "a worker is killed"])
def test_a_batch_that_is_cut_short_leaves_no_worker(fate):
    images = [save(f"{n}.png", noise((200, 200, 3))) for n in range(5)]
    slow = "--box", "20,20,150,150", "--preset", "paper", "--set", "w=8", "-o", "out", "--jobs", "2"
    command = *QMRF, "complete", *images, *slow
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while len(workers := children.read_text().split()) < 2 and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.2)
        if fate == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(10), process.stderr.read().strip()) == (130, "")
        else:
            os.kill(int(workers[0]), signal.SIGKILL)
            assert (process.wait(10), process.stderr.read().count("a worker was killed")) == (1, 5)
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
    assert names(Path("out")) == []
