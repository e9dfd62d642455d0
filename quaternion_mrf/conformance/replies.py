"""What a port answered, and how it ended."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from quaternion_mrf.conformance.protocol import Values

_STRAY_LINES_KEPT = 5


class Verdict(StrEnum):
    """From best to worst. An operation gets the worst verdict of its cases."""

    PASS = "pass"
    UNSUPPORTED = "unsupported"
    INCONCLUSIVE = "inconclusive"  # only for an operation
    UNANSWERED = "unanswered"
    FLOODED = "flooded"
    TIMED_OUT = "timed out"
    CRASHED = "crashed"
    WRONG = "wrong"


class Fault(NamedTuple):
    """An ending other than exit status 0."""

    verdict: Verdict
    description: str  # follows "The program"


@dataclass
class Replies:
    answers: dict[int, list[str] | Values] = field(default_factory=dict)  # by id: words, or Python's arrays
    stray: list[str] = field(default_factory=list)  # the first lines of output that answer nothing
    errors: list[str] = field(default_factory=list)  # the last lines of standard error
    fault: Fault | None = None
    culprit: int | None = None  # a request that causes the fault even when it is sent alone

    def read(self, output: bytes, asked: Collection[int]) -> None:
        """Take in whole lines. Only the first answer to a request counts, so a port cannot guess twice."""
        ids = {str(id): id for id in asked} if output else {}
        for line in filter(str.strip, output.decode("utf-8-sig", "replace").split("\n")):
            first, *words = line.split()
            if first in ids and ids[first] not in self.answers:
                self.answers[ids[first]] = words
            elif first != "0" and len(self.stray) < _STRAY_LINES_KEPT:
                self.stray.append(line.strip())
