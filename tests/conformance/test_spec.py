"""What spec/ and docs/porting.md say, held against what the package does."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from quaternion_mrf import solve
from quaternion_mrf.conformance import VERSION
from quaternion_mrf.conformance.cases import requests
from quaternion_mrf.conformance.judging import Judgment
from quaternion_mrf.conformance.operations import OPERATIONS
from quaternion_mrf.conformance.process import ask
from quaternion_mrf.conformance.report import as_lines
from quaternion_mrf.conformance.trace import Tracer, checksum
from quaternion_mrf.parameters import SPEC
from tests.conformance.ports import cases_of, numbers

GUIDE = Path(__file__).parents[2] / "docs" / "porting.md"


def text(name):
    return (SPEC / name).read_text(encoding="utf-8")


def judge(*command):
    return Judgment(cases_of(), ask(command, requests(cases_of()), timeout=60))


def blocks(markdown, language):
    return re.findall(rf"^```{language}\n(.*?)^```", markdown, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "method.md", "protocol.md", "trace.md"])
def test_each_page_states_the_version(name):
    assert re.search(r"[Vv]ersion (\d+)", text(name))[1] == str(VERSION)


def test_each_operation_is_defined_in_the_section_that_reports_cite():
    sections = re.findall(r"^### (\S+)(.*?)(?=^#|\Z)", text("method.md"), re.MULTILINE | re.DOTALL)
    defined = {name: number for number, body in sections for name in re.findall(r"\*\*`(\w+)`\*\*", body)}
    assert defined == {name: operation.section for name, operation in OPERATIONS.items()}


def test_requests_and_answers_keep_to_the_promised_lengths():
    lines = requests(cases_of()).values()
    assert max(int(line.split(maxsplit=3)[2]) for line in lines) <= 1_100_000
    assert max(map(len, lines)) <= 4_000_000
    assert max(len(numbers(case)) for case in cases_of().values()) <= 250_000


def test_the_worked_example_gives_its_trace_and_its_pixel():
    image = np.zeros((2, 8, 3), np.uint8)
    image[..., 0] = [[1, 3, 4, 2, 2, 5, 99, 5], [2, 4, 5, 3, 5, 4, 4, 2]]
    given = {"w": 3, "h": 2, "gap_x": 2, "SSD_0_percent": 25, "L_min": 1, "L_max": 2, "iterations": 5}
    lines = []
    result = solve(image, image[..., 0] == 99, "paper", observer=Tracer(lines.append), **given)
    assert ["".join(lines)] == blocks(text("example.md"), "text")
    assert result.image[0, 6].tolist() == [5, 0, 0]


@pytest.mark.parametrize("dtype", [np.uint32, np.int64])
def test_the_checksum_does_not_overflow(dtype):
    values = range(799_000_000, 799_300_000)
    assert checksum(np.array(values, dtype)) == sum(n * v for n, v in enumerate(values, 1)) % 9_999_991


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("buffer", ["1100000", "9999"])
def test_the_starter_is_a_partial_port_even_with_the_buffer_of_version_1(buffer, tmp_path):
    (tmp_path / "port.c").write_text(text("starter.c").replace("1100000", buffer))
    subprocess.run(["cc", tmp_path / "port.c", "-o", tmp_path / "port", "-lm"], check=True)
    judgment = judge(tmp_path / "port")
    assert (judgment.result, bool(judgment.left_out)) == ("partial", buffer == "9999")
    passing = [name for name in OPERATIONS if judgment.verdicts[name] == "pass"]
    assert passing == ["multiply", "modulus", "belief"]


def test_the_guides_adapter_gets_the_reports_that_the_guide_shows():
    guide = GUIDE.read_text(encoding="utf-8")
    adapter, _ = blocks(guide, "python")
    right, wrong = (
        list(as_lines(judge(sys.executable, "-c", source)))
        for source in (adapter, adapter.replace("p * q", "q * p"))
    )
    for report, shown in zip((right, wrong), blocks(guide, "text"), strict=True):
        assert {line for line in shown.splitlines() if "..." not in line} <= set(report)
