import json

import numpy as np
import pytest

from quaternion_mrf.conformance import VERSION
from quaternion_mrf.conformance.cases import LONG, VECTORS, random_cases, requests, select
from quaternion_mrf.conformance.judging import difference
from quaternion_mrf.conformance.mistakes import MISTAKES
from quaternion_mrf.conformance.operations import OPERATIONS
from quaternion_mrf.conformance.validity import check
from quaternion_mrf.parameters import SPEC
from scripts.vectors.storage import as_json, vectors_of
from tests.conformance.ports import DIRECT_PORT, answer, cases_of, direct_port


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_vectors_are_what_the_plain_path_gives(name):
    """If this fails, run ``python -m scripts.vectors``. If an answer has changed, raise the version."""
    stored = json.loads((VECTORS / f"{name}.json").read_bytes())
    made = json.loads(as_json(OPERATIONS[name], vectors_of(OPERATIONS[name])))
    for old, new in zip(*(file["vectors"] + file["extended"] for file in (stored, made)), strict=True):
        if slack := old["tolerance"] / 100:  # the last bits of a real answer differ between machines
            assert old.pop("expected") == {
                field: pytest.approx(x, rel=0, abs=slack) for field, x in new.pop("expected").items()
            }
    assert stored == made
    assert stored["version"] == VERSION


@pytest.mark.parametrize("name", OPERATIONS)
def test_vectors_and_random_cases_agree_with_the_definitions(name):
    assert "quaternion_mrf" not in DIRECT_PORT and "numpy" not in DIRECT_PORT
    port = direct_port()
    for case in [*cases_of(name).values(), *random_cases(OPERATIONS[name], 4, seed=1)]:
        check(case.operation, case.inputs)
        assert not difference(case.expected, answer(port, case), case.tolerance / 100), case.name


def test_there_is_one_file_for_each_operation_and_the_spec_is_small():
    assert {file.stem for file in VECTORS.iterdir()} == set(OPERATIONS) == set(MISTAKES)
    assert sum(file.stat().st_size for file in SPEC.rglob("*")) < 1_000_000


@pytest.mark.parametrize("name", OPERATIONS)
def test_names_are_unique_and_none_names_a_mistake(name):
    names = [case.name for case in cases_of(name).values()]
    assert len(set(names)) == len(names) >= 3
    assert not [case for case in names for mistake in MISTAKES[name] if mistake.split(": ")[-1] in case]


def test_only_extended_cases_are_long():
    assert all(case.is_extended for case in cases_of(random=4).values() if case.size >= LONG)


def test_random_cases_depend_on_the_seed_alone():
    first, again, other = (requests(select(["exp", "qft_left"], 4, seed)) for seed in (5, 5, 6))
    assert first == again != other


def test_a_case_keeps_its_id_whichever_others_are_chosen():
    alone, among = requests(select(["exp"], 2, 3)), requests(select(["inverse", "exp"], 5, 3))
    assert alone.items() < among.items()


def test_the_impulse_vector_is_the_sum_worked_by_hand():
    """2j exp(−i 2πv/4) / 2 is j, k, −j, −k, as j(−i) = k."""
    [case] = [case for case in cases_of("qft_right").values() if case.name.startswith("an impulse")]
    np.testing.assert_array_equal(
        case.expected["F"][0], [[0, 0, 1, 0], [0, 0, 0, 1], [0, 0, -1, 0], [0, 0, 0, -1]]
    )
