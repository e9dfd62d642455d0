"""One completion, from files to files."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from quaternion_mrf.cli.destinations import Job
from quaternion_mrf.completion import solve
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Event, Observer, ignore
from quaternion_mrf.files.formats import check_holds, losses
from quaternion_mrf.files.images import read_image, write_picture
from quaternion_mrf.files.masks import Marking, marked_hole, marked_source, write_mask
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.files.writing import replacing
from quaternion_mrf.pixels.channels import has_alpha, white


@dataclass(frozen=True)
class Recipe:
    """What is the same for every image of a command."""

    preset: str
    overrides: dict[str, Any]
    marking: Marking
    strip_metadata: bool


@dataclass(frozen=True)
class Outcome:
    """How a job ended. After an error, the other fields say nothing."""

    job: Job
    error: str | None = None
    width: int = 0
    height: int = 0
    filled: int = 0
    seconds: float = 0
    parameters: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def attempt(job: Job, recipe: Recipe, observer: Observer = ignore) -> Outcome:
    """Run the job. Bad input ends in the outcome's ``error``, so that a batch goes on."""
    if job.refusal:
        return Outcome(job, job.refusal)
    try:
        return _run(job, recipe, observer)
    except InputError as error:
        return Outcome(job, str(error))
    except MemoryError:
        return Outcome(job, f"out of memory on {job.image}: crop it around the hole, or use fewer --jobs")
    except Exception as error:  # one odd file must not cost a batch the rest
        return Outcome(job, f"qmrf itself failed on {job.image} ({error!r}): please report it")


def _run(job: Job, recipe: Recipe, observer: Observer) -> Outcome:
    start = time.perf_counter()
    picture = read_image(job.image, strip_metadata=recipe.strip_metadata)
    height, width = picture.pixels.shape[:2]
    hole = marked_hole(picture, [job.mask] if job.mask else [], recipe.marking)
    source = marked_source(picture, [job.source] if job.source else [])
    make_opaque = recipe.marking.from_alpha and has_alpha(picture.pixels)
    if make_opaque:
        picture.pixels[hole, -1] = white(picture.pixels)
    check_holds(job.output, picture)
    if job.saved_mask:
        check_holds(job.saved_mask, Picture(hole.view(np.uint8)[..., None]))

    with _traced(job.trace, observer) as observer:
        result = solve(
            picture.pixels, hole, recipe.preset, source=source, observer=observer, **recipe.overrides
        )
        if make_opaque:
            result.image[hole, -1] = white(picture.pixels)
        if job.saved_mask:
            write_mask(job.saved_mask, hole)
        write_picture(job.output, replace(picture, pixels=result.image))
    filled, seconds = int(np.count_nonzero(hole)), time.perf_counter() - start
    return Outcome(job, None, width, height, filled, seconds, result.parameters, losses(job.output, picture))


@contextmanager
def _traced(path: Path | None, observer: Observer) -> Iterator[Observer]:
    """An observer that also writes the trace, if one is wanted."""
    if path is None:
        yield observer
        return

    from quaternion_mrf.conformance.trace import Tracer

    with replacing(path) as temporary, temporary.open("w", encoding="ascii", newline="\n") as file:
        tracer = Tracer(file.write)

        def both(event: Event) -> None:
            tracer(event)
            observer(event)

        yield both
