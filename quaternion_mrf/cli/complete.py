"""``qmrf complete``: fill the hole in one image, or in each image of a batch."""

import math
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from quaternion_mrf.cli.options import (
    MASK_HELP,
    BoxOption,
    ForceOption,
    FromAlphaOption,
    GrowOption,
    InvertOption,
    LargeHoleOption,
    ParamsOption,
    SetOption,
    overrides,
    parse_marking,
)
from quaternion_mrf.cli.output import progress
from quaternion_mrf.errors import InputError
from quaternion_mrf.parameters import resolve


def complete(
    images: Annotated[
        list[Path], Argument(metavar="IMAGE...", readable=False, help="The images to fill, or their folder.")
    ],
    masks: Annotated[
        list[Path] | None,
        Option("--mask", "-m", metavar="PATH", help=f"{MASK_HELP} In a folder, masks are matched by name."),
    ] = None,
    boxes: BoxOption = None,
    from_alpha: FromAlphaOption = False,
    invert: InvertOption = False,
    grow: GrowOption = 0,
    allow_large_hole: LargeHoleOption = False,
    output: Annotated[
        str | None,
        Option(
            "--output", "-o", metavar="PATH", help="A file or a folder. Default: NAME.filled.png beside it."
        ),
    ] = None,
    format: Annotated[
        str | None, Option(metavar="EXT", help="The outputs' format, such as jpg. Default: a lossless one.")
    ] = None,
    quality: Annotated[
        int | None, Option(metavar="N", min=1, max=100, help="The quality of JPEG or WebP outputs.")
    ] = None,
    strip_metadata: Annotated[
        bool, Option("--strip-metadata", help="Drop the camera, date, GPS position and other descriptions.")
    ] = False,
    save_mask: Annotated[
        str | None, Option(metavar="PATH", help="Write the mask that was used, to a file or a folder.")
    ] = None,
    force: ForceOption = False,
    sources: Annotated[
        list[Path] | None,
        Option("--source", metavar="PATH", help="A mask of where patches may come from. Repeatable."),
    ] = None,
    lines: Annotated[
        list[str] | None,
        Option(
            "--line",
            metavar="X1,Y1,X2,Y2",
            help="An edge continues along this line. More points make a polyline. Repeatable.",
        ),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Another seed gives another attempt.")] = None,
    preset: Annotated[
        str, Option(metavar="NAME", help="photo, for any size, or paper, the published algorithm.")
    ] = "photo",
    plain: Annotated[
        bool,
        Option("--plain", help="Run the paper preset's equations as written: slow, with the same result."),
    ] = False,
    trace: Annotated[
        Path | None, Option(metavar="FILE", help="Record each step of a run of the paper preset.")
    ] = None,
    settings: SetOption = None,
    params: ParamsOption = None,
    workers: Annotated[
        int, Option("--jobs", "-j", metavar="N", min=1, help="How many images to fill at once.")
    ] = 1,
    as_json: Annotated[bool, Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Remove what a mask, a box or transparency marks in an image.

    \b
      qmrf complete photo.jpg --mask mask.png -o filled.png
      qmrf complete photo.jpg --box 120,80,60,90
      qmrf complete photos/ --mask masks/ -o filled/ --format jpg --jobs 4
    """
    from quaternion_mrf.cli.destinations import FileArguments, make_jobs
    from quaternion_mrf.cli.job import FillOptions, run_job
    from quaternion_mrf.cli.summary import report

    marking = parse_marking(masks, boxes, from_alpha, invert, grow, allow_large_hole)
    values = overrides(settings, params) | ({} if seed is None else {"seed": seed})
    resolve(preset, values)
    for name, is_given, needed in (
        ("--trace", trace, "paper"),
        ("--plain", plain, "paper"),
        ("--line", lines, "photo"),
    ):
        if is_given and preset != needed:
            raise InputError(f"{name} is for the {needed} preset only: use --preset {needed}, or drop {name}")
    polylines = [parse_line(text) for text in lines or []]
    options = FillOptions(preset, values, marking, polylines, plain, quality, strip_metadata)
    given = FileArguments(
        images, masks or [], sources or [], params or [], output, format, save_mask, trace, force
    )

    jobs = make_jobs(given, options)
    with progress(f"{len(jobs)} images" if len(jobs) > 1 else jobs[0].image.name) as observer:
        if len(jobs) == 1:
            results = [run_job(jobs[0], options, observer)]
        else:
            from quaternion_mrf.cli.batch import run_batch

            results = run_batch(jobs, options, workers, observer)
    report(results, preset, given.is_batch, as_json)
    if any(result.error for result in results):
        raise typer.Exit(1 if given.is_batch else 2)


def parse_line(text: str) -> tuple[float, ...]:
    """The coordinates of a ``--line``.

    >>> parse_line("0, 40, 99.5, 42")
    (0.0, 40.0, 99.5, 42.0)
    """
    try:
        numbers = tuple(map(float, text.split(",")))
    except ValueError:
        numbers = ()
    if len(numbers) < 4 or len(numbers) % 2 or not all(map(math.isfinite, numbers)):
        raise InputError(f"--line {text!r} is not X1,Y1,X2,Y2: give two or more points, as in 10,80,200,95")
    return numbers
