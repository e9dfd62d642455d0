"""Small pictures whose right fill is known, and a way to run ``qmrf`` on them."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from quaternion_mrf import cli
from quaternion_mrf.files.images import write_picture
from quaternion_mrf.files.picture import Picture

HEIGHT, WIDTH = 30, 40
HOLE = np.zeros((HEIGHT, WIDTH), bool)
HOLE[10:16, 20:28] = True
HOLE.flags.writeable = False
BOX = ("--box", "20,10,8,6")

# The paper preset restores a tiled picture exactly, and with these parameters quickly.
EXACT = {"preset": "paper", "w": 8, "L_min": 1, "L_max": 1}
EXACTLY = ("--preset", "paper", "--set", "w=8 L_min=1 L_max=1")

QMRF = (sys.executable, "-m", "quaternion_mrf")


def noise(shape, dtype="uint8"):
    """Random values over the whole range of an integer type, or from 0 to 1 for floats."""
    shares = np.random.default_rng(0).random(shape)
    return (shares if np.dtype(dtype).kind == "f" else shares * np.iinfo(dtype).max).astype(dtype)


def tiled(channels=3, dtype="uint8"):
    """A picture with a period of five pixels."""
    return np.tile(noise((5, 5, channels), dtype), (HEIGHT // 5, WIDTH // 5, 1))


def spoiled(image, value=0):
    """The image with the pixels of ``HOLE`` overwritten."""
    return np.where(HOLE[..., None], value, image).astype(image.dtype)


def write_image(path, pixels):
    write_picture(path, Picture(np.atleast_3d(pixels)))


def save(path, pixels, **options):
    """Write with Pillow, which shares no code with the reader under test."""
    Image.fromarray(np.squeeze(pixels)).save(path, **options)
    return path


def load(path):
    with Image.open(path) as image:
        return np.array(image)


class Ran(NamedTuple):
    """The exit code, standard output and standard error of a command."""

    code: int
    out: str
    err: str

    def refused(self, *words):
        """Check for exit code 2 and one line that holds each of the words."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        assert all(str(word) in self.err for word in words), self.err

    def succeeded(self):
        assert (self.code, self.err) == (0, ""), self.err
        return self.out


def qmrf(*arguments):
    """Run the command in this process."""
    with (
        patch.object(sys, "argv", ["qmrf", *map(str, arguments)]),
        patch.object(cli, "exit_on_termination"),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as ending,
    ):
        cli.main()
    return Ran(ending.value.code, out.getvalue(), err.getvalue())


def fill(*arguments):
    """Run ``qmrf complete`` with the options that restore a tiled picture exactly."""
    return qmrf("complete", *arguments, *EXACTLY)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A new current folder with two files: photo.png, and mask.png, which marks its spoiled pixels."""
    monkeypatch.chdir(tmp_path)
    save("photo.png", spoiled(tiled()))
    save("mask.png", HOLE)
    return tmp_path


def names(folder):
    return sorted(path.name for path in folder.iterdir())
