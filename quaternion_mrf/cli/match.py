"""``qmrf match``: find a template in an image."""

import os
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from quaternion_mrf.arrays import Array
from quaternion_mrf.cli.output import say
from quaternion_mrf.errors import InputError
from quaternion_mrf.matching import best_place, match_template
from quaternion_mrf.pixels.channels import colour_of, has_alpha, white
from quaternion_mrf.pixels.search_image import search_image

_FIGURE_FORMATS = ".png", ".jpg", ".jpeg", ".svg", ".pdf"


def match(
    image: Annotated[Path, typer.Argument(help="The picture to search.")],
    template: Annotated[Path, typer.Argument(help="The picture to look for.")],
    mask: Annotated[
        Path | None,
        typer.Option(
            "--mask",
            "-m",
            metavar="FILE",
            help="White where the template counts. By default, where it is opaque.",
        ),
    ] = None,
    surface: Annotated[
        Path | None,
        typer.Option("--surface", metavar="FILE", help="Draw the SSD surface: PNG, JPEG, SVG or PDF."),
    ] = None,
) -> None:
    """Find where a template fits an image best."""
    from quaternion_mrf.files.images import read_image

    f, g = read_image(image).pixels, read_image(template).pixels
    counted = read_image(mask).pixels if mask else _opaque(g, template)
    if surface:
        _check_figure(surface, [image, template, mask or template])
    ssd = match_template(*_comparable(colour_of(f), colour_of(g)), counted)
    row, column = best_place(ssd)
    least = ssd[row, column]
    say(f"x={column} y={row} ssd={least:{'.6g' if ssd.dtype.kind == 'f' else 'd'}}")
    if surface:
        _draw(surface, f, ssd)


def _opaque(template: Array, path: Path) -> Array | None:
    if not has_alpha(template):
        return None
    if not (alpha := template[..., -1]).any():
        raise InputError(f"the template {path} is wholly transparent: give --mask, or another template")
    opaque: Array = alpha == alpha.max()
    return opaque


def _comparable(f: Array, g: Array) -> tuple[Array, Array]:
    """Files of unlike depths are compared from 0 to 1, and grey with colour as r = g = b."""
    if f.dtype != g.dtype:
        f, g = f / np.float64(white(f)), g / np.float64(white(g))
    channels = max(f.shape[2], g.shape[2])
    return np.broadcast_to(f, (*f.shape[:2], channels)), np.broadcast_to(g, (*g.shape[:2], channels))


def _check_figure(path: Path, inputs: list[Path]) -> None:
    from quaternion_mrf.files.writing import check_writable

    if path.suffix.lower() not in _FIGURE_FORMATS:
        raise InputError(f"cannot draw to {path}: end the name with one of {', '.join(_FIGURE_FORMATS)}")
    if os.path.exists(path) and any(map(path.samefile, inputs)):
        raise InputError(f"{path} is an input, and drawing would destroy it: give --surface another name")
    check_writable(path)


def _draw(path: Path, image: Array, ssd: Array) -> None:
    from quaternion_mrf.figures.matching import match_figure
    from quaternion_mrf.files.writing import replacing

    figure = match_figure(search_image(image, np.zeros(image.shape[:2], bool)), ssd)
    with replacing(path) as temporary:
        figure.savefig(temporary, bbox_inches="tight")
