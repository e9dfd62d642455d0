"""The text format of requests and answers (spec/protocol.md).

A layout such as ``"sign f[M,N,4]"`` lists fields. Each field is sent as its lettered sizes, then its
numbers in row-major order.
"""

import re
from collections.abc import Sequence
from math import isfinite, nan, prod
from typing import TypeAlias

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError

Values: TypeAlias = dict[str, Array]

UNSUPPORTED = "unsupported"

_DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


def fields(layout: str) -> dict[str, list[str]]:
    """Each field's name and sizes.

    >>> fields("w f[M,N,4]")
    {'w': [], 'f': ['M', 'N', '4']}
    """
    words = (re.findall(r"\w+", field) for field in layout.split())
    return {name: sizes for name, *sizes in words}


def encode(layout: str, values: Values) -> list[float]:
    """The numbers that stand for the fields of the layout.

    >>> encode("w labels[L,2]", {"w": np.array(4), "labels": np.array([[0, 7]])})
    [4, 1, 0, 7]
    """
    numbers: list[float] = []
    for name, sizes in fields(layout).items():
        numbers += [n for size, n in zip(sizes, values[name].shape, strict=True) if not size.isdigit()]
        numbers += values[name].ravel().tolist()
    return numbers


def decode(layout: str, numbers: Array) -> Values:
    """The inverse of :func:`encode`."""
    values = {}
    for name, sizes in fields(layout).items():
        sent, numbers = _take(numbers, sum(not size.isdigit() for size in sizes), name)
        if bad := [n for n in sent if n != int(n) or not 0 <= n < 2**20]:
            raise InputError(f"{bad[0]:g} stands where a size of {name} belongs")
        shape = [int(n) for n in (*sent, *sizes[len(sent) :])]  # lettered sizes always come first
        elements, numbers = _take(numbers, prod(shape), name)
        values[name] = elements.reshape(shape)
    if len(numbers):
        raise InputError(f"it has {len(numbers)} too many numbers for {layout}")
    return values


def _take(numbers: Array, count: int, name: str) -> tuple[Array, Array]:
    if len(numbers) < count:
        raise InputError(f"it has too few numbers for {name}")
    return numbers[:count], numbers[count:]


def parse(words: Sequence[str]) -> Array:
    """Read finite decimal numbers. Python's ``float`` alone would also accept "nan" and "1_0"."""
    numbers = dict.fromkeys(words, 0.0)  # each distinct word is converted once
    for word in numbers:
        numbers[word] = float(word) if _DECIMAL.fullmatch(word) else nan
        if not isfinite(numbers[word]):
            raise InputError(f"{word[:40]!r} is not a finite number")
    return np.fromiter(map(numbers.__getitem__, words), float, len(words))
