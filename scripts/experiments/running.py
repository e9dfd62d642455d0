"""Run the ``paper`` preset on a case, and get the patch size and the lattice of that run."""

from functools import cache

import quaternion_mrf as qm
from quaternion_mrf.parameters import Parameters, resolve
from scripts.experiments.cases import Case

DEFAULTS = resolve("paper", {})


@cache
def run(case: Case, **overrides: int) -> qm.Completion:
    keywords: Parameters = overrides
    return qm.solve(case.image, case.hole, "paper", **keywords)


def patch_size(case: Case) -> int:
    """The size that the paper's rule gives for the colour picture."""
    return int(run(case).parameters["w"])


def lattice_of(case: Case, p: Parameters) -> qm.Lattice:
    return qm.build_lattice(case.hole, p["w"], p["h"], p["gap_x"], p["gap_y"])
