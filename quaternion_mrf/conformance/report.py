"""A judgment as lines for a person, or as data for a program."""

from collections import Counter
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

import numpy as np

from quaternion_mrf.conformance import VERSION
from quaternion_mrf.conformance.cases import LONG, request
from quaternion_mrf.conformance.judging import CaseResult, Judgment
from quaternion_mrf.conformance.protocol import Values
from quaternion_mrf.conformance.replies import Verdict
from quaternion_mrf.parameters import SPEC

_WIDTH = 200  # of a quoted line
_LINES = 8  # of an array, or of standard error


def as_lines(judgment: Judgment) -> Iterator[str]:
    """The first departure, a table of the operations, and the result. The port's words are not escaped."""
    replies = judgment.replies
    if judgment.departure:
        yield from _departure(judgment, judgment.departure)
    if replies.fault and replies.culprit is None:
        yield from (f"{replies.fault.verdict.capitalize()}: the program {replies.fault.description}.", "")
    for title, lines in ("Output that answers no request", replies.stray), ("Standard error", replies.errors):
        if lines:
            yield from (f"{title}:", *(f"  | {_clipped(line)}" for line in lines[-_LINES:]), "")
    yield from (*_table(judgment), "")
    if Verdict.INCONCLUSIVE in judgment.verdicts.values():
        yield "Inconclusive: most known mistakes would pass the supported cases too. Support larger ones."
    if judgment.left_out and judgment.result != "fail":
        yield f"NOT TESTED: {len(judgment.left_out)} cases, so a mistake that needs size may remain."
        yield f"The answers are to older requests, or the port cannot read one of over {LONG:,} numbers."
    yield _summary(judgment)


def as_data(judgment: Judgment) -> dict[str, Any]:
    """The report that spec/protocol.md describes, ready for ``json.dumps``."""
    replies = judgment.replies
    return {
        "version": VERSION,
        "result": judgment.result,
        "departure": judgment.departure and _departure_as_data(judgment, judgment.departure),
        "fault": replies.fault and replies.fault._asdict(),
        "operations": {
            name: {
                "verdict": judgment.verdicts[name],
                "cases": [
                    {"id": r.id, "name": r.case.name, "verdict": r.verdict, "reason": r.reason} for r in rs
                ],
            }
            for name, rs in judgment.results.items()
        },
        "left_out": sorted(judgment.left_out),
        "stray": replies.stray,
        "stderr": replies.errors,
    }


def _diagnosis(judgment: Judgment) -> tuple[str | None, bool | None]:
    """The known mistake, and whether the port passes the checks that hold under any conventions."""
    if lenient := judgment.under_any_conventions():
        return judgment.mistake() or lenient.mistake(), not lenient.departure
    return judgment.mistake(), None


def _departure(judgment: Judgment, result: CaseResult) -> Iterator[str]:
    case, operation = result.case, result.case.operation
    mistake, is_sound = _diagnosis(judgment)
    yield f"First departure: {operation.name} ({operation.equation}): {result.verdict}"
    if result.verdict == Verdict.WRONG:
        yield f"Known mistake:   {mistake or 'none fits these answers'}"
    if is_sound is not None:
        outcome = "pass; if your rules differ on purpose, use --own-conventions" if is_sound else "fail too"
        yield f"Conventions:     the checks that no tie rule or threshold affects {outcome}"
    yield f"Read:            section {operation.section} of {SPEC / 'method.md'}"
    yield f"Smallest case:   {case.name} (id {result.id})"
    yield f"What happened:   {result.reason}"
    yield from _arrays("input", case.inputs)
    yield from _arrays("expected", case.expected)
    if result.got:
        yield from _arrays("got", result.got)
    elif words := judgment.replies.answers.get(result.id):
        yield f"  {'got':9}{_clipped(' '.join(words))}"
    yield ""


def _departure_as_data(judgment: Judgment, result: CaseResult) -> dict[str, Any]:
    case, words = result.case, judgment.replies.answers.get(result.id)
    mistake, is_sound = _diagnosis(judgment)
    return {
        "operation": case.operation.name,
        "equation": case.operation.equation,
        "section": case.operation.section,
        "verdict": result.verdict,
        "mistake": mistake,
        "passes_invariants": is_sound,
        "case": case.name,
        "reason": result.reason,
        "tolerance": case.tolerance,
        "inputs": _nested(case.inputs),
        "expected": _nested(case.expected),
        "got": result.got and _nested(result.got),
        "request": request(result.id, case),
        "answer": " ".join(words) if isinstance(words, list) else None,
    }


def _nested(values: Values) -> dict[str, Any]:
    return {name: array.tolist() for name, array in values.items()}


def _arrays(title: str, values: Values) -> Iterator[str]:
    for name, array in values.items():
        rows = [_row(array)] if array.size <= 16 or array.ndim < 2 else list(map(_row, array[:_LINES]))
        if len(rows) == _LINES < len(array):
            rows.append(f"... {len(array) - _LINES} more rows: --json has them all")
        for n, row in enumerate(rows):
            yield f"  {title:9}{' ' * (len(name) + 3) if n else f'{name} = '}{_clipped(row)}"
            title = ""


def _row(array: Any) -> str:
    return f"[{' '.join(map(_row, array))}]" if np.ndim(array) else f"{round(float(array), 10) + 0:.16g}"


def _clipped(line: str) -> str:
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}..."


def _table(judgment: Judgment) -> Iterator[str]:
    """Operations with no answer at all share lines, so that a partial port gets a short table."""
    silent: dict[Verdict, list[str]] = {Verdict.UNSUPPORTED: [], Verdict.UNANSWERED: []}
    for name, results in judgment.results.items():
        verdict, passed = judgment.verdicts[name], judgment.passed(name)
        if verdict in silent and not passed:
            silent[verdict].append(name)
        else:
            score = f"{passed}/{len(results)}"
            yield f"{verdict:11} {name:19}{score:>7}  {results[0].case.operation.equation}"
    for verdict, names in silent.items():
        yield from (f"{verdict:12}{line}" for line in wrap(" ".join(names)))


def _summary(judgment: Judgment) -> str:
    count = Counter(judgment.verdicts.values())
    passed, cases = sum(map(judgment.passed, judgment.results)), sum(map(len, judgment.results.values()))
    others = "".join(f"; {count[verdict]} {verdict}" for verdict in list(Verdict)[1:] if count[verdict])
    return (
        f"{judgment.result.upper()}: {count[Verdict.PASS]} of {count.total()} operations pass "
        f"({passed} of {cases} cases, spec version {VERSION}){others}."
    )
