"""Check the arrays that users pass in, once, and bring them to one form."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.pixels.channels import colour_of, has_alpha

# Compression leaves specks of up to about this share of white on a black mask.
_NEAR_BLACK = 0.1


def as_image(image: ArrayLike, name: str = "image") -> Array:
    """The image as an ``(H, W)`` or ``(H, W, C)`` array of real numbers."""
    image = _with_plain_colours(image, name)
    try:
        pixels = np.asarray(image)
    except ValueError:
        raise InputError(f"the {name} has rows of different lengths: give a rectangular array") from None
    if pixels.dtype.kind not in "buif":
        given = f"holds {pixels.dtype}" if pixels.ndim else f"is a {type(image).__name__}"
        raise InputError(f"the {name} {given}: give an array of integers or floats, or a Pillow image")
    if pixels.ndim not in (2, 3) or not pixels.size or np.atleast_3d(pixels).shape[2] > 4:
        raise InputError(
            f"the {name} has shape {pixels.shape}: give (H, W), or (H, W, C) with 1 to 4 channels"
        )
    return pixels


def _with_plain_colours(image: Any, name: str) -> Any:
    """The array of a Pillow image would hold palette indices or inks as if they were colours."""
    if not hasattr(image, "getbands"):
        return image
    if image.mode in ("CMYK", "LAB", "HSV", "YCbCr"):
        raise InputError(f"the {name} is in {image.mode}: pass {name}.convert('RGB')")
    if image.mode == "1":  # its array holds true as the byte 255, which not all of NumPy reads as 1
        return np.asarray(image.convert("L")) > 0
    if image.mode in ("P", "PA"):
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image


def as_mask(mask: ArrayLike, shape: tuple[int, ...], name: str) -> Mask:
    """The mask as a boolean array of the image's ``(H, W)``."""
    pixels = as_image(mask, name)
    if pixels.shape[:2] != shape:
        raise InputError(f"the {name} has shape {pixels.shape} but the image has {shape}: make them one size")
    if pixels.dtype.kind == "f" and not np.isfinite(pixels).all():
        raise InputError(f"the {name} holds NaN or infinity: give a boolean array")
    return painted(np.atleast_3d(pixels))


def painted(mask: Array) -> Mask:
    """What is painted on an ``(H, W, C)`` mask: in any colour on a clear layer, or else on black.

    >>> painted(np.uint8([[[0], [9], [90], [110], [200]]])).tolist()
    [[False, False, False, True, True]]
    """
    if has_alpha(mask):
        covered = _strong(mask[..., -1])
        if covered.any() and not covered.all():
            return covered
    return _strong(reduce(np.maximum, colour_of(mask).transpose(2, 0, 1)))


def _strong(levels: Array) -> Mask:
    """The pixels above half of the peak, unless the peak itself is noise."""
    if levels.dtype == bool:
        return levels
    return levels > _threshold(levels.max().item(), levels.dtype)


def _threshold(peak: float, depth: np.dtype[Any]) -> float:
    if depth.kind == "f":
        return peak / 2 if peak > _NEAR_BLACK else peak
    if depth.kind == "i" or depth.itemsize > 2:
        # Pictures are not stored so: faint values here number the regions of a label map.
        return peak // 2 if peak > _NEAR_BLACK * 255 else 0
    is_paint = peak in (1, 255) or peak > _NEAR_BLACK * np.iinfo(depth).max
    return peak // 2 if is_paint else peak
