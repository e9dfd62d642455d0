"""Imports point one way, as docs/architecture.md draws them."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import quaternion_mrf

PACKAGE = Path(quaternion_mrf.__file__).parent

# From the bottom up. A part may import only from the rows above its own here.
LAYERS = [
    "arrays errors threads",
    "algebra events parameters result",
    "signals pixels",
    "model inference",
    "paper_limits",
    "paper",
    "fast",
    "public",
    "toolbox",
    "photo matching",
    "completion",
    "__init__ conformance figures",
    "files",
    "demo",
    "paint",
    "cli",
    "__main__",
]
LAYER = {part: number for number, row in enumerate(LAYERS) for part in row.split()}
LIBRARIES = {
    "parameters": {"yaml"},
    "figures": {"matplotlib"},
    "files": {"OpenImageIO", "PIL", "pillow_heif", "simplejpeg"},
    "paint": {"PIL", "werkzeug"},
    "threads": {"threadpoolctl"},
    "cli": {"typer", "rich", "OpenImageIO"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: str(path.relative_to(PACKAGE))
)
def test_a_module_imports_only_what_lies_below_it(path):
    part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    for top, *names in imported(path):
        if top == "quaternion_mrf":
            other = names[0] if names and names[0] in LAYER else "__init__"
            assert other == part or LAYER[other] < LAYER[part]
        else:
            assert top in {"numpy", *sys.stdlib_module_names, *LIBRARIES.get(part, ())}


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("quaternion_mrf", {"matplotlib", "typer", "OpenImageIO", "rich", "yaml"}),
        ("quaternion_mrf.cli", {"matplotlib", "OpenImageIO"}),
    ],
)
def test_importing_loads_nothing_heavy(module, absent):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert module in loaded
    assert not absent.intersection(loaded)
