"""Colour template matching, which the paper's conclusion proposes: the SSD surface on its own."""

from __future__ import annotations  # so that help() shows the names of types, not their definitions

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Mask, Reals
from quaternion_mrf.errors import InputError
from quaternion_mrf.fast.ssd import SSDSurfaces
from quaternion_mrf.pixels.channels import brightest_band
from quaternion_mrf.pixels.inputs import as_image, as_mask, missing_pixels
from quaternion_mrf.threads import one_blas_thread

# A value is taken for a no-data marker if it is at least this large, and this many times the real data.
# The FFT's rounding error in its square would be larger than the differences that are looked for.
_LEAST_MARKER, _MARKER_RATIO = 999, 1e6


def match_template(image: ArrayLike, template: ArrayLike, mask: ArrayLike | None = None) -> Array:
    """The sum of squared differences between a template and every place in an image (Eq. 14).

    Parameters
    ----------
    image : (H, W) or (H, W, C) array
        Any number of bands. All of them are compared.
    template : (h, w) or (h, w, C) array
        No larger than the image, with the same bands and type. For a grey or RGB image it may have alpha as
        one more band, and each pixel is then weighted by its alpha.
    mask : (h, w) array, optional
        True on the template's pixels that count, whatever their alpha. By default all do.

    Returns
    -------
    (H − h + 1, W − w + 1) array
        The SSD with the template's top-left corner at each ``[row, column]``: the least is the best.
        It is exact, in int64, for 8-bit input with no soft alpha or missing pixel, and float64 otherwise.

    Notes
    -----
    Pixels that are NaN, masked or a huge no-data value are not compared. The SSD of the rest is scaled up to
    the whole template, and is infinite where less than half of the template is left.

    Examples
    --------
    >>> image = np.uint8([[[9, 0, 0], [0, 9, 0], [0, 0, 9]]])
    >>> match_template(image, image[:, 1:2])
    array([[162,   0, 162]])
    """
    f, g = np.atleast_3d(as_image(image), as_image(template, "template"))
    g_missing = _missing(template, g)
    w = np.ones(g.shape[:2]) if mask is None else _counted(mask, g).astype(float)
    if f.shape[2] in (1, 3) and g.shape[2] == f.shape[2] + 1:
        g, w = g[..., :-1], g[..., -1].astype(float) if mask is None else w
    _check_pair(f, g)
    w = np.where(g_missing, 0, w.clip(0))
    if not w.any():
        raise InputError("the template is wholly transparent or missing: give a mask, or another template")
    w /= w.max()
    f_missing = _missing(image, f)
    with one_blas_thread():
        if f.itemsize == 1 and not f_missing.any() and np.isin(w, (0, 1)).all():
            return np.rint(_ssd(f, g, w)).astype(np.int64)
        return _ssd_of_known(f, f_missing, g, w)


def best_place(surface: Array) -> tuple[int, int]:
    """The (row, column) of the least SSD, the first in row-major order on a tie.

    >>> best_place(np.array([[7, 3], [3, 9]]))
    (0, 1)
    """
    return divmod(int(surface.argmin()), len(surface[0]))


def _ssd_of_known(f: Array, missing: Mask, g: Array, w: Reals) -> Reals:
    """The surface in floats, without the image's missing pixels."""
    # An SSD ignores a shared offset, but the FFT's error grows with it.
    mean = g[w > 0].mean(axis=0, dtype=float)
    f, g = np.where(missing[..., None], 0, f - mean), np.where(w[..., None] > 0, g - mean, 0)
    surface = _ssd(f, g, w)
    if missing.any():
        # With 1 on the missing pixels and a template of zeros, an SSD sums its weights over those pixels.
        holes, zeros = missing[..., None], np.zeros((*w.shape, 1))
        surface -= _ssd(holes, zeros, w * (g**2).sum(axis=2))
        share_left = 1 - _ssd(holes, zeros, w) / w.sum()
        if not (is_usable := share_left > 0.5 - 1e-9).any():
            raise InputError(
                "the image is mostly NaN or no-data wherever the template fits: use a smaller one"
            )
        surface = np.divide(surface, share_left, out=np.full_like(surface, np.inf), where=is_usable)
    return surface.clip(0)


def _ssd(f: Array, g: Array, w: Reals) -> Reals:
    """Eq. 14 for any number of bands: |f − g|² sums over them, so they are taken four at a time."""
    total: Reals = np.zeros(())
    for first in range(0, f.shape[2], 4):
        bands = np.s_[..., first : first + 4]
        total = total + SSDSurfaces(_quaternions(f[bands]))(_quaternions(g[bands]), w)
    return total


def _quaternions(pixels: Array) -> Quaternion:
    """Up to four bands as the last components of quaternions. For RGB this is Eq. 12."""
    components = np.zeros((*pixels.shape[:2], 4))
    components[..., -pixels.shape[2] :] = pixels
    return Quaternion.adopt(components)


def _missing(image: ArrayLike, bands: Array) -> Mask:
    """The pixels that are masked, NaN or infinite, or hold a no-data marker such as -3.4e38."""
    missing = missing_pixels(image, bands)
    missing = np.zeros(bands.shape[:2], bool) if missing is None else missing
    if bands.itemsize < 4:
        return missing
    size = np.where(missing, 0, brightest_band(abs(bands.astype(float))))
    while (peak := size.max()) >= _LEAST_MARKER:
        rest = np.where(size > peak / 2, 0, size)
        if not 0 < rest.max() < peak / _MARKER_RATIO:
            break
        missing, size = missing | (size > peak / 2), rest
    return missing


def _counted(mask: ArrayLike, template: Array) -> Mask:
    (h, w), (rows, columns) = template.shape[:2], as_image(mask, "mask").shape[:2]
    if (rows, columns) != (h, w):
        raise InputError(f"the mask is {columns}×{rows} but the template is {w}×{h}: make them one size")
    counted = as_mask(mask, np.zeros_like(template), "mask")  # against a blank, so never as a painted copy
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
