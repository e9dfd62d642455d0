"""Overrides as people write them: ``KEY=VALUE`` on a command line, or a YAML or JSON file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

import yaml

from quaternion_mrf.errors import InputError
from quaternion_mrf.parameters import definitions, nearest_name, without_retired

Overrides: TypeAlias = dict[str, float | str]

VERSION = 1
MAX_BYTES = 65_536
_FORM = "write one 'name: value' on each line"


def parse_settings(settings: Iterable[str]) -> Overrides:
    """Each setting holds one ``KEY=VALUE``, or several as the summary prints them. The last one wins.

    >>> parse_settings(["w=12 h=auto", "SSD_0 = 1e3"])
    {'w': 12, 'h': 'auto', 'SSD_0': 1000}
    """
    overrides = {}
    for setting in settings:
        for pair in re.split(r"[\s,]+(?=\w+\s*=)", setting.strip()):
            key, equals, value = (part.strip() for part in pair.partition("="))
            if not equals:
                raise InputError(f"--set {pair!r} has no value: write KEY=VALUE, as in seed=1")
            overrides[key] = _value(value)
    return {_known(key): value for key, value in without_retired(overrides).items()}


def read_parameters(path: Path) -> Overrides:
    """The overrides in a file of names and values, which may also give its ``version``."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return _parse_file(data)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}: line {line} is not YAML ({error.problem}): {_FORM}") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not text in UTF-8: save it in that encoding") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parse_file(data: bytes) -> Overrides:
    if len(data) > MAX_BYTES:
        raise InputError(f"it is over {MAX_BYTES // 1024} KB, too large for a parameter file: {_FORM}")
    values: Overrides = {}
    for line, key, text in _entries(data.replace("\N{NO-BREAK SPACE}".encode(), b" ").replace(b"\t", b" ")):
        if key in values:
            raise InputError(f"line {line} gives {key} a second time: keep one")
        values[key] = _value(text)
        if key == "version" and values[key] != VERSION:
            raise InputError(f"its version is {text!r}, but this qmrf reads {VERSION}: upgrade qmrf")
    return {_known(key): value for key, value in without_retired(values).items() if key != "version"}


def _entries(data: bytes) -> Iterator[tuple[int, str, str]]:
    """The line, key and text of each entry.

    Reading the parser's events builds no objects and expands no aliases. It also shows duplicate keys, and
    leaves out YAML 1.1's numbers, in which 1e-3 is a string and 010 is eight.
    """
    depth, key = 0, None
    for event in yaml.parse(data, yaml.SafeLoader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.ScalarEvent) and depth == 1:
            if key is None:
                key = event.value.strip()
            else:
                yield line, key, event.value.strip()
                key = None
        elif isinstance(event, yaml.MappingStartEvent) and depth == 0:
            depth = 1
        elif isinstance(event, yaml.MappingEndEvent):
            depth = 0
        elif isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
            raise InputError(f"line {line} is not a name with one value: {_FORM}")


def _known(key: str) -> str:
    if key == "preset":
        raise InputError("preset is not a parameter: choose it with --preset")
    if key not in definitions():
        raise InputError(f"unknown parameter {key!r}: the nearest is {nearest_name(key, definitions())!r}")
    return key


def _value(text: str) -> float | str:
    """A number, or else the word, which ``resolve`` accepts or refuses."""
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        return text.lower()
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
