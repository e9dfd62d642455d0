"""Tell paint from compression noise, given how far each pixel of a mask is from its background.

Noise cannot be told by its level alone: a class id of 1 is paint, and JPEG ringing of 40 is not. It is told
by its shape. Noise has many faint peaks that are one pixel wide, and a mask that was saved without loss has
none. Levels run from 0 to 255.
"""

from collections.abc import Callable

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.pixels.channels import area, block_means, sample
from quaternion_mrf.pixels.morphology import closed, dilated, eroded, opened, parts

# A mask is noisy if it has more than a few peaks at or below this level.
_FAINT, _FEW = 16, 3

# Noise stays below this multiple of the height that nine in ten of its peaks stay below.
_TAIL = 4.5

# In a noisy mask, a thin stroke must reach at least this level.
_LEAST_THIN = 24

# JPEG spreads an edge over this many pixels.
_BLUR = 3


def has_faint_peaks(levels: Array) -> bool:
    """Whether there are many faint peaks that do not touch paint, as the fringe of a smooth edge does."""
    peaks = area(_is_peak(levels) & (dilated(levels, 1) <= _FAINT))
    return peaks > max(_FEW, 0.005 * area(_is_faint(levels)))


def _is_faint(levels: Array) -> Mask:
    is_faint: Mask = levels - np.uint8(1) < _FAINT  # 0 wraps round to 255
    return is_faint


def is_noisy(levels: Array) -> bool:
    """Whether the faint pixels of a mask are noise. In a label map, most of them form flat areas."""
    is_faint = _is_faint(levels)
    if not is_faint.any():
        return False
    is_flat = is_faint[1:, 1:] & (levels[1:, 1:] == levels[:-1, 1:]) & (levels[1:, 1:] == levels[1:, :-1])
    if area(is_flat) >= 0.7 * area(is_faint) or not any(map(has_faint_peaks, (levels, ~levels))):
        return False
    # Noise has many levels or, at the best JPEG quality, stays near the paint. Specks of a class do neither.
    has_many_levels = area(np.bincount(levels[is_faint])) > 3
    return has_many_levels or area(is_faint & ~dilated(levels > _FAINT, 16)) < 0.1 * area(is_faint)


def is_textured(levels: Array, marked: Mask, size: int) -> bool:
    """Whether the mask is a photo. ``size`` is the area of the whole picture, of which this is a crop."""
    tones = np.bincount(sample(levels).ravel())
    tones[np.argsort(tones)[-4:]] = 0
    if tones.sum() / sample(levels).size * levels.size < 0.02 * size:
        return False
    # Away from paint, a true background is level, even if it is noisy.
    is_clear = block_means((marked | dilated(levels > 96, 16))[..., None]) == 0
    ground = block_means(levels[..., None])[is_clear]
    if ground.size and np.ptp(np.quantile(ground, [0.05, 0.95])) > 3:
        return True
    # Paint is not both rough and of many tones: a soft brush is smooth, and a JPEG of strokes has few tones.
    inner = eroded(marked, 1)
    is_rough = inner & (closed(levels, 2) - opened(levels, 2) > 0)
    for tone in np.arange(256) // 16, (3 * np.log2(np.arange(1, 257))).astype(int):  # for bright, for dark
        rough, every = (np.bincount(tone[levels[at]], minlength=25) for at in (is_rough, inner))
        rare = np.argsort(rough)[:-4]
        if rough[rare].sum() > max(0.2 * every[rare].sum(), 0.02 * size):
            return True
    return False


def above_noise(difference: Array, excess: Callable[[Array], Array], offset: int = 0) -> Mask:
    """The pixels whose difference from the background is paint.

    For flat pixel indices, ``excess`` gives the part of the difference that a blur of the background does not
    explain. ``offset`` is how far a whole area may be from the background without being painted.
    """
    peaks = np.flatnonzero(_is_peak(difference))
    peaks = peaks[:: len(peaks) // 20_000 + 1]
    # Noise does not fill an area, so solid paint is found at a far lower level than a thin stroke.
    is_different: Mask = difference > offset + min(3 + _noise_level(difference.take(peaks)) // 6, _FAINT)
    found = opened(is_different, 2)

    noise = min(offset + max(_noise_level(excess(peaks)), _LEAST_THIN), 191)
    places = np.flatnonzero((difference > noise) & ~found)
    heights = excess(places)
    places, heights = places[heights > noise], heights[heights > noise]
    has_neighbour = np.isin(places + 1, places) | np.isin(places + found.shape[1], places)
    found.put(places[has_neighbour | (heights > min(2 * noise, 191))], True)  # a lone pixel must be higher

    for box in parts(found, 4 * _BLUR):
        near, levels = dilated(found[box], 2) & is_different[box], difference[box]
        # A blurred edge lies where the level is half of the paint's.
        core = near & (levels >= dilated(levels, _BLUR) // 2)
        core &= levels >= dilated(levels, 4 * _BLUR) // 12  # colour bleeds faintly across a whole block
        # That drops faint paint where it touches strong paint, so put it back.
        is_join = closed(core, _BLUR) & is_different[box] & (levels >= closed(levels, _BLUR) // 2)
        found[box] = core | is_join
    return found


def _noise_level(heights: Array) -> int:
    """A level that the noise stays below, from the heights of its peaks."""
    level = _FAINT
    for _ in range(4):  # start from below, so that the peaks on thin strokes are not counted
        level = int(_TAIL * np.quantile(np.append(heights[heights <= level], 1), 0.9))
    return max(level, _FAINT // 2)


def _is_peak(levels: Array) -> Mask:
    """Whether each pixel is above both of its neighbours, and twice as high as one, in its row or column."""
    is_peak = np.zeros(levels.shape, bool)
    for line, found in (levels, is_peak), (levels.T, is_peak.T):
        before, centre, after = line[:-2], line[1:-1], line[2:]
        found[1:-1] |= (centre > np.maximum(before, after)) & (centre // 2 >= np.minimum(before, after))
    return is_peak
