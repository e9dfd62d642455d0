"""Small seeded crops of public pictures, each with a round hole whose true content is known."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from PIL import Image

from quaternion_mrf import demo
from quaternion_mrf.arrays import Array, Mask

SIDE, RADIUS = 96, 12
GROUPS = {
    "outdoor": ("china.jpg", "flower.jpg", "rocket.jpg", "demo"),
    "indoor": ("astronaut.png", "chelsea.png", "coffee.png", "motorcycle_left.png"),
    "false colour": ("camera.png", "clock_motion.png", "coins.png", "moon.png"),
    "equal greys": ("astronaut.png", "coffee.png", "flower.jpg", "demo"),
}


@dataclass(frozen=True, eq=False)
class Case:
    truth: Array  # (H, W, 3) uint8
    hole: Mask

    @property
    def image(self) -> Array:
        """What a method is given: the truth with the hole blacked out."""
        return self.truth * ~self.hole[..., None]


def make_cases(group: str, count: int, side: int = SIDE, radius: int = RADIUS) -> list[Case]:
    """Crops from each of the group's pictures in turn, at half size, with the hole in the middle."""
    rng = np.random.default_rng(list(GROUPS).index(group))
    recolour = {"false colour": false_colour, "equal greys": equal_greys}.get(group, np.asarray)
    pictures = [recolour(load(name, reduction=2)) for name in GROUPS[group]]
    hole = np.hypot(*(np.indices((side, side)) - (side - 1) / 2)) < radius
    cases = []
    for number in range(count):
        picture = pictures[number % len(pictures)]
        top, left = rng.integers(np.subtract(picture.shape[:2], side - 1))
        cases.append(Case(picture[top : top + side, left : left + side], hole))
    return cases


@cache  # the experiments share these cases, so `running.run` can reuse its results
def photos(count: int, side: int = SIDE, radius: int = RADIUS) -> list[Case]:
    """``count`` outdoor cases, and as many indoor ones."""
    return make_cases("outdoor", count, side, radius) + make_cases("indoor", count, side, radius)


def load(name: str, reduction: int = 1) -> Array:
    """One of the groups' pictures in RGB, its sides divided by ``reduction``."""
    return np.array(Image.open(_path(name)).convert("RGB").reduce(reduction))


def false_colour(rgb: Array) -> Array:
    """One channel under a thermal colour map, as a far-infrared camera would show temperature."""
    return np.asarray(colormaps["inferno"](rgb[..., 0], bytes=True))[..., :3]


def equal_greys(rgb: Array) -> Array:
    """The picture's colours moved along the grey axis until r + g + b is 384 at every pixel."""
    chroma = rgb - rgb.mean(axis=-1, keepdims=True)
    chroma *= min(1, 126 / max(abs(chroma).max(), 1))  # so that nothing is clipped
    r, g = np.rint(128 + chroma[..., 0]), np.rint(128 + chroma[..., 1])
    return np.stack([r, g, 384 - r - g], axis=-1).astype(np.uint8)


def _path(name: str) -> Path:
    if name == "demo":
        return demo.PHOTO
    package, folder = (
        ("sklearn.datasets", "images") if name in ("china.jpg", "flower.jpg") else ("skimage", "data")
    )
    return Path(str(files(package) / folder / name))
