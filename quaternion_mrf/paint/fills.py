"""A fill, stored as only the pixels that it changed, so that a long undo history takes little memory."""

from collections.abc import Iterable
from itertools import count

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.paint.rect import Rect, bounding_rect
from quaternion_mrf.result import Completion

_MOST_PATCHES = 20_000  # the page cannot show more, so a larger fill keeps an even sample
_ids = count()


class Fill:
    """The new pixels of one hole.

    Attributes
    ----------
    rect : Rect
        The bounds of the hole.
    patches : (N, 5) int array
        For each node: the x and y of its window's top-left corner, those of its source patch, and the side.
    """

    def __init__(self, hole: Mask, completion: Completion, seed: int) -> None:
        self.id, self.seed, self.rect = next(_ids), seed, bounding_rect(hole)
        where = self.rect.slices()
        self._bits = np.packbits(hole[where], axis=1)
        self._values = _whole_pixels(np.ascontiguousarray(completion.image[where]))[hole[where]]
        self._row_starts = np.cumsum([0, *np.count_nonzero(hole[where], axis=1)])  # indices into the values

        sides = 2 * int(completion.parameters["gap"]) * completion.scales
        patches = np.column_stack([completion.nodes[:, ::-1], completion.labels[:, ::-1], sides])
        self.patches = patches[:: len(patches) // _MOST_PATCHES + 1].astype(np.int32)

    @property
    def nbytes(self) -> int:
        return self._bits.nbytes + self._values.nbytes + self.patches.nbytes

    def hole(self, part: Rect) -> Mask:
        """The hole in a part of ``rect``."""
        rows, columns = part.slices(self.rect)
        return np.unpackbits(self._bits[rows], axis=1).view(bool)[:, columns]

    def paste(self, pixels: Array, rect: Rect) -> None:
        """Write the new pixels into an array that holds ``rect`` of the picture."""
        if not (part := self.rect.overlap(rect)):
            return
        rows, columns = part.slices(self.rect)
        hole = self.hole(self.rect._replace(top=part.top, bottom=part.bottom))
        values = self._values[self._row_starts[rows.start] : self._row_starts[rows.stop]]
        is_wanted = np.zeros_like(hole)
        is_wanted[:, columns] = True
        _whole_pixels(pixels)[part.slices(rect)][hole[:, columns]] = values[is_wanted[hole]]


def with_fills(original: Array, fills: Iterable[Fill], rect: Rect) -> Array:
    """``rect`` of the picture after the fills, in order. If none touches it, it is a view of the original."""
    pixels = original[rect.slices()]
    if touching := [fill for fill in fills if fill.rect.overlap(rect)]:
        pixels = pixels.copy()
    for fill in touching:
        fill.paste(pixels, rect)
    return pixels


def _whole_pixels(image: Array) -> Array:
    """An ``(H, W)`` view with one item for each pixel. A mask indexes it several times faster."""
    return image.view(f"V{image.shape[2] * image.itemsize}")[..., 0]
