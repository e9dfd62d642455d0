"""Faster twins of some plain functions. A port can skip this package.

Each twin gives the same result as its plain form, and a property test in tests/fast/ checks that. A
twin is kept only if it makes some call at least 1.5 times as fast. docs/equations.md lists them.
"""

from functools import partial

from quaternion_mrf import paper
from quaternion_mrf.fast.potentials import FastImageMRF

complete_paper = partial(paper.complete_paper, mrf_class=FastImageMRF)
"""The ``paper`` preset as it runs by default. The MRF is all that differs from the plain path."""
