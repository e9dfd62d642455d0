"""Seeded masks of every kind of hole that people fill."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from quaternion_mrf.arrays import Array, Mask

Size = tuple[int, int]  # width, height
Pen = ImageDraw.ImageDraw


def _outline(pen: Pen, rng: Generator, centre: Array, area: float, stretch: float = 1) -> None:
    angle = np.linspace(0, 2 * np.pi, 90)
    wobble = sum(rng.uniform(0, 0.2 / k) * np.cos(k * angle + rng.uniform(0, 7)) for k in (2, 3, 4))
    radius = np.sqrt(area / np.pi) * (1 + wobble)
    points = np.stack([radius * np.cos(angle) / stretch, radius * np.sin(angle) * stretch], axis=1)
    pen.polygon((centre + points).ravel().tolist(), 1)


def _area(size: Size, rng: Generator) -> float:
    return size[0] * size[1] * rng.uniform(0.025, 0.06 if max(size) < 400 else 0.04)


def blob(pen: Pen, size: Size, rng: Generator) -> None:
    _outline(pen, rng, rng.uniform(0.2, 0.8, 2) * size, _area(size, rng))


def figure(pen: Pen, size: Size, rng: Generator) -> None:
    _outline(pen, rng, rng.uniform(0.3, 0.7, 2) * size, _area(size, rng), stretch=1.7)


def edge(pen: Pen, size: Size, rng: Generator) -> None:
    centre = rng.permutation([rng.choice([0.04, 0.96]), rng.uniform(0.2, 0.8)])
    _outline(pen, rng, centre * size, 1.3 * _area(size, rng))


def corner(pen: Pen, size: Size, rng: Generator) -> None:
    _outline(pen, rng, rng.choice([0.0, 1.0], 2) * size, 4 * _area(size, rng))


def scratches(pen: Pen, size: Size, rng: Generator) -> None:
    for _ in range(4):
        steps = rng.normal(rng.normal(0, 0.02, 2), 0.025, (12, 2))
        path = (rng.uniform(0.15, 0.85, 2) + steps.cumsum(axis=0)) * size
        pen.line(path.ravel().tolist(), 1, width=max(3, min(size) // 130))


def spots(pen: Pen, size: Size, rng: Generator, count: int = 25, radius: float = 0.011) -> None:
    for _ in range(count):
        r = max(1, rng.uniform(0.4, 1.6) * radius * min(size))
        pen.circle((rng.uniform(0, 1, 2) * size).tolist(), r, 1)


def dust(pen: Pen, size: Size, rng: Generator) -> None:
    spots(pen, size, rng, count=400, radius=0.003)


def wire(pen: Pen, size: Size, rng: Generator) -> None:
    ends = np.array([[0, rng.uniform(0.1, 0.4)], [1, rng.uniform(0.5, 0.9)]]) * size
    pen.line(ends.ravel().tolist(), 1, width=max(3, min(size) // 130))


def text(pen: Pen, size: Size, rng: Generator) -> None:
    height = max(14, size[1] // 20)
    for top in range(0, size[1], height * 5 // 4):
        line = "Sample text, all over the picture. " * 9
        pen.text(
            (-rng.uniform(0, 99), top), line, 1, ImageFont.load_default(height), stroke_width=height // 20
        )


def strip(pen: Pen, size: Size, rng: Generator) -> None:
    pen.rectangle((size[0] * 0.92, 0, *size), 1)


def half(pen: Pen, size: Size, rng: Generator) -> None:
    pen.rectangle((size[0] / 2, 0, *size), 1)


Kind = Callable[[Pen, Size, Generator], None]
USUAL: list[Kind] = [blob, figure, blob, edge, blob, scratches, figure, blob, spots]
OBJECTS: list[Kind] = [blob, figure, blob, figure, edge]
UNUSUAL: list[Kind] = [corner, strip, wire, dust, text, half]


def draw(kind: Kind, shape: tuple[int, ...], rng: Generator) -> Mask:
    """A hole of that kind in a picture of that ``shape``."""
    canvas = Image.new("1", (shape[1], shape[0]))
    kind(ImageDraw.Draw(canvas), canvas.size, rng)
    return np.array(canvas.convert("L")).astype(bool)
