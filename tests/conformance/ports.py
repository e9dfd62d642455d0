"""Judge functions and source texts as ports, without starting a process."""

from functools import cache
from pathlib import Path

import numpy as np

from quaternion_mrf.conformance.cases import select
from quaternion_mrf.conformance.judging import Judgment
from quaternion_mrf.conformance.protocol import encode
from quaternion_mrf.conformance.replies import Replies

DIRECT_PORT = Path(__file__).with_name("direct_port.py").read_text(encoding="utf-8")


@cache
def cases_of(*names, **options):
    return select(names, **options)


def numbers(case, values=None):
    """The numbers of an answer. By default they are those of the right one."""
    return encode(case.operation.outputs, values or case.expected)


def judge(names, port, **options):
    """``port`` gives the words of the answer to a case, or None to skip the case."""
    cases, replies = cases_of(*names, **options), Replies()
    lines = [
        " ".join(map(str, (id, *words))) for id, case in cases.items() if (words := port(case)) is not None
    ]
    replies.read("\n".join(lines).encode(), cases)
    return Judgment(cases, replies)


def direct_port(*edits):
    """The functions of direct_port.py, by name, after each pair (old, new) has changed its source text."""
    source, functions = DIRECT_PORT, {}
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    exec(source, functions)
    return functions


def answer(functions, case):
    """The answer of a direct port, as arrays."""
    inputs = [np.asarray(x).tolist() for x in case.operation.arrays(case.inputs).values()]
    values = case.operation.named(functions[case.operation.name](*inputs))
    # An empty list of corners or edges has lost its second size.
    return {name: x.reshape(0, 2) if x.shape == (0,) else x for name, x in values.items()}
