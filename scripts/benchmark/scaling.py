"""How the photo preset's time and memory grow with the hole and with the picture."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np

from quaternion_mrf import complete
from scripts.benchmark import holes
from scripts.benchmark.cases import disc, mosaic
from scripts.benchmark.timing import duration, seconds

HEADER = ("Picture", "Hole", "Time", "Peak memory beyond the inputs")
_SMALL, _LARGE = (1265, 1897), (4000, 6000)


def rows(repeat: int) -> Iterator[list[str]]:
    corner = np.zeros(_LARGE, bool)
    corner[-600:, -600:] = True
    jobs = [
        ("72,000 px", disc(_SMALL, 72_000), None),
        ("72,000 px", disc(_LARGE, 72_000), None),
        ("3%", disc(_LARGE, 720_000), None),
        ("50%", disc(_LARGE, 12_000_000), None),
        ("10,000 px, with the source in a corner", disc(_LARGE, 10_000), corner),
        ("A wire, likewise", holes.draw(holes.wire, _LARGE, np.random.default_rng(0)), corner),
    ]
    for name, hole, source in jobs:
        task = partial(complete, mosaic(*hole.shape), hole, source=source)
        best = min(seconds(task) for _ in range(repeat))
        tracemalloc.start()
        task()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        yield [f"{hole.size / 1e6:.1f} MP", name, duration(best), f"{peak / 1e6:.0f} MB"]
