"""What the commands show on the terminal."""

import sys
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from quaternion_mrf.errors import Note
from quaternion_mrf.events import Event, Observer, Progress, ignore

# Unicode's classes for control characters, undecodable bytes, line breaks and changes of writing direction.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_UNSAFE_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: str) -> str:
    r"""The text on one line, with escapes in place of the characters that would control a terminal.

    >>> print(printable("[red]été\x1b[2J\n.png"))
    [red]été\x1b[2J\n.png
    """
    return "".join(ascii(letter)[1:-1] if _is_unsafe(letter) else letter for letter in text)


def _is_unsafe(letter: str) -> bool:
    return (
        unicodedata.category(letter) in _UNSAFE_CATEGORIES
        or unicodedata.bidirectional(letter) in _UNSAFE_DIRECTIONS
    )


def say(line: str = "") -> None:
    """Print one line of plain text."""
    print(printable(line), flush=True)


def complain(line: str) -> None:
    """Print an error as one line on standard error."""
    print(printable(f"qmrf: {line}"), file=sys.stderr, flush=True)


@contextmanager
def printing_notes() -> Iterator[None]:
    """Print each warning once, as one line on standard error, without Python's file name and source line."""

    def show(message: Warning | str, *location: object, **more: object) -> None:
        print(printable(f"note: {message}"), file=sys.stderr, flush=True)

    with warnings.catch_warnings():
        warnings.simplefilter("default", Note)
        warnings.showwarning = show
        yield


@contextmanager
def progress(description: str) -> Iterator[Observer]:
    """An observer that draws ``Progress`` events as a bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield ignore
        return

    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    terminal = console.Console(stderr=True)
    bar = progress.Progress(*columns, console=terminal, transient=True, redirect_stdout=False)
    task = bar.add_task(printable(description), total=None)

    def observe(event: Event) -> None:
        if isinstance(event, Progress):
            bar.update(task, completed=event.done, total=event.total)

    try:
        bar.start()
        yield observe
    finally:
        with suppress(OSError):  # the terminal may have been closed
            bar.stop()
