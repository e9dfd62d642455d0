"""The steps that undo and redo move between."""

from dataclasses import dataclass, field
from itertools import count

from quaternion_mrf.paint.fills import Fill
from quaternion_mrf.paint.marks import Mark

# The oldest steps are forgotten beyond this many, or while fills that are no longer in the picture take more
# than this much memory.
MOST_STEPS, MOST_BYTES = 1000, 256 * 10**6


@dataclass(frozen=True, eq=False)
class Step:
    """The whole state of the work at one moment. Steps never change, so any thread may read them."""

    kept: tuple[Fill, ...] = ()  # earlier removals; the next fill starts from their result
    marks: tuple[Mark, ...] = ()
    guides: tuple[Mark, ...] = ()
    fill: Fill | None = None  # the current removal; filling again replaces it
    is_filled: bool = False  # whether that fill was made from exactly these marks and guides
    id: int = field(default_factory=count().__next__, init=False)

    @property
    def fills(self) -> tuple[Fill, ...]:
        """Every fill in the picture, oldest first."""
        return (*self.kept, self.fill) if self.fill else self.kept


class History:
    """The steps up to the current one, and those that were undone."""

    def __init__(self) -> None:
        self.done = [Step()]
        self.undone: list[Step] = []

    @property
    def current(self) -> Step:
        return self.done[-1]

    def find(self, step_id: int) -> Step | None:
        return next((step for step in self.done[::-1] + self.undone if step.id == step_id), None)

    def add(self, step: Step) -> None:
        """Make a new step current. What was undone can no longer be redone."""
        self.undone.clear()
        self.done.append(step)
        counted, spare_bytes = set(step.fills), 0
        for age, earlier in enumerate(reversed(self.done)):
            spare_bytes += sum(fill.nbytes for fill in set(earlier.fills) - counted)
            counted.update(earlier.fills)
            if age >= MOST_STEPS or (spare_bytes > MOST_BYTES and age > 1):
                del self.done[:-age]
                break

    def undo(self) -> None:
        if len(self.done) > 1:
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
