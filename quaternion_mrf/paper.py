"""All steps of Ho and Goecke's method, which users choose as the ``paper`` preset.

``complete(image, mask, "paper", plain=True)`` runs this function on the simple, slow code in algebra/,
signals/, model/ and inference/. Without ``plain``, it uses an MRF from fast/, which gives the same result.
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
    params: Parameters,
    observer: Observer,
    mrf_class: type[ImageMRF] = ImageMRF,
) -> Completion:
    """Fill the hole of an ``(H, W, C)`` image with patches from the source region.

    ``params`` is a dictionary of the parameters. spec/parameters.yaml gives each one's default and the reason
    for it. Those that are set to "auto" are missing from the dictionary, and are derived from the image here.
    ``mrf_class`` is the one place where fast/ substitutes its own code.
    """
    source = ~hole if source is None else source & ~hole
    paper_limits.check_hole(hole, params)  # refuses a job that would take too long
    rgb = search_image(image, hole)  # converts other pixel types to 8-bit RGB

    # Section 5: the parameters. Section 2.1: the nodes and edges.
    params = with_geometry(params, rgb, source)
    lattice = build_lattice(hole, params["w"], params["h"], params["gap_x"], params["gap_y"])
    paper_limits.check_lattice(lattice, source, params)  # refuses patches that do not overlap or do not fit
    params = with_thresholds(params, rgb, source, lattice)

    # Section 4: the potentials. Section 2.2: the search for the labelling of least energy.
    mrf = mrf_class(rgb, hole, source, lattice)
    observer(Started(params, lattice.nodes, mrf.labels))
    solution = priority_bp(mrf, bp_settings(params), observer)

    # Copy the chosen patches into the hole.
    corners = mrf.labels[solution.labelling]
    completed = composite(image, hole, lattice, corners)
    return Completion(completed, params, lattice.nodes, corners, solution.energies[-1], solution.order)


def with_geometry(params: Parameters, rgb: Array, source: Mask) -> Parameters:
    """Add the patch size and the gaps where not given: w = h, gap_x = w / 2, gap_y = h / 2 (section 5)."""
    if "w" in params:
        w: int = params["w"]
    elif "h" in params:
        w = params["h"]
    else:
        sizes = range(params["size_min"], params["size_max"] + 1, params["size_step"])
        w = choose_patch_size(rgb, source, sizes, params["entropy_bins"])
    h = params.get("h", w)
    derived = {"w": w, "h": h, "gap_x": w // 2, "gap_y": h // 2}
    return derived | params  # a value in params overrides a derived one


def with_thresholds(params: Parameters, rgb: Array, source: Mask, lattice: Lattice) -> Parameters:
    """Add the thresholds of section 2.2 where they are not given.

    The paper gives no values. Here all three are proportional to SSD_0, a percentage of the typical SSD.
    """
    SSD_0 = params.get("SSD_0", typical_ssd(rgb, source, lattice) * params["SSD_0_percent"] // 100)
    derived = {"SSD_0": SSD_0, "b_conf": -SSD_0, "b_prune": -2 * SSD_0, "SSD_similar": SSD_0 // 2}
    return derived | params


def bp_settings(params: Parameters) -> Settings:
    """The parameters that belief propagation needs."""
    return Settings(
        params["b_conf"],
        params["b_prune"],
        params["SSD_similar"],
        params["L_min"],
        params["L_max"],
        params["iterations"],
    )
