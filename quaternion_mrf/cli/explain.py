"""``qmrf explain``: draw a run of the paper preset."""

from pathlib import Path
from typing import Annotated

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
from quaternion_mrf.cli.output import printable, progress, say


def explain(
    image: Annotated[
        Path | None, Argument(metavar="[IMAGE]", help="The picture. By default, the bundled demo.")
    ] = None,
    masks: Annotated[list[Path] | None, Option("--mask", "-m", metavar="PATH", help=MASK_HELP)] = None,
    boxes: BoxOption = None,
    from_alpha: FromAlphaOption = False,
    invert: InvertOption = False,
    grow: GrowOption = 0,
    allow_large_hole: LargeHoleOption = False,
    folder: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="Where index.html is written.")
    ] = Path("explained"),
    force: ForceOption = False,
    settings: SetOption = None,
    params: ParamsOption = None,
) -> None:
    """Draw each step of a run of the paper preset, on one HTML page."""
    from quaternion_mrf import demo
    from quaternion_mrf.cli.inputs import MaskFinder
    from quaternion_mrf.figures.page import page
    from quaternion_mrf.figures.recording import record
    from quaternion_mrf.files.images import read_image
    from quaternion_mrf.files.masks import marked_hole
    from quaternion_mrf.files.writing import check_output, make_folder, replacing

    credit = ""
    if image is None:
        image, credit = demo.PHOTO, f"{demo.CREDIT}."
        masks = masks if masks or boxes else [demo.MASK]
    marking = parse_marking(masks, boxes, from_alpha, invert, grow, allow_large_hole)
    parameters = overrides(settings, params)
    picture = read_image(image)
    hole = marked_hole(
        picture, [MaskFinder(mask, "mask", [image]).find(image) for mask in masks or []], marking
    )
    path = folder / "index.html"
    make_folder(folder)
    check_output(path, force)
    with progress(image.name) as observer:
        run = record(picture.data, hole, parameters, observer, picture.has_alpha)
        html = page(run, printable(image.name), credit)
    with replacing(path) as temporary:
        temporary.write_text(html, "utf-8")
    say(f"wrote {path}: open it in a browser")
