"""Read a mask that was painted on a copy of the photo, by comparing the two."""

from functools import partial, reduce

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.pixels.channels import (
    area,
    block_means,
    brightest_band,
    distance,
    sample,
    split_alpha,
    white,
)
from quaternion_mrf.pixels.morphology import bounds, closed, dilated, opened, parts
from quaternion_mrf.pixels.noise import above_noise, has_faint_peaks

# In a copy, at least this share of the mask's own detail is the photo's.
_LEAST_AGREEMENT = 0.35

# A change of colour profile moves colours by up to this many levels.
_GREATEST_SHIFT = 64

# In a noisy copy, paint that differs from the photo by fewer levels than this does not stand out.
_LEAST_CONTRAST = 16

# Compression leaves the inside of a stroke within this many levels of the paint's colour.
_SAME_COLOUR = 4

# A noisy copy is refused if more than this share of the paint's outline cannot be seen.
_MOST_UNSEEN = 0.05

# No compression leaves more than a hundredth of the pixels this many levels outside the range around them.
_GREATEST_NOISE = 40

# Within one stroke of paint, neighbouring pixels differ by up to this many levels.
_FLAT = 12


def is_copy(colour: Array, alpha: Array | None, photo: Array, may_be_white: bool) -> bool:
    """Whether a mask's detail is the photo's. ``may_be_white`` says that much white is expected in it.

    Detail is the steps in brightness between pairs of pixels. Flat paint has none, so it cannot pass for the
    photo by having its colour, as the black of a mask would on a night sky.
    """
    if colour.shape[2] > 3 or photo.shape[2] > 4:
        return False
    down, across = (min(side // 2, max(side // 16, 3)) for side in colour.shape[:2])

    def pairs(picture: Array) -> Array:
        height, width = picture.shape[:2]
        return np.stack([sample(picture[: height - down, : width - across]), sample(picture[down:, across:])])

    mask, photo = _comparable(pairs(colour), pairs(photo[..., : 3 if photo.shape[2] > 2 else 1]))
    step, photo_step = (np.subtract(*brightest_band(side), dtype=np.int16) for side in (mask, photo))
    weight = np.where(abs(step) > 2, abs(step).clip(0, 32), 0)
    if alpha is not None:
        weight *= (pairs(alpha) == alpha.max()).all(axis=0)
    error, level = distance(mask, photo).max(axis=0), brightest_band(mask)
    is_unpainted = error <= _GREATEST_SHIFT // 2
    agrees = is_unpainted & (abs(step - photo_step) <= abs(step) // 2)

    # A step from black to white could be the edge of a mask that follows a bright object. It counts only if
    # it is exact and on white, as in a copy of a scanned page.
    is_full = abs(step) > 0.75 * level.max()
    is_on_white = not may_be_white and np.median(level) > level.max() / 2
    agrees &= ~is_full | (is_on_white & (error <= 16))
    if weight[agrees].sum() > _LEAST_AGREEMENT * weight.sum():
        return True
    # The paint's own edges may be most of the detail. Then the rest must agree too closely for chance.
    close = weight[agrees & (error <= 8)].sum()
    return bool(close > max(_LEAST_AGREEMENT * weight[is_unpainted].sum(), 0.03 * weight.sum()))


def painted_on_copy(colour: Array, alpha: Array | None, photo: Array, name: str) -> Mask:
    """The pixels of the copy that were painted over or erased."""
    photo, photo_alpha = split_alpha(photo)
    mask, photo = _comparable(colour, photo)
    was_clear = None if photo_alpha is None else photo_alpha < photo_alpha.max()
    is_clear = None if alpha is None else alpha < alpha.max()
    # An editor may store any colour under transparency, or put white behind it.
    if (hidden := was_clear if is_clear is None else is_clear) is not None:
        mask = np.where(hidden[..., None], photo, mask)
    if _may_be_threshold(mask, photo):
        raise InputError(
            f"the {name} could be a threshold of the picture, or a painted copy: "
            "mark the hole in white on black, or paint in a bold colour"
        )
    marked = _changed(mask, photo, name)
    if is_clear is not None:
        marked |= is_clear if was_clear is None else is_clear & ~was_clear
    return marked


def _may_be_threshold(mask: Array, photo: Array) -> bool:
    """Whether a copy of a page is pure black on white, and its changes need not be paint.

    A mask that is made from the page changes its middle tones, drops some of its ink or widens all of it.
    Only black paint turns paper black in one place, and leaves the ink elsewhere as it was.
    """

    def is_black(colours: Array) -> Mask:
        return brightest_band(colours) <= _GREATEST_SHIFT

    def is_two_tone(colours: Array) -> bool:
        return bool((is_black(colours) | is_black(~colours)).mean() > 0.999)

    if not is_two_tone(sample(mask)) or is_black(sample(mask)).mean() > 0.5:
        return False
    changed: Mask = distance(mask, photo) > _LEAST_CONTRAST
    if not changed.any() or not is_two_tone(after := _some(mask, changed)):
        return False
    was_paper, ink = is_black(~_some(photo, changed)), is_black(photo)
    is_local = area(ink & ~dilated(changed, 4)) > 0.25 * area(ink)
    return not (is_local and is_black(after).mean() > 0.99 and was_paper.mean() > 0.25)


def _comparable(mask: Array, photo: Array) -> tuple[Array, Array]:
    """Both in 8 bits, and with the same number of bands."""
    mask, photo = np.broadcast_arrays(_in_bytes(mask), _in_bytes(photo))
    return mask, photo


def _in_bytes(picture: Array) -> Array:
    """The picture as an editor would save it in 8 bits. White is 1, 255 or the greatest of its type."""
    if picture.dtype == np.uint8:
        return picture
    values = np.nan_to_num(picture.astype(np.result_type(picture, np.float32)), copy=False)
    peak = values.max()
    full = 1 if peak <= 2 else 255 if peak <= 255 else white(picture)
    in_range: Array = np.rint(values.clip(0, full) * (255 / full)).astype(np.uint8)
    return in_range


def _changed(mask: Array, photo: Array, name: str) -> Mask:
    difference = distance(mask, photo)
    paint = np.zeros(difference.shape, bool)
    if not difference.max():
        return paint
    box = bounds(difference, 16)
    if _is_lossless(mask[box], difference[box]):
        paint[box] = difference[box] > 0
        return _with_hidden_paint(paint, mask)
    paint[box] = _in_lossy_copy(mask[box], photo[box], difference[box], _colour_shift(mask, photo), name)
    return paint


def _is_lossless(mask: Array, difference: Array) -> bool:
    """Whether every difference is paint. Faint ones may be: black on a dark photo, or a smooth edge."""
    is_flat = (sample(mask[1:, 1:]) == sample(mask[:-1, :-1])).all(axis=2)
    levels = sample(difference[1:, 1:])
    faint = (levels > 0) & (levels <= _LEAST_CONTRAST)
    if faint.any() and area(levels[~is_flat]) > area(~is_flat) / 2:  # most of the detail has changed
        return False
    return area(faint & is_flat) > area(faint & ~is_flat) or not has_faint_peaks(difference)


def _in_lossy_copy(mask: Array, photo: Array, difference: Array, shift: int, name: str) -> Mask:
    excess = partial(_beyond_neighbours, mask, photo)
    paint = above_noise(difference, excess, shift)
    grid = np.arange(0, paint.size, paint.size // 5003 + 1)
    unpainted = excess(grid[~paint.take(grid)])
    is_too_noisy = area(unpainted > _GREATEST_NOISE) > 0.01 * unpainted.size
    if shift > _GREATEST_SHIFT or is_too_noisy or _is_moved(mask, photo):
        raise InputError(
            f"the {name} is a copy of the photo that was moved, or changed in colour: "
            "paint on an unedited copy, or in white on black"
        )
    # Once the paint's colour is known, it can be followed where it is too faint to stand out.
    colours = [np.median(_some(mask, paint), axis=0).astype(np.uint8)] if paint.any() else []
    for box in parts(paint, 64):
        paint[box] |= _faint_paint(mask[box], difference[box], colours[0], shift)
    # On deep shadow, a whole stroke of black may be that faint.
    black = np.zeros(mask.shape[2], np.uint8)
    if _faint_paint(sample(mask), sample(difference), black, shift, radius=0).any():
        paint |= _faint_paint(mask, difference, black, shift, radius=3)
    paint = _with_hidden_paint(paint, mask)
    if any(_has_unseen_outline(paint[box], mask[box], [*colours, black]) for box in parts(paint, 8)):
        raise InputError(
            f"the paint on the {name} is too like the photo to tell from compression noise: "
            "paint in a bold colour, or in white on black"
        )
    return paint


def _some(picture: Array, where: Mask) -> Array:
    """The ``(N, C)`` colours of about a thousand of these pixels."""
    places = np.flatnonzero(where)
    return picture[np.unravel_index(places[:: len(places) // 1000 + 1], where.shape)]


def _faint_paint(mask: Array, difference: Array, colour: Array, shift: int, radius: int = 1) -> Mask:
    """The areas where the copy is much closer to the paint's colour than to the photo."""
    is_closer = distance(mask, colour) < difference // 2
    return opened(is_closer & (difference > shift + _SAME_COLOUR), radius)


def _has_unseen_outline(paint: Mask, mask: Array, colours: list[Array]) -> bool:
    """Whether the copy still has the paint's colour just outside it, so that the stroke may go on there."""
    near = dilated(paint, 2)
    inside, outside = _some(mask, paint), _some(mask, dilated(near, 1) & ~near)
    return any(
        area(distance(inside, colour) <= _SAME_COLOUR) > 0.1 * len(inside)
        and area(distance(outside, colour) <= _SAME_COLOUR) > _MOST_UNSEEN * len(outside)
        for colour in colours
    )


def _beyond_neighbours(mask: Array, photo: Array, places: Array) -> Array:
    """How far the mask is outside the range of the photo's 3×3 pixels, at these flat indices.

    Blur, such as that of JPEG's halved chroma, stays inside that range.
    """
    y, x = np.unravel_index(places, mask.shape[:2])
    rows, columns = (
        [(at + step).clip(0, side - 1) for step in (-1, 0, 1)]
        for at, side in zip((y, x), mask.shape, strict=False)
    )
    around = [photo[row, column] for row in rows for column in columns]
    return distance(mask[y, x], mask[y, x].clip(reduce(np.minimum, around), reduce(np.maximum, around)))


def _is_moved(mask: Array, photo: Array) -> bool:
    """Whether the copy fits the photo plainly better when it is moved by a pixel."""
    height, width = (side - 2 for side in mask.shape[:2])
    errors = [
        distance(sample(mask[y : y + height, x : x + width]), sample(photo[1:-1, 1:-1])).clip(0, 32).sum()
        for y, x in np.ndindex(3, 3)
    ]
    return bool(min(errors) < 0.95 * errors[4])


def _colour_shift(mask: Array, photo: Array) -> int:
    """How far the editor moved the colours of the whole copy, by a linear fit to its unpainted samples."""
    before = block_means(photo)
    change = block_means(mask) - before
    terms = np.column_stack([before, np.ones(len(before))])
    unpainted = abs(change).max(axis=1) <= _GREATEST_SHIFT / 3
    if not unpainted.any():
        return 255
    for _ in range(4):  # each fit leaves out the outliers of the last
        fitted = terms @ np.linalg.lstsq(terms[unpainted], change[unpainted])[0]
        error = abs(change - fitted).max(axis=1)
        unpainted = error <= 4 * np.median(error[unpainted]) + 1
    return int(2 * np.quantile(abs(fitted[unpainted]).max(axis=1), 0.999))


def _with_hidden_paint(paint: Mask, mask: Array) -> Mask:
    """Add the paint that changed nothing, because the photo had that colour: white on a white shirt.

    It lies between painted pixels, both in its row and in its column, with no edge in the mask on the way.
    """
    for box in parts(paint, 8):
        gaps = _flat_gaps(paint[box], mask[box]) & ~paint[box]
        if gaps.any():
            gaps &= _flat_gaps(paint[box].T, mask[box].swapaxes(0, 1)).T
        paint[box] = closed(paint[box] | gaps, 2)
    return paint


def _flat_gaps(paint: Mask, mask: Array) -> Mask:
    """The runs along each row that have paint at both ends, and no step in colour."""
    is_edge = np.ones((paint.shape[0], paint.shape[1] + 1), bool)  # before each pixel, and after the last
    is_edge[:, 1:-1] = distance(mask[:, 1:], mask[:, :-1]) > _FLAT
    has_edge = (is_edge[:, :-1] | is_edge[:, 1:]).ravel()
    pixels = paint.ravel()
    starts = np.append(0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1)
    is_flat = ~np.logical_or.reduceat(has_edge, starts)
    return np.repeat(is_flat, np.diff(starts, append=pixels.size)).reshape(paint.shape)
