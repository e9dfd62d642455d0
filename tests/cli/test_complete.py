import json
import os
import shlex
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from quaternion_mrf import __version__, complete, demo, solve
from quaternion_mrf.conformance.trace import Tracer
from quaternion_mrf.errors import Note
from tests.samples import BOX, EXACT, HOLE, QMRF, fill, load, names, qmrf, save, tiled

pytestmark = pytest.mark.usefixtures("folder")


def landscape():
    return save("land.png", demo.load()[0][150:210, 100:180])


def test_help_and_version_load_nothing_heavy():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *QMRF[1:], "-h"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "complete" in ran.stdout and "typer" in imported
    assert not imported & {"rich", "matplotlib", "OpenImageIO", "yaml", "multiprocessing"}
    assert qmrf("--version").succeeded() == f"qmrf {__version__}\n"
    assert "--mask" in qmrf("complete", "-h").succeeded()


@pytest.mark.parametrize("options", [("--preset", "paper"), ("--seed", "5")])
def test_the_reported_parameters_repeat_the_run(options):
    command = "complete", landscape(), *BOX
    summary = qmrf(*command, *options, "-o", "a.png").succeeded()
    assert "land.png -> a.png: filled 48 pixels (1.0% of 80×60)" in summary
    repeat = shlex.split(summary.partition("parameters:")[2])
    report = json.loads(qmrf(*command, *repeat, "-o", "b.png", "--json").succeeded())
    Path("p.json").write_text(json.dumps(report["results"][0]["parameters"]))
    again = qmrf(*command, "--preset", report["preset"], "--params", "p.json", "-o", "c.png").succeeded()
    assert again.partition("parameters:")[2] == summary.partition("parameters:")[2]
    assert np.array_equal(load("a.png"), load("b.png")) and np.array_equal(load("a.png"), load("c.png"))


def test_the_command_gives_the_pixels_of_the_python_call():
    qmrf("complete", landscape(), "--box", "20,10,30,30", "--seed", 3).succeeded()
    hole = np.zeros((60, 80), bool)
    hole[10:40, 20:50] = True
    assert np.array_equal(load("land.filled.png"), complete(load("land.png"), hole, seed=3))


def test_set_wins_over_the_file():
    Path("p.yaml").write_text("w: 4\niterations: 2\n")
    used = json.loads(fill("photo.png", *BOX, "--params", "p.yaml", "--json").succeeded())["results"][0]
    assert (used["parameters"]["w"], used["parameters"]["iterations"]) == (8, 2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--preset", "papre"), ("papre", "'paper'")),
        (("--set", "sead=1"), ("sead", "'seed'")),
        (("--set", "observer=1"), ("observer",)),
        (("--set", "preset=paper"), ("--preset",)),
        (("--set", "seed"), ("KEY=VALUE",)),
        (("--seed", -1), ("nearest valid value is 0",)),
        (("--preset", "paper", "--seed", 1), ("photo preset",)),
        (("--preset", "paper", "--set", "w=99"), ("w is 99", "64")),
        (("--params", "absent.yaml"), ("absent.yaml",)),
        (("--trace", "t.txt"), ("--preset paper",)),
        (("--jobs", 0), ("--jobs",)),
        (("--jobs", "two"), ("--jobs", "valid int", "qmrf complete -h")),
        (("--maks", "m.png"), ("--maks", "--mask")),
        (("--mask",), ("--mask", "requires")),
        (("--plain",), ("--preset paper",)),
        (("--line", "1,2,3"), ("X1,Y1,X2,Y2",)),
        (("--line", "1,2,3,4,5"), ("X1,Y1,X2,Y2",)),
        (("--line", "1,2,3,nan"), ("X1,Y1,X2,Y2",)),
        (("--line", "1,2,3,4", "--preset", "paper"), ("--preset photo",)),
    ],
)
def test_a_bad_option_is_one_line_and_writes_nothing(options, words):
    qmrf("complete", "photo.png", *BOX, *options).refused(*words)
    assert names(Path()) == ["mask.png", "photo.png"]


def test_a_missing_argument_or_an_unknown_command_is_one_line():
    qmrf("complete").refused("IMAGE", "qmrf complete -h")
    qmrf("compete").refused("compete", "complete")
    assert "Commands:" in qmrf().err


def test_parameter_files_are_joined_and_the_last_wins():
    Path("a.yaml").write_text("iterations: 2\ngap_x: 2\n")
    Path("b.yaml").write_text("iterations: 3\n")
    report = fill("photo.png", *BOX, "--params", "a.yaml", "--params", "b.yaml", "--json").succeeded()
    used = json.loads(report)["results"][0]["parameters"]
    assert (used["iterations"], used["gap_x"]) == (3, 2)


def test_lines_and_plain_reach_the_fill(monkeypatch):
    spy = Mock(wraps=solve)
    monkeypatch.setattr("quaternion_mrf.cli.job.solve", spy)
    qmrf("complete", "photo.png", *BOX, "--line", "5,12,35,14", "--line", "22,2,24,12.5,22,28").succeeded()
    assert spy.call_args.kwargs["lines"] == [(5, 12, 35, 14), (22, 2, 24, 12.5, 22, 28)]
    fill("photo.png", *BOX, "--plain", "-o", "plain.png").succeeded()
    assert spy.call_args.kwargs["plain"] is True
    assert np.array_equal(load("plain.png"), tiled())


def test_a_note_is_one_plain_line(monkeypatch):
    def noting(result):
        def note(*arguments, **options):
            warnings.warn("it is\x1b retired", Note, stacklevel=2)
            return result(*arguments, **options)

        return note

    monkeypatch.setattr("quaternion_mrf.parameters.overrides.read_parameters", noting(lambda path: {}))
    monkeypatch.setattr("quaternion_mrf.cli.job.solve", noting(solve))
    ran = fill("photo.png", *BOX, "--params", "old.yaml")
    assert (ran.code, ran.err) == (0, "note: it is\\x1b retired\n")
    assert "  note: it is\\x1b retired\n" in ran.out


def test_an_erased_object_can_be_filled_into_a_jpeg():
    save("erased.png", np.dstack([tiled(), ~HOLE * np.uint8(255)]))
    fill("erased.png", "--from-alpha", "-o", "out.jpg").succeeded()
    assert np.abs(load("out.jpg") - tiled().astype(int)).mean() < 4
    fill("erased.png", "--box", "2,2,4,4", "-o", "clear.jpg").refused("JPEG cannot hold")


def test_paper_refuses_a_camera_photo_with_the_ways_on():
    save("big.png", np.zeros((2000, 3000), np.uint8))
    qmrf("complete", "big.png", "--box", "500,500,900,900", "--preset", "paper").refused("photo", "max_work")


def test_the_trace_is_that_of_the_run():
    lines = []
    complete(load("photo.png"), HOLE, observer=Tracer(lines.append), **EXACT)
    fill("photo.png", *BOX, "--trace", "trace.txt").succeeded()
    assert Path("trace.txt").read_bytes().decode() == "".join(lines)
    fill("photo.png", "mask.png", *BOX, "--trace", "trace.txt").refused("one image")


def test_json_reports_a_failure_too():
    ran = fill("absent.png", *BOX, "--json")
    (result,) = json.loads(ran.out)["results"]
    assert ran.code == 2 and result["output"] is None and "absent.png" in result["error"]


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal, and such a file name")
def test_a_terminal_shows_progress_and_obeys_nothing_in_a_file_name():
    name = "[bold]a\x1b]0;b\x07[red].png"
    Path("photo.png").rename(name)
    reader, terminal = os.openpty()
    command = *QMRF, "complete", name, *BOX
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while more := os.read(reader, 4096):
                shown += more
    os.close(reader)
    assert "━" in shown.decode() and b"\x1b]0;" not in shown
    assert shown.count(rb"[bold]a\x1b]0;b\x07[red].png") >= 2


def test_the_demo_removes_the_fir_and_overwrites_nothing():
    Path("qmrf-demo.png").write_text("mine")
    assert "CC BY 4.0" in qmrf("demo").succeeded()
    assert Path("qmrf-demo.png").read_text() == "mine"
    (image, hole), sheet = demo.load(), load("qmrf-demo-2.png")
    before, after = sheet[:, :480], sheet[:, -480:]
    assert np.array_equal(before, image) and np.array_equal(after[~hole], image[~hole])
    assert after[hole].mean() > before[hole].mean() + 10  # the fir is the darkest thing there
