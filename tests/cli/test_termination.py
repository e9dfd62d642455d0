"""A command that is stopped leaves no temporary file and no worker."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.samples import BOX, EXACTLY, names

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(sys.platform != "linux", reason="sends signals, and patches forked workers"),
]

# The command, held up in the middle of each write until a file named "go" exists.
STALLING = """
import os, signal, sys, time
from quaternion_mrf import cli
from quaternion_mrf.cli import job

def stall(path, *arguments):
    with job.replacing(path):
        os.write(1, b".")
        while not os.path.exists("go"):
            time.sleep(0.01)
    return []

job.write_picture = stall
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
signal.signal(signal.SIGHUP, getattr(signal, sys.argv.pop(1)))
cli.main()
"""


def start(*images, hang_up="SIG_DFL"):
    """Start the command, and return when each image is being written."""
    command = "complete", *images, *BOX, *EXACTLY, "-o", "out", "--jobs", "2", "--force"
    process = subprocess.Popen(
        [sys.executable, "-c", STALLING, hang_up, *command],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    assert process.stdout.read(len(images)) == b"." * len(images)
    return process


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_earlier_file(name):
    Path("out").mkdir()
    Path("out/photo.png").write_text("earlier")
    process, number = start("photo.png"), getattr(signal, name)
    process.send_signal(number)
    assert (process.communicate(timeout=90)[1], process.returncode) == (b"", 128 + number)
    assert names(Path("out")) == ["photo.png"] and Path("out/photo.png").read_text() == "earlier"


@pytest.mark.parametrize(
    ("send", "name"), [("killpg", "SIGINT"), ("killpg", "SIGHUP"), ("kill", "SIGTERM"), ("kill", "SIGKILL")]
)
def test_workers_end_with_their_parent(send, name):
    process = start("photo.png", "mask.png")
    getattr(os, send)(process.pid, getattr(signal, name))
    # The workers share these pipes, so this returns only when they have ended too.
    assert process.communicate(timeout=90) == (b"", b"")
    assert process.returncode != 0 and names(Path("out")) == []


def test_under_nohup_a_hang_up_is_ignored():
    process = start("photo.png", "mask.png", hang_up="SIG_IGN")
    os.killpg(process.pid, signal.SIGHUP)
    Path("go").touch()
    assert b"2 of 2 images filled" in process.communicate(timeout=90)[0]
