"""The quaternion model against the monochrome model and against three separate channels."""

from collections.abc import Iterator

import numpy as np

import quaternion_mrf as qm
from quaternion_mrf.arrays import Array
from quaternion_mrf.figures.recording import grey
from scripts.experiments.cases import GROUPS, Case, make_cases
from scripts.experiments.running import lattice_of, patch_size, run
from scripts.experiments.scores import grey_psnr, psnr, scored, stray_colour
from scripts.tables import difference, print_table


def quaternion(case: Case) -> Array:
    return run(case).image


def monochrome(case: Case) -> Array:
    """Labels chosen on the grey picture. The colour patches at those places are copied."""
    on_grey = qm.solve(grey(case.image), case.hole, "paper", w=patch_size(case))
    return qm.composite(case.image, case.hole, lattice_of(case, on_grey.parameters), on_grey.labels)


def separate_channels(case: Case) -> Array:
    """Red, green and blue, each completed as a grey picture of its own."""
    channels = np.moveaxis(case.image, -1, 0)
    return np.dstack([qm.complete(channel, case.hole, "paper", w=patch_size(case)) for channel in channels])


MODELS = {"quaternion": quaternion, "monochrome": monochrome, "separate channels": separate_channels}


def report(count: int) -> None:
    print_table(["Pictures", "Model", "PSNR (dB)", "PSNR of greys (dB)", "Stray colour"], _rows(count))


def _rows(count: int) -> Iterator[list[str]]:
    for group in GROUPS:
        cases, baseline = make_cases(group, count), None
        for name, model in MODELS.items():
            results = [model(case) for case in cases]
            scores = [scored(score, cases, results) for score in (psnr, grey_psnr, stray_colour)]
            baseline = baseline or scores
            yield [group, name, *map(difference, scores, baseline)]
