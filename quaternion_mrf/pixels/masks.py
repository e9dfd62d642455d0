"""Turn a picture with paint on it into a boolean mask.

There is one rule: what differs from the mask's background by more than noise is marked. The background is
the photo itself, a clear layer, or a flat colour. A map of probabilities has no flat background, so it is cut
at one half.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.pixels.channels import (
    area,
    brightest_band,
    colour_keys,
    distance,
    sample,
    split_alpha,
    white,
)
from quaternion_mrf.pixels.morphology import bounds, dilated, opened
from quaternion_mrf.pixels.noise import above_noise, is_noisy, is_textured
from quaternion_mrf.pixels.painted_copy import is_copy, painted_on_copy

# A hole that takes more of the picture than this is more likely a mistake than a wish.
LARGE_HOLE = 0.75


def painted(
    mask: Array, name: str, photo: Array | None = None, *, invert: bool = False, is_source: bool = False
) -> Mask:
    """What is marked on an ``(H, W, C)`` mask. ``invert`` says that the hole is black, or was erased.

    A source mask is often mostly white, and what is erased from it is not marked.

    >>> painted(np.uint8([[[0], [1], [18], [0], [62]]]), "mask").astype(int)
    array([[0, 1, 1, 0, 1]])
    """
    if mask.dtype == bool:
        return ~brightest_band(mask) if invert else brightest_band(mask)
    colour, alpha = split_alpha(mask)
    if photo is not None and is_copy(colour, alpha, photo, may_be_white=invert or is_source):
        erased = _erased_share(alpha, photo)
        if erased <= 1 - LARGE_HOLE and not (is_source and alpha is not None):
            if (on_copy := painted_on_copy(colour, alpha, photo, name)).any():
                return on_copy
            if alpha is None:
                raise InputError(
                    f"the {name} is the photo with no paint that can be seen: paint in a bold colour"
                )
        elif erased < 0.5 and not (invert or is_source):
            raise InputError(
                f"the {name} is the photo with {erased:.0%} of it erased, so either part could be meant: "
                "paint that part in white on black"
            )
    elif alpha is not None and (marked := _on_sheet(colour, alpha, invert)) is not None:
        return marked
    if alpha is None and (marked := _likely(colour, name, invert)) is not None:
        return marked
    if alpha is None:
        return _on_flat_colour(_with_black_at_zero(colour, name), name, invert, may_be_photo=True)
    return _on_flat_colour(alpha[..., None], name, invert, may_be_photo=False)


def _likely(mask: Array, name: str, invert: bool) -> Mask | None:
    """What is over one half in a map of probabilities, or None if the mask is no such map.

    It is refused if anything else in it stands out, or if it is not from 0 to 1 and so may hold class ids.
    """
    colours = sample(mask)
    if (colours != colours[..., :1]).any() or colours.min() < 0:  # it is not grey
        return None
    peak = colours.max()
    full = 1 if peak <= 1 else 255 if peak <= 255 else white(mask) if mask.dtype == np.uint16 else peak
    values = abs(invert - colours[..., 0].astype(float) / full)
    is_marked = values > 0.5
    is_apart = ~dilated(is_marked, max(values.shape) // 24 + 1)
    is_vague = not is_marked.any() or area(values > 0.25) > 3 * area(values > 0.75)
    if not _is_uneven(values, is_apart) or (is_vague and full > 1):
        return None
    stands_out = opened(values > np.clip(4 * np.quantile(values[is_apart], 0.75), 1 / 16, 1 / 4), 1)
    if full > 1 or is_vague or area(stands_out & is_apart) > 0.02 * area(is_marked):
        raise InputError(
            f"the {name} has an uneven background, as a map of probabilities does: "
            "threshold it, so that the hole is white on black"
        )
    marked: Mask = mask[..., 0] < 0.5 if invert else mask[..., 0] > 0.5
    return marked


def _is_uneven(values: Array, is_ground: Mask) -> bool:
    """Whether the background has more levels than 8 bits hold, or else many that change gradually."""
    counts = np.unique(values[is_ground], return_counts=True)[1]
    if len(counts) <= 5 or counts.max() > 0.75 * counts.sum():
        return False
    steps = 255 * abs(values[1:, 1:] - values[:-1, :-1])[is_ground[1:, 1:]]
    # A label map has few steps, of any size. In noise, a step is as large as the whole spread.
    small = area((steps > 0) & (steps < 2.5))
    is_gradual = small > 0.15 * len(steps) or small > max(0.04 * len(steps), 0.9 * area(steps))
    return len(counts) > 256 or (is_gradual and bool(steps.mean() < 0.7 * 255 * values[is_ground].std()))


def _with_black_at_zero(mask: Array, name: str) -> Array:
    """Shift a mask whose background is negative: one from −1 to 1, or a label map with −1 for no class."""
    if mask.dtype.kind == "u" or not (lowest := float(mask.min())) < 0 <= (highest := float(mask.max())):
        return mask
    values = sample(mask)
    if area(values == lowest) > max(area(values == 0), area(values < 0) / 2):
        return mask.astype(np.float64) - lowest
    if np.median(values) < -highest / 4:
        raise InputError(
            f"the {name} holds scores, such as logits, with no flat background: threshold it, as by mask > 0"
        )
    return mask


def _erased_share(alpha: Array | None, photo: Array) -> float:
    """The share of the photo's opaque pixels that are not opaque in its copy."""
    if alpha is None:
        return 0
    before = split_alpha(sample(photo))[1]
    is_erased = sample(alpha) < alpha.max()
    return float(is_erased.mean() if before is None else is_erased[before == before.max()].mean())


def _on_sheet(colour: Array, alpha: Array, invert: bool) -> Mask | None:
    """What is painted on a black or white sheet with a clear margin, or None if all of it is paint."""
    visible: Mask = alpha > alpha.max() / 2
    if not visible.any():
        return None
    box = bounds(visible, 1)
    colour, inside = colour[box], visible[box]
    colours = np.vstack(
        [sample(colour)[sample(inside)], colour[np.unravel_index(inside.argmax(), inside.shape)]]
    )
    base = _background(colours, invert)
    if np.ptp(base) > colours.max() / 16:  # it is not grey
        return None
    paint = _differing(np.where(inside[..., None], colour, base), base, None) & inside
    sheet, around = inside & ~paint, dilated(paint, 1)
    is_under_paint = inside[bounds(inside)].all() or area(around & sheet) > area(around & ~inside)
    if not paint.any() or not is_under_paint or area(sheet) <= min(area(paint), area(~visible)):
        return None
    visible[box] = sheet if invert and _is_black(base, colours) else paint
    return visible


def _on_flat_colour(mask: Array, name: str, invert: bool, may_be_photo: bool) -> Mask:
    """What is painted on black or, if the mask has no black, on its commonest colour."""
    level = brightest_band(mask)
    # The sample could miss the only black, or the only white.
    extremes = [mask[np.unravel_index(at, level.shape)] for at in (level.argmin(), level.argmax())]
    colours = np.vstack([_flat_samples(mask), *extremes])
    base = _background(colours, invert)
    marked = _differing(mask, base, name if may_be_photo else None)
    if marked.any():
        return ~marked if invert and _is_black(base, colours) else marked
    if (mask != base).any():
        raise InputError(f"the {name} holds only faint noise: paint in white on black")
    return np.full(level.shape, bool(base.any()) != invert)


def _flat_samples(mask: Array) -> Array:
    """``(N, C)`` colours from a grid. Those that noise has disturbed are left out, unless most are."""
    if min(mask.shape[:2]) > 2:
        first, second, third = sample(mask[:-2, :-2]), sample(mask[1:-1, 1:-1]), sample(mask[2:, 2:])
        is_flat = ~brightest_band((first != second) | (second != third))
        if is_flat.mean() > 0.1:
            flat: Array = second[is_flat]
            return flat
    return sample(mask).reshape(-1, mask.shape[2])


def _background(colours: Array, invert: bool) -> Array:
    """The background among ``(N, C)`` colours. Black comes first, unless the mask is inverted."""
    is_black = _is_black(colours, colours)
    if is_black.any() and not (invert and is_black.mean() < 0.5):
        colours = colours[is_black]
    _, first, counts = np.unique(colour_keys(colours), return_index=True, return_counts=True)
    # In a label map, class 1 is as dark as the background, and may be larger.
    is_zero = ~colours[first].any(axis=1) & (counts > counts.max() / 20) & (not invert)
    base: Array = colours[first[is_zero.argmax() if is_zero.any() else counts.argmax()]]
    return base


def _is_black(colour: Array, colours: Array) -> Mask:
    """Whether no band of the colour is above a quarter of the greatest among the colours."""
    is_black: Mask = brightest_band(abs(colour.astype(float))) <= abs(colours.astype(float)).max() / 4
    return is_black


def _differing(mask: Array, base: Array, name: str | None) -> Mask:
    """The pixels that differ from one colour by more than noise. With a name, a photo is refused."""
    if mask.dtype.kind == "i":
        mask, base = mask.astype(np.float64), base.astype(np.float64)
    difference = distance(mask, base) if base.any() or mask.dtype.kind != "u" else brightest_band(mask)
    marked = np.zeros(difference.shape, bool)
    if not difference.max():
        return marked
    box = bounds(difference, 32)
    levels = _stretched(difference[box])
    marked[box] = above_noise(levels, np.ascontiguousarray(levels).take) if is_noisy(levels) else levels > 0
    if name is not None and is_textured(levels, marked[box], marked.size):
        raise InputError(
            f"the {name} looks like a photo, but is no copy of this one: "
            "paint on an unedited copy, or in white on black"
        )
    return marked


def _stretched(difference: Array) -> Array:
    """The difference in 8 bits, with 255 as its peak. A 1 may be a class id, so it never rounds to 0."""
    peak = difference.max()
    if difference.dtype == np.uint8 and peak == 255:
        return difference
    levels, differs = np.zeros(difference.shape, np.uint8), difference > 0
    if difference.dtype.kind == "f":
        # A map of probabilities is nowhere exactly 0. Its faint values differ from pixel to pixel.
        is_flat = (difference == np.roll(difference, 1, axis=0)) | (
            difference == np.roll(difference, 1, axis=1)
        )
        differs &= is_flat | (difference > peak / 16) | (difference >= 1)
    values = difference[differs]
    levels[differs] = np.maximum(
        np.rint(values / np.result_type(values, np.float32).type(peak) * 255), values >= 1
    )
    return levels
