"""Figures of the quaternion signals: the image's Fourier transform, and one node's SSD surface."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm

from quaternion_mrf.algebra.colour import from_rgb, to_rgb
from quaternion_mrf.algebra.split import parallel, perpendicular
from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.events import Visited
from quaternion_mrf.figures import equations
from quaternion_mrf.figures.recording import Recording
from quaternion_mrf.figures.style import (
    COLOUR_MAP,
    SKY,
    VERMILION,
    Section,
    blank_figure,
    outline,
    show_picture,
    show_surface,
)
from quaternion_mrf.signals.fourier import qft

_EARLY_NODES = 12
_PATCHES_SHOWN = 12


def spectrum(run: Recording) -> Section:
    f = from_rgb(run.rgb) * ~run.hole
    F = qft(f, "right")
    figure = blank_figure(height=5.6)
    pictures, spectra = figure.subplots(2, 3, sharex="row", sharey="row")
    norm = LogNorm(1, max(abs(F).max() / 100, 10), clip=True)
    # f⊥ has negative components, so it is drawn about mid-grey.
    parts = ("", f, F, 0), ("∥", parallel(f), parallel(F), 0), ("⊥", perpendicular(f), perpendicular(F), 128)
    for above, below, (name, part, transform, offset) in zip(pictures, spectra, parts, strict=True):
        show_picture(above, np.clip((to_rgb(part) + offset) / 255, 0, 1), f"f{name}")
        modulus = np.fft.fftshift(abs(transform)).clip(1)
        drawn = below.imshow(modulus, COLOUR_MAP, norm, extent=(-0.5, 0.5, 0.5, -0.5))
        below.set(
            title=f"The modulus of F{name}",
            xlabel="cycles per pixel, across",
            ylabel="cycles per pixel, down",
        )
        below.set(xticks=[-0.4, 0, 0.4], yticks=[-0.4, 0, 0.4])
        below.set_aspect(run.hole.shape[0] / run.hole.shape[1])
        above.label_outer()
        above.set_xlabel("column (pixels)")
        above.tick_params(labelbottom=True)
    for axes in spectra:
        axes.label_outer()
    figure.colorbar(drawn, ax=spectra, label="modulus", extend="both")
    return Section(
        "The quaternion Fourier transform (Eqs. 10–13)",
        figure,
        "The picture f = ri + gj + bk splits into brightness, parallel to the grey axis μ, and colour, "
        "perpendicular to it (drawn about mid-grey); its transform F splits in the same way. The hole counts "
        "as zero, and straight edges, its own too, make the rays. The perpendicular part is all that the "
        f"monochrome model cannot see: here {colour_share(run.rgb[~run.hole]):.0%} of the source's variance.",
        (equations.COLOUR, equations.PARALLEL, equations.PERPENDICULAR, equations.TRANSFORM),
    )


def colour_share(pixels: Array) -> float:
    """The share of the variance of ``(N, 3)`` pixels that is perpendicular to the grey axis.

    >>> [round(colour_share(np.array([[9, 0, 0], other])), 3) for other in ([10, 1, 1], [0, 9, 0], [0, 0, 0])]
    [0.0, 1.0, 0.667]
    """
    f = from_rgb(pixels - pixels.mean(axis=0))
    return float(perpendicular(f).squared_modulus().sum() / (f.squared_modulus().sum() or 1))


def surface(run: Recording) -> Section:
    visit, mrf, (h, w) = _example_visit(run), run.mrf, run.size
    V, best = _potential(run, visit.node)
    kept = visit.labels[np.argsort(-visit.beliefs, kind="stable")]
    values = np.full(np.subtract(run.hole.shape, run.size) + 1, np.nan)
    values[*mrf.labels.T] = V

    figure = blank_figure(height=6.2)
    axes = figure.subplot_mosaic([["node", "V"], ["best", "best"], ["kept", "kept"]], height_ratios=[5, 1, 1])
    show_picture(axes["node"], run.rgb, f"The window of node {visit.node}")
    outline(axes["node"], mrf.lattice.nodes[visit.node], run.size, VERMILION)
    show_surface(axes["V"], values, "Its potential V (white: no label)")
    axes["V"].set_title(axes["V"].get_title(), pad=24)  # room for the legend
    axes["V"].plot(*mrf.labels[kept].T[::-1], "o", ms=11, mfc="none", mec=SKY, mew=2, label="kept")
    axes["V"].plot(*mrf.labels[best].T[::-1], "X", ms=7, mfc="white", mec="black", mew=0.6, label="least SSD")
    axes["V"].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, borderpad=0)
    _show_patches(axes["best"], run, best, V, "The labels of least SSD (crossed: pruned)")
    pruned = np.flatnonzero(~np.isin(best[:_PATCHES_SHOWN], kept))
    axes["best"].plot(pruned, np.full(len(pruned), 0.4 * h / w), "X", ms=13, mfc=VERMILION, mec="white")
    _show_patches(axes["kept"], run, kept, V, "The labels that pruning kept, best belief first")
    senders = run.messages_before(visit.node)
    return Section(
        "One node's SSD surface (Eqs. 14–21)",
        figure,
        f"Correlation through the QFT compares the known pixels of this {w}×{h} window with every label at "
        "once. The labels of least SSD are often one patch shifted by a pixel or two, so pruning skips those "
        "that are too similar to a label it has kept. "
        + (
            f"It ranks them by belief, not by SSD alone, and this node had messages from {senders} of its "
            "neighbours: a label that suits them can beat one that suits the window."
            if senders
            else "No neighbour had sent this node a message yet, so its beliefs are just minus the SSDs."
        ),
        (equations.SSD, equations.FIRST_TERM, equations.SECOND_TERM, equations.CORRELATION),
    )


def _example_visit(run: Recording) -> Visited:
    """Choose a node that shows pruning well, from the first nodes whose window has many known pixels.

    It should keep some labels that are not among those of least SSD. It should also have received few
    messages, so that its beliefs depend mostly on the potential V that the figure shows.
    """
    (h, w), corners = run.size, run.mrf.lattice.nodes + run.size
    M = np.pad(~run.hole, ((h, h), (w, w)))
    known = np.array([M[row : row + h, column : column + w].sum() for row, column in corners])
    early = [visit for visit in run.visits if 2 * known[visit.node] >= known.max()][:_EARLY_NODES]

    def merit(visit: Visited) -> tuple[bool, int, int]:
        further = len(np.setdiff1d(visit.labels, _potential(run, visit.node)[1]))
        return further > 0, -run.messages_before(visit.node), further

    return max(early, key=merit)


def _potential(run: Recording, node: int) -> tuple[Integers, Integers]:
    """The node's V over all labels, and the L_max labels where it is least."""
    V = run.mrf.node_potential(node, np.arange(run.mrf.label_count))
    return V, np.argsort(V, kind="stable")[: run.parameters["L_max"]]


def _show_patches(axes: Axes, run: Recording, labels: Integers, V: Integers, title: str) -> None:
    """Draw the first labels in a row, each above its SSD."""
    (h, w), most = run.size, _PATCHES_SHOWN
    labels = labels[:most]
    for n, (row, column) in enumerate(run.mrf.labels[labels]):
        axes.imshow(run.rgb[row : row + h, column : column + w], extent=(n - 0.4, n + 0.4, 0, 0.8 * h / w))
    axes.set(xlim=(-0.5, most - 0.5), yticks=[], frame_on=False, xlabel="SSD")
    axes.set_xticks(range(len(labels)), [f"{value:,}" for value in V[labels]], fontsize="small")
    axes.set_title(title, loc="left", fontsize="medium")
