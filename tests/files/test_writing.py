import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from quaternion_mrf import InputError
from quaternion_mrf.files.images import write_image
from quaternion_mrf.files.writing import replacing
from tests.samples import BOX, QMRF, fill, load, names, noise, save, tiled

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(os.name != "posix", reason="uses links, signals and resource limits"),
]


@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit, RuntimeError])
def test_a_failure_leaves_the_earlier_file_and_no_debris(folder, error):
    before = Path("photo.png").read_bytes()
    with pytest.raises(error), replacing(Path("photo.png")) as temporary:
        temporary.write_bytes(b"half")
        raise error
    assert Path("photo.png").read_bytes() == before
    assert names(folder) == ["mask.png", "photo.png"]


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".tif", ".webp", ".bmp", ".ppm", ".exr"])
@pytest.mark.parametrize("share", [0, 0.5, 0.999])
def test_a_full_disk_leaves_the_earlier_file_and_no_debris(folder, suffix, share):
    import resource

    path, pixels = Path(f"out{suffix}"), noise((60, 80, 3), "float32" if suffix == ".exr" else "uint8")
    write_image(path, pixels)
    before = path.read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match="cannot write"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(share * len(before)), limits[1]))
        try:
            write_image(path, pixels)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before
    assert names(folder) == ["mask.png", path.name, "photo.png"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_command_leaves_no_debris(folder, number):
    save("photo.png", noise((200, 200, 3)))
    Path("trace.txt").write_text("earlier")
    slow = "--box", "20,20,150,150", "--preset", "paper", "--set", "w=8", "--trace", "trace.txt"
    with subprocess.Popen([*QMRF, "complete", "photo.png", *slow], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not any(map(_has_contents, folder.glob(".*.txt"))):
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(), process.stderr.read().strip()) == (128 + number, b"")
    assert names(folder) == ["mask.png", "photo.png", "trace.txt"]
    assert Path("trace.txt").read_text() == "earlier"


def _has_contents(path):
    return path.stat().st_size > 0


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


def test_a_name_that_the_program_chose_is_replaced_only_by_force():
    Path("photo.filled.png").write_text("earlier")
    fill("photo.png", *BOX).refused("photo.filled.png already exists", "--force")
    assert Path("photo.filled.png").read_text() == "earlier"
    fill("photo.png", *BOX, "--force").succeeded()
    assert np.array_equal(load("photo.filled.png"), tiled())


def test_a_named_file_is_replaced_through_its_link_and_stays_private():
    Path("private.png").touch(0o600)
    os.symlink("private.png", "link.png")
    fill("photo.png", *BOX, "-o", "link.png").succeeded()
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


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse such a name")
def test_a_name_that_is_not_unicode_is_refused_plainly():
    os.rename("photo.png", b"\xe9.png")
    fill(os.fsdecode(b"\xe9.png"), *BOX).refused("rename it")
