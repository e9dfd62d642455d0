"""Draw the one message that docs/tour.md works out: ``python -m scripts.figures.message``."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

import quaternion_mrf as qm
from quaternion_mrf.arrays import Array
from quaternion_mrf.figures.style import ORANGE, SKY, panels
from scripts.figures.saving import save

ROW = "RGRBYR?Y"
COLOURS = {"R": (1, 0, 0), "G": (0, 1, 0), "B": (0, 0, 1), "Y": (1, 1, 0), "?": (0, 0, 0)}


def table(
    axes: Axes, values: Array, x: float, y: float, marked: Array | bool = False, colour: str = SKY
) -> None:
    """Draw a table whose first cell is centred at (x, y), and colour the marked cells."""
    for (row, column), value in np.ndenumerate(values):
        face = colour if np.broadcast_to(marked, values.shape)[row, column] else "white"
        axes.add_patch(Rectangle((x + column - 0.5, y + row - 0.5), 1, 1, fc=face, ec="0.4"))
        write(axes, x + column, y + row, str(value).replace("-", "−"))


def write(axes: Axes, x: float, y: float, text: str, align: str = "center", size: int = 12) -> None:
    axes.text(x, y, text, ha=align, va="center", size=size)


def draw(axes: Axes, names: Sequence[str], V_0: Array, V_1: Array, V_10: Array) -> None:
    total, m_10 = V_1[:, None] + V_10, qm.message(V_1, V_10, [])
    b_0 = qm.belief(V_0, [m_10])
    table(axes, V_1[:, None], 0, 0)
    table(axes, V_10, 2.5, 0)
    table(axes, total, 9, 0, total == total.min(axis=0))
    for x, title in (0, "$V_1$"), (4.5, "$V_{10}$"), (11, "their sum"):
        write(axes, x, -2.3, title, size=14)
    write(axes, 1.25, 2, "+", size=18)
    write(axes, 7.75, 2, "=", size=18)
    axes.text(-2.1, 2, "node 1's label", rotation=90, ha="center", va="center", color="0.35")
    for n, name in enumerate(names):
        write(axes, -1.1, n, name)
        for x in 2.5, 9:
            write(axes, x + n, -0.9, name)
    for x in 4.5, 11:
        axes.text(x, -1.5, "node 0's label", ha="center", va="center", color="0.35")
    for y, text, values, marked, colour in (
        (5.6, "the message $m_{10}$: the least of each column (Eq. 3)", m_10, True, SKY),
        (6.9, "node 0's own potential $V_0$ (Eq. 1)", V_0, False, SKY),
        (8.2, "its belief $b_0 = -V_0 - m_{10}$ (Eq. 4)", b_0, b_0 == b_0.max(), ORANGE),
    ):
        write(axes, 8.2, y, text, "right")
        table(axes, values[None], 9, y, marked, colour)
    axes.set(xlim=(-2.6, 13.7), ylim=(8.9, -2.9), aspect="equal")
    axes.set_axis_off()


def main() -> None:
    picture = np.array([[COLOURS[letter] for letter in ROW]], np.uint8)
    hole = np.array([list(ROW)]) == "?"
    mrf = qm.ImageMRF(picture, hole, ~hole, qm.build_lattice(hole, w=2, h=1, gap_x=1, gap_y=1))
    every = np.arange(mrf.label_count)
    names = [ROW[column : column + 2] for _, column in mrf.labels]
    V_0, V_1 = (mrf.node_potential(i, every) for i in (0, 1))
    figure, (axes,) = panels(1, height=5)
    draw(axes, names, V_0, V_1, mrf.pairwise_potential(1, 0, every, every))
    save(figure, "message.png")


if __name__ == "__main__":
    main()
