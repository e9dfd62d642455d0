"""Time the public functions, each beside a lower bound, another library or its own plain form."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import quaternion_mrf as qmrf
from quaternion_mrf.fast.ssd import fast_length
from quaternion_mrf.signals import correlation, fourier
from quaternion_mrf.signals.ssd import ssd_surface
from scripts.benchmark.cases import disc, mosaic
from scripts.benchmark.timing import Task, side_by_side

# Our task's name, the task, and the name and task that it is compared with.
Comparison = tuple[str, Task, str, Task]


def rows(repeat: int) -> Iterator[list[str]]:
    for group in _algebra, _transforms, _toolbox, _plain_forms, _definitions, _matching, _prime_sizes:
        for comparison in group():
            yield side_by_side(*comparison, repeat)


def _random(side: int, seed: int = 0) -> qmrf.Quaternion:
    return qmrf.Quaternion(np.random.default_rng(seed).normal(size=(side, side, 4)))


def _algebra() -> Iterator[Comparison]:
    import quaternion

    operations: dict[str, Callable[[Any, Any], object]] = {
        "p * q": lambda p, q: p * q,
        "p / q": lambda p, q: p / q,
        "p + q": lambda p, q: p + q,
        "abs(p)": lambda p, q: abs(p),
        "p.conjugate()": lambda p, q: p.conjugate(),
        "p ** 0.5": lambda p, q: p**0.5,
        "p.exp()": lambda p, q: np.exp(p) if isinstance(p, np.ndarray) else p.exp(),
    }
    for side, names in (1024, operations), (32, ["p * q"]):
        ours = _random(side), _random(side, 1)
        theirs = [quaternion.as_quat_array(np.array(q)) for q in ours]
        for name in names:
            do = operations[name]
            yield f"`{name}`, {side}²", partial(do, *ours), "numpy-quaternion", partial(do, *theirs)
    q, mu = _random(1024), qmrf.GREY_AXIS
    for part in qmrf.parallel, qmrf.perpendicular:
        yield f"`{part.__name__}`, 1024²", partial(part, q, mu), "`q * q`", partial(q.__mul__, q)
    rgb = mosaic(1024, 1024)
    yield "`from_rgb`, 1024²", partial(qmrf.from_rgb, rgb), "`astype(float)`", partial(rgb.astype, float)


def _ffts(side: int, count: int) -> Task:
    planes = [np.asarray(_random(side, seed))[..., :2].copy().view(complex)[..., 0] for seed in range(count)]
    return lambda: [np.fft.fft2(plane) for plane in planes]


def _transforms() -> Iterator[Comparison]:
    for side in 64, 509, 512, 1021, 1024:
        f, g = _random(side), _random(side, 1)
        yield f"`qft`, {side}²", partial(qmrf.qft, f), "2 × `fft2`", _ffts(side, 2)
        yield f"`correlate`, {side}²", partial(qmrf.correlate, f, g), "6 × `fft2`", _ffts(side, 6)
    yield "`iqft`, 1024²", partial(qmrf.iqft, f), "2 × `fft2`", _ffts(side, 2)


def _toolbox() -> Iterator[Comparison]:
    f, g, kernel = _random(512), _random(512, 1), _random(3)
    yield "`qft_two_sided`, 512²", partial(qmrf.qft_two_sided, f), "2 × `fft2`", _ffts(512, 2)
    yield "`phase_correlate`, 512²", partial(qmrf.phase_correlate, f, g), "6 × `fft2`", _ffts(512, 6)
    yield (
        "`convolve`, 3² on 512²",
        partial(qmrf.convolve, f, kernel, kernel),
        "`f * g`",
        partial(f.__mul__, g),
    )


def _plain_forms() -> Iterator[Comparison]:
    """Each plain form beside its twin in fast/."""
    f, g, w = qmrf.from_rgb(mosaic(512, 512)), _random(512), np.ones((16, 16))
    yield "plain `qft`, 512²", partial(fourier.qft, f), "its twin", partial(qmrf.qft, f)
    yield (
        "plain `correlate`, 512²",
        partial(correlation.correlate, f, g),
        "its twin",
        partial(qmrf.correlate, f, g),
    )
    twin = partial(qmrf.SSDSurfaces(f), f[:16, :16], w)
    yield "plain `ssd_surface`, 16² in 512²", partial(ssd_surface, f, f[:16, :16], w), "its twin", twin
    paper = partial(qmrf.complete, mosaic(64, 64), disc((64, 64), 200), "paper")
    yield "`paper` with `plain=True`, 64²", partial(paper, plain=True), "`paper`", paper


def _definitions() -> Iterator[Comparison]:
    """Section 4.2: the direct sums grow as N⁴, and the transform as N² log N."""
    for side in 16, 32, 64:
        f = _random(side)
        yield f"`qft_direct`, {side}²", partial(qmrf.qft_direct, f), "`qft`", partial(qmrf.qft, f)
    direct, fast = partial(qmrf.correlate_direct, f, f), partial(qmrf.correlate, f, f)
    yield "`correlate_direct`, 64²", direct, "`correlate`", fast


def _matching() -> Iterator[Comparison]:
    import cv2
    from skimage.feature import match_template

    for side, size in (256, 16), (1500, 100):
        image = mosaic(side, side)
        template, mask = image[50 : 50 + size, 70 : 70 + size].copy(), disc((size, size), size**2 / 2)
        name, ours = f"`match_template`, {size}² in {side}²", partial(qmrf.match_template, image, template)
        yield name, ours, "scikit-image", partial(match_template, image, template)
        masked = partial(cv2.matchTemplate, image, template, cv2.TM_SQDIFF, mask=mask.astype(np.uint8))
        yield f"{name}, masked", partial(ours, mask), "OpenCV", masked


def _prime_sizes() -> Iterator[Comparison]:
    def paper(side: int) -> Task:
        hole = np.pad(disc((160, 160), 900), (0, side - 160))
        return partial(qmrf.complete, mosaic(side, side), hole, "paper", w=12, SSD_0=50_000)

    for prime in 211, 251:
        yield f"`paper`, {prime}²", paper(prime), f"{fast_length(prime)}²", paper(fast_length(prime))
