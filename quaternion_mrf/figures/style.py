"""The style that all figures share. Its colours can be told apart by colour-blind readers."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import LogLocator

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.figures.equations import Equation

# From Okabe and Ito's palette.
BLUE, SKY, ORANGE, VERMILION = "#0072b2", "#56b4e9", "#e69f00", "#d55e00"
COLOUR_MAP = "cividis"
BLANK = 225  # the grey level of a pixel that is not known

_WIDTH_IN_INCHES = 10
_DOTS_PER_INCH = 110


class Section(NamedTuple):
    """A section of the page: a figure, with its title, caption and equations."""

    title: str
    figure: Figure
    caption: str
    equations: tuple[Equation, ...] = ()


def blank_figure(height: float) -> Figure:
    """An empty figure, ``height`` inches high. It needs no display and does not use pyplot."""
    return Figure((_WIDTH_IN_INCHES, height), _DOTS_PER_INCH, layout="compressed")


def panels(count: int, height: float = 4) -> tuple[Figure, list[Axes]]:
    """A figure with ``count`` axes side by side."""
    figure = blank_figure(height)
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def show_picture(axes: Axes, rgb: Array, title: str) -> None:
    axes.imshow(rgb)
    axes.set(title=title, xlabel="column (pixels)", ylabel="row (pixels)", autoscale_on=False)


def show_surface(axes: Axes, surface: Array, title: str) -> None:
    """Draw an SSD surface, leaving NaN blank. The scale is logarithmic, to show the low values clearly."""
    high = float(np.nanmax(surface)) or 1.0
    # An exact match, at 0, has no logarithm: it takes the colour of the next best.
    low = surface[surface > high / 10**4].astype(float).min(initial=high / 10)
    drawn = axes.imshow(surface.clip(low), COLOUR_MAP, LogNorm(low, high))
    ticks = LogLocator(subs=(1, 3))  # at least two, as the scale spans a factor of ten or more
    axes.figure.colorbar(drawn, label="SSD", extend="min", ticks=ticks, format="{x:,.10g}").minorticks_off()
    axes.set(title=title, xlabel="column of the top-left corner", ylabel="row of the top-left corner")


def outline(axes: Axes, corner: Array | tuple[int, int], size: tuple[int, ...], colour: str) -> None:
    """Draw a frame around the ``(h, w)`` window whose top-left pixel is at (row, column) ``corner``."""
    (row, column), (h, w) = corner, size[:2]
    for edge, width in ("white", 3.5), (colour, 1.8):
        axes.add_patch(Rectangle((column - 0.5, row - 0.5), w, h, fill=False, ec=edge, lw=width))


def blanked(rgb: Array, unknown: Mask) -> Array:
    """The picture with its unknown pixels in light grey."""
    return np.where(unknown[..., None], np.uint8(BLANK), rgb)


def png(figure: Figure) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format="png", bbox_inches="tight")
    return buffer.getvalue()
