"""The manual's links lead somewhere, and its reference leaves nothing out."""

import re
from pathlib import Path

import pytest

import quaternion_mrf
from quaternion_mrf.cli import app
from tests.markdown import anchors, links, read

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("spec/*.md")])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_to_a_file_and_a_heading(page):
    for _, link in links(read(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    commands = [f"qmrf {command.callback.__name__}" for command in app.registered_commands]
    assert [
        name for name in quaternion_mrf.__all__ + commands if not re.search(rf"`{name}\b", reference)
    ] == []
