"""The paper's Fig. 3 on whole photos: where the spread of patch entropies peaks, in grey and in colour."""

import numpy as np

import quaternion_mrf as qm
from quaternion_mrf.arrays import Array
from quaternion_mrf.figures.recording import grey
from scripts.experiments.cases import GROUPS, load
from scripts.experiments.running import DEFAULTS
from scripts.tables import print_table

SIZES = range(4, 65, 4)  # wider than the preset's range, so as not to cut a peak off


def peak(image: Array) -> int:
    return qm.choose_patch_size(image, np.ones(image.shape[:2], bool), SIZES, DEFAULTS["entropy_bins"])


def report() -> None:
    names = GROUPS["outdoor"] + GROUPS["indoor"]
    photos = [load(name) for name in names]
    print_table(
        ["Peak", *(name.partition(".")[0] for name in names)],
        [
            ["grey", *(str(peak(grey(rgb))) for rgb in photos)],
            ["colour", *(str(peak(rgb)) for rgb in photos)],
        ],
    )
