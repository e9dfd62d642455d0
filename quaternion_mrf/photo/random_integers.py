"""Seeded random integers. Python's generator is used, as importing NumPy's takes longer than a small job."""

import math
import random

import numpy as np

from quaternion_mrf.arrays import Integers


class RandomIntegers(random.Random):
    """A generator of arrays of random integers."""

    def below(self, limit: int, *shape: int) -> Integers:
        """An array of integers from 0 to ``limit`` − 1, for a limit far under 2³².

        >>> sorted(set(RandomIntegers(0).below(3, 50).tolist()))
        [0, 1, 2]
        """
        words = np.frombuffer(self.randbytes(4 * math.prod(shape)), "<u4")
        return (words.astype(np.int64) * limit >> 32).reshape(shape)
