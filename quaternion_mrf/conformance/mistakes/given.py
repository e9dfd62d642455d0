"""The argument of every mistake."""

from collections.abc import Callable
from typing import Any, TypeAlias

from quaternion_mrf.conformance.cases import Case
from quaternion_mrf.conformance.protocol import Values
from quaternion_mrf.conformance.reference import FUNCTIONS


class Given:
    """A case's inputs as attributes, and the port's answer as ``got``."""

    def __init__(self, case: Case, got: Values) -> None:
        self.name, self.arguments, self.got = case.operation.name, case.operation.arguments(case.inputs), got

    def __getattr__(self, name: str) -> Any:
        return self.arguments[name]

    def right(self, operation: str = "", /, **changes: Any) -> Any:
        """The right result of this or another operation, with some inputs changed."""
        return FUNCTIONS[operation or self.name](**self.arguments | changes)


Mistake: TypeAlias = Callable[[Given], Any]
