"""The equations on the page of ``qmrf explain``, each with the function of the plain path that computes it.

They are written as the code runs them, with the corrections of spec/errata.md.
"""

from collections.abc import Callable
from io import BytesIO
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image

from quaternion_mrf.algebra.colour import from_rgb
from quaternion_mrf.algebra.split import parallel, perpendicular
from quaternion_mrf.inference.messages import belief, message
from quaternion_mrf.inference.mrf import energy
from quaternion_mrf.inference.priority import confusion
from quaternion_mrf.inference.pruning import prune
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.patch_size import entropy_spread
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.signals.correlation import correlate
from quaternion_mrf.signals.fourier import qft
from quaternion_mrf.signals.ssd import first_term, second_term, ssd_surface


class Equation(NamedTuple):
    """A formula in TeX, one string for each line, and what a reader needs in order to find it in the code."""

    place: str  # in the paper
    name: str
    function: Callable[..., Any]
    lines: tuple[str, ...]
    remark: str = ""  # explains its symbols, or how it differs from the printed form

    @property
    def file(self) -> str:
        """The function's file, within the package."""
        return "/".join(self.function.__module__.split(".")[1:]) + ".py"


def svg(line: str) -> bytes:
    """A line of TeX as a drawing. Its letters are outlines, so it needs no font."""
    drawing = BytesIO()
    with rc_context({"svg.fonttype": "path", "savefig.transparent": True}):
        math_to_image(f"${line}$", drawing, FontProperties(size=14, math_fontfamily="stix"), format="svg")
    return drawing.getvalue()


COLOUR = Equation(
    "Eq. 12",
    "a picture as quaternions",
    from_rgb,
    (r"f(x, y) = r(x, y)\,\mathbf{i} + g(x, y)\,\mathbf{j} + b(x, y)\,\mathbf{k}",),
)
PARALLEL = Equation(
    "Eq. 10",
    "the parallel part",
    parallel,
    (
        r"q_\parallel = \frac{1}{2}(q - \mu q \mu), \qquad"
        r"\mu = (\mathbf{i} + \mathbf{j} + \mathbf{k}) / \sqrt{3}",
    ),
)
PERPENDICULAR = Equation(
    "Eq. 11", "the perpendicular part", perpendicular, (r"q_\perp = \frac{1}{2}(q + \mu q \mu)",)
)
TRANSFORM = Equation(
    "Eq. 13",
    "the right-sided transform",
    qft,
    (r"F^{+R}[f](u, v) = \dfrac{1}{\sqrt{MN}} \sum_{m, n}\, f(m, n)\, e^{-2 \pi \mu\, (mu/M + nv/N)}",),
    "The paper prints an integral. The left-sided transform has the exponential on the left of f.",
)
SPREAD = Equation(
    "Section 5",
    "the spread of patch entropies",
    entropy_spread,
    (
        r"H = -\sum_k\, p_k \log_2 p_k",
        r"\mathrm{spread} = \frac{1}{3}\left(\sigma(H_r) + \sigma(H_g) + \sigma(H_b)\right)",
    ),
    "p is the histogram of one channel of a patch, and σ is the standard deviation over patches.",
)
NODE_POTENTIAL = Equation(
    "Eq. 1",
    "the node potential",
    ImageMRF.node_potential,
    (r"V_i(l) = \sum_p\, M(n_i + p)\, |I_0(n_i + p) - I_0(l + p)|^2",),
    "p runs over the w × h window. I₀ is the picture, and M is 1 on its known pixels.",
)
PAIRWISE_POTENTIAL = Equation(
    "Section 2.1",
    "the pairwise potential",
    ImageMRF.pairwise_potential,
    (r"V_{ij}(l_i, l_j) = \sum_x\, |I_0(l_i + x - n_i) - I_0(l_j + x - n_j)|^2",),
    "x runs over the pixels where the windows of the two nodes overlap.",
)
SSD = Equation(
    "Eqs. 14, 15",
    "the SSD of a patch g at each place d",
    ssd_surface,
    (
        r"\mathrm{SSD}(d) = \sum_x\, w(x)\, |f(x + d) - g(x)|^2",
        r"= A(d) - 2 B(d) + \sum_x\, w(x)\, |g(x)|^2",
    ),
    "Here w is the patch's mask. The paper prints q² for |q|², and its shift δ is −d.",
)
FIRST_TERM = Equation("Eqs. 16, 20", "the first term", first_term, (r"A = C(|f|^2, w)",))
SECOND_TERM = Equation(
    "Eqs. 17, 21",
    "the second term",
    second_term,
    (r"B = S(C(f, g\,w))",),
    "S is the scalar part. The paper takes the modulus, which does not give the SSD of colours.",
)
CORRELATION = Equation(
    "Eqs. 18, 19",
    "correlation through the QFT",
    correlate,
    (
        r"C(f, g)(k, l) = \sum_{m, n}\, f(m, n)\, \overline{g(m - k, n - l)}",
        r"C(f, g) = \sqrt{MN}\; F^{-R}"
        r"\left[F^{+R}[f]\; \overline{G_\parallel} + F^{-R}[f]\; \overline{G_\perp}\right]",
    ),
    "G is the left-sided transform of g. The paper leaves out the factor √(MN).",
)
MESSAGE = Equation(
    "Eq. 3",
    "the message from node i to node j",
    message,
    (r"m_{ij}(l_j) = \min_{l_i} \left[V_i(l_i) + V_{ij}(l_i, l_j) + \sum_{k \neq j}\, m_{ki}(l_i)\right]",),
    "k runs over the neighbours of i. The code then subtracts the minimum, to keep messages bounded.",
)
BELIEF = Equation("Eq. 4", "the belief", belief, (r"b_i(l) = -V_i(l) - \sum_k\, m_{ki}(l)",))
PRIORITY = Equation(
    "Section 2.2",
    "the plausible labels",
    confusion,
    (r"P = \{\,l : b_i(l) - \max\, b_i \geq b_\mathrm{conf}\}, \qquad \mathrm{priority} = 1 / |P|",),
)
PRUNING = Equation(
    "Section 2.2",
    "the test for keeping a label l",
    prune,
    (
        r"b_i(l) - \max\, b_i \geq b_\mathrm{prune}",
        r"\mathrm{SSD}(l, k) \geq \mathrm{SSD}_\mathrm{similar}\ \ \text{for each kept } k",
    ),
    "Labels are tried best first, and L_min to L_max are kept. The paper has < in the second test.",
)
ENERGY = Equation(
    "Eq. 2", "the energy", energy, (r"E = \sum_i\, V_i(l_i) + \sum_{(i, j)}\, V_{ij}(l_i, l_j)",)
)
BLEND = Equation(
    "Not in the paper",
    "the blend of overlapping patches",
    composite,
    (r"I(x) = \dfrac{\sum_i\, t(x - n_i)\; I_0(l_i + x - n_i)}{\sum_i\, t(x - n_i)}",),
    "i runs over the nodes whose window covers x. The weight t falls from the window's centre to its edge.",
)
