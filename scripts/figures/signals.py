"""Run the examples of docs/signals.md and draw their results: ``python -m scripts.figures.signals``."""

import doctest
from typing import Any

import numpy as np
from matplotlib.colors import LogNorm

import quaternion_mrf as qm
from quaternion_mrf.figures.style import COLOUR_MAP, VERMILION, blank_figure
from scripts.figures.saving import IMAGES, save


def variables_of_the_page() -> dict[str, Any]:
    variables: dict[str, Any] = {}
    page = (IMAGES.parent / "signals.md").read_text(encoding="utf-8")
    for example in doctest.DocTestParser().get_examples(page):
        exec(example.source, variables)
    return variables


def draw_filters(page: dict[str, Any]) -> None:
    figure = blank_figure(height=4.9)
    axes = figure.subplots(2, 3).ravel()
    for panel, name in zip(axes[:3], ("f", "rotated", "edges"), strict=True):
        panel.imshow(qm.to_rgb(page[name], np.uint8))
        panel.set_title(name)
    axes[3].imshow(page["edge_strength"], "gray", vmax=np.percentile(page["edge_strength"], 99.5))
    axes[3].set_title("edge_strength")
    for panel, part, title in (
        (axes[4], qm.parallel, "abs(parallel(spectrum)): brightness"),
        (axes[5], qm.perpendicular, "abs(perpendicular(spectrum)): colour"),
    ):
        panel.imshow(abs(part(page["spectrum"])), COLOUR_MAP, LogNorm(0.5, 500, clip=True))
        panel.set_title(title)
    for panel in axes:
        panel.set_axis_off()
        panel.title.set_fontsize("medium")
    save(figure, "signals.jpg")


def draw_registration(page: dict[str, Any]) -> None:
    figure = blank_figure(height=2.7)
    *crops, axes = figure.subplots(1, 3)
    for panel, name in zip(crops, ("first", "second"), strict=True):
        panel.imshow(qm.to_rgb(page[name], np.uint8))
        panel.set_title(name, fontsize="medium")
    modulus = abs(page["surface"])
    row, column = np.unravel_index(modulus.argmax(), modulus.shape)
    figure.colorbar(axes.imshow(modulus, COLOUR_MAP, interpolation="nearest"))
    axes.plot(column, row, "o", ms=14, mfc="none", mec=VERMILION, mew=2)
    axes.set_title("abs(surface), with its peak circled", fontsize="medium")
    save(figure, "registration.jpg")


if __name__ == "__main__":
    variables = variables_of_the_page()
    draw_filters(variables)
    draw_registration(variables)
