"""A small photo with an object to remove, an editor and a server for it, and a browser."""

import os

import pytest

from quaternion_mrf.paint.document import Document
from quaternion_mrf.paint.editor import Editor
from quaternion_mrf.paint.server import Server
from tests.paint.scene import photo_with_objects
from tests.samples import save


@pytest.fixture
def photo(tmp_path):
    return save(tmp_path / "photo.png", photo_with_objects())


@pytest.fixture
def editor(photo):
    return Editor(Document(photo))


@pytest.fixture
def server(editor):
    with Server(editor) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from scripts.browser import CHROMIUM, chromium

    if not CHROMIUM:
        reason = "the browser tests need Chromium: install it, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("QMRF_REQUIRE_BROWSER") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser
