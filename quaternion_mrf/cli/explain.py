"""``qmrf explain``: draw a run of the paper preset."""

import os
from pathlib import Path
from typing import Annotated

import typer

from quaternion_mrf.cli.options import ParamsOption, SetOption, overrides
from quaternion_mrf.cli.output import plain, progress, say
from quaternion_mrf.errors import InputError


def explain(
    image: Annotated[Path | None, typer.Argument(help="The picture. By default, the bundled demo.")] = None,
    mask: Annotated[
        Path | None, typer.Option("--mask", "-m", metavar="FILE", help="White on the hole.")
    ] = None,
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where index.html is written.")
    ] = Path("explained"),
    invert: Annotated[bool, typer.Option("--invert", help="The mask is black on the hole.")] = False,
    allow_large_hole: Annotated[
        bool, typer.Option("--allow-large-hole", help="Accept a mask that looks inverted.")
    ] = False,
    settings: SetOption = None,
    params: ParamsOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an index.html that is there.")] = False,
) -> None:
    """Draw each step of a run of the paper preset, on one HTML page."""
    from quaternion_mrf import demo
    from quaternion_mrf.figures.page import page
    from quaternion_mrf.figures.recording import record
    from quaternion_mrf.files.images import read_image
    from quaternion_mrf.files.masks import Marking, marked_hole
    from quaternion_mrf.files.writing import replacing

    credit = ""
    if image is None:
        image, mask, credit = demo.PHOTO, mask or demo.MASK, f"{demo.CREDIT}."
    if mask is None:
        raise InputError(f"nothing marks the hole in {image}: add --mask FILE, white on the hole")
    parameters = overrides(settings, params)
    picture = read_image(image)
    pixels = picture.pixels
    hole = marked_hole(picture, [mask], Marking(invert=invert, allow_large_hole=allow_large_hole))
    path = folder / "index.html"
    _prepare(path, force)
    with progress(image.name) as observer:
        html = page(record(pixels, hole, parameters, observer), plain(image.name), credit)
    with replacing(path) as temporary:
        temporary.write_text(html, "utf-8")
    say(f"wrote {path}: open it in a browser")


def _prepare(path: Path, force: bool) -> None:
    from quaternion_mrf.files.writing import check_writable

    if os.path.lexists(path) and not force:
        raise InputError(f"{path} exists: choose another folder with -o, or replace it with --force")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path.parent}: {error.strerror}; choose another") from None
    check_writable(path)
