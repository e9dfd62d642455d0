"""Photos with a hole whose true content is known."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from quaternion_mrf.arrays import Array, Mask
from scripts.benchmark import holes

SIZES = ("small", "medium", "large", "whole")
_PUBLIC_DOMAIN = "astronaut.png brick.png chelsea.png coffee.png gravel.png rocket.jpg"


class Case(NamedTuple):
    name: str
    truth: Array
    hole: Mask

    def view(self, centre: ArrayLike, size: ArrayLike) -> tuple[slice, ...]:
        """A window about the centre, moved and shrunk to lie in the picture."""
        size = np.minimum(size, self.hole.shape).astype(int)
        start = np.clip(np.asarray(centre) - size // 2, 0, self.hole.shape - size)
        return tuple(map(slice, start, start + size))

    def around(self, least: int, times: float, square: bool = False) -> tuple[slice, ...]:
        """A window so many times the size of the hole."""
        inside = np.argwhere(self.hole)
        size = np.maximum(least, times * np.ptp(inside, axis=0))
        side = min(size.max(), *self.hole.shape)
        return self.view((inside.min(axis=0) + inside.max(axis=0)) // 2, [side, side] if square else size)


def packaged_photos() -> list[Path]:
    """Photos that come with scikit-image. None is large."""
    return [Path(str(files("skimage") / "data" / name)) for name in _PUBLIC_DOMAIN.split()]


def make_cases(
    photos: Iterable[Path], size: str, per_photo: int = 1, kinds: Sequence[holes.Kind] = holes.USUAL
) -> Iterator[Case]:
    """Seeded holes in each photo: in a 256² crop, at up to 800 px, at 1.5 to 8 megapixels, or as it is."""
    rng, kind_cycle = np.random.default_rng(SIZES.index(size)), cycle(kinds)
    for path in photos:
        photo = Image.open(path).convert("RGB")
        if size == "large" and photo.width * photo.height < 1.5e6:
            continue
        longest = {"small": 640, "medium": 800, "large": 3264}.get(size, max(photo.size))
        photo.thumbnail((longest, longest), Image.Resampling.LANCZOS)
        for _ in range(per_photo):
            truth, kind = np.array(photo), next(kind_cycle)
            if size == "small":
                top, left = rng.integers(np.maximum(np.subtract(truth.shape[:2], 255), 1))
                truth = truth[top : top + 256, left : left + 256].copy()
            yield Case(f"{path.stem[:14]}, {kind.__name__}", truth, holes.draw(kind, truth.shape, rng))


def read_cases(folder: Path) -> Iterator[Case]:
    """Each NAME.mask.png, white on the hole, with the picture NAME.png or NAME.jpg beside it."""
    for mask in sorted(folder.glob("*.mask.png")):
        name = mask.name.removesuffix(".mask.png")
        picture = next(path for path in folder.iterdir() if path.stem == name)
        hole = np.array(Image.open(mask).convert("L")) > 127
        yield Case(name, np.array(Image.open(picture).convert("RGB")), hole)


def mosaic(height: int, width: int) -> Array:
    """A picture of any size: the bundled photo, mirrored again and again."""
    from quaternion_mrf.demo import load

    return np.pad(load()[0], ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width].copy()


def disc(shape: tuple[int, ...], area: float) -> Mask:
    """A round hole in the middle."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    return np.asarray((y - shape[0] // 2) ** 2 < area / np.pi - (x - shape[1] // 2) ** 2)
