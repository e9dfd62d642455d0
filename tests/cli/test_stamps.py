import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.samples import HOLE, fill, load, save, spoiled, tiled

BATCH = "in", "--mask", "mask.png", "-o", "out", "--save-mask", "used"


@pytest.fixture(autouse=True)
def first_run(folder):
    Path("in").mkdir()
    for name in "ab":
        save(f"in/{name}.png", spoiled(tiled()))
    return json.loads(fill(*BATCH, "--json").succeeded())["results"]


def test_a_rerun_fills_only_what_is_missing():
    Path("out/b.png").unlink()
    save("in/c.png", spoiled(tiled()))
    before = Path("out/a.png").stat()
    assert "2 of 3 images filled, 1 skipped as already done, 0 failed" in fill(*BATCH, "-j", 2).succeeded()
    assert Path("out/a.png").stat().st_ino == before.st_ino
    assert np.array_equal(load("out/b.png"), tiled())
    assert "3 of 3 images filled" in fill(*BATCH, "--force").succeeded()


def test_a_skipped_image_has_every_key_of_version_1_in_the_report(first_run):
    skipped = json.loads(fill(*BATCH, "--json").succeeded())["results"][0]
    version_1 = "image mask error output saved_mask width height filled seconds parameters notes"
    assert set(version_1.split()) <= skipped.keys() == first_run[0].keys()
    assert (skipped["skipped"], skipped["error"], skipped["width"], skipped["height"]) == (True, None, 40, 30)
    assert not first_run[0]["skipped"]


@pytest.mark.parametrize("change", ["option", "mask", "photo", "other folder", "edited output"])
def test_an_output_of_anything_else_is_neither_skipped_nor_replaced(change):
    command = BATCH
    if change == "option":
        command += "--grow", 1
    elif change == "mask":
        save("mask.png", np.roll(HOLE, 1))
    elif change == "photo":
        save("in/a.png", tiled() // 2)
    elif change == "other folder":
        command = shutil.copytree("in", "other"), *BATCH[1:]
    else:
        os.utime("out/a.png", (10**9, 10**9))
    before = Path("out/a.png").read_bytes()
    ran = fill(*command)
    assert ran.code == 1 and "a.png already exists" in ran.err and "--force" in ran.err
    assert Path("out/a.png").read_bytes() == before
