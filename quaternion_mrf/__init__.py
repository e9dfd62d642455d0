"""Colour image completion with quaternion potentials, an MRF and priority belief propagation.

The method is that of H. T. Ho and R. Goecke, "Quaternion Potential Functions for a Colour Image
Completion Method Using Markov Random Fields" (2007). Equation numbers refer to that paper.
"""

from quaternion_mrf.algebra.quaternion import ONE, I, J, K, Quaternion
from quaternion_mrf.algebra.split import GREY_AXIS
from quaternion_mrf.completion import complete, solve
from quaternion_mrf.errors import InputError
from quaternion_mrf.inference.mrf import MRF
from quaternion_mrf.inference.passes import Settings, Solution
from quaternion_mrf.matching import match_template
from quaternion_mrf.model.lattice import Lattice
from quaternion_mrf.public.algebra import from_rgb, parallel, perpendicular, to_rgb
from quaternion_mrf.public.inference import TableMRF, belief, confusion, energy, message, priority_bp, prune
from quaternion_mrf.public.model import ImageMRF, build_lattice, choose_patch_size, composite, entropy_spread
from quaternion_mrf.public.signals import (
    SSDSurfaces,
    correlate,
    correlate_direct,
    iqft,
    qft,
    qft_direct,
    ssd,
    ssd_surface_direct,
)
from quaternion_mrf.result import Completion
from quaternion_mrf.toolbox.convolution import convolve
from quaternion_mrf.toolbox.phase import phase_correlate
from quaternion_mrf.toolbox.two_sided import iqft_two_sided, qft_two_sided

__version__ = "0.2.0"

__all__ = [
    "GREY_AXIS",
    "MRF",
    "ONE",
    "Completion",
    "I",
    "ImageMRF",
    "InputError",
    "J",
    "K",
    "Lattice",
    "Quaternion",
    "SSDSurfaces",
    "Settings",
    "Solution",
    "TableMRF",
    "belief",
    "build_lattice",
    "choose_patch_size",
    "complete",
    "composite",
    "confusion",
    "convolve",
    "correlate",
    "correlate_direct",
    "energy",
    "entropy_spread",
    "from_rgb",
    "iqft",
    "iqft_two_sided",
    "match_template",
    "message",
    "parallel",
    "perpendicular",
    "phase_correlate",
    "priority_bp",
    "prune",
    "qft",
    "qft_direct",
    "qft_two_sided",
    "solve",
    "ssd",
    "ssd_surface_direct",
    "to_rgb",
]
