"""``qmrf demo``: remove an object from the bundled photo, and write the two pictures side by side."""

from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from quaternion_mrf.cli.options import ForceOption
from quaternion_mrf.cli.output import progress, say
from quaternion_mrf.completion import solve

_GUTTER = 8  # white pixels between the two pictures


def demo(
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: qmrf-demo.png, or a free name.")
    ] = None,
    preset: Annotated[str, Option(metavar="NAME", help="photo or paper.")] = "photo",
    force: ForceOption = False,
) -> None:
    """Write a before and after, from a bundled photo."""
    from quaternion_mrf.demo import CREDIT, MASK, PHOTO, load
    from quaternion_mrf.files.formats import check_holds
    from quaternion_mrf.files.images import write_picture
    from quaternion_mrf.files.picture import Picture
    from quaternion_mrf.files.writing import check_output, free_name

    image, hole = load()
    output = output or free_name(Path("qmrf-demo.png"))
    check_holds(output, Picture(image))
    check_output(output, force)
    with progress("demo") as observer:
        filled = solve(image, hole, preset, observer=observer).image

    sheet = Picture(np.hstack([image, np.full((len(image), _GUTTER, 3), 255, np.uint8), filled]))
    sheet.text["Copyright"] = CREDIT
    write_picture(output, sheet)
    say(f"Wrote {output}: the photo on the left, and without its fir on the right.")
    say(f"{CREDIT}.")
    say(f"The photo is {PHOTO}, and its mask is {MASK.name} beside it.")
    say("Now try your own: qmrf paint photo.jpg")
