"""Whole completions that give each optional parameter, or that need size (spec/method.md, 6.3)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from quaternion_mrf.conformance.random_inputs import Inputs
from quaternion_mrf.conformance.random_values import RandomValues
from scripts.vectors.building import Vector, answer, completion, exposing, grey, mosaic, rectangle

THRESHOLDS = ("b_conf", "b_prune", "SSD_similar")


def vectors() -> Iterator[Vector]:
    yield from optional_parameters()
    yield from regions()
    yield from sizes(RandomValues("sizes", 3))


def scene(r: RandomValues, H: int = 8, W: int = 10, **given: Any) -> Inputs:
    """A small picture with a hole near its right side."""
    hole = rectangle(H, W, r.integer(0, H - 2), W - r.integer(2, 4), 2, 2)
    return completion(mosaic(r, H, W) // 4 + r.array(0, 9, H, W, 3), hole, **given)


def when_given(catches: str, **given: int) -> Vector:
    """A case whose answer changes if any one of these parameters is derived instead."""
    name = "given " + ", ".join(f"{key} = {value:,}".replace("-", "−") for key, value in given.items())
    slips: list[Any] = [lambda _, key=key: {key: []} for key in given]
    lists: Any = {key: [value] for key, value in given.items()}
    return exposing("complete", name, catches, lambda r: scene(r, **lists), *slips)


def optional_parameters() -> Iterator[Vector]:
    for key in "SSD_0", *THRESHOLDS:
        yield when_given("a threshold of 0 is read as automatic", **{key: 0})
    yield when_given("the other thresholds follow from a given one", b_conf=-9000)
    yield when_given("a given SSD_0 overrides another given threshold", SSD_0=9001, b_prune=-500)
    yield when_given("a given SSD_0 overrides another given threshold", SSD_0=9001, b_conf=-1, SSD_similar=99)
    yield when_given("a threshold is held in 32 bits", SSD_0=200 * 2**32)
    yield when_given("a threshold is held in 32 bits", b_prune=-400 * 2**32)
    yield when_given("a gap is copied from the other one", gap_x=3)
    yield when_given("a gap is copied from the other one", gap_y=1)
    yield when_given("w does not follow a given h, or a gap is rounded up", h=3)
    yield when_given("h does not follow a given w, or is made even", w=5)
    for percent in 0, 1000:
        yield exposing(
            "complete", f"SSD_0_percent = {percent}", "0 means the default, or 100 is a cap",
            lambda r, percent=percent: scene(r, SSD_0_percent=percent),  # type: ignore[misc]
            lambda x: {"SSD_0_percent": 25}, lambda x: {"SSD_0_percent": 100},
        )  # fmt: skip


def regions() -> Iterator[Vector]:
    """Each step must read the right one of T, the source mask and S."""

    def with_region(r: RandomValues) -> Inputs:
        inputs = scene(r, 12, 16, size_min=4, size_max=8, iterations=1, L_max=2)
        inputs["hole"] |= rectangle(12, 16, r.integer(0, 8), 12, 4, 4)
        inputs["image"][inputs["hole"]] = r.pick(0, 255)
        return inputs | {"source": ~rectangle(12, 16, 0, r.integer(9, 11), r.integer(4, 9), 3)}

    def size_from(x: Inputs, source: Any) -> Inputs:
        return {"w": [answer("patch_size", x | {"source": source})["size"]]}

    def SSD_0_from(x: Inputs, source: Any) -> Inputs:
        size = answer("complete", x)["w"]
        geometry = {"w": size, "h": size, "gap_x": size // 2, "gap_y": size // 2, "source": source}
        return {"SSD_0": [answer("thresholds", x | geometry)["SSD_0"]]}

    name = "a source mask that covers the hole"
    yield exposing(
        "complete", f"{name}, 1", "the patch size is chosen with the hole, or without the source mask",
        with_region, lambda x: size_from(x, x["source"]), lambda x: size_from(x, ~x["hole"]),
        lambda x: size_from(x, np.ones_like(x["hole"])),
    )  # fmt: skip
    yield exposing(
        "complete", f"{name}, 2", "SSD_0 is derived with the hole, or without the source mask",
        with_region, lambda x: SSD_0_from(x, x["source"]), lambda x: SSD_0_from(x, ~x["hole"]),
    )  # fmt: skip
    yield exposing(
        "complete", "two bins", "entropy_bins is not passed on",
        lambda r: scene(r, 12, 16, size_max=8, entropy_bins=2, iterations=1), lambda x: {"entropy_bins": 256},
    )  # fmt: skip
    yield exposing(
        "complete", "a step of 4", "size_step is not passed on",
        lambda r: scene(r, 12, 16, size_max=8, size_step=4, iterations=1), lambda x: {"size_step": 2},
    )  # fmt: skip


def sizes(r: RandomValues) -> Iterator[Vector]:
    # Two nodes at the top left. The only good labels lie at the bottom right, so their numbers exceed 2¹⁶.
    image = grey(np.full((260, 260), 200))
    image[:2, :4] = r.array(0, 99, 2, 4, 3)
    image[-2:, -4:] = image[:2, :4] + r.array(0, 9, 2, 4, 3)
    inputs = completion(image, rectangle(260, 260, 0, 1), w=[3], gap_x=[2], gap_y=[2], L_max=2, iterations=1)
    yield Vector("complete", "66,562 labels", "a label's number is held in 16 bits", inputs)

    # The only labels are black, and the nodes lie on white.
    image = grey(np.full((64, 192), 255))
    image[:, :65] = 0
    image[5, 5] = 1, 2, 4
    inputs = completion(image, rectangle(64, 192, 32, 128), w=[64], gap_x=[16], iterations=1)
    inputs["source"] = rectangle(64, 192, 0, 0, 64, 65)
    yield Vector(
        "complete", "64 × 64 patches of the highest contrast", "the energy is held in 32 bits", inputs
    )

    hole = rectangle(20, 24, 7, 9, 6, 5)
    inputs = completion(mosaic(r, 20, 24), hole, w=[4], L_min=3, L_max=12, iterations=5)
    yield Vector(
        "complete", "the default limits", "a slip that needs hundreds of labels and a deep hole", inputs
    )
    hole = rectangle(5, 270, 2, 262, 1, 2) | rectangle(5, 270, 4, 3)
    image = grey(np.full((5, 270), 30))
    image[:, :8], image[:, -14:] = r.array(0, 99, 5, 8, 3), r.array(0, 99, 5, 14, 3)
    inputs = completion(image, hole, w=[3], h=[4], gap_x=[2], gap_y=[3])
    yield Vector(
        "complete", "two holes, 270 columns", "a coordinate is held in 8 bits, or one hole is missed", inputs
    )

    # In noise, about half of all pairs of labels are similar. With these seeds, the result changes if a cache
    # confuses the pairs (1, 23) and (12, 3), or the like.
    for seed in 15, 22:
        image = RandomValues(f"noise {seed}", 3).array(0, 255, 12, 14, 3)
        limits = {"b_prune": [-(10**7)], "SSD_similar": [120_000], "L_max": 12, "iterations": 1}
        inputs = completion(image, rectangle(12, 14, 9, 8, 1, 4), w=[2], **limits)
        yield Vector("complete", f"noise {seed}", "a cache of distances confuses two keys", inputs)
