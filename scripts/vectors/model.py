"""Cases that cross the integer widths and counts of spec/method.md, sections 3, 4 and 6.1."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.conformance.random_inputs import Inputs
from quaternion_mrf.conformance.random_values import RandomValues
from quaternion_mrf.model.lattice import build_lattice
from quaternion_mrf.model.patch_size import entropies
from scripts.vectors.building import Vector, checkerboard, exposing, grey, mosaic, rectangle

NARROW_COORDINATE = "a coordinate is held in 8 bits"


def vectors() -> Iterator[Vector]:
    for part in lattices, potentials, derived_parameters, composites, rounding:
        yield from part(RandomValues(part.__name__, 3))


def lattices(r: RandomValues) -> Iterator[Vector]:
    inputs = {"hole": rectangle(20, 20, 1, 2, 17, 16), "w": 2, "h": 2, "gap_x": 1, "gap_y": 1}
    yield Vector("lattice", "306 nodes", "node numbers are held in 8 bits, or sorted as text", inputs)
    for name, (H, W) in ("columns", (4, 300)), ("rows", (300, 4)):
        hole = rectangle(H, W, H - 2, W - 3) | rectangle(H, W, 1, 0)
        inputs = {"hole": hole, "w": 4, "h": 3, "gap_x": 3, "gap_y": 2}
        yield Vector("lattice", f"300 {name}", NARROW_COORDINATE, inputs)
    inputs = {"hole": rectangle(5, 7, 2, 6), "w": 64, "h": 63, "gap_x": 9, "gap_y": 31}
    yield Vector("lattice", "windows larger than the image", "the lattice ends too soon", inputs)
    inputs = {"hole": r.array(0, 11, 19, 23) == 0, "w": 3, "h": 3, "gap_x": 2, "gap_y": 2}
    yield Vector(
        "lattice", "scattered pixels", "only one part of the hole, or its bounding box, is used", inputs
    )

    inputs = {"source": ~rectangle(260, 260, 3, 4), "w": 2, "h": 2}
    yield Vector("labels", "67,077 labels", "a count or a pixel's index is held in 16 bits", inputs)
    inputs = {"source": ~rectangle(67, 69, 1, 67), "w": 64, "h": 64}
    yield Vector("labels", "64 × 64 windows", "a window's pixels are counted in 8 bits", inputs)
    inputs = {"source": ~rectangle(17, 34, 0, 0, 16, 16), "w": 16, "h": 16}
    yield Vector(
        "labels", "a hole the size of a window", "the pixels outside S are counted in 8 bits", inputs
    )
    inputs = {"source": r.array(0, 29, 14, 15) > 0, "w": 5, "h": 4}
    yield Vector("labels", "scattered pixels", "only a window's corners or border are checked", inputs)


def potentials(r: RandomValues) -> Iterator[Vector]:
    wide = grey(np.full((4, 300), 9))
    wide[:, -6:] = r.array(0, 255, 4, 6, 3)
    large = checkerboard(66, 67)
    large[1, 1] = 1, 2, 4
    for name, catches, image, size, labels in (
        ("300 columns", NARROW_COORDINATE, wide, 2, [[0, 2], [0, 296], [1, 295]]),
        (
            "64 × 64 windows",
            "a buffer or a sum is sized for smaller windows",
            large,
            64,
            [[0, 0], [0, 1], [1, 2]],
        ),
    ):
        H, W, _ = image.shape
        scene = {"image": image, "w": size, "h": size, "hole": rectangle(H, W, H - 1, W - 1)}
        node = [H - size, W - size]
        yield Vector("node_potential", name, catches, scene | {"node": node, "labels": labels})
        pair = {
            "node_i": node,
            "node_j": [H - size, W - size - 1],
            "labels_i": labels,
            "labels_j": labels[1:],
        }
        yield Vector("pairwise_potential", name, catches, scene | pair)
        yield Vector("distance", name, catches, scene | {"label": labels[2], "others": labels})

    scene = {"image": r.array(0, 255, 6, 7, 3), "hole": rectangle(6, 7, 0, 0), "w": 4, "h": 3}
    labels = [[0, 2], [1, 0], [3, 3]]
    for w, h in (4, 3), (2, 3):
        inputs = scene | {"w": w, "h": h, "label": labels[1], "others": labels}
        yield Vector("distance", f"windows {w} wide and {h} high", "w and h are confused", inputs)
    for side, node in {"top": [-2, 1], "left": [1, -3], "bottom": [4, 2], "right": [2, 5]}.items():
        catches = "an index wraps around, or is clamped, at this border"
        name = f"a window beyond the {side}"
        yield Vector("node_potential", name, catches, scene | {"node": node, "labels": labels})
    for side, node in {"right": [-1, 1], "left": [-1, -5], "bottom": [1, -2], "top": [-2, -2]}.items():
        pair = {"node_i": [-1, -2], "node_j": node, "labels_i": labels, "labels_j": labels}
        catches = "the overlap is cut at the border, or is taken as half a window"
        yield Vector(
            "pairwise_potential", f"a neighbour at the {side}, beyond the image", catches, scene | pair
        )


def derived_parameters(r: RandomValues) -> Iterator[Vector]:
    for n in 144, 400, 1024:
        inputs: Inputs = {"values": np.sort(r.array(0, 3, n) * r.array(80, 85, n))}
        yield Vector(
            "entropy", f"{n} values", "counts are held in 8 bits, or rounding is at another step", inputs
        )

    for size, H, W, bins in (2, 24, 25, 2), (6, 20, 22, 100), (20, 40, 44, 256), (64, 64, 130, 255):
        source = ~rectangle(H, W, H - 1, W - 1)
        inputs = {"image": mosaic(r, H, W), "source": source, "size": size, "entropy_bins": bins}
        catches = "a count of samples or of values is narrow, or a sum of squares is inexact"
        yield Vector("entropy_spread", f"size {size}, {bins} bins", catches, inputs)
    image = grey(np.zeros((16, 48)))
    image[:, 32:] = grey(np.arange(256).reshape(16, 16)) * (1, 3, 5) % 256
    inputs = {"image": image, "source": np.ones((16, 48)), "size": 16, "entropy_bins": 256}
    yield Vector("entropy_spread", "entropies from 0 to 8 bits", "the variance is held in 32 bits", inputs)

    def sized(r: RandomValues, H: int, W: int, *sizes: int, bins: int = 256) -> Inputs:
        scene = {"image": mosaic(r, H, W), "source": ~r.hole(H, W), "entropy_bins": bins}
        return scene | dict(zip(("size_min", "size_max", "size_step"), sizes, strict=True))

    yield exposing(
        "patch_size", "the default sizes", "sizes are compared as text, or size_step is ignored",
        lambda r: sized(r, 48, 48, 12, 32, 4), lambda x: {"size_step": 2}, lambda x: {"size_max": 12},
    )  # fmt: skip
    yield exposing(
        "patch_size", "a step that passes size_max", "the last step is cut short, or goes beyond size_max",
        lambda r: sized(r, 20, 22, 2, 4, 4), lambda x: {"size_max": 6}, lambda x: {"size_step": 2},
    )  # fmt: skip
    yield exposing(
        "patch_size", "two bins", "entropy_bins is not passed on",
        lambda r: sized(r, 16, 18, 2, 8, 2, bins=2), lambda x: {"entropy_bins": 256},
    )  # fmt: skip
    for side, name in (7, "room for 6 × 6"), (3, "room for 2 × 2"):
        inputs = sized(r, 12, 12, 12, 32, 4) | {"source": rectangle(12, 12, 1, 1, side, 9)}
        yield Vector("patch_size", name, "the fallback steps by size_step, or has another end", inputs)

    # The source is one 6 × 6 sample. It holds only one 4 × 4 sample, which is too few.
    inputs = sized(r, 12, 12, 4, 6, 2) | {"source": rectangle(12, 12, 3, 3, 6, 6)}
    yield Vector("patch_size", "one sample of the larger size", "a spread of 0 is never chosen", inputs)
    inputs = sized(r, 6, 6, 4, 6, 2) | {"source": np.zeros((6, 6))}
    yield Vector("patch_size", "an empty source", "a size with no sample is well sampled", inputs)

    scene: Inputs = {"w": 64, "h": 63, "gap_x": 1, "gap_y": 1, "SSD_0_percent": 999}
    image = checkerboard(190, 190)
    image[0, 0] = 1, 2, 4
    inputs = scene | {"image": image, "source": np.ones((190, 190))}
    yield Vector("thresholds", "71,820 pairs", "the total is held in 32 bits, or the count in 16", inputs)
    scene = {"image": r.array(0, 255, 7, 9, 3), "source": r.array(0, 4, 7, 9) > 0, "w": 9, "h": 5}
    for percent in 0, 29, 57, 1000:
        inputs = scene | {"gap_x": 4, "gap_y": 3, "SSD_0_percent": percent}
        yield Vector(
            "thresholds", f"{percent} percent", "0 means the default, or rounding is at another step", inputs
        )
    # Here typical is 300, and 300 × 0.41 falls just short of 123 in doubles.
    inputs = {"image": grey([[0, 5]] * 2), "source": [[1, 1], [0, 0]], "w": 2, "h": 2, "gap_x": 1, "gap_y": 1}
    catches = "SSD_0_percent / 100 is taken as a real number"
    yield Vector("thresholds", "41 percent of 300", catches, inputs | {"SSD_0_percent": 41})


def composites(r: RandomValues) -> Iterator[Vector]:
    pixels = np.full((64, 66, 1), 65535)
    pixels[28:36, 28:36] -= r.array(0, 999, 8, 8, 1)
    nodes = np.argwhere(np.ones((9, 9))) + np.array([-4, 29])
    inputs = {"pixels": pixels, "hole": rectangle(64, 66, 32, 65), "w": 64, "h": 64, "nodes": nodes}
    inputs |= {"labels": r.array(0, 1, len(nodes), 2) * (0, 1)}
    catches = "A is held in 32 bits, or B in 16"
    yield Vector("composite", "81 windows of 64 × 64 on 16-bit pixels", catches, inputs)
    for w, h, gap_x, gap_y, channels in (5, 7, 1, 2, 2), (6, 5, 5, 4, 4):
        hole = rectangle(8, 11, 0, 8, 8, 3)
        nodes = build_lattice(hole, w, h, gap_x, gap_y).nodes
        inputs = {"pixels": r.array(0, 255, 8, 11, channels), "hole": hole, "w": w, "h": h, "nodes": nodes}
        inputs |= {"labels": r.array(0, 1, len(nodes), 2)}
        catches = "a pixel is taken to lie in four windows, or a channel is taken for alpha"
        yield Vector("composite", f"gaps of {gap_x} and {gap_y}, {channels} channels", catches, inputs)


def rounding(r: RandomValues) -> Iterator[Vector]:
    """Cases that lie on a rounding boundary, where a formula in real numbers gives another integer."""
    # Each sample is 2 × 2, and holds a value on the edge of a bin and the value below it.
    v = np.arange(256)
    for real in np.float64, np.float32:
        catches = f"v is divided by the width of a bin as a {real.__name__}"
        bins, edge = next(
            (n, e) for n in range(2, 257) for e in v[real(v) / real(256 / n) // 1 != v * n // 256]
        )
        inputs = samples([[edge, edge, edge - 1, edge - 1], [0] * 4]) | {"entropy_bins": bins}
        yield Vector("entropy_spread", f"the value {edge} with {bins} bins", catches, inputs)

    # Try all mixtures of the five kinds of 2 × 2 sample, for a variance that is very near a square.
    kinds = np.array([[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1], [0, 0, 1, 2], [0, 1, 2, 3]])
    H, counts = entropies(kinds), np.argwhere(np.ones((13,) * 5))[1:]
    K = counts.sum(axis=1)
    mean = counts @ H / K

    def variance(mean: Array) -> Any:
        return (counts * (H - mean[:, None]) ** 2).sum(axis=1) / K

    right = np.sqrt(variance(mean // 1)) // 1
    for catches, other in {
        "the mean is not rounded down": variance(mean),
        "the variance is rounded to the nearest": np.rint(variance(mean // 1)),
    }.items():
        mixture = min(counts[np.sqrt(other) // 1 != right].tolist(), key=sum)
        inputs = samples(np.repeat(kinds, mixture, axis=0)) | {"entropy_bins": 256}
        yield Vector("entropy_spread", f"a mixture {mixture} of samples", catches, inputs)

    # Two windows lay the values a and a + 1, with equal weights, on a column. So each mean ends in a half.
    a = np.array([0, 1, 7, 127])
    pixels = np.zeros((64, 43, 4), np.int64)
    pixels[:, :14], pixels[:, 14:28] = a, a + 1
    inputs = {"pixels": pixels, "hole": rectangle(64, 43, 0, 35, 32), "w": 14, "h": 64}
    inputs |= {"nodes": [[0, 28], [0, 29]], "labels": [[0, 0], [0, 14]]}
    yield Vector("composite", "halves, with 32 sums of weights", "A is multiplied by a real 1 / B", inputs)


def samples(values: Any) -> Inputs:
    """A grey image whose only samples of size 2 hold these rows of four values."""
    blocks = np.pad(np.reshape(values, (-1, 2, 2)), ((0, 0), (0, 0), (0, 1)), constant_values=-1)
    levels = np.concatenate(blocks, axis=1)
    return {"image": grey(levels.clip(0)), "source": levels >= 0, "size": 2}
