"""A run of the ``paper`` preset, recorded for the figures."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.completion import solve
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Event, Iterated, Observer, Started, Visited, ignore
from quaternion_mrf.fast.potentials import FastImageMRF
from quaternion_mrf.figures.style import blanked
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.pixels.inputs import missing_pixels
from quaternion_mrf.pixels.search_image import search_image
from quaternion_mrf.pixels.working_form import to_working_form
from quaternion_mrf.result import Completion


@dataclass(frozen=True)
class Recording:
    """What happened in a run. It does not hold the pixels under the mask, so no figure can reveal them."""

    rgb: Array  # the 8-bit picture that was searched, blank in the hole
    hole: Mask
    parameters: Parameters
    mrf: FastImageMRF
    visits: list[Visited]  # those of the first forward pass, which prunes
    iterations: list[Iterated]
    monochrome_labels: Integers  # like ``labels``, from a second run on the grey picture

    @property
    def size(self) -> tuple[int, int]:
        """The (h, w) of a patch."""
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
        """The rows and columns of the nodes' windows, with a margin of one patch."""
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


def record(
    image: Array, hole: Mask, parameters: Parameters, observer: Observer = ignore, alpha: bool | None = None
) -> Recording:
    """Complete an ``(H, W, C)`` image with the ``paper`` preset, once in colour and once in grey."""
    pixels = np.asarray(image)
    if (missing := missing_pixels(image, pixels)) is not None:
        hole = hole | missing
    rgb = blanked(search_image(to_working_form(pixels, hole, alpha).pixels, hole), hole)
    visits: dict[int, Visited] = {}
    iterations: list[Iterated] = []
    grey_runs: list[Future[Completion]] = []

    def listen(event: Event) -> None:
        if isinstance(event, Started):  # the patch size is now known, and the grey run uses it too
            lattice = {name: event.parameters[name] for name in ("w", "h", "gap_x", "gap_y")}
            grey_runs.append(solve_in_background(grey(rgb), hole, "paper", **parameters | lattice))
        elif isinstance(event, Visited):
            visits.setdefault(event.node, event)
        elif isinstance(event, Iterated):
            iterations.append(event)
        observer(event)

    with _background_solver() as solve_in_background:
        p: Parameters = solve(rgb, hole, "paper", observer=listen, **parameters).parameters
        if not visits:
            raise InputError("the mask marks nothing, so there is no run to explain: paint the hole white")
        monochrome_labels = grey_runs[0].result().labels
    mrf = FastImageMRF(rgb, hole, ~hole, build_lattice(hole, p["w"], p["h"], p["gap_x"], p["gap_y"]))
    return Recording(rgb, hole, p, mrf, list(visits.values()), iterations, monochrome_labels)


@contextmanager
def _background_solver() -> Iterator[Callable[..., Future[Completion]]]:
    """Yield a function that starts ``solve`` in another thread. Leaving the block, as on Ctrl-C, stops it."""
    has_left = False

    def stop_if_left(event: Event) -> None:
        if has_left:
            raise CancelledError

    with ThreadPoolExecutor(1) as pool:
        try:
            yield partial(pool.submit, partial(solve, observer=stop_if_left))
        finally:
            has_left = True


def grey(rgb: Array) -> Array:
    """The monochrome picture, ``(H, W, 1)``: the mean of r, g and b, which is the part along the grey axis.

    >>> grey(np.uint8([[[255, 0, 0], [0, 255, 0]]])).ravel()
    array([85, 85], dtype=uint8)
    """
    levels: Array = np.rint(rgb.mean(axis=-1, keepdims=True)).astype(np.uint8)
    return levels
