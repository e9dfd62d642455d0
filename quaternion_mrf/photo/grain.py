"""The grain of the picture: which way its edges run where they meet the hole.

A horizon or a plank looks the same along its length. So a label from along the grain is likelier to be
right than one from across it.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.model.lattice import any_in_window, is_label
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.pyramid import Level


class Grain:
    """The structure tensor of the colours within a patch's width of the hole, spread over the hole."""

    def __init__(self, level: Level, radius: float, p: Parameters) -> None:
        self._scale, w = level.scale, 2 * p["gap"]
        # The slopes in each square of 2 × 2 known pixels, from its two diagonals.
        counts = is_label(level.known > 0, 2, 2) & any_in_window(
            np.pad(level.target, w), 2 * w + 2, 2 * w + 2
        )
        rgb = level.f.transpose(2, 0, 1)[1:].copy()
        falling, rising = rgb[:, 1:, 1:] - rgb[:, :-1, :-1], rgb[:, 1:, :-1] - rgb[:, :-1, 1:]
        dy, dx = falling + rising, falling - rising
        # At twice their angle, opposite slopes add up and crossing ones cancel.
        tensor = np.stack([dy**2 + dx**2, dy**2 - dx**2, 2 * dy * dx]).sum(axis=1) * counts
        down, along = (_spreading(n, p["grain_reach"] * radius / level.scale) for n in counts.shape)
        self._tensor = down @ tensor @ along.T

    def across(self, places: Integers) -> Array:
        """At ``(N, 2)`` places of the full picture, ``(2, N)`` vectors across the grain.

        Their length is 1 where all edges run one way, and 0 where they run every way.
        """
        rows, columns = np.minimum(places // self._scale, np.subtract(self._tensor.shape[1:], 1)).T
        strength, cosine, sine = self._tensor[:, rows, columns]
        angle, length = np.arctan2(sine, cosine) / 2, np.hypot(sine, cosine) / (strength + 1e-9)
        return np.stack([length * np.cos(angle), length * np.sin(angle)])


def _spreading(count: int, reach: float) -> Array:
    """How much each square counts at each corner of a row of them. The tails reach the middle of any hole."""
    corners = np.arange(count + 1, dtype=np.float32)
    return np.asarray(1 / (1 + ((corners[:, None] - corners[1:] + 0.5) / reach) ** 2) ** 2)
