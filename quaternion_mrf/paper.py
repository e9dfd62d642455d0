"""The ``paper`` preset: Ho and Goecke's method from end to end.

``complete(image, mask, "paper", plain=True)`` runs this function on the plain code of algebra/, signals/,
model/ and inference/. Without ``plain``, it runs on a faster MRF from fast/, which gives the same result.
"""

from quaternion_mrf import paper_limits
from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.events import Observer, Started
from quaternion_mrf.inference.passes import Settings, priority_bp
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.lattice import Lattice, build_lattice
from quaternion_mrf.model.patch_size import choose_patch_size
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.model.thresholds import typical_ssd
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.pixels.search_image import search_image
from quaternion_mrf.result import Completion


def complete_paper(
    image: Array,
    hole: Mask,
    source: Mask | None,
    p: Parameters,
    observer: Observer,
    mrf_class: type[ImageMRF] = ImageMRF,
) -> Completion:
    """Fill the hole of an ``(H, W, C)`` image with patches from the source region.

    ``p`` is a dictionary of the parameters in spec/parameters.yaml. Those that are set to "auto" are
    missing from it, and are derived from the image here.
    """
    source = ~hole if source is None else source & ~hole
    paper_limits.check_hole(hole, p)  # refuses a job that would take too long
    rgb = search_image(image, hole)  # the image as 8-bit RGB; an 8-bit RGB image stays as it is

    # Section 5: the parameters. Section 2.1: the nodes and edges.
    p = with_geometry(p, rgb, source)
    lattice = build_lattice(hole, p["w"], p["h"], p["gap_x"], p["gap_y"])
    paper_limits.check_lattice(lattice, source, p)  # refuses patches that do not overlap or do not fit
    p = with_thresholds(p, rgb, source, lattice)

    # Section 4: the potentials. Section 2.2: the search for the labelling of least energy.
    mrf = mrf_class(rgb, hole, source, lattice)
    observer(Started(p, lattice.nodes, mrf.labels))
    solution = priority_bp(mrf, bp_settings(p), observer)

    # Copy the chosen patches into the hole.
    labels = mrf.labels[solution.labelling]
    completed = composite(image, hole, lattice, labels)
    return Completion(completed, p, lattice.nodes, labels, solution.energies[-1], solution.order)


def with_geometry(p: Parameters, rgb: Array, source: Mask) -> Parameters:
    """``p`` with the patch size w = h and the gaps of h / 2 added, unless they are given (section 5)."""
    sizes = range(p["size_min"], p["size_max"] + 1, p["size_step"])
    w: int = p.get("w") or p.get("h") or choose_patch_size(rgb, source, sizes, p["entropy_bins"])
    h: int = p.get("h", w)
    derived = {"w": w, "h": h, "gap_x": w // 2, "gap_y": h // 2}
    return derived | p  # a value in p overrides a derived one


def with_thresholds(p: Parameters, rgb: Array, source: Mask, lattice: Lattice) -> Parameters:
    """``p`` with the thresholds of section 2.2 added, unless they are given.

    The paper gives no values. Here all three are multiples of SSD_0, a percentage of the typical SSD.
    """
    SSD_0 = p.get("SSD_0", typical_ssd(rgb, source, lattice) * p["SSD_0_percent"] // 100)
    derived = {"SSD_0": SSD_0, "b_conf": -SSD_0, "b_prune": -2 * SSD_0, "SSD_similar": SSD_0 // 2}
    return derived | p


def bp_settings(p: Parameters) -> Settings:
    """The parameters that belief propagation needs."""
    return Settings(p["b_conf"], p["b_prune"], p["SSD_similar"], p["L_min"], p["L_max"], p["iterations"])
