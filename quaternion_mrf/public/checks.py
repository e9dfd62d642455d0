"""Checks of one argument. Each returns the argument in the form that the plain code expects."""

from collections.abc import Callable
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from quaternion_mrf.algebra.extras.container import holds_quaternions
from quaternion_mrf.algebra.quaternion import Quaternion
from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.errors import InputError

LARGEST_COST = 2**53
"""Integers up to this size are exact as floats, and a sum of a thousand of them fits in 64 bits."""

Wrapper = TypeVar("Wrapper")


def documented_as(plain: object) -> Callable[[Wrapper], Wrapper]:
    """A decorator that gives a wrapper the docstring of the function or class that it wraps."""

    def decorate(wrapper: Wrapper) -> Wrapper:
        wrapper.__doc__ = plain.__doc__
        return wrapper

    return decorate


def require(condition: Any, message: str) -> None:
    if not condition:
        raise InputError(" ".join(message.split()))  # one line, even if it quotes an array


def reals(value: Any, name: str) -> Array:
    """An array of booleans, integers or floats."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length: give a rectangular array") from None
    require(
        array.dtype.kind in "biuf" and not holds_quaternions(value),
        f"{name} does not hold real numbers: give an array of integers or floats",
    )
    return array


def is_whole(array: Array) -> bool:
    return array.dtype.kind != "f" or bool((np.isfinite(array) & (array == np.rint(array))).all())


def integers(value: Any, name: str) -> Integers:
    array = reals(value, name)
    require(is_whole(array), f"{name} holds a number that is not whole: scale and round it to integers")
    require(
        not array.size or max(int(array.max()), -int(array.min())) <= LARGEST_COST,
        f"{name} holds a number beyond ±2**53, so sums could overflow: scale it down",
    )
    return array.astype(np.int64, copy=False)


def costs(value: Any, name: str) -> Array:
    """Potentials, messages or beliefs. Integers become 64 bits wide, so that their sums do not wrap."""
    array = reals(value, name)
    require(array.ndim and len(array), f"{name} has no labels: give an array with a value for each label")
    if array.dtype.kind != "f":
        return integers(array, name)
    require(not np.isnan(array).any(), f"{name} holds NaN: give a number for each label")
    return array.astype(np.promote_types(array.dtype, np.float32), copy=False)


def whole_number(value: Any, name: str, least: int) -> int:
    require(
        isinstance(value, Real) and float(value).is_integer() and float(value) >= least,
        f"{name} is {value!r}: give a whole number of at least {least}",
    )
    return int(value)


def indices(value: Any, name: str, count: int, ndim: int = 1) -> Any:
    """The numbers of nodes or labels, of which there are ``count``: an array of them, or one (``ndim=0``)."""
    array = integers(value, name)
    require(
        array.ndim == ndim and np.asarray(value).dtype != bool and ((array >= 0) & (array < count)).all(),
        f"{name} must be {'a list of numbers' if ndim else 'one number'} from 0 to {count - 1}",
    )
    return array if ndim else int(array)


def mask(value: Any, name: str, shape: tuple[int, ...] | None = None) -> Mask:
    """A two-dimensional mask of zeros and one other value, such as 1 or 255."""
    array = reals(value, name)
    require(
        array.ndim == 2 and array.size and shape in (None, array.shape),
        f"{name} has shape {array.shape}: give a mask of shape {shape or '(H, W)'}",
    )
    require(
        array.dtype == bool or ((array == 0) | (array == array.max())).all(),
        f"{name} has more than two levels: give a boolean mask, such as {name} > 127",
    )
    return array.astype(bool, copy=False)


def pixels(value: Any, name: str) -> Array:
    """An ``(H, W, C)`` image. A grey ``(H, W)`` image gets one channel."""
    array = reals(value, name)
    require(array.ndim in (2, 3) and array.size, f"{name} has shape {array.shape}: give (H, W) or (H, W, C)")
    return np.atleast_3d(array)


def eight_bit(image: Array, used: Mask, name: str) -> Array:
    """The image as uint8. The pixels that are not used may hold anything, and become zero."""
    image = np.where(used[..., None], image, image.dtype.type(0))
    require(
        is_whole(image) and image.min() >= 0 and image.max() <= 255,
        f"{name} is not 8-bit: give whole numbers from 0 to 255 (for floats from 0 to 1, round 255 * {name})",
    )
    return image.astype(np.uint8)


def quaternions(value: Any, name: str) -> Quaternion:
    """A ``Quaternion``, a list of them, or one real number. An array of numbers would be ambiguous."""
    require(
        holds_quaternions(value) or isinstance(value, Real),
        f"{name} must be a Quaternion: make one with from_rgb(pixels) or Quaternion(w, i, j, k)",
    )
    return Quaternion.coerce(value)


def signal(value: Any, name: str) -> Quaternion:
    """An image or a stack of images. A one-dimensional signal becomes an image of one row."""
    f = quaternions(value, name)
    require(
        f.shape and 0 not in f.shape,
        f"{name} has shape {f.shape}: give a signal (N,) or an image (..., M, N), such as from_rgb(pixels)",
    )
    return f[None] if len(f.shape) == 1 else f


def shaped_like(result: Quaternion, value: Any) -> Quaternion:
    """Undo ``signal``: drop the added row axis if ``value`` was one-dimensional."""
    return result[0] if len(Quaternion.coerce(value).shape) == 1 else result


def signal_pair(f: Any, g: Any) -> tuple[Quaternion, Quaternion]:
    """Two signals or images of one shape."""
    pair = signal(f, "f"), signal(g, "g")
    f_shape, g_shape = Quaternion.coerce(f).shape, Quaternion.coerce(g).shape
    require(
        f_shape == g_shape, f"f has shape {f_shape} and g has {g_shape}: pad them with zeros to one shape"
    )
    return pair


def axes(mu: Any, name: str = "mu") -> Quaternion:
    """One unit pure quaternion, or an array of them."""
    require(
        isinstance(mu, Quaternion) and (abs(mu.scalar) + abs(mu.squared_modulus() - 1) < 1e-9).all(),
        f"the axis {name} must be a unit pure Quaternion: give q.vector.unit()",
    )
    return Quaternion.coerce(mu)


def axis(mu: Any, name: str = "mu") -> Quaternion:
    require(not axes(mu, name).shape, f"the axis {name} is an array: give one unit pure Quaternion")
    return Quaternion.coerce(mu)


def broadcast(**shapes: tuple[int, ...]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        listed = " and ".join(f"{name} has shape {shape}" for name, shape in shapes.items())
        raise InputError(f"{listed}: give them one shape") from None
