"""Time whole commands, start-up included, each against a lower bound or the best other tool."""

import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from quaternion_mrf import demo
from scripts.benchmark.cases import Case
from scripts.benchmark.methods import GMIC_INPAINT
from scripts.benchmark.timing import command, side_by_side

_QMRF = Path(sys.executable).with_name("qmrf")
_NUMPY = "`import numpy`", command(sys.executable, "-c", "import numpy")


def rows(sets: Mapping[str, Sequence[Case]], repeat: int) -> Iterator[list[str]]:
    importing = command(sys.executable, "-c", "import quaternion_mrf")
    yield side_by_side("`import quaternion_mrf`", importing, *_NUMPY, 4 * repeat)
    yield side_by_side("`qmrf --help`", command(_QMRF, "--help"), *_NUMPY, 4 * repeat)
    starting = command(_QMRF, "complete", "--help")
    yield side_by_side("`qmrf complete --help`", starting, *_NUMPY, 4 * repeat)
    verify, answer = command(_QMRF, "verify", "--", _QMRF, "answer"), command(_QMRF, "answer")
    yield side_by_side("`qmrf verify -- qmrf answer`", verify, "`qmrf answer`, idle", answer, repeat)
    with TemporaryDirectory() as name:
        folder = Path(name)
        demo_command = _QMRF, "demo", "--force", "-o", folder / "demo.png"
        yield side_by_side("`qmrf demo`", command(*demo_command), *_NUMPY, repeat)
        Image.open(demo.PHOTO).crop((90, 90, 130, 130)).save(folder / "part.png")
        yield side_by_side(
            "`qmrf match`", command(_QMRF, "match", demo.PHOTO, folder / "part.png"), *_NUMPY, repeat
        )
        explain = command(_QMRF, "explain", demo.PHOTO, "--mask", demo.MASK, "-o", folder / "page")
        paper = command(*demo_command, "--preset", "paper")
        yield side_by_side("`qmrf explain`", explain, "one run of `paper`", paper, 1)
        for size, cases in sets.items():
            if shutil.which("gmic") and cases:
                yield _against_gmic(size, cases, folder)
        if sets.get("medium"):
            yield from _batch(sets["medium"], folder, repeat)


def _save(cases: Sequence[Case], count: int, folder: Path) -> list[Path]:
    """Save ``count`` JPEG photos, with masks of the same names in masks/, and return the photos' paths."""
    (folder / "masks").mkdir(exist_ok=True)
    photos = [folder / f"{number}.jpg" for number in range(count)]
    for photo, case in zip(photos, cycle(cases)):
        Image.fromarray(case.truth).save(photo, quality=92)
        Image.fromarray(case.hole).convert("L").save(_mask(photo))
    return photos


def _mask(photo: Path) -> Path:
    return photo.parent / "masks" / f"{photo.stem}.png"


def _against_gmic(size: str, cases: Sequence[Case], folder: Path) -> list[str]:
    photos, out = _save(cases, len(cases), folder), folder / "out.png"
    ours = [
        command(_QMRF, "complete", photo, "--mask", _mask(photo), "-o", out, "--force") for photo in photos
    ]
    theirs = [
        command("gmic", photo, _mask(photo), *GMIC_INPAINT.split(), "output[0]", out) for photo in photos
    ]
    name = f"`qmrf complete`, JPEG to PNG, once for each of {len(photos)} {size} photos"
    return side_by_side(name, lambda: [run() for run in ours], "`gmic`", lambda: [run() for run in theirs], 1)


def _batch(cases: Sequence[Case], folder: Path, repeat: int) -> Iterator[list[str]]:
    batch = _QMRF, "complete", *_save(cases, 20, folder), "--mask", folder / "masks", "-o", folder / "filled"
    one, two = (command(*batch, "--force", "--jobs", jobs) for jobs in (1, 2))
    yield side_by_side("A batch of 20 medium photos, `--jobs 1`", one, "`--jobs 2`", two, repeat)
    yield side_by_side("The same batch again, all skipped", command(*batch), *_NUMPY, repeat)
