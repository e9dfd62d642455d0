"""Scores that compare a method's RGB output with the true picture, inside the hole."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from quaternion_mrf.arrays import Array
from scripts.experiments.cases import Case

Score = Callable[[Case, Array], float]


def psnr(case: Case, result: Array) -> float:
    return _decibels((result.astype(float) - case.truth)[case.hole])


def grey_psnr(case: Case, result: Array) -> float:
    """The PSNR of the greys alone, which shows whether colour helps to get the shapes right."""
    return _decibels((result.astype(float) - case.truth)[case.hole].mean(axis=-1))


def stray_colour(case: Case, result: Array) -> float:
    """The mean distance in RGB from a filled pixel to the nearest colour outside the hole."""
    filled, known = result[case.hole].astype(float), np.unique(case.truth[~case.hole], axis=0).astype(float)
    squares = (filled**2).sum(axis=1)[:, None] - 2 * filled @ known.T + (known**2).sum(axis=1)
    return float(np.sqrt(squares.min(axis=1)).mean())


def detail(case: Case, result: Array) -> float:
    """log₂ of the fill's mean gradient over the truth's, each plus 1. A blur scores below 0."""
    filled, true = (
        np.hypot(*np.gradient(picture.astype(float), axis=(0, 1)))[case.hole].mean()
        for picture in (result, case.truth)
    )
    return float(np.log2((filled + 1) / (true + 1)))


def _decibels(errors: Array) -> float:
    """The error of rounding to 8 bits, 1/12, is added so that a perfect fill scores 58.9 and not infinity."""
    return float(10 * np.log10(255**2 / ((errors**2).mean() + 1 / 12)))


def scored(score: Score, cases: Sequence[Case], results: Iterable[Array]) -> Array:
    return np.array([score(case, result) for case, result in zip(cases, results, strict=True)])
