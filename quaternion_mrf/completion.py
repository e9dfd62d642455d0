"""Fill the hole in an array: check the input, convert it, and run a preset."""

from __future__ import annotations  # so that help() shows the names of types, not their definitions

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf import fast, paper
from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Observer, ignore
from quaternion_mrf.parameters import resolve
from quaternion_mrf.photo.preset import complete_photo
from quaternion_mrf.pixels.inputs import (
    as_hole,
    as_image,
    as_mask,
    bands_last,
    is_masked_array,
    missing_pixels,
)
from quaternion_mrf.pixels.palette import has_few_colours
from quaternion_mrf.pixels.working_form import from_working_form, to_working_form
from quaternion_mrf.result import Completion
from quaternion_mrf.threads import one_blas_thread


def complete(
    image: ArrayLike,
    mask: ArrayLike,
    preset: str = "photo",
    *,
    source: ArrayLike | None = None,
    lines: Iterable[ArrayLike] | None = None,
    grow: int = 0,
    channel_axis: int | None = -1,
    alpha: bool | None = None,
    plain: bool = False,
    observer: Observer = ignore,
    **parameters: float | str,
) -> Array:
    """Fill the masked part of an image with patches from the rest of it.

    Parameters
    ----------
    image : (H, W) or (H, W, C) array, or Pillow image
        Any number of bands, of integers or of floats in any range. It is not modified. Pixels that are NaN,
        or masked in a masked array, are never compared or copied.
    mask : (H, W) or (H, W, C) array, or Pillow image
        True on the hole. One that is not boolean is read as a picture: the hole is all that is painted on
        black, on a clear layer or on a copy of the image.
    preset : "photo" or "paper"
        ``photo`` works coarse to fine, on pictures of any size. ``paper`` is the published algorithm,
        exact in integers, for pictures of up to about 800 pixels a side.
    source : like mask, optional
        True where patches may come from. By default, anywhere outside the hole.
    lines : sequence of polylines, optional
        Edges that continue through the hole, each as ``[(x, y), (x, y), ...]``. For ``photo`` only.
    grow : int
        Widen the hole by this many pixels.
    channel_axis : int or None
        The axis of the bands, as in scikit-image. An image with two axes has one band.
    alpha : bool, optional
        Whether the last band is alpha. By default the last of 2 or 4 bands is, if it is never negative and
        much of it is exactly 0 or exactly at its peak.
    plain : bool
        Run the readable code of ``paper`` in place of its fast twin. The result is the same.
    observer : callable, optional
        Called with each event of :mod:`quaternion_mrf.events`.
    **parameters
        Overrides of spec/parameters.yaml, such as ``seed=1`` or, for ``paper``, ``w=12``.

    Returns
    -------
    array
        A new image of the same shape and dtype. Pixels outside the hole are unchanged, and each band
        of the fill stays within the range of that band's known pixels.

    Raises
    ------
    InputError
        A ``ValueError`` that says what is wrong with the input and how to mend it.

    Examples
    --------
    >>> stripes = np.tile(np.uint8([0, 80, 240]), (30, 10))
    >>> hole = np.zeros((30, 30), bool)
    >>> hole[12:18, 12:18] = True
    >>> complete(stripes * ~hole, hole, "paper")[15, 12:18]
    array([  0,  80, 240,   0,  80, 240], dtype=uint8)
    """
    return solve(
        image,
        mask,
        preset,
        source=source,
        lines=lines,
        grow=grow,
        channel_axis=channel_axis,
        alpha=alpha,
        plain=plain,
        observer=observer,
        **parameters,
    ).image


def solve(
    image: ArrayLike,
    mask: ArrayLike,
    preset: str = "photo",
    *,
    source: ArrayLike | None = None,
    lines: Iterable[ArrayLike] | None = None,
    grow: int = 0,
    channel_axis: int | None = -1,
    alpha: bool | None = None,
    plain: bool = False,
    observer: Observer = ignore,
    **parameters: float | str,
) -> Completion:
    """As :func:`complete`, but return the labels, energy, visiting order and parameters too."""
    values = resolve(preset, parameters)
    lines = [] if lines is None else list(lines)
    if plain and preset != "paper":
        raise InputError("only the paper preset has a plain path: choose that preset, or drop plain")
    if lines and preset != "photo":
        raise InputError("only the photo preset follows lines: choose that preset, or drop the lines")
    pixels = as_image(image)
    bands = bands_last(pixels, channel_axis)
    if alpha and bands.shape[2] == 1:
        raise InputError("alpha is true, but the image has only one band: drop alpha")
    hole = as_hole(mask, bands, channel_axis, grow)
    allowed = None if source is None else as_mask(source, bands, "source mask", channel_axis, is_source=True)
    if not hole.any():
        return Completion(_as_given(bands.copy(), image, hole, pixels.ndim, channel_axis), values)
    if allowed is not None and not allowed.any():
        raise InputError("the source mask is empty: mark where patches may come from, or leave it out")
    missing = missing_pixels(image, bands, channel_axis)
    unknown = hole if missing is None else hole | missing
    if unknown.all():
        raise InputError("no room for a patch: the hole covers every usable pixel, so make it smaller")

    copy_only = preset == "photo" and has_few_colours(bands, unknown)
    working = to_working_form(bands, unknown, alpha, copy_only)
    with one_blas_thread():
        if preset == "photo":
            result = complete_photo(
                working.pixels, hole, allowed, values, observer, lines, copy_only, missing
            )
        else:
            complete_paper = paper.complete_paper if plain else fast.complete_paper
            result = complete_paper(working.pixels, unknown, allowed, values, observer)
    completed = from_working_form(result.image, working, bands, hole, unknown)
    return replace(result, image=_as_given(completed, image, hole, pixels.ndim, channel_axis))


def _as_given(completed: Array, image: ArrayLike, hole: Mask, ndim: int, channel_axis: int | None) -> Array:
    """The ``(H, W, C)`` result with the image's axes. A masked array stays masked outside the hole."""

    def with_image_axes(bands: Array) -> Array:
        return bands[..., 0] if channel_axis is None or ndim == 2 else np.moveaxis(bands, -1, channel_axis)

    if not is_masked_array(image):
        return with_image_axes(completed)
    still_masked = bands_last(np.ma.getmaskarray(image), channel_axis) & ~hole[..., None]
    fill_value = np.array(image.fill_value).astype(completed.dtype).item()
    return np.ma.array(with_image_axes(completed), mask=with_image_axes(still_masked), fill_value=fill_value)
