"""Mistakes that ports make, each as the answer that it would give. The vectors expose every one."""

from quaternion_mrf.conformance.cases import Case
from quaternion_mrf.conformance.mistakes.given import Given, Mistake
from quaternion_mrf.conformance.mistakes.integers import IN_INTEGERS
from quaternion_mrf.conformance.mistakes.quaternions import IN_QUATERNIONS
from quaternion_mrf.conformance.protocol import Values

MISTAKES: dict[str, dict[str, Mistake]] = {"entropy": {}} | IN_QUATERNIONS | IN_INTEGERS


def mistaken(case: Case, mistake: str, got: Values | None = None) -> Values:
    """The answer of a port that makes this mistake. ``got`` is the port's real answer, if there is one."""
    answer = case.operation.named(MISTAKES[case.operation.name][mistake](Given(case, got or case.expected)))
    return {name: answer[name] for name in case.expected}
