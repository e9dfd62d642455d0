"""The PNG tiles that the page shows. They are for the screen only: nothing here reaches a saved file."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from quaternion_mrf.arrays import Array
from quaternion_mrf.files.picture import Picture
from quaternion_mrf.files.tags import Tag
from quaternion_mrf.paint.fills import Fill, with_fills
from quaternion_mrf.paint.marks import Mark, marked
from quaternion_mrf.paint.rect import Rect, whole
from quaternion_mrf.pixels.channels import white

TILE = 512  # pixels a side. A tile of level n shows the picture reduced 2**n times.
COLOURS = {"hole": "#ff2d78", "avoid": "#18a0fb", "guide": "#ffd60a"}

_PREVIEW = 1400  # the longest side of an attempt's preview is at most this
_MOST_AVERAGED = 4  # a reduced pixel is the mean of at most this many samples a side
_TONE_SAMPLES = 300  # samples along the longer side, from which the tone is estimated


class Display:
    """Turns parts of a picture of any depth into 8-bit PNGs, with one tone for the whole picture."""

    def __init__(self, picture: Picture) -> None:
        self._picture, self._bounds = picture, whole(picture.pixels)
        self.levels = ((max(self._bounds) - 1) // TILE).bit_length() + 1  # the last level is one tile
        self._bands = 3 if picture.pixels.shape[2] - picture.has_alpha >= 3 else 1
        self._black, self._white = self._shown_range()
        if picture.tag(Tag.PhotometricInterpretation) == 0:  # a TIFF in which zero is white
            self._black, self._white = self._white, self._black
        self._colour_chunks = PngInfo()
        for kind, data in picture.chunks.items():
            self._colour_chunks.add(kind, data)
        # Floats hold linear light by convention, unless a profile says otherwise.
        self._gamma = 2.2 if picture.pixels.dtype.kind == "f" and not picture.profile else 1

    def tile_rect(self, level: int, column: int, row: int) -> Rect | None:
        """The part of the picture that a tile shows, or None if there is no such tile."""
        if level >= self.levels:
            return None
        side = TILE << level
        return Rect(column * side, row * side, (column + 1) * side, (row + 1) * side).overlap(self._bounds)

    def picture(self, fills: Iterable[Fill], rect: Rect, level: int) -> bytes:
        """``rect`` of the picture after the fills. The browser applies the colour profile or the gamma."""
        stride = max(2**level // _MOST_AVERAGED, 1)
        pixels = self._in_8_bits(with_fills(self._picture.pixels, fills, rect)[::stride, ::stride])
        image = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
        return _png(
            image.reduce(2**level // stride), icc_profile=self._picture.profile, pnginfo=self._colour_chunks
        )

    def preview(self, fills: Iterable[Fill], around: Rect) -> bytes:
        """A hole with enough of its surroundings to judge the fill."""
        height, width = around.shape
        rect = around.padded(max(height // 4, width // 4, (height - width) // 2, 40)).overlap(self._bounds)
        assert rect
        return self.picture(fills, rect, ((max(rect.shape) - 1) // _PREVIEW).bit_length())

    def marks(self, marks: Iterable[Mark], rect: Rect, level: int) -> bytes:
        """The marks in ``rect``, opaque on a clear background."""
        scale = 2**level
        hole, avoided = marked(marks, Rect(*(-(-side // scale) for side in rect)), scale)
        image = Image.fromarray(hole + np.uint8(2) * avoided)
        image.putpalette(bytes.fromhex(f"000000{COLOURS['hole'][1:]}{COLOURS['avoid'][1:]}"))
        return _png(image, transparency=0)

    def _shown_range(self) -> tuple[float, float]:
        """The values shown as black and white: the usual ones, unless they would hide the picture."""
        pixels = self._picture.pixels
        usual = 0, white(pixels)
        if pixels.dtype == np.uint8:
            return usual
        stride = max(self._bounds) // _TONE_SAMPLES + 1
        sample = np.ma.masked_invalid(self._picture.data[::stride, ::stride, : self._bands]).compressed()
        if not sample.size:
            return usual
        low, high = np.percentile(sample.astype(float), [0.5, 99.5]).tolist()
        is_visible = usual[0] <= low and high <= usual[1] and high - low > usual[1] / 8
        return usual if is_visible or low == high else (low, high)

    def _in_8_bits(self, pixels: Array) -> Array:
        colour = pixels[..., : self._bands]
        if pixels.dtype != np.uint8:
            colour = _levels(colour, self._black, self._white, self._gamma)
        if not self._picture.has_alpha:
            return colour
        return np.dstack([colour, _levels(pixels[..., -1], 0, white(pixels), 1)])


def _levels(values: Array, black: float, white: float, gamma: float) -> Array:
    """The values from black to white as 0 to 255. NaN is black."""
    with np.errstate(all="ignore"):
        shares = np.subtract(values, black, dtype=np.result_type(values, np.float32))
        shares /= white - black
        np.fmin(np.fmax(shares, 0, out=shares), 1, out=shares)
    if gamma != 1:
        shares **= 1 / gamma
    shares *= 255
    levels: Array = np.rint(shares, out=shares).astype(np.uint8)
    return levels


def _png(image: Image.Image, **options: Any) -> bytes:
    """Uncompressed, since compressing a tile takes longer than sending it to the same computer."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=0, **options)
    return file.getvalue()
