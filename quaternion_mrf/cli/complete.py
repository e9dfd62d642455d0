"""``qmrf complete``: fill the hole in one image, or in each of a batch."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from quaternion_mrf.cli.options import ParamsOption, SetOption, overrides
from quaternion_mrf.cli.output import progress
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Progress
from quaternion_mrf.parameters import resolve

if TYPE_CHECKING:
    from quaternion_mrf.cli.destinations import Job
    from quaternion_mrf.cli.job import Outcome, Recipe


def complete(
    images: Annotated[list[Path], Argument(metavar="IMAGE...", readable=False, help="The images to fill.")],
    mask: Annotated[
        Path | None,
        Option(
            "--mask", "-m", metavar="PATH", help="White is the hole. A file, or a folder matched by name."
        ),
    ] = None,
    output: Annotated[
        str | None,
        Option(
            "--output", "-o", metavar="PATH", help="A file or a folder. Default: NAME.filled.png beside it."
        ),
    ] = None,
    box: Annotated[
        list[str] | None, Option(metavar="X,Y,W,H", help="Fill this rectangle of pixels. Repeatable.")
    ] = None,
    from_alpha: Annotated[
        bool, Option("--from-alpha", help="Fill the transparent pixels and make them opaque.")
    ] = False,
    invert: Annotated[bool, Option("--invert", help="The mask file is black on the hole.")] = False,
    grow: Annotated[int, Option(metavar="N", help="Widen the hole by N pixels.", show_default=False)] = 0,
    allow_large_hole: Annotated[
        bool, Option("--allow-large-hole", help="Accept a mask of over three quarters of the picture.")
    ] = False,
    save_mask: Annotated[
        str | None, Option(metavar="PATH", help="Write the mask that was used, to a file or a folder.")
    ] = None,
    source: Annotated[
        Path | None, Option(metavar="PATH", help="A mask that is white where patches may come from.")
    ] = None,
    preset: Annotated[
        str, Option(metavar="NAME", help="photo, for any size, or paper, the published algorithm.")
    ] = "photo",
    seed: Annotated[int | None, Option(metavar="N", help="Another seed gives another attempt.")] = None,
    settings: SetOption = None,
    params: ParamsOption = None,
    trace: Annotated[
        Path | None, Option(metavar="FILE", help="Record each step of a run of the paper preset.")
    ] = None,
    strip_metadata: Annotated[
        bool, Option("--strip-metadata", help="Keep no metadata but the colour profile.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Overwrite an input, or an earlier output.")] = False,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", help="How many images to fill at once.")] = 1,
    as_json: Annotated[bool, Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Remove what a mask, a box or transparency marks in an image.

    \b
      qmrf complete photo.jpg --mask mask.png -o filled.png
      qmrf complete photo.jpg --box 120,80,60,90
      qmrf complete photos/*.jpg --mask masks/ -o filled/ --jobs 4
    """
    from quaternion_mrf.cli.destinations import Paths, plan
    from quaternion_mrf.cli.job import Recipe
    from quaternion_mrf.cli.summary import report
    from quaternion_mrf.files.masks import Marking, parse_box

    if not (mask or box or from_alpha):
        raise InputError("nothing marks the hole: give --mask MASK, --box X,Y,W,H or --from-alpha")
    if invert and not mask:
        raise InputError("--invert turns a mask file over: give --mask, or drop --invert")
    if trace and preset != "paper":
        raise InputError("--trace records the paper preset only: add --preset paper")
    for name, value, least in ("--grow", grow, 0), ("--jobs", jobs, 1):
        if value < least:
            raise InputError(f"{name} is {value}: give {least} or more")
    values = overrides(settings, params) | ({} if seed is None else {"seed": seed})
    resolve(preset, values)
    marking = Marking(tuple(map(parse_box, box or [])), from_alpha, invert, grow, allow_large_hole)

    planned = plan(Paths(images, output, mask, source, save_mask, trace, params), force)
    outcomes = _run(planned, Recipe(preset, values, marking, strip_metadata), min(jobs, len(planned)))
    report(outcomes, preset, as_json)
    if any(outcome.error for outcome in outcomes):
        raise typer.Exit(1 if len(outcomes) > 1 else 2)


def _run(jobs: Sequence["Job"], recipe: "Recipe", workers: int) -> list["Outcome"]:
    from quaternion_mrf.cli.job import attempt

    if len(jobs) == 1:
        with progress(jobs[0].image.name) as observer:
            return [attempt(jobs[0], recipe, observer)]
    if workers == 1:
        return _counted((attempt(job, recipe) for job in jobs), len(jobs))

    from quaternion_mrf.cli.batch import in_workers

    with in_workers(jobs, recipe, workers) as outcomes:
        return _counted(outcomes, len(jobs))


def _counted(outcomes: Iterable["Outcome"], total: int) -> list["Outcome"]:
    finished = []
    with progress(f"{total} images") as observer:
        for outcome in outcomes:
            finished.append(outcome)
            observer(Progress(len(finished), total))
    return finished
