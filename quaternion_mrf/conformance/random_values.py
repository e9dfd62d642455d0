"""Seeded random numbers, quaternions, images and holes, the same on every machine."""

from collections.abc import Sequence
from math import prod, sqrt
from random import Random
from typing import Any, TypeVar

import numpy as np

from quaternion_mrf.arrays import Integers, Mask

T = TypeVar("T")


class RandomValues:
    """A random generator. It uses only ``Random.random``, whose stream Python promises never to change."""

    def __init__(self, seed: str, scale: int) -> None:
        self._random, self.scale = Random(seed).random, scale

    def integer(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def pick(self, *options: T) -> T:
        return options[self.integer(0, len(options) - 1)]

    def array(self, low: int, high: int, *shape: int) -> Integers:
        return np.array([self.integer(low, high) for _ in range(prod(shape))], np.int64).reshape(shape)

    def some_rows(self, rows: Integers) -> Integers:
        """A random subset of the rows, in their original order."""
        return np.take(rows, np.unique(self.array(0, len(rows) - 1, 2 * self.scale)), axis=0)

    def quaternion(self, *shape: int) -> Any:
        """At scale 1 the components are small integers, so that a person can check the answer."""
        if self.scale == 1:
            return self.array(1, 4, *shape, 4) * (2 * self.array(0, 1, *shape, 4) - 1)
        return self.array(-399, 399, *shape, 4) / 100

    def axis(self) -> list[float]:
        x, y, z = self.pick(
            (1, 1, 1), (0, 0, 1), (self.integer(1, 5), self.integer(-5, 5), self.integer(-5, 5))
        )
        return [c / sqrt(x * x + y * y + z * z) for c in (x, y, z)]

    def sides(self, least: Sequence[int] = (1, 1)) -> tuple[int, int]:
        return least[0] + self.integer(0, self.scale + 1), least[1] + self.integer(0, self.scale + 2)

    def image(self, H: int, W: int) -> Integers:
        """Noise, noise in a few colours, a tiling, or a noisy tiling. The middle two give tied SSDs."""
        tile = self.array(0, 250, self.integer(1, 3), self.integer(2, 4), 3)
        tiling = np.tile(tile, (H, W, 1))[:H, :W]
        match self.integer(0, 3):
            case 0:
                return self.array(0, 255, H, W, 3)
            case 1:
                return np.array(tile[0, self.array(0, tile.shape[1] - 1, H, W)], np.int64)
            case 2:
                return tiling
        return tiling + self.array(0, 5, H, W, 3)

    def hole(self, H: int, W: int, room: Sequence[int] = (1, 1)) -> Mask:
        """Two rectangles, often on the border. One window of the size ``room`` is kept free for a label."""
        hole = np.zeros((H, W), bool)
        while not hole.any():
            for _ in range(2):
                top, left = self.integer(0, H - 1), self.integer(0, W - 1)
                hole[top : top + self.integer(1, 1 + H // 3), left : left + self.integer(1, 1 + W // 3)] = (
                    True
                )
            top, left = self.integer(0, H - room[0]), self.integer(0, W - room[1])
            hole[top : top + room[0], left : left + room[1]] = False
        return hole

    def costs(self, *shape: int) -> Integers:
        """Either small costs, which give ties, or costs that need more than 32 bits."""
        return self.array(0, self.pick(3, 9, 9, 10**10 if self.scale > 1 else 9), *shape)
