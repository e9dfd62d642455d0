"""Colour template matching, which the paper's conclusion proposes: the SSD surface on its own."""

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.fast.ssd import SSDSurfaces
from quaternion_mrf.pixels.inputs import as_image, as_mask


def match_template(image: ArrayLike, template: ArrayLike, mask: ArrayLike | None = None) -> Array:
    """The sum of squared differences between a template and every place in an image (Eq. 14).

    Parameters
    ----------
    image : (H, W) or (H, W, C) array
        With up to four channels. All of them are compared, alpha too.
    template : (h, w) or (h, w, C) array
        No larger than the image, with the same channels and type.
    mask : (h, w) array, optional
        True on the template's pixels that count. By default all do.

    Returns
    -------
    (H − h + 1, W − w + 1) array
        The SSD with the template's top-left corner at each ``[row, column]``: the least is the best.
        It is exact, in int64, for 8-bit input, and float64 otherwise.

    Examples
    --------
    >>> image = np.uint8([[[9, 0, 0], [0, 9, 0], [0, 0, 9]]])
    >>> match_template(image, image[:, 1:2])
    array([[162,   0, 162]])
    """
    f, g = np.atleast_3d(as_image(image), as_image(template, "template"))
    w = np.ones(g.shape[:2], bool) if mask is None else _weights(mask, g)
    g = np.where(w[..., None], g, g.dtype.type(0))
    _check_pair(f, g)
    if f.dtype.itemsize == 1:
        return SSDSurfaces(_quaternions(f)).exact(_quaternions(g), w)
    # An SSD ignores a shared offset, but the FFT's error grows with it.
    mean = f.mean(axis=(0, 1), dtype=float)
    surface: Array = SSDSurfaces(_quaternions(f - mean))(_quaternions(g - mean), w).clip(0)
    return surface


def best_place(surface: Array) -> tuple[int, int]:
    """The (row, column) of the least SSD, the first in row-major order on a tie.

    >>> best_place(np.array([[7, 3], [3, 9]]))
    (0, 1)
    """
    return divmod(int(surface.argmin()), len(surface[0]))


def _quaternions(pixels: Array) -> Quaternion:
    """Eq. 12 for three channels. With any other number too, |f − g|² sums over the channels."""
    components = np.zeros((*pixels.shape[:2], 4))
    components[..., -pixels.shape[2] :] = pixels
    return Quaternion.adopt(components)


def _weights(mask: ArrayLike, template: Array) -> Mask:
    (h, w), (rows, columns) = template.shape[:2], as_image(mask, "mask").shape[:2]
    if (rows, columns) != (h, w):
        raise InputError(f"the mask is {columns}×{rows} but the template is {w}×{h}: make them one size")
    counted = as_mask(mask, (h, w), "mask")
    if not counted.any():
        raise InputError("the mask leaves nothing to compare: mark the template's pixels that count")
    return counted


def _check_pair(f: Array, g: Array) -> None:
    (H, W, C), (h, w, c) = f.shape, g.shape
    if h > H or w > W:
        raise InputError(f"the {w}×{h} template does not fit in the {W}×{H} image: crop it, or swap the two")
    if c != C:
        raise InputError(f"the image has {C} channels but the template has {c}: give both the same")
    if f.dtype.name != g.dtype.name and not f.dtype.kind == g.dtype.kind == "f":
        raise InputError(
            f"the image is {f.dtype} but the template is {g.dtype}: bring both to one type and scale"
        )
    for name, pixels in ("image", f), ("template", g):
        if pixels.dtype.kind == "f" and not np.isfinite(pixels).all():
            raise InputError(f"the {name} holds NaN or infinity, which would spread everywhere: replace them")
