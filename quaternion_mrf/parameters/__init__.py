"""The parameters of each preset, as spec/parameters.yaml defines them and as users override them."""

import warnings
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from quaternion_mrf.errors import InputError, Note

Parameters: TypeAlias = dict[str, Any]
Value = TypeVar("Value")

PRESETS = ("photo", "paper")
AUTO = "auto"

# A wheel carries spec/ inside the package; a checkout has it beside the package.
_PACKAGE = Path(__file__).parent.parent
SPEC = _PACKAGE / "spec" if (_PACKAGE / "spec").is_dir() else _PACKAGE.parent / "spec"


@cache
def _spec() -> dict[str, Any]:
    import yaml  # here, so that importing the package needs NumPy alone

    # The loader in C starts every command 0.1 s sooner, but not every build of PyYAML has it.
    return dict(
        yaml.load((SPEC / "parameters.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    )


def definitions() -> dict[str, dict[str, Any]]:
    """Each parameter's entry in spec/parameters.yaml."""
    entries: dict[str, dict[str, Any]] = _spec()["parameters"]
    return entries


def without_retired(overrides: Mapping[str, Value]) -> dict[str, Value]:
    """The overrides without the parameters of earlier releases, which a warning names."""
    if retired := [key for key in overrides if key in _spec()["retired"]]:
        warnings.warn(
            f"ignored what is no longer a parameter, and can be deleted: {', '.join(retired)}",
            Note,
            stacklevel=4,
        )
    return {key: value for key, value in overrides.items() if key not in retired}


def resolve(preset: str, overrides: Mapping[str, object]) -> Parameters:
    """The preset's values with the overrides checked and applied. Those left on "auto" are absent.

    >>> resolve("paper", {"w": 12})["w"], "w" in resolve("paper", {})
    (12, False)
    """
    if preset not in PRESETS:
        raise InputError(f"unknown preset {preset!r}: the nearest is {nearest_name(preset, PRESETS)!r}")
    values = {key: entry["value"][preset] for key, entry in definitions().items() if preset in entry["value"]}
    for key, value in without_retired(overrides).items():
        if key not in values:
            raise InputError(_unknown(key, preset, values))
        values[key] = _checked(key, value, preset)
    for key, value in values.items():
        ceiling = definitions()[key].get("at_most")
        if ceiling and value > values[ceiling]:
            raise InputError(
                f"{key} is {value}, above {ceiling}: the nearest valid value is {values[ceiling]}, "
                f"or raise {ceiling}"
            )
    return {key: value for key, value in values.items() if value != AUTO}


def _checked(key: str, value: object, preset: str) -> object:
    entry = definitions()[key]
    low, high = entry["range"]
    step = entry.get("step")
    if isinstance(value, str) and value == AUTO == entry["value"][preset]:
        return AUTO
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise InputError(f"{key} is {value!r}, not a number: give one from {low} to {high}")
    clamped = float(min(max(value, low), high))
    nearest = low + round((clamped - low) / step) * step if step else clamped
    if step and nearest > high:
        nearest -= step
    if nearest != value:
        kind = {None: "numbers", 1: "whole numbers"}.get(step, f"multiples of {step}")
        raise InputError(
            f"{key} is {value}, but takes {kind} from {low} to {high}: the nearest valid value is {nearest}"
        )
    return nearest


def _unknown(key: str, preset: str, valid: Iterable[str]) -> str:
    if key in definitions():
        owner = next(iter(definitions()[key]["value"]))
        return f"{key} is a parameter of the {owner} preset, not of {preset}: drop it, or choose that preset"
    nearest = nearest_name(key, definitions())
    if nearest in valid:
        return f"unknown parameter {key!r}: the nearest is {nearest!r}"
    return (
        f"unknown parameter {key!r}: the nearest in the {preset} preset is {nearest_name(key, valid)!r} "
        f"(the other preset has {nearest!r})"
    )


def nearest_name(word: object, valid: Iterable[str]) -> str:
    """The valid name that is most like a mistyped one."""
    by_lower_case = {name.lower(): name for name in valid}
    return by_lower_case[get_close_matches(str(word).lower(), by_lower_case, n=1, cutoff=0)[0]]
