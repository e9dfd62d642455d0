"""The patch size from the entropy of whole colours, against the paper's rule and fixed sizes."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import quaternion_mrf as qm
from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.figures.recording import grey
from quaternion_mrf.model.patch_size import entropies, sample_patches, standard_deviation, well_sampled
from scripts.experiments.cases import Case, photos
from scripts.experiments.running import DEFAULTS, patch_size, run
from scripts.experiments.scores import detail, psnr, scored
from scripts.tables import difference, print_table

SIZES = range(DEFAULTS["size_min"], DEFAULTS["size_max"] + 1, DEFAULTS["size_step"])


def whole_colour_spread(rgb: Array, source: Mask, size: int, levels: int) -> int:
    """The spread of patch entropies when each colour, quantised to ``levels`` per channel, is one symbol."""
    colours = (rgb.astype(int) * levels // 256) @ [levels**2, levels, 1]
    symbols = np.unique(colours, return_inverse=True)[1].reshape(source.shape)
    return standard_deviation(entropies(sample_patches(symbols, source, size)))


def whole_colour_size(case: Case, levels: int) -> int:
    sizes = [size for size in SIZES if well_sampled(~case.hole, size)]
    return max(sizes, key=lambda size: whole_colour_spread(case.image, ~case.hole, size, levels))


def grey_size(case: Case) -> int:
    return qm.choose_patch_size(grey(case.image), ~case.hole, SIZES, DEFAULTS["entropy_bins"])


def fixed_size(case: Case, size: int) -> int:
    return size


RULES: dict[str, Callable[[Case], int]] = {
    "the paper's: mean over channels": patch_size,
    "the paper's, on grey": grey_size,
    **{f"whole colours, {n} levels a channel": partial(whole_colour_size, levels=n) for n in (256, 16)},
    **{f"always {size}": partial(fixed_size, size=size) for size in (8, 12, 16, 24)},
}


def report(count: int) -> None:
    header = ["Rule", "Mean size", "As the paper's", "Smallest size", "PSNR (dB)", "Detail"]
    print_table(header, _rows(photos(count)))


def _completed(case: Case, w: int) -> Array:
    return (run(case) if w == patch_size(case) else run(case, w=w)).image


def _rows(cases: list[Case]) -> Iterator[list[str]]:
    papers, baseline = np.array([patch_size(case) for case in cases]), None
    for name, rule in RULES.items():
        sizes = np.array([rule(case) for case in cases])
        results = [_completed(case, int(w)) for case, w in zip(cases, sizes, strict=True)]
        scores = [scored(score, cases, results) for score in (psnr, detail)]
        baseline = baseline or scores
        shares = (f"{share.mean():.0%}" for share in (sizes == papers, sizes == SIZES[0]))
        yield [name, f"{sizes.mean():.1f}", *shares, *map(difference, scores, baseline)]
