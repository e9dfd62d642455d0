"""The rules for a valid request. The plain functions check nothing, so ``qmrf answer`` checks here."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from quaternion_mrf.conformance.operations import Operation
from quaternion_mrf.conformance.protocol import Values, fields
from quaternion_mrf.errors import InputError
from quaternion_mrf.model.lattice import is_label
from quaternion_mrf.model.patch_size import sample_patches
from quaternion_mrf.parameters import definitions, resolve

_MAY_BE_EMPTY = {"edges", "V_pair", "incoming"}
_LABELS = ("label", "labels", "labels_i", "labels_j", "others")


def check(operation: Operation, inputs: Values) -> None:
    """Raise an ``InputError`` for the first rule of the spec that the inputs break."""
    for fault in _faults(operation, inputs):
        raise InputError(fault)


def _faults(operation: Operation, inputs: Values) -> Iterator[str]:
    """Only the first fault is ever read, so each rule may assume that those before it hold."""
    yield from _sizes(operation, inputs)
    if operation.tolerance:
        yield from _quaternions(operation.name, inputs)
        return
    x = operation.arrays(inputs)
    resolve("paper", {key: np.ravel(x[key]).item() for key in x if key in definitions() and np.size(x[key])})
    for rules in _ranges, _windows, _samples, _graph:
        yield from rules(operation.name, x)


def _sizes(operation: Operation, inputs: Values) -> Iterator[str]:
    first: dict[str, tuple[str, int]] = {}
    for name, letters in fields(operation.inputs).items():
        if letters == ["n"] and name in definitions():
            if inputs[name].size > 1:
                yield f"{name} has {inputs[name].size} values: send 0 to derive it, or 1 and its value"
            continue
        if not inputs[name].size and name not in _MAY_BE_EMPTY:
            yield f"{name} is empty"
        for letter, size in zip(letters, inputs[name].shape, strict=True):
            other, known = first.setdefault(letter, (name, size))
            if size != known:
                yield f"the size {letter} is {known} in {other}, but {size} in {name}"


def _quaternions(operation: str, x: Values) -> Iterator[str]:
    if "mu" in x and not np.isclose(np.linalg.norm(x["mu"]), 1):
        yield "mu does not have modulus 1"
    if "sign" in x and abs(x["sign"]) != 1:
        yield "sign is neither 1 nor -1"
    if operation == "inverse" and not x["q"].any():
        yield "q is zero, which has no inverse"


def _ranges(operation: str, x: Mapping[str, Any]) -> Iterator[str]:
    for name, top in {"values": 255, "f": 255, "g": 255, "mask": 1}.items():
        if name in x and not 0 <= x[name].min() <= x[name].max() <= top:
            yield f"{name} holds a number outside 0 to {top}"
    if operation == "complete" and not x["hole"].any():
        yield "the hole is empty"


def _windows(operation: str, x: Mapping[str, Any]) -> Iterator[str]:
    if operation == "ssd" and np.greater(x["g"].shape, x["f"].shape).any():
        yield "the patch g does not fit inside f"
    if operation in ("lattice", "thresholds") and (x["gap_x"] >= x["w"] or x["gap_y"] >= x["h"]):
        yield "gap_x must be less than w, and gap_y less than h"
    if not (names := [name for name in _LABELS if name in x]):
        return
    source = ~x["hole"] if "hole" in x else np.ones(x["image"].shape[:2], bool)
    size = np.array([x["h"], x["w"]])
    labels = set(map(tuple, np.argwhere(is_label(source, x["w"], x["h"])).tolist()))
    for name in names:
        for corner in x[name].reshape(-1, 2).tolist():
            if tuple(corner) not in labels:
                yield f"{name} holds the corner {corner}, whose window leaves the image or meets the hole"
    for name in "node", "nodes":
        if name in x and ((x[name] <= -size) | (x[name] >= source.shape)).any():
            yield f"{name} holds a corner whose window misses the image"
    if "node_i" in x and (abs(x["node_i"] - x["node_j"]) >= size).any():
        yield "the windows of node_i and node_j do not overlap"
    if "nodes" in x:
        for pixel in np.argwhere(x["hole"]):
            if not ((x["nodes"] <= pixel) & (pixel < x["nodes"] + size)).all(axis=1).any():
                yield f"the pixel {pixel.tolist()} of the hole is in no node's window"


def _samples(operation: str, x: Mapping[str, Any]) -> Iterator[str]:
    if operation == "entropy_spread":
        S, size = x["source"], x["size"]
        if size < 2 or size % 2:
            yield f"size is {size}, not an even number from 2 up"
        if size > min(S.shape) or not sample_patches(S, S, size).size:
            yield f"source has no sample of size {size}"
    if operation == "thresholds":
        S, gap_x, gap_y = x["source"], x["gap_x"], x["gap_y"]
        if not ((S[:, gap_x:] & S[:, :-gap_x]).any() or (S[gap_y:] & S[:-gap_y]).any()):
            yield "source has no two pixels that are a gap apart"


def _graph(operation: str, x: Mapping[str, Any]) -> Iterator[str]:
    if "edges" not in x:
        return
    (N, L), edges = x["V"].shape, x["edges"].tolist()
    if not all(0 <= i < j < N for i, j in edges) or any(a >= b for a, b in pairwise(edges)):
        yield f"edges must be pairs i < j of nodes from 0 to {N - 1}, sorted, and each listed once"
    if operation == "energy" and not 0 <= x["labelling"].min() <= x["labelling"].max() < L:
        yield f"labelling holds a number outside 0 to {L - 1}"
