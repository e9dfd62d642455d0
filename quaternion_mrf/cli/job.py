"""One job: read an image and its masks, fill the hole, and write the result."""

import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from quaternion_mrf.cli.stamps import has_stamp, put_stamp
from quaternion_mrf.completion import solve
from quaternion_mrf.errors import InputError, Note
from quaternion_mrf.events import Event, Observer, ignore
from quaternion_mrf.files.formats import check_holds
from quaternion_mrf.files.images import read_image, write_picture
from quaternion_mrf.files.masks import Marking, marked_hole, marked_source, write_mask
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.files.writing import check_output, replacing
from quaternion_mrf.pixels.channels import white


@dataclass(frozen=True)
class Job:
    """The files of one image."""

    image: Path
    output: Path
    masks: Sequence[Path] = ()
    sources: Sequence[Path] = ()
    saved_mask: Path | None = None
    trace: Path | None = None
    force: bool = False
    stamp: int | None = None  # in a batch only; see stamps.py
    is_done: bool = False  # an earlier run wrote all the outputs
    refusal: str | None = None  # why the job must not run

    @property
    def inputs(self) -> list[Path]:
        return [self.image, *self.masks, *self.sources]

    @property
    def outputs(self) -> list[Path]:
        return [path for path in (self.output, self.saved_mask, self.trace) if path]

    def may_replace(self, path: Path) -> bool:
        """A file with this job's stamp already holds what the job writes, so nothing is lost."""
        return self.force or has_stamp(path, self.stamp)


@dataclass(frozen=True)
class FillOptions:
    """The options that are the same for every image of a command."""

    preset: str
    overrides: dict[str, Any]
    marking: Marking
    lines: Sequence[tuple[float, ...]]
    plain: bool
    quality: int | None
    strip_metadata: bool


@dataclass(frozen=True)
class JobResult:
    """How a job ended. If it failed or was skipped, the fields after ``error`` keep their defaults."""

    job: Job
    error: str | None = None
    width: int = 0
    height: int = 0
    filled: int = 0
    seconds: float = 0
    parameters: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def run_job(job: Job, options: FillOptions, observer: Observer = ignore) -> JobResult:
    """Run the job. An error is returned in the result, not raised, so that a batch can continue."""
    if job.refusal or job.is_done:
        return JobResult(job, job.refusal)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", Note)
            result = _fill(job, options, observer)
    except InputError as error:
        return JobResult(job, str(error))
    except MemoryError:
        return JobResult(job, f"out of memory on {job.image}: crop it around the hole, or use fewer --jobs")
    except Exception as error:
        return JobResult(job, f"qmrf itself failed on {job.image} ({error!r}): please report it")
    notes = [str(warning.message) for warning in caught] + result.notes
    return replace(result, notes=list(dict.fromkeys(notes)))


def _fill(job: Job, options: FillOptions, observer: Observer) -> JobResult:
    start = time.perf_counter()
    picture = read_image(job.image, strip_metadata=options.strip_metadata)
    height, width = picture.pixels.shape[:2]
    hole = marked_hole(picture, job.masks, options.marking)
    source = marked_source(picture, job.sources)
    make_opaque = options.marking.from_alpha and picture.has_alpha
    if make_opaque:  # before the check, as a result without transparency fits more formats
        picture.pixels[hole, -1] = white(picture.pixels)
    check_holds(job.output, picture)
    if job.saved_mask:
        check_holds(job.saved_mask, Picture(hole.view(np.uint8)[..., None]))

    with _tracing(job.trace, observer) as observer:
        result = solve(
            picture.data,
            hole,
            options.preset,
            source=source,
            lines=options.lines,
            alpha=picture.has_alpha,
            plain=options.plain,
            observer=observer,
            **options.overrides,
        )
        if make_opaque:
            result.image[hole, -1] = white(picture.pixels)
        for path in job.outputs:  # another program may have taken the name during the fill
            check_output(path, job.may_replace(path))
        if job.saved_mask:
            write_mask(job.saved_mask, hole)
            put_stamp(job.saved_mask, job.stamp)
        notes = write_picture(job.output, replace(picture, pixels=result.image), options.quality)
        put_stamp(job.output, job.stamp)
    filled, seconds = int(np.count_nonzero(hole)), time.perf_counter() - start
    return JobResult(job, None, width, height, filled, seconds, result.parameters, notes)


@contextmanager
def _tracing(path: Path | None, observer: Observer) -> Iterator[Observer]:
    """Wrap the observer so that it also writes a trace to ``path``, if there is one."""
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
