"""Release 0.1.0 wrote the files in version_1/. They must open in every later release."""

from pathlib import Path

import numpy as np

from quaternion_mrf import solve
from quaternion_mrf.conformance.cases import read_vectors
from quaternion_mrf.conformance.judging import Judgment, difference
from quaternion_mrf.conformance.replies import Replies
from quaternion_mrf.conformance.report import as_lines
from quaternion_mrf.conformance.trace import Tracer
from tests.conformance.ports import cases_of

STORED = Path(__file__).with_name("version_1")


def test_stored_answers_still_pass_and_the_report_says_what_they_leave_untested():
    cases, replies = cases_of(random=2, seed=7), Replies()
    replies.read((STORED / "answers.txt").read_bytes(), cases)
    *_, note, _, summary = as_lines(Judgment(cases, replies))
    assert summary.startswith("PASS: 33 of 33 operations pass (359 of 359 cases")
    assert note.startswith(f"NOT TESTED: {len(cases) - 359} cases")
    assert not replies.stray


def test_stored_vectors_open_and_hold():
    basic, extended = read_vectors(STORED / "message.json")
    assert (len(basic), extended) == (6, [])
    assert not any(difference(case.expected, case.operation.answer(case.inputs), 0) for case in basic)


def test_a_stored_trace_is_written_again_to_the_byte():
    y, x = np.indices((12, 14))
    image = (np.stack([y * x, 7 * y + x * x, y * y * x], -1) % 256).astype(np.uint8)
    given = {"w": 4, "h": 4, "gap_x": 2, "gap_y": 2, "SSD_0": 3000, "L_min": 2, "L_max": 3, "iterations": 2}
    lines = []
    solve(image, (abs(y - 5) < 2) & (abs(x - 9) < 2), "paper", observer=Tracer(lines.append), **given)
    assert "".join(lines) == (STORED / "trace.txt").read_text()
