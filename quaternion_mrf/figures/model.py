"""Figures of the model and its result: the fills, the patch size, the lattice and the copied patches."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from quaternion_mrf.figures import equations
from quaternion_mrf.figures.recording import Recording, grey
from quaternion_mrf.figures.style import (
    BLUE,
    ORANGE,
    VERMILION,
    Section,
    blank_figure,
    outline,
    panels,
    show_picture,
)
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.patch_size import BIT, entropy_spread, well_sampled


def task(run: Recording) -> Section:
    figure, (before, after) = panels(2)
    show_picture(before, run.rgb, "The source region S and the hole T")
    show_picture(after, run.completed, "Completed")
    return Section(
        "The task",
        figure,
        f"The {run.hole.sum():,} pixels of the hole are to be filled with patches from the rest of the "
        "picture. The figures below follow that one run, step by step.",
    )


def monochrome(run: Recording) -> Section:
    height, width = run.hole[run.close_up].shape
    figure = blank_figure(height=4.5 if height > width else 7.5)
    grid = figure.subplots(*((1, 4) if height > width else (2, 2)), sharex=True, sharey=True)
    fills = composite(run.rgb, run.hole, run.mrf.lattice, run.monochrome_labels), run.completed
    pictures = [*(grey(rgb).repeat(3, axis=2) for rgb in fills), *fills]
    titles = [f"{model}, in {kind}" for kind in ("grey", "colour") for model in ("Monochrome", "Quaternion")]
    for axes, picture, title in zip(grid.flat, pictures, titles, strict=True):
        show_picture(axes, picture, title)
        zoom(axes, run)
        axes.yaxis.label.set_visible(axes.get_subplotspec().is_first_col())
    return Section(
        "The monochrome and quaternion models (the paper's Figs. 4–6)",
        figure,
        "The monochrome model chooses its patches on the grey picture, so it confuses colours of equal "
        "brightness. The paper compares the first of these pictures with the last. For a fair comparison, "
        "the patches that each model chose are shown here both in grey and in colour. "
        "Both models use the same patch size.",
    )


def patch_size(run: Recording) -> Section:
    p, source = run.parameters, ~run.hole
    candidates = range(p["size_min"], p["size_max"] + 1, p["size_step"])
    wider = {4, 6, *range(8, max(65, 2 * p["size_max"] + 1), 4)}
    sizes = [size for size in sorted({*wider, *candidates}) if well_sampled(source, size)]
    figure, both = panels(2, height=3.8)
    for axes, title, image in zip(both, ("Grey", "Colour"), (grey(run.rgb), run.rgb), strict=True):
        spreads = [entropy_spread(image, source, size, p["entropy_bins"]) / BIT for size in sizes]
        axes.plot(sizes, spreads, "o-", ms=4, color=BLUE)
        if sizes:
            best = sizes[np.argmax(spreads)]
            axes.plot(best, max(spreads), "o", ms=13, mfc="none", mec="black", label=f"largest: {best}")
        axes.axvspan(candidates[0], candidates[-1], color="0.92", label="the preset's range")
        axes.axvline(p["w"], color=VERMILION, linestyle="--", label=f"this run: w = {p['w']}")
        axes.set(title=title, xlabel="patch size (pixels)", ylabel="standard deviation of entropy (bits)")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 8]))
        axes.margins(y=0.1)
        axes.legend(fontsize="small")
    return Section(
        "The patch size (the paper's Fig. 3)",
        figure,
        "Unless a size is given, section 5 takes the one at which the entropies of patches vary the most. "
        + (
            "The preset chooses within the shaded range, from size_min to size_max. The curve goes on to "
            "smaller and larger sizes, as long as they fit in enough of the source, to show where it peaks."
            if sizes
            else "Here no size fits in enough of the source region to be measured, so there is no curve."
        ),
        (equations.SPREAD,),
    )


def lattice(run: Recording) -> Section:
    grid, (h, w) = run.mrf.lattice, run.size
    figure, (whole, close) = panels(2, height=5.4)
    show_picture(whole, np.repeat(~run.hole[..., None], 3, axis=2) * np.uint8(255), "M: white on the source")
    show_picture(close, run.rgb // 2 + 127, "Nodes and edges")
    x, y = run.centres(grid.nodes)
    edges = [[(x[i], y[i]), (x[j], y[j])] for i, j in grid.edges]
    close.add_collection(LineCollection(edges, color=BLUE, linewidth=0.6))
    close.scatter(x, y, s=7, color=BLUE)
    outline(close, grid.nodes[0], run.size, VERMILION)
    zoom(close, run)
    return Section(
        "The Markov random field (the paper's Fig. 2)",
        figure,
        f"Each lattice point whose {w}×{h} window meets the hole is a node: there are {len(grid.nodes):,}, "
        f"joined by {len(grid.edges):,} edges, and the first one's window is framed. Each must choose one of "
        f"{run.mrf.label_count:,} labels, the patches that lie wholly in the source.",
        (equations.NODE_POTENTIAL, equations.PAIRWISE_POTENTIAL),
    )


def sources(run: Recording) -> Section:
    figure, (axes,) = panels(1, height=6)
    show_picture(axes, run.completed // 2 + 127, "From each chosen patch to its node")
    start, end = run.centres(run.labels), run.centres(run.mrf.lattice.nodes)
    lines = list(np.transpose([start, end], (2, 0, 1)))
    axes.add_collection(LineCollection(lines, color="black", linewidth=0.4, alpha=0.35))
    axes.scatter(*end, s=9, color=BLUE, label="node", zorder=3)
    axes.scatter(*start, s=22, marker="s", color=ORANGE, ec="black", lw=0.5, label="its patch", zorder=3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    shifts = run.labels - run.mrf.lattice.nodes
    coherent = sum((shifts[i] == shifts[j]).all() for i, j in run.mrf.edges)
    return Section(
        "Where each patch came from",
        figure,
        "Each node takes the label of greatest belief, and overlapping patches are blended. Parallel "
        "lines of one length are neighbours that copied one piece of the picture, at no pairwise cost: "
        f"{coherent:,} of the {len(run.mrf.edges):,} edges here.",
        (equations.BLEND,),
    )


def zoom(axes: Axes, run: Recording) -> None:
    """Show only the surroundings of the hole."""
    rows, columns = run.close_up
    axes.set(xlim=(columns.start - 0.5, columns.stop - 0.5), ylim=(rows.stop - 0.5, rows.start - 0.5))
