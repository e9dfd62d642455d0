"""Test cases: the published vectors and random ones, each with its right answer."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np

from quaternion_mrf.conformance import VERSION
from quaternion_mrf.conformance.operations import OPERATIONS, Operation
from quaternion_mrf.conformance.protocol import Values, decode, encode
from quaternion_mrf.conformance.random_inputs import SCALES, random_inputs
from quaternion_mrf.errors import InputError
from quaternion_mrf.parameters import SPEC

VECTORS = SPEC / "vectors"
LONG = 10_000  # a port may be unable to read a request of this many numbers or more
PADDING_ID = 9999
MOST_RANDOM = 1000

_SINGLE_TOLERANCE = 5e-5  # relative to the largest number of the answer


@dataclass(frozen=True, eq=False)
class Case:
    operation: Operation
    name: str
    inputs: Values
    expected: Values
    tolerance: float
    invariant: Sequence[str] = ()  # if the operation has conventions, the outputs that none affects here
    is_extended: bool = False

    @property
    def size(self) -> int:
        """An upper bound on the count of numbers in the request."""
        return sum(value.ndim + value.size for value in self.inputs.values())


def select(
    names: Iterable[str] = (),
    random: int = 0,
    seed: int = 0,
    precision: str = "double",
    own_conventions: bool = False,
) -> dict[int, Case]:
    """The vectors of the named operations (by default, all) and ``random`` more cases of each, by id."""
    wanted = set(names) or set(OPERATIONS)
    if unknown := sorted(wanted - set(OPERATIONS)):
        raise InputError(f"unknown operation {unknown[0]!r}: choose from {', '.join(OPERATIONS)}")
    if not 0 <= random <= MOST_RANDOM:
        raise InputError(f"random is {random}: give a number of cases from 0 to {MOST_RANDOM}")
    if precision not in ("double", "single"):
        raise InputError(f"precision is {precision!r}: give double or single")
    cases: dict[int, Case] = {}
    for place, operation in enumerate(OPERATIONS.values(), 1):
        if operation.name in wanted:
            basic, extended = read_vectors(VECTORS / f"{operation.name}.json")
            cases.update(enumerate([*basic, *random_cases(operation, random, seed)], 10_000 * place + 1))
            cases.update(enumerate(extended, 10_000 * place + 5001))
    if own_conventions and not (cases := invariant_part(cases)):
        raise InputError(f"every answer of {min(wanted)} depends on conventions: choose another operation")
    return cases if precision == "double" else {id: _in_single_precision(case) for id, case in cases.items()}


def invariant_part(cases: Mapping[int, Case]) -> dict[int, Case]:
    """The cases and outputs on which all correct implementations agree, whatever their conventions."""
    return {
        id: replace(case, expected={name: case.expected[name] for name in case.invariant or case.expected})
        for id, case in cases.items()
        if case.invariant or not case.operation.has_conventions
    }


def _in_single_precision(case: Case) -> Case:
    largest = max(abs(value).max(initial=1) for value in case.expected.values())
    return replace(case, tolerance=_SINGLE_TOLERANCE * float(largest)) if case.tolerance else case


def read_vectors(path: Path) -> tuple[list[Case], list[Case]]:
    """The basic and the extended cases of a file of vectors."""
    file = json.loads(path.read_bytes())
    operation = OPERATIONS[file["operation"]]

    def case(vector: dict[str, Any], is_extended: bool) -> Case:
        inputs = _from_json(operation.inputs, vector["inputs"])
        expected = _from_json(operation.outputs, vector["expected"])
        invariant = vector.get("invariant", ())
        return Case(operation, vector["name"], inputs, expected, vector["tolerance"], invariant, is_extended)

    return [case(v, False) for v in file["vectors"]], [case(v, True) for v in file.get("extended", ())]


def _from_json(layout: str, fields: dict[str, list[Any]]) -> Values:
    """An entry is a number, or a run ``[count, first, step]``: first, first + step, first + 2 step, ..."""
    parts: list[Any] = []
    for is_run, entries in groupby(chain(*fields.values()), lambda entry: isinstance(entry, list)):
        if is_run:
            parts += [(first + np.outer(np.arange(count), step)).ravel() for count, first, step in entries]
        else:
            parts.append(list(entries))
    return decode(layout, np.concatenate(parts, dtype=float))


def random_cases(operation: Operation, count: int, seed: int) -> Iterator[Case]:
    """Cases of each scale in turn."""
    for n in range(count):
        inputs = random_inputs(operation, f"{seed} {n}", SCALES[n % len(SCALES)])
        name = f"random {n} of seed {seed}"
        yield Case(operation, name, inputs, operation.answer(inputs), operation.tolerance)


def requests(cases: Mapping[int, Case]) -> dict[int, str]:
    """The line that asks for each case, by id, in the order of sending.

    Long requests come last, after a padding request that shows whether the port can read them.
    """
    short = {id: request(id, case) for id, case in cases.items() if case.size < LONG}
    long = {id: request(id, case) for id, case in cases.items() if case.size >= LONG}
    most = max((cases[id].size for id in long), default=0)
    return short | ({PADDING_ID: f"{PADDING_ID} padding {most}{' 2' * most}"} if long else {}) | long


def request(id: int, case: Case) -> str:
    numbers = encode(case.operation.inputs, case.inputs)
    words = {n: str(int(n) if n % 1 == 0 else n) for n in set(numbers)}  # whole numbers get no decimal point
    return f"{id} {case.operation.name} {len(numbers)} {' '.join(map(words.__getitem__, numbers))}"


def as_text(requests: Mapping[int, str]) -> str:
    """All that a port reads: the version, then the requests."""
    return "\n".join([f"0 version 1 {VERSION}", *requests.values(), ""])
