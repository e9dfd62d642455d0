from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from quaternion_mrf import InputError, demo
from quaternion_mrf.cli import app
from quaternion_mrf.figures import page, recording
from tests.samples import load, qmrf

NAME = "<b>$name & co.png"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(autouse=True)
def a_picture_and_its_mask(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype=np.uint8)).save(NAME)
    Image.fromarray(np.pad(np.ones((6, 6), bool), ((12, 12), (17, 17)))).save("mask.png")


@pytest.fixture
def without_figures(monkeypatch):
    monkeypatch.setattr(page, "BEFORE_ANIMATION", ())
    monkeypatch.setattr(page, "AFTER_ANIMATION", ())


def explain(*arguments):
    return CliRunner().invoke(app, ["explain", *arguments], catch_exceptions=False).stdout


def test_the_page_holds_all_its_pictures_and_the_name_as_text():
    assert "index.html" in explain(NAME, "--mask", "mask.png", "-o", "new/folder", "--set", "w=6")
    written = Page("new/folder/index.html")
    assert all(link.startswith("data:") for link in written.links)
    files = [b64decode(link.split(",")[1]) for link in written.links[1:]]
    formats = ["SVG" if b"<svg" in file else Image.open(BytesIO(file)).format for file in files]
    assert formats.count("PNG") == 10
    assert formats.count("SVG") >= 17 and "ImageMRF.node_potential in model/potentials.py" in written.text
    assert formats.count("JPEG") > 2
    assert "b" not in written.tags
    assert f"How {NAME} was completed" in written.text
    assert "\nw: 6\n" in written.text


def test_with_no_arguments_it_explains_the_demo_and_credits_it(monkeypatch, without_figures):
    monkeypatch.setattr(demo, "PHOTO", Path(NAME))
    monkeypatch.setattr(demo, "MASK", Path("mask.png"))
    explain()
    assert demo.CREDIT in Page("explained/index.html").text


@pytest.mark.parametrize(
    "marking",
    [
        ["--box", "3,4,5,6", "--grow", "1"],
        ["--mask", "mask.png", "--mask", "corner.png", "--from-alpha"],
    ],
)
def test_the_hole_is_marked_as_for_complete(monkeypatch, without_figures, marking):
    Image.fromarray(np.pad(np.ones((4, 4), bool), ((0, 26), (0, 36)))).save("corner.png")
    erased = Image.open(NAME).convert("RGBA")
    erased.paste((0, 0, 0, 0), (30, 20, 34, 23))
    erased.save("erased.png")
    spy = Mock(wraps=recording.record)
    monkeypatch.setattr(recording, "record", spy)
    explain("erased.png", *marking)
    qmrf("complete", "erased.png", *marking, "--save-mask", "used.png").succeeded()
    assert np.array_equal(spy.call_args.args[1], load("used.png") > 0)


def test_a_page_that_is_there_is_replaced_only_by_force(without_figures):
    Path("index.html").write_text("mine")
    with pytest.raises(InputError, match="--force"):
        explain(NAME, "--mask", "mask.png", "-o", ".")
    assert Path("index.html").read_text() == "mine"
    explain(NAME, "--mask", "mask.png", "-o", ".", "--force")
    assert NAME in Page("index.html").text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give --mask"),
        (["--mask", "mask.png", "-o", "mask.png"], "cannot make the folder"),
        (["--mask", "mask.png", "--invert"], "probably inverted"),
        (["--mask", "mask.png", "--set", "w=1"], "nearest valid value is 2"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        explain(NAME, *arguments)
