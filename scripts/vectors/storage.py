"""Answer each vector by the plain path, and write it as JSON (spec/protocol.md, "Vectors").

The basic vectors never change: they are kept from the file, and checked against the plain path. The extended
vectors are built by the other modules here. An id is a position in the list, so add new cases at the end.
"""

import json
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.conformance import VERSION
from quaternion_mrf.conformance.cases import VECTORS, read_vectors
from quaternion_mrf.conformance.judging import difference
from quaternion_mrf.conformance.operations import Operation
from quaternion_mrf.conformance.protocol import Values, encode, fields
from quaternion_mrf.conformance.reference import complete
from scripts.vectors import completions, inference, invariants, model, signals
from scripts.vectors.building import Vector

Entry: TypeAlias = dict[str, Any]

DECIMALS = 12  # of real answers: well inside the tolerance, and above the rounding noise
SHORTEST_RUN = 24  # numbers; shorter runs are easier to read when they are written out
PERIODS = (1, 2, 3, 4, 6)  # a number, a corner, a pixel of three or four channels, and two pixels


@cache
def extended_vectors() -> list[Vector]:
    return [
        vector for part in (signals, model, inference, completions, invariants) for vector in part.vectors()
    ]


def plain_answer(operation: Operation, inputs: Values) -> Values:
    if operation.name == "complete":
        return operation.named(complete(plain=True, **operation.arguments(inputs)))
    return operation.answer(inputs)


def vectors_of(operation: Operation) -> dict[str, list[Entry]]:
    """The basic and the extended vectors, as they are stored."""

    def answer(inputs: Values) -> Entry:
        rounded = {name: value.round(DECIMALS) for name, value in plain_answer(operation, inputs).items()}
        return by_field(operation.outputs, rounded)

    path = VECTORS / f"{operation.name}.json"
    basic, cases = json.loads(path.read_bytes())["vectors"], read_vectors(path)[0]
    for case in cases:
        if change := difference(case.expected, plain_answer(operation, case.inputs), case.tolerance / 100):
            raise RuntimeError(
                f"the plain path no longer agrees with {operation.name}, {case.name}: {change}"
            )
    extended = [
        {"name": vector.name, "catches": vector.catches, "tolerance": operation.tolerance}
        | ({"invariant": [vector.invariant]} if vector.invariant else {})
        | {"inputs": by_field(operation.inputs, vector.arrays), "expected": answer(vector.arrays)}
        for vector in extended_vectors()
        if vector.operation == operation.name
    ]
    return {"vectors": basic, "extended": extended}


def by_field(layout: str, values: Values) -> Entry:
    """Each field's numbers as the protocol sends them. Runs of integers are abbreviated."""
    entry = {}
    for name, field in zip(fields(layout), layout.split(), strict=True):
        numbers = np.array(encode(field, values))
        if (numbers % 1).any():
            entry[name] = [n if n % 1 else int(n) for n in numbers.tolist()]
        else:
            entry[name] = with_runs(numbers.astype(np.int64))
    return entry


def with_runs(numbers: Array) -> list[Any]:
    """Replace each long arithmetic progression of numbers, corners or pixels by ``[count, first, step]``.

    >>> with_runs(np.array([9, 9, *range(30), 7]))
    [9, 9, [30, [0], [1]], 7]
    """
    # A progression of period p goes on for as long as the second differences at distance p are zero.
    ends = {
        p: np.append(
            np.flatnonzero(numbers[2 * p :] - 2 * numbers[p:-p] + numbers[: -2 * p]) + 2 * p, len(numbers)
        )
        for p in PERIODS
        if len(numbers) >= SHORTEST_RUN
    }
    entries: list[Any] = []
    start = 0
    while start < len(numbers):
        length, p = 0, 0
        if start + SHORTEST_RUN <= len(numbers):
            lengths = {
                p: int(end[end.searchsorted(start + 2 * p)] - start) // p * p for p, end in ends.items()
            }
            p = max(lengths, key=lambda p: lengths[p] - 2 * p)
            length = lengths[p]
        if length < SHORTEST_RUN:
            entries.append(int(numbers[start]))
            start += 1
        else:
            first, second = numbers[start : start + 2 * p].reshape(2, p)
            entries.append([length // p, first.tolist(), (second - first).tolist()])
            start += length
    return entries


def as_json(operation: Operation, lists: dict[str, list[Entry]]) -> str:
    """The file's text, with a line for each key of each vector."""

    def members(entry: Entry, indent: str) -> str:
        texts = {key: json.dumps(v, ensure_ascii=False, separators=(",", ":")) for key, v in entry.items()}
        return ",\n".join(f'{indent}"{key}": {text}' for key, text in texts.items())

    head = {"version": VERSION, "operation": operation.name}
    head |= {key: getattr(operation, key) for key in ("equation", "section", "inputs", "outputs")}
    parts = [members(head, "  ")]
    for key, vectors in lists.items():
        body = ",".join(f"\n    {{\n{members(vector, ' ' * 6)}\n    }}" for vector in vectors)
        parts.append(f'  "{key}": [{body}\n  ]')
    return "{\n" + ",\n".join(parts) + "\n}\n"
