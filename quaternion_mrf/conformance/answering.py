"""This package as a port: it answers the requests of spec/protocol.md."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from quaternion_mrf.conformance import VERSION
from quaternion_mrf.conformance.operations import OPERATIONS
from quaternion_mrf.conformance.protocol import UNSUPPORTED, decode, encode, parse
from quaternion_mrf.conformance.validity import check
from quaternion_mrf.errors import InputError


def answers(requests: Iterable[str]) -> Iterator[str]:
    """Answer each line of request as soon as it is read."""
    for number, request in enumerate(requests, 1):
        if not (words := request.split()):
            continue
        try:
            yield " ".join([words[0], *map(str, _answer(words))])
        except InputError as error:
            raise InputError(
                f"line {number} is not a valid request ({error}): see spec/protocol.md"
            ) from error


def _answer(words: list[str]) -> Sequence[object]:
    if len(words) < 3 or not words[0].isdecimal() or words[2] != str(len(words) - 3):
        raise InputError("it is not an id, an operation, a count and that many numbers")
    name, numbers = words[1], words[3:]
    if name == "version" and parse(numbers).tolist() != [VERSION]:
        raise InputError(f"this is version {VERSION} of the spec")
    if name not in OPERATIONS:
        return [VERSION] if name == "version" else [UNSUPPORTED]
    operation = OPERATIONS[name]
    inputs = decode(operation.inputs, parse(numbers))
    try:
        with np.errstate(all="raise", under="ignore"):
            check(operation, inputs)
            outputs = operation.answer(inputs)
        if not all(np.isfinite(output).all() for output in outputs.values()):
            raise FloatingPointError  # some of NumPy's sums overflow silently
    except FloatingPointError as error:
        raise InputError("its numbers are too large or too small for double precision") from error
    except MemoryError as error:
        raise InputError("it needs more memory than there is") from error
    return encode(operation.outputs, outputs)
