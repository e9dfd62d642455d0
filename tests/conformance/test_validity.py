"""``qmrf answer`` answers a request, or refuses it in the spec's own words."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from quaternion_mrf import InputError
from quaternion_mrf.conformance.answering import answers
from quaternion_mrf.conformance.cases import random_cases, request
from quaternion_mrf.conformance.operations import OPERATIONS
from quaternion_mrf.conformance.protocol import fields
from quaternion_mrf.conformance.validity import check


def answer(case, **changes):
    return next(answers([request(1, replace(case, inputs=case.inputs | changes))]))


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ("hello", "not an id, an operation"),
        ("0 version 1 2", "version 1"),
        ("1 modulus 4 1 2 3", "that many numbers"),
        ("1 modulus 3 1 2 3", "too few numbers for q"),
        ("1 modulus 4 1 2 3 nan", "not a finite number"),
        ("1 inverse 4 0 0 0 0", "no inverse"),
        ("1 exp 4 1e9 0 0 0", "too large"),
        ("1 qft_left 9 1 1 1 1 1 1 2 3 4", "modulus 1"),
        ("1 priority 3 1 0.5 0", "not whole"),
        ("1 priority 2 0 0", "b is empty"),
        ("1 entropy 1 0", "values is empty"),
        ("1 entropy 2 1 -1", "outside 0 to 255"),
        ("1 lattice 7 1 1 1 2 2 0 0", "gap_x is 0"),
        ("1 lattice 7 1 1 1 2 2 2 1", "less than w"),
        ("1 labels 5 1 1 2 2 2", "out of range"),
        ("1 belief 6 1 0 1 2 0 0", "L is 1 in V_i, but 2 in incoming"),
        ("1 distance 12 1 1 0 0 0 2 2 0 0 1 0 0", "leaves the image"),
    ],
)
def test_a_refusal_names_the_cause(request_, words):
    with pytest.raises(InputError, match=f"line 1 is not a valid request .*{words}"):
        list(answers([request_]))


@pytest.mark.parametrize(
    ("name", "field", "change", "words"),
    [
        ("complete", "hole", np.zeros_like, "the hole is empty"),
        ("complete", "w", lambda _: np.array([4, 4]), "w has 2 values"),
        ("correlate_line_1", "sign", np.zeros_like, "neither 1 nor -1"),
        ("node_potential", "node", lambda node: node + 99, "misses the image"),
        ("pairwise_potential", "node_j", lambda node: node + 99, "do not overlap"),
        ("energy", "edges", np.zeros_like, "pairs i < j"),
        ("energy", "labelling", lambda labels: labels - 99, "labelling holds"),
        ("entropy_spread", "size", np.ones_like, "not an even number"),
        ("entropy_spread", "source", np.zeros_like, "no sample"),
        ("thresholds", "source", np.zeros_like, "no two pixels"),
    ],
)
def test_one_bad_field_is_named(name, field, change, words):
    *_, case = random_cases(OPERATIONS[name], 4, seed=0)
    with pytest.raises(InputError, match=words):
        answer(case, **{field: change(case.inputs[field])})


@pytest.mark.parametrize("name", OPERATIONS)
def test_random_cases_are_valid(name):
    for case in random_cases(OPERATIONS[name], 8, seed=2):
        check(case.operation, case.inputs)


def damaged(value, letters, random):
    """The field with one number changed, all of them changed, or one of its sizes cut."""
    for number in 0, 1, -1, 3, 0.5, 64, 1e15, 1e300:
        yield np.full(value.shape, number)
        if value.size:
            changed = value.astype(float)
            changed.flat[random.randrange(value.size)] = number
            yield changed
    for axis, letter in enumerate(letters):
        if not letter.isdigit():
            yield from (value[(slice(None),) * axis + (slice(size),)] for size in (0, 1))


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_damaged_request_is_answered_or_refused_but_never_breaks_the_code(name):
    random, refusals = Random(0), 0
    *_, case = random_cases(OPERATIONS[name], 2, seed=3)
    for field, letters in fields(case.operation.inputs).items():
        for value in damaged(case.inputs[field], letters, random):
            try:
                assert not {"nan", "inf", "-inf"} & set(answer(case, **{field: value}).split())
            except InputError:
                refusals += 1
    assert refusals or case.tolerance
