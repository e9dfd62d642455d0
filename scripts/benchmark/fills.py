"""The photo preset beside its peers, and beside itself with one step taken out."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from quaternion_mrf.arrays import Array
from scripts.benchmark.cases import Case
from scripts.benchmark.judge import Judge, Trial
from scripts.benchmark.methods import Method, ours
from scripts.benchmark.timing import duration, times
from scripts.tables import difference

Trials = dict[str, list[Trial]]  # for each method, one for each case

COMPARISON = ("Set", "Method", "Time", "÷ first", "Distance", "Detail", "Lines", "First's worst lag")
ABLATION = ("Without", "Setting", "Distance", "Detail", "Lines")

_STEPS: dict[str, dict[str, float]] = {
    "Views": {"views": 0},
    "Self-similarity": {"similarity_weight": 0},
    "The sketch of lines": {"sketch_weight": 0},
    "The rim prior": {"rim_weight": 0},
    "Texture features": {"texture_weight": 0},
    "The cost of distance": {"distance_cost": 0},
    "Contrast masking": {"masking": 0},
    "The weight of known pixels": {"known_weight": 1},
    "Several labels kept in the first pass": {"kept": 1},
    "Messages after it": {"sweeps": 0},
    "Further rounds": {"rounds": 1},
    "A sharp window": {"sharpness": 0},
    "Poisson blending": {"poisson_iterations": 0},
    "Its fading": {"fade": 0},
    "The best guess": {"seed": 1},
}


def run(cases: Sequence[Case], methods: Mapping[str, Method], repeat: int) -> Trials:
    trials: Trials = {name: [] for name in methods}
    for judge in map(Judge, cases):
        for name, method in methods.items():
            trials[name].append(judge.trial(method, repeat))
    return trials


def comparison(name: str, trials: Trials) -> Iterator[list[str]]:
    """A row for each method. The lag is the most by which the first method is behind it in any one case."""
    first_seconds, first_distances, *_ = _columns(next(iter(trials.values())))
    for method, own in trials.items():
        seconds, distances, detail, lines = _columns(own)
        yield [
            f"{name} ({len(own)})",
            method,
            duration(seconds),
            times(seconds / first_seconds),
            f"{distances.mean():.3f}",
            f"{detail:.2f}",
            lines,
            f"{(first_distances - distances).max():+.2f}",
        ]


def ablation(cases: Sequence[Case]) -> Iterator[list[str]]:
    """The change in distance is in percent of the whole preset's, with a 95% interval over the cases."""
    steps = {"Nothing": dict[str, float]()} | _STEPS
    trials = run(cases, {step: ours(**setting) for step, setting in steps.items()}, repeat=1)
    _, whole, *_ = _columns(trials["Nothing"])
    for step, setting in steps.items():
        _, distances, detail, lines = _columns(trials[step])
        change = difference(100 * distances / whole.mean(), 100 * whole / whole.mean())
        given = " ".join(f"`{key}={value}`" for key, value in setting.items())
        yield [
            step,
            given,
            change if setting else f"{whole.mean():.3f}",
            f"{detail:.2f}",
            lines,
        ]


def _columns(trials: Sequence[Trial]) -> tuple[float, Array, float, str]:
    """The seconds, each distance, the detail and the lines score. Seconds and detail are geometric means."""
    seconds, distances, detail, lines = np.array([trial[1:] for trial in trials]).T
    mean_lines = f"{np.nanmean(lines):.2f}" if np.isfinite(lines).any() else ""
    return np.exp(np.log(seconds).mean()), distances, np.exp(np.log(detail).mean()), mean_lines
