"""Quaternion convolution, after Sangwine and Ell (the paper's reference 11)."""

import numpy as np

from quaternion_mrf.algebra.extras.container import Operand, holds_quaternions
from quaternion_mrf.algebra.quaternion import ONE, I, J, K, Quaternion
from quaternion_mrf.public import checks


def convolve(f: Quaternion, left: Operand = None, right: Operand = None) -> Quaternion:
    """Σ_s left(s) f(x − s) right(s): convolution with a small kernel on either side of ``f``, or on both.

    Parameters
    ----------
    f : Quaternion of shape (N,), (M, N) or (..., M, N)
        A signal, an image or a stack of images. It wraps around at its edges, as in ``correlate``.
    left, right : Quaternion, list of quaternions, or real array, of shape (h, w) or (w,)
        The kernels, of one shape if both are given. The offset s is 0 at index (h // 2, w // 2).
        A kernel of shape (w,) runs along each row. A single quaternion is a constant factor.

    Returns
    -------
    Quaternion of the shape of ``f``

    Examples
    --------
    >>> impulse = J * [0, 1, 0]
    >>> convolve(impulse, left=[1, 2, I])[2], convolve(impulse, right=[1, 2, I])[2]
    (Quaternion(0, 0, 0, 1), Quaternion(0, 0, 0, -1))
    """
    image = checks.signal(f, "f")
    checks.require(left is not None or right is not None, "there is no kernel: give left, right or both")
    left, right = _kernel(left, "left"), _kernel(right, "right")
    checks.require(
        left.shape == right.shape or (1, 1) in (left.shape, right.shape),
        f"left has shape {left.shape} and right has {right.shape}: give the two kernels one shape",
    )
    # q → left(s) q right(s) is linear in the components of q. Its matrix has the images of 1, i, j and k.
    matrices = np.asarray(left[..., None] * Quaternion([ONE, I, J, K]) * right[..., None])
    h, w = matrices.shape[:2]
    checks.require(
        h == 1 or len(Quaternion.coerce(f).shape) > 1, "f is one-dimensional: give a kernel of shape (w,)"
    )
    total = np.zeros((*image.shape, 4))
    for m, n in np.ndindex(h, w):
        total += np.roll(np.asarray(image), (m - h // 2, n - w // 2), axis=(-3, -2)) @ matrices[m, n]
    return checks.shaped_like(Quaternion.adopt(total), f)


def _kernel(value: Operand, name: str) -> Quaternion:
    """The kernel with two axes. A missing kernel is the factor 1."""
    value = ONE if value is None else value
    kernel = Quaternion.coerce(value if holds_quaternions(value) else checks.reals(value, name))
    checks.require(
        len(kernel.shape) <= 2 and 0 not in kernel.shape,
        f"{name} has shape {kernel.shape}: give a kernel of shape (h, w) or (w,)",
    )
    return kernel[(None,) * (2 - len(kernel.shape))]
