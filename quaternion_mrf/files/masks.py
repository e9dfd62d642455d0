"""The hole, as users mark it: with a mask file, with boxes, or by erasing part of the image."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.files.images import read_image, write_image
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.model.lattice import any_in_window
from quaternion_mrf.pixels.channels import colour_of, has_alpha, white
from quaternion_mrf.pixels.inputs import as_mask

_LIKELY_INVERTED = 0.75


class Box(NamedTuple):
    """A rectangle of pixels, from the top-left corner of the upright picture."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Marking:
    """How the hole is marked, besides the mask file. The fields are options of ``qmrf complete``."""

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


def read_mask(path: Path, shape: tuple[int, ...]) -> Mask:
    """What is painted in the file, which must have the ``(H, W)`` of the image."""
    pixels = read_image(path).pixels
    if pixels.shape[:2] != shape[:2]:
        raise InputError(
            f"the mask {path} is {pixels.shape[1]}×{pixels.shape[0]} but the image is {shape[1]}×{shape[0]}: "
            "draw the mask on the image as it is displayed, at full size"
        )
    mask = as_mask(pixels, shape[:2], f"mask {path}")
    if _looks_like_a_photo(pixels):
        raise InputError(
            f"the mask {path} looks like a photo: paint on black, or export the painted layer alone"
        )
    return mask


def _looks_like_a_photo(pixels: Array) -> bool:
    """Whether much of an opaque picture is in many middle tones. Its bright parts would all become hole."""
    sample = pixels[:: pixels.shape[0] // 100 + 1, :: pixels.shape[1] // 100 + 1]
    if has_alpha(pixels) and pixels[..., -1].min() < pixels[..., -1].max():
        return False
    levels = colour_of(sample).max(axis=2).astype(float)
    middle = levels[(levels > 0.15 * levels.max()) & (levels < 0.85 * levels.max())]
    return bool(middle.size > 0.4 * levels.size and middle.std() > 0.05 * levels.max() > 0.01 * white(pixels))


def write_mask(path: Path, mask: Mask) -> None:
    """Write the mask in white on black."""
    write_image(path, mask * np.uint8(255))


def marked_source(picture: Picture, masks: Sequence[Path]) -> Mask | None:
    """All that the source masks mark, or None if there are none."""
    return np.any([read_mask(path, picture.pixels.shape) for path in masks], axis=0) if masks else None


def marked_hole(picture: Picture, masks: Sequence[Path], marking: Marking) -> Mask:
    """All that is marked on the picture, grown as asked. It is never empty."""
    image = picture.pixels
    hole = np.zeros(image.shape[:2], bool)
    for path in masks:
        hole |= _hole_in_file(path, image.shape, marking)
    for box in marking.boxes:
        inside = hole[max(box.y, 0) : max(box.y + box.height, 0), max(box.x, 0) : max(box.x + box.width, 0)]
        if not inside.size:
            raise InputError(
                f"the box {','.join(map(str, box))} misses the {hole.shape[1]}×{hole.shape[0]} image: "
                "give X,Y,W,H in pixels from its top-left corner"
            )
        inside[:] = True
    if marking.from_alpha and has_alpha(image):
        hole |= image[..., -1] < white(image)
    if not hole.any():
        raise InputError("--from-alpha found no transparent pixels: erase the object, or give --mask")
    return grown(hole, marking.grow)


def _hole_in_file(path: Path, shape: tuple[int, ...], marking: Marking) -> Mask:
    hole = ~read_mask(path, shape) if marking.invert else read_mask(path, shape)
    share = np.count_nonzero(hole) / hole.size
    if not share:
        cure = "drop --invert" if marking.invert else "paint the hole in white on black"
        raise InputError(f"the mask {path} is empty, so there is nothing to fill: {cure}")
    if share > _LIKELY_INVERTED and not marking.allow_large_hole:
        raise InputError(
            f"the mask {path} marks {share:.0%} of the picture, so it is probably inverted: "
            f"{'drop' if marking.invert else 'add'} --invert, or insist with --allow-large-hole"
        )
    return hole


def grown(hole: Mask, distance: int) -> Mask:
    """The hole, and every pixel within so many rows and columns of it.

    >>> grown(np.array([[0, 0, 0, 1, 0]], bool), 1).astype(int)
    array([[0, 0, 1, 1, 1]])
    """
    if not distance:
        return hole
    down, across = (min(distance, side) for side in hole.shape)
    padded = np.pad(hole, ((down, down), (across, across)))
    return np.ascontiguousarray(any_in_window(padded, 2 * across + 1, 2 * down + 1))
