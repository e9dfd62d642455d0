"""``qmrf match``: find a template in an image."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
import typer

from quaternion_mrf.arrays import Array
from quaternion_mrf.cli.options import ForceOption
from quaternion_mrf.cli.output import say
from quaternion_mrf.errors import InputError
from quaternion_mrf.matching import best_place, match_template
from quaternion_mrf.pixels.channels import white
from quaternion_mrf.pixels.inputs import missing_pixels
from quaternion_mrf.pixels.search_image import search_image

if TYPE_CHECKING:
    from quaternion_mrf.files.picture import Picture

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
            help="White where the template counts. By default, its alpha is the weight.",
        ),
    ] = None,
    surface: Annotated[
        Path | None,
        typer.Option("--surface", metavar="FILE", help="Draw the SSD surface: PNG, JPEG, SVG or PDF."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Find where a template fits an image best."""
    from quaternion_mrf.files.images import read_image
    from quaternion_mrf.files.masks import read_mask_picture

    if surface:
        _check_figure(surface, [image, template, mask or template], force)
    scene, sought = read_image(image), read_image(template)
    f, g = _comparable(scene, sought)
    ssd = match_template(f, g, read_mask_picture(mask) if mask else None)
    row, column = best_place(ssd)
    if surface:
        _draw(surface, f, ssd)
    say(f"x={column} y={row} ssd={ssd[row, column]:{'.6g' if ssd.dtype.kind == 'f' else 'd'}}")


def _comparable(scene: "Picture", template: "Picture") -> tuple[Array, Array]:
    """The scene's colour, and the template's with its alpha if it has one.

    Files of different depths are compared from 0 to 1, and grey is compared with RGB as r = g = b.
    """
    f, g = _colour(scene), _colour(template)
    if scene.pixels.dtype != template.pixels.dtype:
        f, g = f / np.float64(white(scene.pixels)), g / np.float64(white(template.pixels))
    if {f.shape[2], g.shape[2]} == {1, 3}:
        f, g = f.repeat(3 // f.shape[2], axis=2), g.repeat(3 // g.shape[2], axis=2)
    if f.shape[2] != g.shape[2]:
        raise InputError(
            f"the image has {f.shape[2]} bands but the template has {g.shape[2]}: give both the same"
        )
    if not template.has_alpha:
        return f, g
    alpha = template.pixels[..., -1:]
    if template.premultiplied:
        f, g = f.astype(float), g / np.where(alpha > 0, alpha / white(alpha), 1)
    return f, np.ma.dstack([g, alpha])


def _colour(picture: "Picture") -> Array:
    return picture.data[..., :-1] if picture.has_alpha else picture.data


def _check_figure(path: Path, inputs: list[Path], force: bool) -> None:
    from quaternion_mrf.files.writing import check_output

    if path.suffix.lower() not in _FIGURE_FORMATS:
        raise InputError(f"cannot draw to {path}: end the name with one of {', '.join(_FIGURE_FORMATS)}")
    if os.path.exists(path) and any(map(path.samefile, filter(os.path.exists, inputs))):
        raise InputError(f"{path} is an input, and drawing would destroy it: give --surface another name")
    check_output(path, force)


def _draw(path: Path, image: Array, ssd: Array) -> None:
    from quaternion_mrf.figures.matching import match_figure
    from quaternion_mrf.files.writing import replacing

    pixels = np.asarray(image)
    missing = missing_pixels(image, pixels)
    rgb = search_image(pixels, np.zeros(pixels.shape[:2], bool) if missing is None else missing)
    figure = match_figure(rgb, np.minimum(ssd, ssd[np.isfinite(ssd)].max()))
    with replacing(path) as temporary:
        figure.savefig(temporary, bbox_inches="tight")
