from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from quaternion_mrf import InputError, demo
from quaternion_mrf.cli import app
from quaternion_mrf.figures import page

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
    monkeypatch.setattr(page, "BEFORE_THE_FILM", ())
    monkeypatch.setattr(page, "AFTER_THE_FILM", ())


def explain(*arguments):
    return CliRunner().invoke(app, ["explain", *arguments], catch_exceptions=False).stdout


def test_the_page_holds_all_its_pictures_and_the_name_as_text():
    assert "index.html" in explain(NAME, "--mask", "mask.png", "-o", "new/folder", "--set", "w=6")
    written = Page("new/folder/index.html")
    assert all(link.startswith("data:") for link in written.links)
    formats = [Image.open(BytesIO(b64decode(link.split(",")[1]))).format for link in written.links[1:]]
    assert formats.count("PNG") == 9
    assert formats.count("JPEG") > 2
    assert "b" not in written.tags
    assert f"How {NAME} was completed" in written.text
    assert "\nw: 6\n" in written.text


def test_with_no_arguments_it_explains_the_demo_and_credits_it(monkeypatch, without_figures):
    monkeypatch.setattr(demo, "PHOTO", Path(NAME))
    monkeypatch.setattr(demo, "MASK", Path("mask.png"))
    explain()
    assert demo.CREDIT in Page("explained/index.html").text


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
