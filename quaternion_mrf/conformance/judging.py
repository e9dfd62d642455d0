"""From a port's replies to verdicts, and to the mistake that explains them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from quaternion_mrf.conformance.cases import LONG, PADDING_ID, Case, invariant_part
from quaternion_mrf.conformance.mistakes import MISTAKES, mistaken
from quaternion_mrf.conformance.protocol import UNSUPPORTED, Values, decode, parse
from quaternion_mrf.conformance.replies import Replies, Verdict
from quaternion_mrf.errors import InputError

IMPRECISE = "too few digits: compute in double precision and print %.17g, or use --precision single"

_ROUGHLY = 1e-3  # the error of single precision, or of six printed digits, stays below this
_FAILURES = set(Verdict) - {Verdict.PASS, Verdict.UNSUPPORTED, Verdict.INCONCLUSIVE}


class CaseResult(NamedTuple):
    id: int
    case: Case
    verdict: Verdict
    reason: str = ""
    got: Values | None = None  # if the answer has the right layout


class Judgment:
    """The verdicts on a whole run."""

    def __init__(self, cases: Mapping[int, Case], replies: Replies) -> None:
        self.replies = replies
        self.left_out = _left_out(cases, replies)
        self.results: dict[str, list[CaseResult]] = {}  # by operation, in order of dependency
        for id, case in cases.items():
            if id not in self.left_out:
                self.results.setdefault(case.operation.name, []).append(_judge(id, case, replies))
        self.verdicts = {name: _verdict(results) for name, results in self.results.items()}

        # The departure is the smallest failing case of the first operation that fails.
        first = next((name for name, verdict in self.verdicts.items() if verdict in _FAILURES), "")
        failing = [r for r in self.results.get(first, ()) if r.verdict == self.verdicts[first]]
        self.departure = min(failing, key=lambda r: r.case.size, default=None)

    @property
    def result(self) -> str:
        is_any_right = any(self.passed(n) and v != Verdict.INCONCLUSIVE for n, v in self.verdicts.items())
        if self.departure or self.replies.fault or not is_any_right:
            return "fail"
        return "pass" if set(self.verdicts.values()) == {Verdict.PASS} else "partial"

    def passed(self, operation: str) -> int:
        return sum(r.verdict == Verdict.PASS for r in self.results[operation])

    def mistake(self) -> str | None:
        """The known mistake that gives every answer of the first operation that fails."""
        if not self.departure or self.departure.verdict != Verdict.WRONG:
            return None
        operation = self.departure.case.operation
        answered = [r for r in self.results[operation.name] if r.verdict in (Verdict.PASS, Verdict.WRONG)]
        slack = operation.tolerance and _ROUGHLY  # so that a mistake is also named in single precision

        def explains(name: str, r: CaseResult) -> bool:
            with suppress(InputError):  # a port with this mistake would have refused the case
                answer = r.case.expected if name == IMPRECISE else mistaken(r.case, name, r.got)
                return r.got is not None and not difference(answer, r.got, slack, slack)
            return False

        answered.sort(key=lambda r: (r.verdict == Verdict.PASS, r.case.size))  # small failures refute soonest
        is_widespread = len(answered) - self.passed(operation.name) > 1  # too few digits spoil many cases
        names = [IMPRECISE] * is_widespread + list(MISTAKES[operation.name])
        return next((name for name in names if all(explains(name, r) for r in answered)), None)

    def under_any_conventions(self) -> "Judgment | None":
        """The first operation that fails, judged only on what tie rules and thresholds cannot change."""
        results = self.results[self.departure.case.operation.name] if self.departure else ()
        cases = invariant_part({r.id: r.case for r in results if r.case.invariant and r.got})
        follows_our_rules = all(r.verdict == Verdict.PASS for r in results if not r.case.is_extended)
        return Judgment(cases, self.replies) if cases and not follows_our_rules else None


def difference(expected: Values, got: Values, tolerance: float, relative: float = 0) -> str:
    """Where ``got`` first departs from ``expected``, or "" if it does not."""
    for name, right in expected.items():
        if got[name].shape != right.shape:
            return f"{name} has sizes {list(got[name].shape)}, not {list(right.shape)}"
        wrong = np.argwhere(~np.isclose(got[name], right, relative, tolerance))
        if len(wrong):
            at = tuple(wrong[0].tolist())
            more = f" ({len(wrong)} of its {right.size} numbers differ)" if len(wrong) > 1 else ""
            return f"{name}{list(at) or ''} is {got[name][at] + 0:.16g}, not {right[at] + 0:.16g}{more}"
    return ""


def _left_out(cases: Mapping[int, Case], replies: Replies) -> set[int]:
    """Older files of answers lack all extended cases. A port with a small buffer lacks all long ones."""
    extended = {id for id, case in cases.items() if case.is_extended}
    long = {id for id, case in cases.items() if case.size >= LONG}
    heard = {*replies.answers, replies.culprit}
    return next((ids for ids in (extended, long) if heard.isdisjoint({PADDING_ID, *ids})), set())


def _verdict(results: list[CaseResult]) -> Verdict:
    """An operation is inconclusive if the cases that it supports would hide most of the known mistakes."""
    verdict = max((r.verdict for r in results), key=list(Verdict).index)
    passed = [r.case for r in results if r.verdict == Verdict.PASS]
    if verdict != Verdict.UNSUPPORTED or not passed:
        return verdict
    # Along a side of 1 or 2, a shift or an exponent of either sign gives the same result.
    telling = [c for c in passed if not (c.tolerance and "f" in c.inputs and min(c.inputs["f"].shape) < 3)]
    shown = [
        any(difference(case.expected, mistaken(case, name), case.tolerance) for case in telling)
        for name in MISTAKES[passed[0].operation.name]
    ]
    return Verdict.INCONCLUSIVE if 2 * sum(shown) < len(shown) else verdict


def _judge(id: int, case: Case, replies: Replies) -> CaseResult:
    answer = replies.answers.get(id)
    if replies.fault and id == replies.culprit:
        return CaseResult(id, case, replies.fault.verdict, f"the program {replies.fault.description}")
    if answer is None:
        cure = f'give the numbers, or "{id} {UNSUPPORTED}"'
        return CaseResult(id, case, Verdict.UNANSWERED, f"no line starts with the id {id}: {cure}")
    if answer == [UNSUPPORTED]:
        return CaseResult(id, case, Verdict.UNSUPPORTED)
    try:
        got = answer if isinstance(answer, dict) else decode(case.operation.outputs, parse(answer))
    except InputError as error:
        return CaseResult(id, case, Verdict.WRONG, f"the answer cannot be read: {error}")
    reason = difference(case.expected, got, case.tolerance)
    return CaseResult(id, case, Verdict.WRONG if reason else Verdict.PASS, reason, got)
