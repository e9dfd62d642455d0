"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from quaternion_mrf.errors import InputError

if TYPE_CHECKING:
    from quaternion_mrf.files.masks import Marking

MASK_HELP = "What is painted is the hole: on black, on a clear layer or on a copy of the photo. Repeatable."

BoxOption = Annotated[
    list[str] | None, Option("--box", metavar="X,Y,W,H", help="Fill this rectangle of pixels. Repeatable.")
]
FromAlphaOption = Annotated[
    bool, Option("--from-alpha", help="Fill the transparent pixels and make them opaque.")
]
InvertOption = Annotated[
    bool, Option("--invert", help="The mask's background is white, or the hole is what was erased.")
]
GrowOption = Annotated[
    int, Option("--grow", metavar="N", min=0, help="Widen the hole by N pixels.", show_default=False)
]
LargeHoleOption = Annotated[
    bool, Option("--allow-large-hole", help="Accept a hole of over three quarters of the picture.")
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Override a parameter. Repeatable; wins over --params."),
]
ParamsOption = Annotated[
    list[Path] | None,
    Option("--params", metavar="FILE", help="A YAML or JSON file of parameters. Repeatable; the last wins."),
]
ForceOption = Annotated[bool, Option("--force", help="Replace files that already exist.")]


def parse_marking(
    masks: list[Path] | None,
    boxes: list[str] | None,
    from_alpha: bool,
    invert: bool,
    grow: int,
    allow_large_hole: bool,
) -> "Marking":
    """Check the options that mark the hole, and gather those that are not files."""
    from quaternion_mrf.files.masks import Marking, parse_box

    if not (masks or boxes or from_alpha):
        raise InputError("nothing marks the hole: give --mask MASK, --box X,Y,W,H or --from-alpha")
    if invert and not masks:
        raise InputError("--invert applies to mask files only: give --mask, or drop --invert")
    return Marking(tuple(map(parse_box, boxes or [])), from_alpha, invert, grow, allow_large_hole)


def overrides(settings: list[str] | None, params: list[Path] | None) -> dict[str, Any]:
    """The parameters that ``--params`` and ``--set`` override, as keywords for ``complete``."""
    from quaternion_mrf.parameters.overrides import parse_settings, read_parameters

    values: dict[str, Any] = {}
    for path in params or []:
        values |= read_parameters(path)
    return values | parse_settings(settings or [])
