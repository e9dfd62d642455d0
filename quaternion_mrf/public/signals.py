"""The checked forms of the functions in signals/."""

from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS
from quaternion_mrf.arrays import Array, Integers, Reals
from quaternion_mrf.fast import correlation as fast_correlation
from quaternion_mrf.fast import fourier as fast_fourier
from quaternion_mrf.fast import ssd as fast_ssd
from quaternion_mrf.public import checks
from quaternion_mrf.public.checks import documented_as, require
from quaternion_mrf.signals import correlation, fourier
from quaternion_mrf.signals import ssd as plain_ssd
from quaternion_mrf.signals.fourier import Side


def qft(f: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS) -> Quaternion:
    """The unitary quaternion Fourier transform, F^{+L} or F^{+R} (Eq. 13).

    Parameters
    ----------
    f : Quaternion of shape (N,), (M, N) or (..., M, N)
        A signal, an image or a stack of images, of any size.
    side : "left" or "right"
        The side of f on which the exponential exp(−μθ) stands.
    mu : Quaternion
        The axis μ, a unit pure quaternion.

    Returns
    -------
    Quaternion of the same shape
        The zero frequency comes first. ``np.fft.fftshift`` moves it to the centre.

    Examples
    --------
    >>> from quaternion_mrf import I, J
    >>> impulse = J * [0, 2, 0, 0]
    >>> qft(impulse, "left", mu=I)[1], qft(impulse, "right", mu=I)[1]
    (Quaternion(0, 0, 0, -1), Quaternion(0, 0, 0, 1))
    """
    return checks.shaped_like(fast_fourier.qft(checks.signal(f, "f"), _side(side), checks.axis(mu)), f)


def iqft(F: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS) -> Quaternion:
    """The inverse of ``qft`` with the same side and axis: F^{−L} or F^{−R} (Eq. 13)."""
    return checks.shaped_like(fast_fourier.iqft(checks.signal(F, "F"), _side(side), checks.axis(mu)), F)


@documented_as(fourier.qft_direct)
def qft_direct(f: Quaternion, side: Side = "left", mu: Quaternion = GREY_AXIS, sign: int = +1) -> Quaternion:
    require(
        isinstance(sign, Real) and sign in (+1, -1),
        f"sign is {sign!r}: give +1 for the transform or -1 for its inverse",
    )
    return checks.shaped_like(fourier.qft_direct(_one_image(f, "f"), _side(side), checks.axis(mu), sign), f)


def correlate(f: Quaternion, g: Quaternion, mu: Quaternion = GREY_AXIS) -> Quaternion:
    """The circular cross-correlation C(f, g)(d) = Σ f(x) conj(g(x − d)) (Eq. 18), by FFTs.

    ``f`` and ``g`` are two signals ``(N,)``, images ``(M, N)`` or stacks ``(..., M, N)`` of one shape. The
    axis ``mu`` of Eq. 19 has no effect on the result.

    >>> from quaternion_mrf import I
    >>> correlate(I * [0, 1, 0], I * [1, 0, 0]).scalar.argmax().item()
    1
    """
    checks.axis(mu)
    return checks.shaped_like(fast_correlation.correlate(*checks.signal_pair(f, g)), f)


@documented_as(correlation.correlate_direct)
def correlate_direct(f: Quaternion, g: Quaternion) -> Quaternion:
    _one_image(f, "f")
    return checks.shaped_like(correlation.correlate_direct(*checks.signal_pair(f, g)), f)


@documented_as(plain_ssd.ssd)
def ssd(f: Quaternion, g: Quaternion, w: ArrayLike) -> Reals:
    f, g, w = checks.signal(f, "f"), checks.signal(g, "g"), checks.reals(w, "w")
    shape = checks.broadcast(f=f.shape, g=g.shape)
    require(
        checks.broadcast(patch=shape, w=w.shape)[-2:] == shape[-2:],
        f"the mask w has shape {w.shape}: give it the shape of the patches, {shape[-2:]}",
    )
    return plain_ssd.ssd(f, g, w)


@documented_as(plain_ssd.ssd_surface_direct)
def ssd_surface_direct(f: Quaternion, g: Quaternion, w: ArrayLike) -> Reals:
    f = _one_image(f, "f")
    return plain_ssd.ssd_surface_direct(f, *_patch_and_mask(_one_image(g, "g"), w, f.shape))


class SSDSurfaces:
    """The SSD between patches and every place in one ``(M, N)`` image ``f``, by FFTs (Eqs. 15, 20, 21).

    The image is transformed once. Call the object with a patch ``g``, or a stack of patches, and a mask
    ``w`` of the patch's shape. The surface is indexed by the place of the patch's top-left corner.

    >>> from quaternion_mrf import I
    >>> SSDSurfaces(I * [[1, 2, 4]]).exact(I * [[2, 4]], np.ones((1, 2)))
    array([[5, 0]])
    """

    def __init__(self, f: Quaternion) -> None:
        self._f = _one_image(f, "f")
        _check_finite(self._f, "f")
        self._surfaces = fast_ssd.SSDSurfaces(self._f)

    def __call__(self, g: Quaternion, w: ArrayLike) -> Reals:
        """The surfaces as floats, with the rounding error of the FFT."""
        return self._surfaces(*self._checked(g, w))

    def exact(self, g: Quaternion, w: ArrayLike) -> Integers:
        """The surfaces as exact integers, for pixels and a mask that are whole numbers."""
        g, w = self._checked(g, w)
        cure = "call the SSDSurfaces object itself, which gives floats"
        require(
            self._f_is_whole and checks.is_whole(np.asarray(g)) and checks.is_whole(w),
            f"exact() needs f, g and w to hold whole numbers: {cure}",
        )
        # The error of an FFT correlation is about the float's precision times the norms of its inputs.
        largest_sum = (self._norm_of_squares + np.linalg.norm(g.squared_modulus(), axis=(-2, -1)).max()) * (
            np.linalg.norm(w.astype(float))
        )
        require(largest_sum * np.finfo(float).eps < 0.25, f"the values are too large for exact(): {cure}")
        return self._surfaces.exact(g, w)

    def _checked(self, g: Quaternion, w: ArrayLike) -> tuple[Quaternion, Array]:
        g, w = _patch_and_mask(g, w, self._f.shape)
        _check_finite(g, "g")
        _check_finite(w, "w")
        return g, w

    @cached_property
    def _f_is_whole(self) -> bool:
        return checks.is_whole(np.asarray(self._f))

    @cached_property
    def _norm_of_squares(self) -> float:
        return float(np.linalg.norm(self._f.squared_modulus()))


def _side(side: Side) -> Side:
    require(
        isinstance(side, str) and side in ("left", "right"),
        f"side is {side!r}: give 'left' or 'right', or call qft_two_sided",
    )
    return side


def _one_image(f: Quaternion, name: str) -> Quaternion:
    f = checks.signal(f, name)
    require(len(f.shape) == 2, f"{name} is a stack of shape {f.shape}: give one (M, N) image at a time")
    return f


def _patch_and_mask(g: Quaternion, w: ArrayLike, image: tuple[int, ...]) -> tuple[Quaternion, Array]:
    g, w = checks.signal(g, "g"), checks.reals(w, "w")
    size = g.shape[-2:]
    w = np.full(size, w) if w.ndim == 0 else np.atleast_2d(w)
    require(w.shape == size, f"the mask w has shape {w.shape}: give it the shape of the patch, {size}")
    require(
        size[0] <= image[0] and size[1] <= image[1],
        f"a patch of shape {size} does not fit in an image of shape {image}: crop it, or swap the two",
    )
    return g, w


def _check_finite(values: Quaternion | Array, name: str) -> None:
    require(
        np.isfinite(np.asarray(values)).all(),
        f"{name} holds NaN or infinity, which the FFT would spread everywhere: replace them",
    )
