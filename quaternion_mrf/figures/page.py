"""All the figures of a run on one HTML page that needs no other file."""

from base64 import b64encode
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template

import numpy as np
from matplotlib.image import imsave

from quaternion_mrf.arrays import Array
from quaternion_mrf.figures import inference, model, signals
from quaternion_mrf.figures.equations import Equation, svg
from quaternion_mrf.figures.recording import Recording
from quaternion_mrf.figures.style import Section, png

BEFORE_ANIMATION = (
    model.task,
    model.monochrome,
    model.patch_size,
    model.lattice,
    signals.spectrum,
    signals.surface,
    inference.order,
)
AFTER_ANIMATION = inference.pruning, inference.energy, model.sources


def page(run: Recording, name: str, credit: str = "") -> str:
    """The page for a run on the picture called ``name``."""
    frames = inference.filling(run)
    return Template(Path(__file__).with_name("page.html").read_text("utf-8")).substitute(
        name=escape(name),
        credit=escape(credit),
        before="\n".join(_section(draw(run)) for draw in BEFORE_ANIMATION),
        frames="\n".join(_frame(rgb, count, len(run.visits)) for count, rgb in frames.items()),
        after="\n".join(_section(draw(run)) for draw in AFTER_ANIMATION),
        parameters=escape("\n".join(f"{key}: {value}" for key, value in run.parameters.items())),
    )


def _section(section: Section) -> str:
    title = escape(section.title)
    return (
        f"<h2>{title}</h2>\n<p>{escape(section.caption)}</p>\n"
        f'<div class="beside">\n<figure>{_image(png(section.figure), "png", section.title)}</figure>\n'
        f"<dl>{''.join(map(_equation, section.equations))}</dl>\n</div>"
    )


def _equation(equation: Equation) -> str:
    lines = "".join(_image(svg(line), "svg+xml", line) for line in equation.lines)
    remark = f"<p>{escape(equation.remark)}</p>" if equation.remark else ""
    return (
        f"<dt><strong>{equation.place}</strong>: {equation.name}</dt>\n<dd>{lines}{remark}"
        f"<p><code>{equation.function.__qualname__}</code> in {equation.file}</p></dd>\n"
    )


def _frame(rgb: Array, count: int, total: int) -> str:
    jpeg = BytesIO()
    imsave(jpeg, np.ascontiguousarray(rgb), format="jpeg", pil_kwargs={"quality": 92, "subsampling": 0})
    return _image(jpeg.getvalue(), "jpeg", f"{count} of {total} nodes")


def _image(data: bytes, format: str, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/{format};base64,{b64encode(data).decode()}">'
