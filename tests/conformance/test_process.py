import os
import signal
import subprocess
import sys
import time

import pytest

from quaternion_mrf.conformance.cases import requests, select
from quaternion_mrf.conformance.judging import Judgment
from quaternion_mrf.conformance.process import ask
from quaternion_mrf.conformance.replies import Verdict

CASES = select(["conjugate", "modulus", "from_rgb"])
FIRST_MODULUS = min(select(["modulus"]))

# A right port of the three operations, but for what it does on meeting `modulus`, and at the end.
PORT = """
import math, os, sys, time
for request in sys.stdin:
    id, name, _, *words = request.split()
    q = [float(word) for word in words]
    if name == "modulus":
        {on_modulus}
    r = dict(from_rgb=[0, *q], modulus=[math.hypot(*q)], conjugate=[q[0], *(-c for c in q[1:])])
    print(id, *r.get(name, []), flush={flush})
{at_end}
"""


def port(on_modulus="pass", at_end="", flush=True):
    return [sys.executable, "-I", "-S", "-c", PORT.format(on_modulus=on_modulus, at_end=at_end, flush=flush)]


def judge(*changes, timeout=20, **more):
    return Judgment(CASES, ask(port(*changes, **more), requests(CASES), timeout))


def is_gone(pid):
    """A killed orphan may linger as a zombie, which holds nothing."""
    for _ in range(200):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
        if state.strip()[:1] in ("", "Z"):
            return True
        time.sleep(0.01)
    return False


def allow_ctrl_c():
    """A program that runs in the background inherits SIGINT as ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_all_cases_go_through_one_process(tmp_path):
    starts = tmp_path / "starts"
    assert judge(at_end=f"open({str(starts)!r}, 'a').write('x')").result == "pass"
    assert starts.read_text() == "x"


@pytest.mark.parametrize("flush", [True, False])
@pytest.mark.parametrize("ending", ["os._exit(7)", "os.kill(os.getpid(), 9)", "1 / 0"])
def test_a_crash_is_blamed_on_its_case_even_if_earlier_answers_are_lost(ending, flush):
    judgment = judge(ending, flush=flush)
    assert list(judgment.verdicts.values()) == ["pass", "crashed", "unanswered"]
    assert judgment.departure.id == FIRST_MODULUS
    assert ("ZeroDivisionError" in str(judgment.replies.errors)) == (ending == "1 / 0")


def test_half_an_answer_before_a_crash_is_not_judged():
    assert judge("print(id, 1, end='', flush=True); os._exit(1)").departure.verdict == Verdict.CRASHED


def test_a_hang_times_out_even_if_it_chatters():
    judgment = judge("while True: print('working', flush=True); time.sleep(0.05)", timeout=0.5)
    assert (judgment.departure.id, judgment.departure.verdict) == (FIRST_MODULUS, Verdict.TIMED_OUT)


def test_the_timeout_is_for_each_answer():
    assert judge("time.sleep(0.22)", timeout=1).result == "pass"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_flood_is_stopped(stream):
    judgment = judge(f"while True: sys.{stream}.write('x' * 9999)")
    assert (judgment.departure.id, judgment.departure.verdict) == (FIRST_MODULUS, Verdict.FLOODED)


@pytest.mark.parametrize(("ending", "verdict"), [("sys.exit(1)", "crashed"), ("time.sleep(60)", "timed out")])
def test_right_answers_with_a_bad_ending_fail(ending, verdict):
    judgment = judge(at_end=ending, timeout=0.5)
    assert (judgment.result, judgment.departure, judgment.replies.fault.verdict) == ("fail", None, verdict)


def test_a_long_request_gets_more_time():
    command = [sys.executable, "-I", "-S", "-c", "import time; time.sleep(1); print(7, 0)"]
    assert ask(command, {7: "7 padding 40000" + " 2" * 40_000}, timeout=0.7).fault is None


def test_a_program_that_skips_requests_fails():
    judgment = judge("continue")
    assert list(judgment.verdicts.values()) == ["pass", "unanswered", "pass"]
    assert judgment.result == "fail"


def test_debugging_output_is_kept_but_not_judged():
    judgment = judge("print('here')")
    assert (judgment.result, judgment.replies.stray[0]) == ("pass", "here")


@pytest.mark.skipif(os.name != "posix", reason="uses fork and ps")
@pytest.mark.parametrize("parent", ["sys.exit()", "time.sleep(60)"])
def test_no_child_is_left_behind(parent):
    judgment = judge(
        at_end=f"child = os.fork()\nif child: print('child', child, flush=True); {parent}\ntime.sleep(60)",
        timeout=0.5,
    )
    assert is_gone(judgment.replies.stray[0].split()[1])


@pytest.mark.skipif(os.name != "posix", reason="uses signals and ps")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_ending_the_verifier_ends_the_port(name, tmp_path):
    pid = tmp_path / "pid"
    command = port(
        f"import signal; open({str(pid)!r}, 'w').write(str(os.getpid())); "
        f"os.kill(os.getppid(), signal.{name}); time.sleep(60)"
    )
    verifier = [sys.executable, "-m", "quaternion_mrf", "verify", "--only", "modulus", "--", *command]
    run = subprocess.run(verifier, capture_output=True, text=True, timeout=60, preexec_fn=allow_ctrl_c)
    assert run.returncode > 128
    assert "Traceback" not in run.stderr
    assert is_gone(pid.read_text())


BELIEF = """
import sys
while request := sys.stdin.readline({buffer}):
    id, name, count, *words = request.split()
    if {gives_up}:
        sys.exit(1)
    if name == "belief":
        L, *x = map(int, words)
        print(id, L, *(-x[l] - sum(x[L + 2 + l :: L]) for l in range(L)))
    else:
        print(id, "unsupported")
"""


@pytest.mark.parametrize(
    ("gives_up", "buffer", "result", "left_out"),
    [
        ("False", -1, "pass", 0),
        ("False", 100_000, "pass", 1),
        ("int(count) >= 10_000", -1, "pass", 1),
        ("name == 'belief' and int(words[0]) > 65535", -1, "fail", 0),
    ],
)
def test_a_small_buffer_is_allowed_but_a_crash_on_a_large_case_is_not(gives_up, buffer, result, left_out):
    cases = select(["belief"])
    command = [sys.executable, "-I", "-S", "-c", BELIEF.format(gives_up=gives_up, buffer=buffer)]
    judgment = Judgment(cases, ask(command, requests(cases), 20))
    assert (judgment.result, len(judgment.left_out)) == (result, left_out)
