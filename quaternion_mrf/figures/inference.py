"""Figures of priority belief propagation: its order, its pruning and its energy."""

from dataclasses import replace

import numpy as np
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from quaternion_mrf.arrays import Array
from quaternion_mrf.figures import equations
from quaternion_mrf.figures.model import zoom
from quaternion_mrf.figures.recording import Recording
from quaternion_mrf.figures.style import BLUE, COLOUR_MAP, ORANGE, Section, panels, show_picture
from quaternion_mrf.model.compositing import composite

_MOST_FRAMES = 60


def order(run: Recording) -> Section:
    lattice = run.mrf.lattice
    figure, (axes,) = panels(1, height=5.5)
    show_picture(axes, run.rgb // 2 + 127, "The first forward pass")
    gaps = np.array([lattice.gap_y, lattice.gap_x])
    first = lattice.nodes.min(axis=0)
    cells = (lattice.nodes - first) // gaps
    turns = np.full(cells.max(axis=0) + 1, np.nan)
    turns[*cells[[visit.node for visit in run.visits]].T] = np.arange(len(cells)) + 1
    (left, right), (top, bottom) = run.centres(first + gaps * [(-0.5, -0.5), np.subtract(turns.shape, 0.5)])
    drawn = axes.imshow(turns, COLOUR_MAP, extent=(left, right, bottom, top), interpolation="nearest")
    figure.colorbar(drawn, label="the node's turn", ticks=MaxNLocator(integer=True))
    axes.contour(run.hole, [0.5], colors="white", linewidths=1)
    zoom(axes, run)
    return Section(
        "The order of commitment (section 2.2)",
        figure,
        "Each square is a node, and the white line is the hole's rim. The node with the fewest plausible "
        "labels goes next; its messages make its neighbours more certain, so certainty spreads from the dark "
        "squares to the light ones.",
        (equations.MESSAGE, equations.BELIEF, equations.PRIORITY),
    )


def filling(run: Recording) -> dict[int, Array]:
    """The frames of the animation, by the number of nodes committed so far.

    Each node shows the label that was its best when it was committed.
    """
    lattice, (h, w) = run.mrf.lattice, run.size
    nodes = lattice.nodes[[visit.node for visit in run.visits]]
    labels = run.mrf.labels[[visit.labels[visit.beliefs.argmax()] for visit in run.visits]]
    frames = {0: run.rgb[run.close_up]}
    covered = np.zeros_like(run.hole)
    step = -(-len(nodes) // _MOST_FRAMES)
    for count, (row, column) in enumerate(nodes, 1):
        covered[max(row, 0) : row + h, max(column, 0) : column + w] = True
        if count % step == 0 or count == len(nodes):
            so_far = replace(lattice, nodes=nodes[:count])
            frames[count] = composite(run.rgb, run.hole & covered, so_far, labels[:count])[run.close_up]
    return frames


def pruning(run: Recording) -> Section:
    counts = np.array([(v.labels_before, v.confusion, len(v.labels)) for v in run.visits])
    (before, confusion, after), turns = counts.T, np.arange(len(counts)) + 1
    figure, (axes,) = panels(1)
    axes.plot(turns, before, "--", color="black", label="before pruning")
    axes.plot(turns, confusion, "x", color=ORANGE, ms=4, label="plausible, |P|")
    axes.plot(turns, after, ".", color=BLUE, label="after pruning")
    axes.set(xlabel="the node's turn", ylabel="labels", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return Section(
        "Labels before and after pruning (section 2.2)",
        figure,
        f"Every node starts with {run.mrf.label_count:,} labels and keeps {after.mean():.1f} on average, so "
        f"a message between two pruned nodes compares at most {after.max() ** 2:,} pairs of labels, not "
        f"{run.mrf.label_count**2:,}. "
        "Pruning has its own threshold, b_prune, and a floor, "
        "L_min, so it may keep more than the |P| plausible labels.",
        (equations.PRUNING,),
    )


def energy(run: Recording) -> Section:
    energies = [iteration.energy for iteration in run.iterations]
    figure, (axes,) = panels(1, height=3)
    axes.plot([iteration.iteration for iteration in run.iterations], energies, "o-", color=BLUE)
    axes.set(xlabel="iteration (a forward and a backward pass)", ylabel="energy E")
    axes.set_xticks(range(1, len(energies) + 1, 1 + len(energies) // 20))
    axes.set_ylim(0, 1.1 * max(*energies, 1))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return Section(
        "The energy (Eq. 2)",
        figure,
        f"The energy is {energies[0]:,} after the first iteration and {energies[-1]:,} after the last. The "
        "first does the pruning, so later ones can only choose among the labels that it left; and on a graph "
        "with loops, the energy need not fall.",
        (equations.ENERGY,),
    )
