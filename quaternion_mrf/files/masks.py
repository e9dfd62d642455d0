"""The hole, as users mark it: with mask files, with boxes, or by erasing part of the image."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.files.images import read_image, write_picture
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.pixels.channels import white
from quaternion_mrf.pixels.inputs import is_masked_array
from quaternion_mrf.pixels.masks import LARGE_HOLE, painted
from quaternion_mrf.pixels.morphology import dilated

# Resizing and compression leave the alpha of an opaque picture at or above this share of its maximum.
_NEARLY_OPAQUE = 0.98


class Box(NamedTuple):
    """A rectangle of pixels, from the top-left corner of the upright picture."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Marking:
    """How the hole is marked, besides mask files. The fields are options of ``qmrf complete``."""

    boxes: tuple[Box, ...] = ()
    from_alpha: bool = False
    invert: bool = False
    grow: int = 0
    allow_large_hole: bool = False


def parse_box(text: str) -> Box:
    """The box that ``X,Y,W,H`` stands for.

    >>> parse_box("5, 0, 20, 10")
    Box(x=5, y=0, width=20, height=10)
    """
    try:
        box = Box(*map(int, text.split(",")))
    except (TypeError, ValueError):
        raise InputError(
            f"--box {text!r} is not X,Y,W,H: give four whole numbers, as in 120,80,60,90"
        ) from None
    if box.width < 1 or box.height < 1:
        raise InputError(f"--box {text} has no area: give a width and a height of 1 or more")
    return box


def write_mask(path: Path, mask: Mask) -> None:
    """Write the mask in white on black."""
    write_picture(path, Picture(mask[..., None] * np.uint8(255)))


def marked_source(picture: Picture, masks: Sequence[Path]) -> Mask | None:
    """All that the source masks mark, or None if there are none."""
    marked = [_read_mask(path, picture, is_source=True) for path in masks]
    return reduce(np.logical_or, marked) if marked else None


def marked_hole(picture: Picture, masks: Sequence[Path], marking: Marking) -> Mask:
    """All that is marked on the picture, grown as asked. It is never empty."""
    hole: Mask = np.zeros(picture.pixels.shape[:2], bool)
    for path in masks:
        hole |= _hole_in_file(path, picture, marking)
    for box in marking.boxes:
        inside = hole[max(box.y, 0) : max(box.y + box.height, 0), max(box.x, 0) : max(box.x + box.width, 0)]
        if not inside.size:
            raise InputError(
                f"the box {','.join(map(str, box))} misses the {hole.shape[1]}×{hole.shape[0]} image: "
                "give X,Y,W,H in pixels from its top-left corner"
            )
        inside[:] = True
    if marking.from_alpha and picture.has_alpha:
        hole |= _erased(picture.pixels[..., -1])
    if not hole.any():
        raise InputError("--from-alpha found no transparent pixels: erase the object, or give --mask")
    hole = dilated(hole, marking.grow)
    if (share := _share(hole)) == 1:
        raise InputError("no room for a patch: the hole covers every pixel, so make it smaller")
    if share > LARGE_HOLE and not marking.allow_large_hole:
        raise InputError(
            f"the hole takes {share:.0%} of the picture, which leaves little to copy from: "
            "mark less, or insist with --allow-large-hole"
        )
    return hole


def _erased(alpha: Array) -> Mask:
    """The pixels that are plainly transparent, with their soft edge."""
    erased: Mask = dilated(alpha < _NEARLY_OPAQUE * white(alpha), 2) & (alpha < white(alpha))
    return erased


def _hole_in_file(path: Path, picture: Picture, marking: Marking) -> Mask:
    hole = _read_mask(path, picture, invert=marking.invert)
    if not (share := _share(hole)):
        raise InputError(
            f"the mask {path} is empty, so there is nothing to fill: "
            f"paint the hole in {'black on white' if marking.invert else 'white on black'}"
        )
    # Advise turning the mask over only if that helps, so that no advice leads in a circle.
    if share > LARGE_HOLE and not marking.allow_large_hole:
        turned = _read_mask(path, picture, invert=not marking.invert)
        if 0 < _share(turned) <= LARGE_HOLE:
            raise InputError(
                f"the mask {path} marks {share:.0%} of the picture, so it is probably inverted: "
                f"{'drop' if marking.invert else 'add'} --invert, or insist with --allow-large-hole"
            )
    return hole


def _read_mask(path: Path, picture: Picture, *, invert: bool = False, is_source: bool = False) -> Mask:
    mask, (height, width) = read_mask_picture(path), picture.pixels.shape[:2]
    if mask.shape[:2] != (height, width):
        raise InputError(
            f"the mask {path} is {mask.shape[1]}×{mask.shape[0]} but the image is {width}×{height}: "
            "draw the mask on the image as it is displayed, at full size"
        )
    return painted(mask, f"mask {path}", picture.pixels, invert=invert, is_source=is_source)


def read_mask_picture(path: Path) -> Array:
    """The ``(H, W, C)`` pixels of a mask file. Those with no data are not painted, so they become 0."""
    data = read_image(path).data
    pixels: Array = np.ma.filled(data, 0) if is_masked_array(data) else data
    return np.nan_to_num(pixels) if pixels.dtype.kind == "f" else pixels


def _share(mask: Mask) -> float:
    return float(np.count_nonzero(mask) / mask.size)
