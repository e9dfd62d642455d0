"""Arrays in, array out."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf import fast, paper
from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Observer, ignore
from quaternion_mrf.parameters import resolve
from quaternion_mrf.photo.preset import complete_photo
from quaternion_mrf.pixels.inputs import as_image, as_mask
from quaternion_mrf.pixels.morphology import dilated
from quaternion_mrf.pixels.working_form import from_working_form, to_working_form, unknown_pixels
from quaternion_mrf.result import Completion
from quaternion_mrf.threads import one_blas_thread


def complete(
    image: ArrayLike,
    mask: ArrayLike,
    preset: str = "photo",
    *,
    source: ArrayLike | None = None,
    lines: Iterable[ArrayLike] = (),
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
        Grey or RGB, with or without alpha; integers, or floats in any range. It is not modified.
    mask : (H, W) or (H, W, C) array, or Pillow image
        True on the hole. One that is not boolean is read as a picture: the hole is what is painted on it.
    preset : "photo" or "paper"
        ``photo`` works coarse to fine, on pictures of any size. ``paper`` is the published algorithm,
        exact in integers, for pictures of up to about 800 pixels a side.
    source : like mask, optional
        True where patches may come from. By default, anywhere outside the hole.
    observer : callable, optional
        Called with each event of :mod:`quaternion_mrf.events`.
    **parameters
        Overrides of spec/parameters.yaml, such as ``seed=1`` or, for ``paper``, ``w=12``.

    Returns
    -------
    array
        A new image of the same shape and dtype. Pixels outside the hole are unchanged.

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
    lines: Iterable[ArrayLike] = (),
    grow: int = 0,
    channel_axis: int | None = -1,
    alpha: bool | None = None,
    plain: bool = False,
    observer: Observer = ignore,
    **parameters: float | str,
) -> Completion:
    """As :func:`complete`, but return the labels, energy, visiting order and parameters too."""
    values = resolve(preset, parameters)
    lines = list(lines)
    if plain and preset != "paper":
        raise InputError("only the paper preset has a plain path: choose that preset, or drop plain")
    if lines and preset != "photo":
        raise InputError("only the photo preset follows lines: choose that preset, or drop the lines")
    pixels = as_image(
        image if channel_axis in (-1, None) else np.moveaxis(np.asarray(image), channel_axis or 0, -1)
    )
    hole = dilated(as_mask(mask, pixels.shape[:2], "mask"), grow)
    allowed = None if source is None else as_mask(source, hole.shape, "source mask")
    if not hole.any():
        return Completion(pixels.copy(), values)
    if allowed is not None and not allowed.any():
        raise InputError("the source mask is empty: mark where patches may come from, or leave it out")

    original = np.atleast_3d(pixels)
    unknown = unknown_pixels(original, hole)
    if unknown.all():
        raise InputError("no room for a patch: the hole covers every usable pixel, so make it smaller")
    working = to_working_form(original, unknown)
    _warm_the_allocator()
    with one_blas_thread():
        if preset == "photo":
            result = complete_photo(working.pixels, unknown, allowed, values, observer, lines)
        else:
            complete_paper = paper.complete_paper if plain else fast.complete_paper
            result = complete_paper(working.pixels, unknown, allowed, values, observer)
    completed = from_working_form(result.image, working, original, hole)
    return replace(
        result,
        image=np.moveaxis(completed.reshape(pixels.shape), -1, -1 if channel_axis is None else channel_axis),
    )


def _warm_the_allocator() -> None:
    """Save a third of a small job's time on Linux, at no cost: this block is never touched.

    Once glibc has freed a block so large, it keeps smaller ones for reuse. Until then it fetches fresh pages
    from the system for each temporary array.
    """
    np.empty(30 * 2**20, np.uint8)
