"""The sum of squared differences (SSD) between a patch and every place in an image (Eqs. 14-17, 20, 21).

f is the image, g is the patch, and the mask w is 1 on the pixels of g that count and 0 on the others.

    SSD(d) = Σ w(x) |f(x + d) − g(x)|²                                          (Eq. 14)
           = Σ w(x) |f(x + d)|² − 2 Σ w(x) S(f(x + d) conj(g(x))) + Σ w |g|²    (Eq. 15)

S(q) is the scalar part of q. These formulas differ from the printed ones in three ways (spec/errata.md):

- The paper writes q² where it needs |q|² = q conj(q). For a colour, q² is −|q|².
- The paper takes the modulus of each correlation. Only the scalar part gives the SSD.
- The paper's shift δ is −d. Here d is the place in f of the patch's top-left corner.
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

    # The correlation wraps around the edges of f. Keep only the places where the whole patch fits.
    (M, N), (height, width) = f.shape, w.shape
    return surface[..., : M - height + 1, : N - width + 1]


def first_term(f: Quaternion, w: Array) -> Reals:
    """Σ w(x) |f(x + d)|², which is the correlation of |f|² with w (Eq. 16).

    Eq. 20 is this call of ``correlate``, with Eq. 19 written out.
    """
    f_squared = Quaternion(f.squared_modulus(), 0, 0, 0)
    mask = Quaternion(w, 0, 0, 0)
    return correlate(f_squared, zero_pad(mask, f.shape)).scalar


def second_term(f: Quaternion, g: Quaternion, w: Array) -> Reals:
    """Σ w(x) S(f(x + d) conj(g(x))), which is the scalar part of the correlation of f with g w (Eq. 17).

    Eq. 21 is this call of ``correlate``, with Eq. 19 written out. The paper also conjugates f. That only
    changes the sign of a colour, to match the paper's negative squares, so it is not needed here.
    """
    return correlate(f, zero_pad(g * w, f.shape)).scalar


def zero_pad(patch: Quaternion, shape: tuple[int, ...]) -> Quaternion:
    """An image of that ``shape`` with the patch at its top left, and zeros elsewhere."""
    *stack, height, width = patch.shape
    components = np.zeros((*stack, *shape, 4))
    components[..., :height, :width, :] = patch
    return Quaternion(components)
