"""Refuse a fill that cannot fit in memory before any time is spent on it."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.canvas import Crop

MOST_UNKNOWNS = 300_000  # the Poisson correction of a larger hole is solved on a reduced picture

# The bytes that are needed for each pixel of the finest level, each node, and each unknown of the correction.
_PER_LEVEL_PIXEL, _PER_NODE, _PER_UNKNOWN = 330, 4500, 450


def check_memory(crop: Crop, scale: int, p: Parameters) -> None:
    """Raise ``InputError`` if searching the crop at this scale and blending it would run out of memory."""
    area = int(np.count_nonzero(crop.target))
    search = (crop.target.size * _PER_LEVEL_PIXEL + area * _PER_NODE // p["gap"] ** 2) // scale**2
    blending = (
        max(min(area, MOST_UNKNOWNS), area // scale**2) * _PER_UNKNOWN * max(crop.pixels.shape[2], 3) // 3
    )
    needed = search + blending + 3 * crop.pixels.nbytes
    if not _is_available(needed):
        raise InputError(
            f"this fill needs about {needed / 1e9:.1f} GB of memory, which is more than is available: "
            "use a smaller picture, a smaller hole or a larger source"
        )


def _is_available(size: int) -> bool:
    try:
        block: Array = np.empty(size, np.uint8)  # never written to, so it takes no time
    except MemoryError:
        return False
    with suppress(OSError, ValueError):  # a container's limit does not make an allocation fail
        return block.size < int(Path("/sys/fs/cgroup/memory.max").read_text())
    return True
