"""Check the arrays that users pass in, once, and bring them to one form."""

from numbers import Integral
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.pixels.channels import brightest_band
from quaternion_mrf.pixels.masks import LARGE_HOLE, painted
from quaternion_mrf.pixels.morphology import dilated


def as_image(image: ArrayLike, name: str = "image") -> Array:
    """The image as a plain array of real numbers, with two or three axes. It is not copied."""
    image = _with_plain_colours(image, name)
    try:
        pixels = np.asarray(image)
    except ValueError:
        raise InputError(f"the {name} has rows of different lengths: give a rectangular array") from None
    if pixels.dtype.kind not in "buif":
        given = f"holds {pixels.dtype}" if pixels.ndim else f"is a {type(image).__name__}"
        raise InputError(f"the {name} {given}: give an array of integers or floats, or a Pillow image")
    if pixels.ndim not in (2, 3) or not pixels.size:
        raise InputError(f"the {name} has shape {pixels.shape}: give (H, W) or (H, W, C), with no empty axis")
    return pixels


def _with_plain_colours(image: Any, name: str) -> Any:
    """Convert a Pillow image whose array would hold palette indices, and refuse one that would hold inks."""
    if not hasattr(image, "getbands"):
        return image
    if image.mode in ("CMYK", "LAB", "HSV", "YCbCr"):
        raise InputError(f"the {name} is in {image.mode}: pass {name}.convert('RGB')")
    if image.mode == "1":  # its array stores true as the byte 255, which some of NumPy misreads
        return np.asarray(image.convert("L")) > 0
    if image.mode in ("P", "PA"):
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image


def is_masked_array(image: object) -> "TypeGuard[np.ma.MaskedArray[Any, Any]]":
    """Whether it is a NumPy masked array. A plain array is answered without importing ``numpy.ma``."""
    return type(image) is not np.ndarray and isinstance(image, np.ma.MaskedArray)


def bands_last(pixels: Array, channel_axis: int | None) -> Array:
    """An ``(H, W, C)`` view of an image. One with two axes has a single band."""
    if channel_axis is not None and not (isinstance(channel_axis, Integral) and -3 <= channel_axis < 3):
        raise InputError(f"channel_axis is {channel_axis!r}: give the axis of the bands, such as 0 or -1")
    if pixels.ndim == 2:
        return pixels[..., None]
    if channel_axis is None:
        raise InputError(
            f"channel_axis is None, but the image has shape {pixels.shape}: "
            "give the axis of its bands, or fill one 2-D slice at a time"
        )
    return np.moveaxis(pixels, channel_axis, -1)


def missing_pixels(image: ArrayLike, bands: Array, channel_axis: int | None = -1) -> Mask | None:
    """The pixels that are masked, NaN or infinite in any band, or None if there are none.

    ``bands`` is the ``(H, W, C)`` view of the image.
    """
    missing = None
    if is_masked_array(image) and np.ma.is_masked(image):
        missing = brightest_band(bands_last(np.ma.getmaskarray(image), channel_axis))
    if bands.dtype.kind == "f" and not np.isfinite([bands.min(), bands.max()]).all():
        missing = brightest_band(~np.isfinite(bands)) | (False if missing is None else missing)
    return missing


def as_mask(
    mask: ArrayLike, image: Array, name: str, channel_axis: int | None = -1, is_source: bool = False
) -> Mask:
    """The mask of an ``(H, W, C)`` image as a boolean ``(H, W)`` array. A boolean mask is not copied."""
    given = as_image(np.ma.filled(mask, 0) if is_masked_array(mask) else mask, name)
    pixels = np.atleast_3d(given)
    if channel_axis is not None and (moved := bands_last(given, channel_axis)).shape[:2] == image.shape[:2]:
        pixels = moved
    if pixels.shape[:2] != image.shape[:2]:
        cure = "give channel_axis=0" if given.shape[-2:] == image.shape[1:] else "make them one size"
        raise InputError(f"the {name} has shape {given.shape} but the image has {image.shape[:2]}: {cure}")
    if pixels.dtype.kind == "f" and not np.isfinite(pixels).all():
        raise InputError(f"the {name} holds NaN or infinity: give a boolean array")
    return painted(pixels, name, image, is_source=is_source)


def as_hole(mask: ArrayLike, image: Array, channel_axis: int | None, grow: int) -> Mask:
    """The hole that the mask marks, grown. A boolean mask is taken at its word, however much it marks."""
    if isinstance(grow, bool) or not isinstance(grow, Integral) or grow < 0:
        raise InputError(f"grow is {grow!r}: give a whole number of pixels, 0 or more")
    hole = as_mask(mask, image, "mask", channel_axis)
    if as_image(mask).dtype != bool and LARGE_HOLE < (share := np.count_nonzero(hole) / hole.size) < 1:
        raise InputError(
            f"the mask marks {share:.0%} of the picture, so it is probably inverted: "
            "give a boolean array that is true on the hole, such as mask == 0 or mask > 0"
        )
    return dilated(hole, int(grow))
