"""Test a Python function against the spec, in the same process."""

from collections.abc import Callable
from typing import Any

import numpy as np

from quaternion_mrf.conformance.cases import select
from quaternion_mrf.conformance.judging import Judgment
from quaternion_mrf.conformance.protocol import UNSUPPORTED
from quaternion_mrf.conformance.replies import Replies
from quaternion_mrf.conformance.report import as_lines


def verify(operation: str, function: Callable[..., Any], **options: Any) -> None:
    """Raise ``AssertionError``, with the report of ``qmrf verify``, unless ``function`` is right.

    The function gets the operation's inputs in order, as NumPy arrays and plain numbers. It returns the
    output, a tuple of outputs, or None for a case that it does not support. The options are those of the
    command: ``precision``, ``own_conventions``, ``random`` and ``seed``.

    >>> verify("conjugate", lambda q: q * (1, -1, -1, -1))
    """
    __tracebackhide__ = True  # pytest then shows the failure in the caller
    cases, replies = select([operation], **options), Replies()
    for id, case in cases.items():
        result = function(*case.operation.arrays(case.inputs).values())
        if result is None:
            replies.answers[id] = [UNSUPPORTED]
            continue
        outputs = result if isinstance(result, tuple) and len(case.expected) > 1 else [result]
        if len(outputs) != len(case.expected):
            raise AssertionError(f"the function must return the tuple ({', '.join(case.expected)})")
        replies.answers[id] = {k: np.asarray(x, float) for k, x in zip(case.expected, outputs, strict=True)}
    if (judgment := Judgment(cases, replies)).result == "fail":
        raise AssertionError("\n".join(as_lines(judgment)))
