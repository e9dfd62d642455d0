"""The checked forms of the functions in algebra/."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from quaternion_mrf.algebra import colour, split
from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS
from quaternion_mrf.arrays import Array
from quaternion_mrf.errors import InputError
from quaternion_mrf.public import checks
from quaternion_mrf.public.checks import documented_as, require


@documented_as(split.parallel)
def parallel(q: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    return split.parallel(*_quaternion_and_axis(q, mu))


@documented_as(split.perpendicular)
def perpendicular(q: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    return split.perpendicular(*_quaternion_and_axis(q, mu))


@documented_as(colour.from_rgb)
def from_rgb(rgb: ArrayLike) -> Quaternion:
    rgb = checks.reals(rgb, "rgb")
    require(
        rgb.shape[-1:] == (3,), f"colours of shape {rgb.shape} are not RGB: give an array of shape (..., 3)"
    )
    return colour.from_rgb(rgb)


def to_rgb(f: Quaternion, dtype: DTypeLike = float) -> Array:
    """The vector part of ``f`` as a new array of shape ``(..., 3)``: the reverse of Eq. 12.

    Floats are neither rounded nor clipped. An integer ``dtype`` rounds and clips to its range, so
    ``plt.imshow(to_rgb(f, np.uint8))`` shows a picture.

    >>> q = Quaternion(9, -1, 0.75, 300)
    >>> to_rgb(q).tolist(), to_rgb(q, np.uint8).tolist()
    ([-1.0, 0.75, 300.0], [0, 1, 255])
    """
    rgb = colour.to_rgb(checks.quaternions(f, "f"))
    try:
        wanted = np.dtype(dtype)
    except TypeError:
        raise InputError("dtype is not a NumPy type: give float or np.uint8") from None
    require(wanted.kind in "iuf", f"colours cannot be of type {wanted}: give float or np.uint8")
    if wanted.kind != "f":
        require(not np.isnan(rgb).any(), f"f holds NaN, which {wanted} cannot store: leave out dtype")
        limits = np.iinfo(wanted.name)
        rgb = np.rint(rgb).clip(limits.min, np.nextafter(float(limits.max + 1), 0))
    return rgb.astype(wanted, copy=False)


def _quaternion_and_axis(q: Quaternion, mu: Quaternion) -> tuple[Quaternion, Quaternion]:
    q, mu = checks.quaternions(q, "q"), checks.axes(mu)
    checks.broadcast(q=q.shape, mu=mu.shape)
    return q, mu
