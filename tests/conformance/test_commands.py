import json
import sys

import pytest
from typer.testing import CliRunner

from quaternion_mrf import InputError
from quaternion_mrf.cli import app
from quaternion_mrf.conformance.operations import OPERATIONS

ANSWER = [sys.executable, "-m", "quaternion_mrf", "answer"]


def qmrf(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.fixture
def through_files(tmp_path):
    """Verify `qmrf answer` through files, with its requests or answers changed on the way."""
    requests, answers = tmp_path / "requests.txt", tmp_path / "answers.txt"

    def run(*options, ask=str, tell=str.encode):
        assert qmrf("verify", "--write-requests", requests, "--force", *options).exit_code == 0
        answers.write_bytes(tell(qmrf("answer", stdin=ask(requests.read_text())).stdout))
        return qmrf("verify", "--answers", answers, *options)

    return run


def test_the_package_passes_its_own_kit():
    result = qmrf("verify", "--json", "--timeout", 60, "--", *ANSWER)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["result"], report["departure"]) == (0, "pass", None)
    assert report["left_out"] == []
    assert list(report["operations"]) == list(OPERATIONS)


def test_random_cases_go_through_files(through_files):
    result = through_files("--only", "exp,message", "--random", 3, "--seed", 8)
    assert result.exit_code == 0
    assert "PASS: 2 of 2 operations" in result.stdout
    assert "--random 3 --seed 8" in result.stdout


def test_answers_written_on_windows_are_read(through_files):
    result = through_files(
        "--only", "exp", tell=lambda text: text[4:].replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert result.exit_code == 0


def test_the_report_leads_with_the_departure(through_files):
    result = through_files("--only", "exp,qft_right", ask=lambda text: text.replace("qft_right", "qft_left"))
    lines = result.stdout.splitlines()
    assert result.exit_code == 1
    assert lines[:2] == [
        "First departure: qft_right (Eq. 13): wrong",
        "Known mistake:   left and right are swapped",
    ]
    assert "section 2.1 of" in lines[2]
    assert all(f"\n  {title} " in result.stdout for title in ("input", "expected", "got"))


def test_the_json_departure_can_be_replayed(through_files):
    swapped = through_files("--only", "qft_right", "--json", ask=lambda t: t.replace("qft_right", "qft_left"))
    departure = json.loads(swapped.stdout)["departure"]
    replayed = qmrf("answer", stdin=departure["request"].replace("qft_right", "qft_left")).stdout
    assert replayed.split()[1:] == departure["answer"].split()
    assert departure["got"] != departure["expected"]


def test_a_partial_port_has_its_own_exit_code(through_files):
    result = through_files("--only", "exp,ssd", ask=lambda text: text.replace("ssd", "unheard_of"))
    assert result.exit_code == 3
    assert "PARTIAL: 1 of 2" in result.stdout


def test_a_programs_words_are_shown_as_plain_text():
    shout = r"import sys; text = '\x1b[2J[red]\a'; print(10001, text); print(text); sys.exit(text)"
    result = qmrf("verify", "--only", "multiply", "--", sys.executable, "-I", "-S", "-c", shout)
    assert result.stdout.count(r"\x1b[2J[red]\x07") == 4
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "give one of"),
        (["--answers", "a", "--", "port"], "give one of"),
        (["--", "./no-such-port"], "cannot start"),
        (["--only", "qft", "--", "port"], "choose from multiply"),
        (["--precision", "half", "--", "port"], "give double or single"),
        (["--own-conventions", "--only", "lattice", "--", "port"], "depends on conventions"),
        (["--timeout", "nan", "--", "port"], "positive"),
        (["--random", "2", "--answers", "a"], "needs --seed"),
        (["--answers", "missing.txt"], "cannot read"),
        (["--write-requests", "missing/requests.txt"], "cannot write"),
        (["--write-requests", "."], "it is a folder"),
        (["--write-requests", "port.m"], "add --force"),
    ],
)
def test_bad_usage_names_the_cause_and_loses_nothing(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "port.m").write_text("mine")
    with pytest.raises(InputError, match=words):
        qmrf("verify", *arguments)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_answer_speaks_the_protocol():
    requests = "0 version 1 1\n\n7 multiply 8  0 1 0 0  0 0 1 0\n8 divide 0\n"
    assert qmrf("answer", stdin=requests).stdout == "0 1\n7 0.0 0.0 0.0 1.0\n8 unsupported\n"


def test_answer_says_which_line_it_refuses():
    with pytest.raises(InputError, match="line 2 is not a valid request"):
        qmrf("answer", stdin="0 version 1 1\nhello")
