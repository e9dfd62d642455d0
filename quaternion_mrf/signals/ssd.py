"""The sum of squared differences (SSD) between a patch and each part of an image (Eqs. 14-17, 20, 21).

f is the image, g is the patch, and the mask w is 1 on the pixels of g that count and 0 on the others.

    SSD(d) = Σ w(x) |f(x + d) − g(x)|²                                          (Eq. 14)
           = Σ w(x) |f(x + d)|² − 2 Σ w(x) S(f(x + d) conj(g(x))) + Σ w |g|²    (Eq. 15)

S(q) is the scalar part of q, and x is the paper's χ. A "surface" is an array with one SSD for each d.
These formulas differ from the printed ones as follows (spec/errata.md has an example of each):

- The paper's shift δ is −d. Here d is the position in f of the patch's top-left corner.
- The paper writes q², which is −|q|² for a colour. An SSD needs |q|² = q conj(q).
- Eqs. 16 and 17 conjugate f² and f. That goes with the paper's negative squares, and is not needed here.
- Quaternions do not commute, so the middle term is f conj(g) + g conj(f), which is 2 S(f conj(g)).
  The SSD therefore needs the scalar part of a correlation, where the paper takes a modulus.
"""

import numpy as np

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Reals
from quaternion_mrf.signals.correlation import correlate


def ssd(f: Quaternion, g: Quaternion, w: Array) -> Reals:
    """Σ w |f − g|² for two patches of one size, or for stacks of patches (Eq. 14 with no shift).

    >>> from quaternion_mrf import from_rgb
    >>> ssd(from_rgb([[[255, 0, 0]]]), from_rgb([[[0, 255, 0]]]), np.ones((1, 1))).item()
    130050.0
    """
    total: Reals = (w * (f - g).squared_modulus()).sum(axis=(-2, -1))
    return total


def ssd_surface_direct(f: Quaternion, g: Quaternion, w: Array) -> Reals:
    """Eq. 14 as written: SSD(d) for each d = (row, column) at which the patch g fits inside the image f."""
    (M, N), (height, width) = f.shape, g.shape
    surface = np.empty((M - height + 1, N - width + 1))
    for row, column in np.ndindex(surface.shape):
        surface[row, column] = ssd(f[row : row + height, column : column + width], g, w)
    return surface


def ssd_surface(f: Quaternion, g: Quaternion, w: Array) -> Reals:
    """The same surface from the three terms of Eq. 15. A stack of patches g gives a stack of surfaces.

    >>> from quaternion_mrf import I
    >>> ssd_surface(I * [[1, 2, 4]], I * [[3, 4]], np.ones((1, 2))).round()
    array([[8., 1.]])
    """
    last_term = (w * g.squared_modulus()).sum(axis=(-2, -1), keepdims=True)  # it does not depend on d
    surface: Reals = first_term(f, w) - 2 * second_term(f, g, w) + last_term

    # The correlation wraps around the edges of f. Keep only the positions where the whole patch fits.
    (M, N), (height, width) = f.shape, w.shape
    return surface[..., : M - height + 1, : N - width + 1]


def first_term(f: Quaternion, w: Array) -> Reals:
    """Σ w(x) |f(x + d)|², which is the correlation |f|² ⋆ w (Eq. 16).

    ``correlate`` uses Eq. 19. With its arguments put in, and W = F^{+L}[w], it computes Eq. 20:

        |f|² ⋆ w = √(MN) F^{−R}{ F^{+R}[|f|²] conj(W∥) + F^{−R}[|f|²] conj(W⊥) }
    """
    f_squared = Quaternion(f.squared_modulus(), 0, 0, 0)
    mask = Quaternion(w, 0, 0, 0)
    return correlate(f_squared, zero_pad(mask, f.shape)).scalar


def second_term(f: Quaternion, g: Quaternion, w: Array) -> Reals:
    """Σ w(x) S(f(x + d) conj(g(x))), which is the scalar part of the correlation f ⋆ (g w) (Eq. 17).

    ``correlate`` uses Eq. 19. With its arguments put in, and G = F^{+L}[g w], it computes Eq. 21:

        f ⋆ (g w) = √(MN) F^{−R}{ F^{+R}[f] conj(G∥) + F^{−R}[f] conj(G⊥) }
    """
    return correlate(f, zero_pad(g * w, f.shape)).scalar


def zero_pad(patch: Quaternion, shape: tuple[int, ...]) -> Quaternion:
    """An image of that ``shape`` with the patch at its top left, and zeros elsewhere."""
    *stack, height, width = patch.shape
    components = np.zeros((*stack, *shape, 4))
    components[..., :height, :width, :] = patch
    return Quaternion(components)
