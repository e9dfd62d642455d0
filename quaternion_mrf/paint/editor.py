"""What the user can do: mark, fill, try again, keep, undo and save."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event as Flag
from typing import Any

import numpy as np

from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Event, Progress
from quaternion_mrf.paint.document import Document
from quaternion_mrf.paint.fills import Fill, with_fills
from quaternion_mrf.paint.history import History, Step
from quaternion_mrf.paint.marks import Mark, coverage, crosses, marked
from quaternion_mrf.paint.rect import whole

MOST_ATTEMPTS = 4
MOST_MARKS = 2000


class CancelledError(Exception):
    """The user stopped a fill."""


class Editor:
    """The work on one picture. Callers run one action at a time; an action that fails changes nothing."""

    def __init__(self, document: Document, report: Callable[[str], None] = lambda line: None) -> None:
        self.document, self.history, self._report = document, History(), report
        self._original = document.picture.pixels
        self.bounds = whole(self._original)
        self._others: list[Fill] = []  # attempts at the current hole, to pick from
        self.progress: float | None = None  # the share that is done of the fill that is running
        self.cancelled = Flag()
        self._last_seed = 0
        self._saved: tuple[Fill, ...] = ()

    @property
    def step(self) -> Step:
        return self.history.current

    @property
    def attempts(self) -> list[Fill]:
        """The current fill, then the others that are on offer."""
        step = self.step
        return [step.fill, *self._others] if step.fill and step.is_filled else []

    @property
    def is_unsaved(self) -> bool:
        return self.step.fills not in ((), self._saved)

    def describe(self) -> dict[str, Any]:
        """What the page needs to draw itself. It fetches again only the tiles whose fills or marks differ."""
        step = self.step
        return {
            "step": step.id,
            "fills": [{"id": fill.id, "rect": fill.rect} for fill in step.fills],
            "marks": [{"id": mark.id, "rect": mark.rect, "tool": mark.tool} for mark in step.marks],
            "guides": [guide.points.tolist() for guide in step.guides],
            "attempts": [{"id": fill.id, "seed": fill.seed} for fill in self.attempts],
            "hasFill": step.fill is not None,
            "isFilled": step.is_filled,
            "isUnsaved": self.is_unsaved,
            "canUndo": len(self.history.done) > 1,
            "canRedo": bool(self.history.undone),
            "progress": self.progress,
        }

    def draw(self, mark: Mark) -> None:
        """Add a mark. One that marks a new object, away from a finished fill, first keeps that fill."""
        step = self.step
        if not mark.rect.overlap(self.bounds):
            return
        if step.fill and step.is_filled and mark.tool in ("brush", "lasso") and not _touches(mark, step.fill):
            step = Step(step.fills)
        if len(step.marks) + len(step.guides) >= MOST_MARKS:
            raise InputError(f"one removal holds at most {MOST_MARKS} marks: fill and keep it, then go on")
        marks, guides = (*step.marks, mark), step.guides
        if mark.tool == "guide":
            marks, guides = step.marks, _with_guide(guides, mark)
        elif mark.tool == "eraser":
            guides = tuple(guide for guide in guides if not crosses(mark, guide))
            if not any(other.rect.overlap(mark.rect) for other in step.marks):
                marks = step.marks
        if (marks, guides) != (step.marks, step.guides):
            self._add(replace(step, marks=marks, guides=guides, is_filled=False))

    def fill(self) -> None:
        """Fill the marked hole, in place of any fill that is not yet kept."""
        if not self.step.is_filled:
            self._add(replace(self.step, fill=self._filled(seed=0), is_filled=True))
            self._last_seed = 0

    def attempt(self) -> None:
        """Offer another fill of the same hole, from a new seed. It replaces the others if the set is full."""
        if not self.attempts:
            raise InputError("there is no fill to try again: fill the marks first")
        fill = self._filled(self._last_seed + 1)
        self._last_seed += 1
        self._others = [*self._others, fill] if len(self.attempts) < MOST_ATTEMPTS else [fill]

    def pick(self, fill_id: object) -> None:
        """Use one of the attempts as the current fill."""
        chosen = next((fill for fill in self.attempts if fill.id == fill_id), None)
        if chosen is None:
            raise InputError("that attempt is no longer on offer: try again")
        if chosen is not self.step.fill:
            self._add(replace(self.step, fill=chosen))

    def keep(self) -> None:
        """Start the next removal from the picture as it is now."""
        if self.step.fill:
            self._add(Step(self.step.fills))

    def discard(self) -> None:
        """Drop the marks, and the fill unless it was kept."""
        if self.step.marks or self.step.guides or self.step.fill:
            self._add(Step(self.step.kept))

    def undo(self) -> None:
        self.history.undo()
        self._others = []

    def redo(self) -> None:
        self.history.redo()
        self._others = []

    def save(self) -> str:
        """Write the picture as the page shows it. Say where it went, and what its format could not hold."""
        fills = self.step.fills
        if not fills:
            raise InputError("nothing has been removed yet: mark an object and fill it, then save")
        path, notes = self.document.save(with_fills(self._original, fills, self.bounds))
        self._saved = fills
        return self._announced(f"Saved the picture as {path}" + "".join(f" ({note})" for note in notes))

    def save_mask(self) -> str:
        """Write every hole that is filled in the picture, together with the one that is marked."""
        mask = marked(self.step.marks, self.bounds).hole
        for fill in self.step.fills:
            mask[fill.rect.slices()] |= fill.hole(fill.rect)
        if not mask.any():
            raise InputError("the mask is empty: brush over an object first")
        return self._announced(f"Saved the mask as {self.document.save_mask(mask)}")

    def _announced(self, message: str) -> str:
        self._report(message)
        return message

    def _add(self, step: Step) -> None:
        self.history.add(step)
        self._others = []

    def _filled(self, seed: int) -> Fill:
        step = self.step
        self.cancelled.clear()
        self.progress = 0
        try:
            hole, avoided = marked(step.marks, self.bounds)
            if not hole.any():
                raise InputError("nothing is marked: brush over the object to remove")
            if (hole | avoided).all():
                raise InputError("the marks leave nothing to copy from: erase some of them")
            completion = self.document.complete(
                with_fills(self._original, step.kept, self.bounds),
                hole,
                source=~avoided if avoided.any() else None,
                # The fill counts from the centre of the first pixel, and marks count from its corner.
                lines=[(guide.points - 0.5).tolist() for guide in step.guides],
                seed=seed,
                observer=self._observe,
            )
            return Fill(hole, completion, seed)
        finally:
            self.progress = None

    def _observe(self, event: Event) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        if isinstance(event, Progress):
            self.progress = event.done / event.total


def _touches(mark: Mark, fill: Fill) -> bool:
    part = mark.rect.overlap(fill.rect)
    return part is not None and bool((coverage(mark, part) & fill.hole(part)).any())


def _with_guide(guides: tuple[Mark, ...], line: Mark) -> tuple[Mark, ...]:
    """A line that starts at the end of a guide extends that guide, which lets it follow a bend."""
    for guide in guides:
        if np.array_equal(guide.points[-1], line.points[0]):
            longer = Mark("guide", np.concatenate([guide.points, line.points[1:]]))
            return tuple(longer if other is guide else other for other in guides)
    return (*guides, line)
