"""The picture while it is being filled, and the crops of it that one region works on."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.model.lattice import is_label
from quaternion_mrf.photo.grids import Window, block_sums, corner_of, pixels_of, put, widened
from quaternion_mrf.photo.regions import Region

_CELL = 32  # pixels: the grid on which a distant source is located


class Crop(NamedTuple):
    """A window of the picture. If that holds too little source, a distant window is attached below it."""

    pixels: Array  # (H, W, C)
    known: Mask
    source: Mask  # the known pixels that may be copied
    target: Mask  # the pixels to fill now
    window: Window
    distant: tuple[int, Window] | None = None  # the row at which the distant window starts, and that window

    def in_picture(self, corners: Integers) -> Integers:
        """The ``(N, 2)`` rows and columns of the crop as those of the whole picture."""
        row, window = self.distant or (0, self.window)
        attached = corners + corner_of(window).T - (row, 0)
        return np.where(corners[:, :1] >= row - _CELL // 2, attached, corners + corner_of(self.window).T)


class Canvas:
    """A copy of the image. The pixels that one region has filled are known to the next."""

    def __init__(self, image: Array, hole: Mask, source: Mask | None, missing: Mask | None) -> None:
        self.image, self._hole, self._source = image.copy(), hole, source
        self._unknown = hole.copy() if missing is None else hole | missing

    def crop(self, window: Window, region: Region | None = None) -> Crop:
        """A window, with the region as its target."""
        known = ~self._unknown[window]
        source = known if self._source is None else known & (self._source[window] | self._hole[window])
        target = np.zeros_like(known)
        if region:
            top, left = (corner_of(region.window) - corner_of(window)).ravel()
            part = self.unfilled(region.window)
            target[top : top + part.shape[0], left : left + part.shape[1]] = part
        return Crop(self.image[window], known, source, target, window)

    def surroundings(self, region: Region, margin: float) -> Crop:
        """The region with a margin of so many radii, and distant source if too little is near."""
        crop = self.crop(widened(region.window, int(margin * region.radius) + 1), region)
        needed = np.count_nonzero(crop.target)
        is_scarce = np.count_nonzero(crop.source) < needed or not is_label(crop.source, 2, 2).any()
        if is_scarce and crop.source.size < self._hole.size and self._source_cells.any():
            wanted = max(4 * int(needed), int(4 * region.radius) ** 2)
            crop = _attached(crop, self.crop(self._nearest_source(region, wanted)))
        if not is_label(crop.source, 2, 2).any():
            raise InputError(
                "no room for a 2×2 patch outside the hole: use a smaller hole or a larger source"
            )
        return crop

    def unfilled(self, window: Window = np.s_[:, :]) -> Mask:
        """The pixels of the hole that are still to be filled."""
        return self._hole[window] & self._unknown[window]

    def paint(self, pixels: Integers, colours: Array) -> None:
        """Fill the ``(2, N)`` pixels with ``(C, N)`` colours."""
        put(self.image, pixels, colours)
        self._unknown[*pixels] = False

    def mark_filled(self, region: Region) -> None:
        """From now on, the region is known and may be copied."""
        self._unknown[region.window] &= ~self._hole[region.window]

    @cached_property
    def _source_cells(self) -> Array:
        """The number of 2 × 2 source patches in each cell of a coarse grid."""
        source = ~self._unknown if self._source is None else self._source & ~self._unknown
        return block_sums(is_label(source, 2, 2), _CELL)

    def _nearest_source(self, region: Region, wanted: int) -> Window:
        """A window around the nearest source that holds so many source pixels, or else all of them."""
        cells = pixels_of(self._source_cells > 0)
        counts = self._source_cells[*cells]
        middle = np.array([[(side.start + side.stop) / 2 / _CELL] for side in region.window])
        first = np.where(counts >= counts.max() / 4, np.hypot(*(cells - middle)), np.inf).argmin()
        order = abs(cells - cells[:, first, None]).max(axis=0).argsort(kind="stable")
        chosen = cells[:, order[: np.searchsorted(counts[order].cumsum(), wanted) + 1]] * _CELL
        return tuple(slice(int(lines.min()), int(lines.max()) + _CELL + 1) for lines in chosen)


def _attached(near: Crop, far: Crop) -> Crop:
    """One crop with ``far`` below ``near``. Unknown rows separate the two."""
    row, width = len(near.known) + _CELL, max(near.known.shape[1], far.known.shape[1])

    def stacked(upper: Array, lower: Array) -> Array:
        both = np.zeros((row + len(lower), width, *upper.shape[2:]), upper.dtype)
        both[: len(upper), : upper.shape[1]], both[row:, : lower.shape[1]] = upper, lower
        return both

    pixels, known, source, target = map(stacked, near[:4], far[:4])
    return Crop(pixels, known, source, target, near.window, (row, far.window))
