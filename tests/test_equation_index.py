"""docs/equations.md and spec/errata.md are complete, and name only what exists."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from tests.markdown import anchors, links, read

ROOT = Path(__file__).parent.parent
INDEX, ERRATA = ROOT / "docs" / "equations.md", ROOT / "spec" / "errata.md"

RULES = {
    "2.1": ["Nodes and edges", "Labels", "Pairwise potential"],
    "2.2": [
        "Label of greatest belief",
        "Convergence",
        "Message scheduling",
        "Relative belief",
        "Priority and b_conf",
        "Dynamic label pruning and b_prune",
        "SSD_similar",
        "L_min and L_max",
        "Reduced matrices",
    ],
    "5": [
        "w = h and gap = h/2",
        "Spread of patch entropies",
        "Patch size",
        "Pruning parameters",
        "Compositing",
        "The whole method",
    ],
}


@cache
def defined(path):
    """The functions, classes and methods of a Python file."""

    def names(body, prefix=""):
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                yield prefix + node.name
            if isinstance(node, ast.ClassDef):
                yield from names(node.body, f"{node.name}.")

    return set(names(ast.parse(read(path)).body))


ROWS = [[cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"(?m)^\| \d.*", read(INDEX))]


def test_each_equation_and_each_rule_has_its_row():
    assert [row[0] for row in ROWS[:21]] == [str(n) for n in range(1, 22)]
    assert [row[:2] for row in ROWS[21:]] == [[section, rule] for section in RULES for rule in RULES[section]]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(row[:2]))
def test_a_row_names_a_function_and_a_test_that_exist(row):
    _, _, functions, tests, _ = row
    for cell, start in (functions, "../quaternion_mrf/"), (tests, "../tests/"):
        assert len(links(cell)) == len(cell.split(", "))
        for name, target in links(cell):
            assert target.startswith(start) and name.strip("`") in defined(INDEX.parent / target)


def test_each_erratum_is_in_the_index():
    cited = {target.partition("#")[2] for row in ROWS for _, target in links(row[4])}
    assert cited == anchors(ERRATA, "###") | {"what-the-paper-leaves-open"}


def test_each_erratum_has_its_own_test():
    entries = re.split(r"(?m)^### ", read(ERRATA))[1:]
    named = [re.search(r"(?m)^Test: `(\w+)`", entry)[1] for entry in entries]
    tests = [name for name in defined(ROOT / "tests" / "test_errata.py") if name.startswith("test_")]
    assert sorted(named) == sorted(tests)


def test_the_index_points_at_the_plain_path():
    folders = {target.split("/")[2] for row in ROWS for _, target in links(row[2])}
    assert folders == {"algebra", "signals", "model", "inference", "paper.py"}
