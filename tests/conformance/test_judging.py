import pytest

from quaternion_mrf.conformance.judging import IMPRECISE, Judgment
from quaternion_mrf.conformance.mistakes import MISTAKES, mistaken
from quaternion_mrf.conformance.replies import Replies, Verdict
from quaternion_mrf.conformance.report import as_lines
from tests.conformance.ports import cases_of, judge, numbers


@pytest.mark.parametrize(("name", "mistake"), [(name, m) for name in MISTAKES for m in MISTAKES[name]])
def test_each_known_mistake_is_caught_and_told_from_the_others(name, mistake):
    cases = cases_of(name, precision="single")
    if name == "complete":  # only the small pictures, to save time
        cases = {id: case for id, case in cases.items() if case.size < 1000}
    judgment = Judgment(cases, Replies({id: mistaken(case, mistake) for id, case in cases.items()}))
    assert (judgment.result, judgment.mistake()) == ("fail", mistake)


@pytest.mark.parametrize("name", [name for name in MISTAKES if name != "complete"])
def test_every_known_mistake_can_be_tried_on_random_cases(name):
    for case in cases_of(name, random=8).values():
        for mistake in MISTAKES[name] if case.name.startswith("random") else ():
            assert mistaken(case, mistake).keys() == case.expected.keys()


def test_an_unknown_mistake_gets_no_name():
    judgment = judge(["multiply"], lambda case: [n + 1 for n in numbers(case)])
    assert (judgment.result, judgment.mistake()) == ("fail", None)


def test_a_report_without_a_diagnosis_reads_as_none_and_says_whose_sections_it_cites():
    lines = list(as_lines(judge(["labels"], lambda case: [0])))
    assert lines[:2] == [
        "First departure: labels (paper §2.1): wrong",
        "Known mistake:   none fits these answers",
    ]
    assert "section 3.2 of" in lines[2]
    assert lines[3].startswith("Smallest case:   small ")


def test_six_digits_are_named_as_too_few():
    assert judge(["qft_left"], lambda case: [f"{n:g}" for n in numbers(case)]).mistake() == IMPRECISE


def test_a_mistake_is_named_even_with_six_digits():
    def port(case):
        wrong = mistaken(case, "left and right are swapped")
        return [f"{n:g}" for n in numbers(case, wrong)]

    assert judge(["qft_left"], port).mistake() == "left and right are swapped"


@pytest.mark.parametrize(("name", "error", "result"), [
    ("modulus", 5e-10, "pass"), ("modulus", 2e-9, "fail"), ("entropy", 5e-10, "fail"),
])  # fmt: skip
def test_the_tolerance_is_absolute_and_zero_for_integers(name, error, result):
    assert judge([name], lambda case: [n + error for n in numbers(case)]).result == result


@pytest.mark.parametrize("style", ["{:.0f}", "{:+.1f}", "{:.17e}", "{:.17E}", "\t{:.0f}\r"])
def test_integers_may_be_written_in_any_decimal_style(style):
    assert judge(["belief"], lambda case: map(style.format, numbers(case))).result == "pass"


@pytest.mark.parametrize("answer", ["nan", "NaN", "inf", "1e999", "1_0", "0x1", "٣", "1,5", "", "1 2", "no"])
def test_an_unreadable_answer_is_wrong(answer):
    departure = judge(["modulus"], lambda case: [answer]).departure
    assert departure.verdict == Verdict.WRONG
    assert "cannot be read" in departure.reason


@pytest.mark.parametrize("sizes", ["-1 2", "1.5 2", "1e18 1e18", "0 1e15", "0 0", "999999 999999"])
def test_impossible_sizes_are_wrong(sizes):
    assert judge(["qft_left"], lambda case: [sizes]).verdicts["qft_left"] == Verdict.WRONG


def test_the_departure_is_the_smallest_case_of_the_earliest_operation():
    judgment = judge(["prune", "qft_left", "multiply"], lambda case: numbers(case) if case.size <= 11 else [])
    failing = [case for case in cases_of("qft_left").values() if case.size > 11]
    assert judgment.departure.case.operation.name == "qft_left"
    assert judgment.departure.case.size == min(case.size for case in failing)


def test_a_port_that_learnt_the_vectors_fails_random_cases():
    def port(case):
        return [0] if case.name.startswith("random") else numbers(case)

    assert [judge(["modulus"], port, random=random).result for random in (0, 1)] == ["pass", "fail"]


def test_unsupported_is_partial_but_silence_fails():
    def result(otherwise):
        return judge(["exp", "ssd"], lambda case: numbers(case) if case.tolerance else otherwise).result

    assert (result(["unsupported"]), result(None)) == ("partial", "fail")


def test_a_port_that_supports_nothing_fails():
    assert judge(["exp"], lambda case: ["unsupported"]).result == "fail"


def test_only_the_first_answer_counts():
    judgment = judge(["modulus"], lambda case: [-1, "\n30001", *numbers(case)])
    assert {result.verdict for result in judgment.results["modulus"]} == {Verdict.WRONG}


@pytest.mark.parametrize(("name", "supports"), [
    ("qft_right", lambda case: min(case.inputs["f"].shape) < 3),
    ("correlate", lambda case: len(case.inputs["f"]) == 1),
    ("prune", lambda case: len(case.inputs["b"]) <= case.inputs["L_max"]),
])  # fmt: skip
def test_an_operation_answered_only_on_cases_that_prove_nothing_is_not_called_right(name, supports):
    judgment = judge([name], lambda case: numbers(case) if supports(case) else ["unsupported"])
    assert (judgment.result, judgment.verdicts[name]) == ("fail", "inconclusive")
    assert judgment.passed(name)


def test_one_missing_extended_answer_fails():
    assert (
        judge(["exp"], lambda case: None if case.name == "a small angle" else numbers(case)).result == "fail"
    )
