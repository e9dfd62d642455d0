"""A run of the ``paper`` preset, with all that the figures need to know of it."""

from dataclasses import dataclass

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.completion import solve
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Event, Iterated, Observer, Visited, ignore
from quaternion_mrf.fast.potentials import FastImageMRF
from quaternion_mrf.figures.style import blanked
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.pixels.inputs import missing_pixels
from quaternion_mrf.pixels.search_image import search_image
from quaternion_mrf.pixels.working_form import to_working_form


@dataclass(frozen=True)
class Recording:
    """It holds nothing of what lay under the mask, so no figure can give that away."""

    rgb: Array  # the 8-bit picture that was searched, blank in the hole
    hole: Mask
    parameters: Parameters
    mrf: FastImageMRF
    visits: list[Visited]  # those of the first forward pass, which prunes
    iterations: list[Iterated]

    @property
    def size(self) -> tuple[int, int]:
        """A patch's (h, w)."""
        return self.mrf.lattice.h, self.mrf.lattice.w

    @property
    def labels(self) -> Integers:
        """The top-left corner of each node's final patch."""
        return self.mrf.labels[self.iterations[-1].labelling]

    @property
    def completed(self) -> Array:
        return composite(self.rgb, self.hole, self.mrf.lattice, self.labels)

    @property
    def close_up(self) -> tuple[slice, slice]:
        """The rows and columns of the nodes' windows, with a patch's margin."""
        nodes, size = self.mrf.lattice.nodes, np.array(self.size)
        top, left = np.maximum(nodes.min(axis=0) - size, 0)
        bottom, right = np.minimum(nodes.max(axis=0) + 2 * size, self.hole.shape)
        return slice(top, bottom), slice(left, right)

    def messages_before(self, node: int) -> int:
        """How many messages a node held when it pruned: one from each neighbour committed before it."""
        turn = {visit.node: n for n, visit in enumerate(self.visits)}
        return sum(max(edge, key=turn.__getitem__) == node for edge in self.mrf.edges)

    def centres(self, corners: Integers) -> tuple[Array, Array]:
        """The x and y at which to plot windows with these top-left corners."""
        y, x = (corners + (np.array(self.size) - 1) / 2).T
        return x, y


def record(image: Array, hole: Mask, parameters: Parameters, observer: Observer = ignore) -> Recording:
    """Complete an ``(H, W, C)`` image with the ``paper`` preset and these overrides."""
    visits: dict[int, Visited] = {}
    iterations: list[Iterated] = []

    def listen(event: Event) -> None:
        if isinstance(event, Visited):
            visits.setdefault(event.node, event)
        elif isinstance(event, Iterated):
            iterations.append(event)
        observer(event)

    pixels = np.asarray(image)
    if (missing := missing_pixels(image, pixels)) is not None:
        hole = hole | missing
    rgb = blanked(search_image(to_working_form(pixels, hole).pixels, hole), hole)
    p: Parameters = solve(rgb, hole, "paper", observer=listen, **parameters).parameters
    if not visits:
        raise InputError("the mask marks nothing, so there is no run to explain: paint the hole white")
    mrf = FastImageMRF(rgb, hole, ~hole, build_lattice(hole, p["w"], p["h"], p["gap_x"], p["gap_y"]))
    return Recording(rgb, hole, p, mrf, list(visits.values()), iterations)
