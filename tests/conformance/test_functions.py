"""Code with its own conventions, checked from Python: one axis, single precision, other tie rules."""

from functools import partial

import numpy as np
import pytest

from quaternion_mrf import InputError
from quaternion_mrf.conformance.functions import verify
from quaternion_mrf.conformance.judging import Judgment
from quaternion_mrf.conformance.replies import Replies
from quaternion_mrf.conformance.report import as_data
from tests.conformance.ports import answer, cases_of, direct_port

AXES = {"i": (1, 0, 0), "j": (0, 1, 0), "k": (0, 0, 1), "grey": (3**-0.5,) * 3}


def by_two_ffts(mu, f, side=+1, dtype=np.float64, mistake=None):
    """The forward QFT as libraries write it (spec/method.md, 2.1). ``side`` is −1 for the right side."""
    nu = np.cross(mu, (0.3, -0.5, 0.8))
    basis = np.eye(4, dtype=dtype)
    basis[1:, 1:] = [mu, nu / np.linalg.norm(nu), np.cross(mu, nu) / np.linalg.norm(nu)]
    a, b, c, d = np.moveaxis(f.astype(dtype) @ basis.T, -1, 0)
    first = np.fft.fft2(a + 1j * b, norm="ortho")
    if mistake == "conjugated":
        second = np.fft.fft(np.fft.fft(c + 1j * d, axis=0, norm="ortho").conj(), norm="ortho").conj()
        return np.stack([first.real, first.imag, second.real, second.imag], -1) @ basis
    second = np.fft.fft2(c + 1j * d * (1 if mistake == "output only" else side), norm="ortho")
    return np.stack([first.real, first.imag, second.real, side * second.imag], -1) @ basis


def on_axis(axis, **options):
    return lambda mu, f: by_two_ffts(mu, f, **options) if np.allclose(mu, AXES[axis]) else None


@pytest.mark.parametrize("axis", AXES)
def test_code_with_one_axis_is_told_right_from_wrong(axis):
    verify("qft_right", on_axis(axis, side=-1))
    with pytest.raises(AssertionError, match="left and right are swapped"):
        verify("qft_right", on_axis(axis))
    with pytest.raises(AssertionError, match="second complex spectrum is conjugated"):
        verify("qft_right", on_axis(axis, side=-1, mistake="conjugated"))


def test_a_sign_that_is_flipped_on_output_only_is_named_in_any_basis():
    with pytest.raises(AssertionError, match="flipped on output only"):
        verify("qft_right", partial(by_two_ffts, side=-1, mistake="output only"))


def test_single_precision_passes_only_when_it_is_declared():
    single = partial(by_two_ffts, dtype=np.float32)
    verify("qft_left", single, precision="single", random=20)
    with pytest.raises(AssertionError, match="--precision single"):
        verify("qft_left", single)


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("qft_left", lambda mu, f: np.moveaxis(by_two_ffts(mu, f), -1, 0), r"F has sizes \[4, 1, 1\]"),
        ("modulus", lambda q: np.nan, "r is nan"),
        ("modulus", lambda q: None, "0 of 1 operations"),
        ("priority", lambda b, b_conf: 1, r"the tuple \(confusion, flat\)"),
    ],
)
def test_a_failure_says_what_is_wrong(name, function, words):
    with pytest.raises(AssertionError, match=words):
        verify(name, function)


def test_a_function_may_change_its_arguments():
    verify("conjugate", lambda q: np.multiply(q, (1, -1, -1, -1), out=q))


def test_an_unknown_operation_is_refused():
    with pytest.raises(InputError, match="choose from multiply"):
        verify("qft", by_two_ffts)


OTHER_RULES = [
    ("(-b[l], l)", "(-b[l], -l)"),
    ("-pair[0]", "pair[0]"),
    ("*waiting[n], n", "waiting[n][0], -n"),
    ("best >= b_conf", "best > b_conf - (b_conf == 0)"),
    (">= SSD_similar", "> SSD_similar"),
    ("not any(changes)", "len(energies) > 20"),
    ("-(h // 2)", "-(h // 2) + 1"),
    ("min(y + 1, h - y) * min(z + 1, w - z)", "1"),
    ("* percent // 100", "// 2"),
]
TRANSPOSED = (
    "tables[i, j][a][b] if i < j else tables[j, i][b][a]",
    "tables[i, j][b][a] if i < j else tables[j, i][a][b]",
)
ONE_WAY = ("tables[j, i][b][a]", "tables[j, i][a][b]")


def report(names, edits, **options):
    port, cases = direct_port(*edits), cases_of(*names, **options)
    return as_data(Judgment(cases, Replies({id: answer(port, case) for id, case in cases.items()})))


def test_a_sound_port_with_other_rules_passes_under_its_own_conventions():
    names = ["priority", "prune", "priority_bp", "composite", "complete"]
    passed = report(names, OTHER_RULES, own_conventions=True)
    assert (passed["result"], list(passed["operations"])) == ("pass", names)


@pytest.mark.parametrize("fault", [TRANSPOSED, ONE_WAY, ("if k != j", ""), ("reversed(order)", "()")])
def test_an_unsound_port_fails_under_any_conventions(fault):
    assert report(["priority_bp"], [*OTHER_RULES, fault], own_conventions=True)["result"] == "fail"


@pytest.mark.parametrize("limit", [100, 300, 1024])
def test_a_mistake_that_needs_size_is_named_and_is_not_put_down_to_conventions(limit):
    departure = report(["prune"], [("for l in ranking:", f"for l in ranking[:{limit}]:")])["departure"]
    assert departure["mistake"] == "only the best few hundred labels are scanned"
    assert departure["passes_invariants"] is None


def test_the_default_report_tells_other_rules_from_transposed_tables():
    sound, unsound = (
        report(["priority_bp"], e)["departure"] for e in (OTHER_RULES, [*OTHER_RULES, TRANSPOSED])
    )
    assert (sound["passes_invariants"], sound["mistake"]) == (True, None)
    assert (unsound["passes_invariants"], unsound["mistake"]) == (False, "the pairwise tables are transposed")
