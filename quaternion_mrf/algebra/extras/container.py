"""The base class of ``Quaternion``: storage, indexing, printing, and operations on each component alone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from quaternion_mrf.algebra.extras import numpy_functions
from quaternion_mrf.arrays import Array, Reals
from quaternion_mrf.errors import InputError

Operand: TypeAlias = Any
"""A quaternion, a real number, or an array or nested list of either."""

_NAMES = ("w", "i", "j", "k")
_HOW_TO_MAKE = "a Quaternion is made from one array of shape (..., 4), or from w, i, j and k"


class QuaternionContainer:
    """An immutable array whose elements have four real components."""

    __slots__ = ("_array",)
    _array: Reals

    def __init__(self, *components: ArrayLike, **by_name: ArrayLike) -> None:
        if by_name:
            unset = _NAMES[len(components) :]
            if not set(by_name) <= set(unset):
                raise InputError(f"{_HOW_TO_MAKE}, each given once")
            components += tuple(by_name.get(name, 0) for name in unset)
        if len(components) == 4:
            self._array = _stacked(components)
        elif len(components) == 1 and _is_rows_of_four(components[0]):
            self._array = np.array(_floats(components[0]), order="C")
        elif len(components) == 1 and holds_quaternions(components[0]):
            self._array = self.coerce(components[0])._array
        else:
            raise InputError(_HOW_TO_MAKE)
        self._array.flags.writeable = False

    @classmethod
    def adopt(cls, array: Reals) -> Self:
        """Wrap a float64 array of shape ``(..., 4)`` without a copy. The array becomes read-only."""
        q = cls.__new__(cls)
        q._array = np.ascontiguousarray(array)
        q._array.flags.writeable = False
        return q

    @classmethod
    def coerce(cls, value: Operand) -> Self:
        """An operand as quaternions. A plain number becomes a real quaternion."""
        if isinstance(value, cls):
            return value
        if not holds_quaternions(value):
            return cls(value, 0, 0, 0)
        if isinstance(value, np.ndarray):
            return cls.coerce(value.tolist())
        items = [cls.coerce(item)._array for item in value]
        if len({item.shape for item in items}) > 1:
            raise InputError("the items of this list have different shapes: give them all one shape")
        return cls.adopt(np.stack(items))

    @property
    def components(self) -> tuple[Reals, Reals, Reals, Reals]:
        """The four components (w, i, j, k), each with this quaternion's shape."""
        return self.w, self.i, self.j, self.k

    @property
    def w(self) -> Reals:
        """The real component."""
        return self._array[..., 0][()]

    @property
    def i(self) -> Reals:
        """The coefficient of i."""
        return self._array[..., 1][()]

    @property
    def j(self) -> Reals:
        """The coefficient of j."""
        return self._array[..., 2][()]

    @property
    def k(self) -> Reals:
        """The coefficient of k."""
        return self._array[..., 3][()]

    # Arithmetic that treats each component alone.

    def __add__(self, other: Operand) -> Self:
        return self.adopt(self._array + self.coerce(other)._array)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Self:
        return self.adopt(self._array - self.coerce(other)._array)

    def __rsub__(self, other: Operand) -> Self:
        return self.coerce(other) - self

    def __neg__(self) -> Self:
        return self.adopt(-self._array)

    def __pos__(self) -> Self:
        return self

    def __mul__(self, other: Operand) -> Any:
        raise NotImplementedError("Quaternion defines the product")

    def __rmul__(self, other: Operand) -> Self:
        product: Self = self.coerce(other) * self if holds_quaternions(other) else self * other
        return product

    def multiply_by_operand(self, other: Operand) -> Self:
        """``self * other`` for an operand that is not a ``Quaternion``. A real one scales each component."""
        if holds_quaternions(other):
            product: Self = self * self.coerce(other)
            return product
        return self.adopt(self._array * _floats(other)[..., None])

    def sum(self, axis: int | tuple[int, ...] | None = None) -> Self:
        """The sum along the given axes of ``shape``, by default all."""
        return type(self)(*(np.sum(component, axis) for component in self.components))

    def __round__(self, ndigits: int | None = None) -> Self:
        return self.round(ndigits or 0)

    def round(self, decimals: int = 0) -> Self:
        """Each component rounded, as ``round(q, decimals)`` does."""
        return self.adopt(self._array.round(decimals))

    # Behaviour as an array.

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape without the component axis: ``()`` for one number, ``(M, N)`` for an image."""
        return self._array.shape[:-1]

    def __getitem__(self, index: Any) -> Self:
        return self.adopt(self._array[(*np.index_exp[index], slice(None))])

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a single quaternion has no length: use np.asarray(q) for its four components")
        return len(self.w)

    def __iter__(self) -> Iterator[Self]:
        return (self[n] for n in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __eq__(self, other: Any) -> Any:
        try:
            return (self._array == self.coerce(other)._array).all(axis=-1)
        except TypeError:
            return NotImplemented

    def __ne__(self, other: Any) -> Any:
        return np.logical_not(self == other)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self._array, dtype=dtype, copy=copy)

    __array_ufunc__ = numpy_functions.call_ufunc
    __array_function__ = numpy_functions.call_function

    def __reduce__(self) -> tuple[type[Self], tuple[Reals]]:
        return type(self), (self._array,)

    def __format__(self, spec: str) -> str:
        """A format spec such as ``.2f`` applies to each component."""
        array = self._array + 0.0  # adding 0 turns −0 into 0
        if not self.shape:
            return f"Quaternion({', '.join(format(component, spec or '.8g') for component in array)})"
        formatter: Any = {"float": lambda component: format(component, spec)} if spec else None
        text = np.array2string(array, separator=", ", prefix="Quaternion(", formatter=formatter)
        return f"Quaternion({text})"

    def __repr__(self) -> str:
        return format(self)


def holds_quaternions(value: object) -> bool:
    """Whether the value is a quaternion, or a list or object array with one somewhere inside."""
    if isinstance(value, np.ndarray):
        return value.dtype == object and holds_quaternions(value.tolist())
    if isinstance(value, list | tuple):
        return any(map(holds_quaternions, value))
    return isinstance(value, QuaternionContainer)


def _is_rows_of_four(value: Any) -> bool:
    return not holds_quaternions(value) and np.shape(value)[-1:] == (4,)


def _floats(value: Any) -> Reals:
    if type(value) is int:  # NumPy would store one beyond 64 bits as an object
        value = float(value)
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{array.dtype} values are not real numbers: write a + b * I for a complex number")
    return array.astype(float, copy=False)


def _stacked(components: tuple[ArrayLike, ...]) -> Reals:
    if holds_quaternions(components):
        raise InputError("a component must be real: to join quaternions, write Quaternion([p, q, ...])")
    parts = [_floats(component) for component in components]
    try:
        array = np.empty((*np.broadcast(*parts).shape, 4))
    except ValueError:
        shapes = ", ".join(str(part.shape) for part in parts)
        raise InputError(f"components of shapes {shapes} do not broadcast: give them one shape") from None
    for n, part in enumerate(parts):
        array[..., n] = part
    return array
