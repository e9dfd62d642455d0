"""NumPy's functions on a ``Quaternion``, through ``__array_ufunc__`` and ``__array_function__``.

The functions listed here treat each quaternion as one element. All others raise a ``TypeError``, because
they would mistake the four components for one more axis.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

_UFUNCS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "negative": operator.neg,
    "positive": operator.pos,
    "absolute": abs,
    "equal": operator.eq,
    "not_equal": operator.ne,
    "rint": round,
    "square": lambda q: q**2,
    "sqrt": lambda q: q**0.5,
    "reciprocal": lambda q: q.inverse(),
    "conjugate": lambda q: q.conjugate(),
    "exp": lambda q: q.exp(),
    "log": lambda q: q.log(),
    "isfinite": lambda q: np.isfinite(np.asarray(q)).all(axis=-1),
    "isnan": lambda q: np.isnan(np.asarray(q)).any(axis=-1),
    "isinf": lambda q: np.isinf(np.asarray(q)).any(axis=-1),
}

# These run once for each of the four components. They move, add or round elements, and return quaternions.
# fmt: off
_OF_ONE_ARRAY = {
    np.fft.fftshift, np.fft.ifftshift, np.roll, np.flip, np.fliplr, np.flipud, np.rot90, np.transpose,
    np.swapaxes, np.moveaxis, np.reshape, np.ravel, np.squeeze, np.expand_dims, np.broadcast_to, np.tile,
    np.repeat, np.take, np.pad, np.copy, np.zeros_like, np.sum, np.cumsum, np.mean, np.diff, np.round,
}
# fmt: on
_OF_A_LIST = {np.stack, np.concatenate, np.hstack, np.vstack}
_COMPARISONS = {np.isclose, np.allclose, np.array_equal}  # true if true of all four components
_MEASURES = {np.shape, np.ndim, np.size}

# With these, running a function on each component would not give the result for whole quaternions.
_REFUSED_KEYWORDS = {"out", "dtype", "initial", "prepend", "append", "constant_values", "end_values"}
_REFUSED_PAD_MODES = {"maximum", "minimum", "median"}


def call_ufunc(q: Any, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
    if ufunc.__name__ not in _UFUNCS or method != "__call__" or keywords:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        raise _refusal(name, keywords)
    first, *rest = inputs
    if first is not q and ufunc is np.multiply:
        return q.__rmul__(first)  # `array * q` comes here, and need not convert the array
    return _UFUNCS[ufunc.__name__](q.coerce(first), *rest)


def call_function(q: Any, function: Callable[..., Any], types: Any, arguments: Any, keywords: Any) -> Any:
    def on_each_component(*value_positions: int) -> list[Any]:
        columns = [
            q.coerce(argument).components if position in value_positions else [argument] * 4
            for position, argument in enumerate(arguments)
        ]
        return [function(*row, **keywords) for row in zip(*columns, strict=True)]

    refused = _REFUSED_KEYWORDS.intersection(keywords)
    if function is np.pad:
        refused |= _REFUSED_PAD_MODES.intersection([*arguments[2:], keywords.get("mode")])
    if refused or not arguments:
        raise _refusal(function.__name__, refused)
    if function in _OF_ONE_ARRAY:
        return type(q)(*on_each_component(0))
    if function in _OF_A_LIST:
        lists = zip(*(q.coerce(item).components for item in arguments[0]), strict=True)
        return type(q)(*(function(parts, *arguments[1:], **keywords) for parts in lists))
    if function is np.where and len(arguments) == 3 and not isinstance(arguments[0], type(q)):
        return type(q)(*on_each_component(1, 2))
    if function in _COMPARISONS and len(arguments) >= 2:
        return np.all(on_each_component(0, 1), axis=0)
    if function in _MEASURES:
        return on_each_component(0)[0]
    raise _refusal(function.__name__, ())


def _refusal(name: str, options: Any) -> TypeError:
    given = f" with {', '.join(sorted(options))}" if options else ""
    return TypeError(
        f"NumPy's {name}{given} does not take a Quaternion: call qft(q) for its spectrum, abs(q) for its "
        "modulus, to_rgb(q) for its colours, or np.asarray(q) for its (..., 4) array of components"
    )
