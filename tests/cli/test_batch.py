import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from quaternion_mrf.files.images import write_picture
from quaternion_mrf.files.writing import replacing
from tests.samples import BOX, QMRF, fill, load, names, noise, save, spoiled, tiled

pytestmark = pytest.mark.usefixtures("folder")


def test_one_bad_file_does_not_stop_the_rest():
    Path("bad.png").write_text("not a picture")
    save("last.tif", spoiled(tiled()))
    ran = fill("photo.png", "bad.png", "absent.jpg", "last.tif", "--mask", "mask.png", "-o", "out")
    assert ran.code == 1 and "2 of 4 images filled, 2 failed" in ran.out
    assert [line.split()[1] for line in ran.err.splitlines()] == ["bad.png", "absent.jpg"]
    assert names(Path("out")) == ["last.tif", "photo.png"]
    assert np.array_equal(load("out/last.tif"), tiled())


def test_workers_give_the_same_pixels():
    images = [save(f"{n}.png", np.roll(noise((48, 64, 3)), n)) for n in range(3)]
    Path("bad.png").touch()
    for jobs in "12":
        command = *QMRF, "complete", "bad.png", *images, *BOX, "-o", jobs, "--jobs", jobs, "--json"
        threaded = {name: value for name, value in os.environ.items() if "OPENIMAGEIO" not in name}
        ran = subprocess.run(command, capture_output=True, env=threaded)
        errors = [result["error"] is not None for result in json.loads(ran.stdout)["results"]]
        assert (ran.returncode, errors) == (1, [True, False, False, False])
    for image in images:
        assert np.array_equal(load(f"1/{image}"), load(f"2/{image}"))


@pytest.mark.skipif(sys.platform != "linux", reason="patches a forked worker")
@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_worker_fails_its_own_image_alone(monkeypatch, workers):
    def write_or_die(path, *arguments):
        if path.name in ("1.png", "4.png"):
            with replacing(path):
                os.kill(os.getpid(), signal.SIGKILL)
        return write_picture(path, *arguments)

    monkeypatch.setattr("quaternion_mrf.cli.job.write_picture", write_or_die)
    images = [save(f"{n}.png", spoiled(tiled())) for n in range(6)]
    ran = fill(*images, *BOX, "-o", "out", "--jobs", workers)
    assert ran.code == 1 and ran.err.count("worker was killed") == 2
    assert names(Path("out")) == ["0.png", "2.png", "3.png", "5.png"]


def test_workers_can_be_spawned_as_on_windows_and_macos(monkeypatch):
    monkeypatch.setattr("quaternion_mrf.cli.batch._START_METHOD", "spawn")
    save("other.png", spoiled(tiled()))
    fill("photo.png", "other.png", "--mask", "mask.png", "-o", "out").succeeded()
    assert np.array_equal(load("out/other.png"), tiled())
