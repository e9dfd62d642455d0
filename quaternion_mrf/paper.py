"""The ``paper`` preset: Ho & Goecke's method from end to end, at full size and over all labels."""

from dataclasses import fields

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.events import Observer, Started
from quaternion_mrf.inference.passes import Settings, priority_bp
from quaternion_mrf.model.compositing import composite
from quaternion_mrf.model.lattice import Lattice, build_lattice, is_label
from quaternion_mrf.model.patch_size import choose_patch_size
from quaternion_mrf.model.potentials import ImageMRF
from quaternion_mrf.model.thresholds import typical_ssd
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.pixels.search_image import search_image
from quaternion_mrf.result import Completion

# For the estimate in a refusal: seconds for each node × pixel on one desktop core, and bytes for each pixel.
_SECONDS_EACH, _BYTES_A_PIXEL, _LEAST_NODES = 3e-7, 1000, 500


def complete_paper(
    image: Array, hole: Mask, source: Mask | None, p: Parameters, observer: Observer
) -> Completion:
    """Fill the hole of an ``(H, W, C)`` image. ``p`` lacks the parameters that are to be derived."""
    source = ~hole if source is None else source & ~hole
    _check_work(_fewest_nodes(hole, p), hole.size, p)  # before any of the work
    rgb = search_image(image, hole)

    p = with_geometry(p, rgb, source)
    lattice = build_lattice(hole, p["w"], p["h"], p["gap_x"], p["gap_y"])
    _check_lattice(lattice, source)
    _check_work(len(lattice.nodes), hole.size, p)
    p = with_thresholds(p, rgb, source, lattice)

    mrf = ImageMRF(rgb, hole, source, lattice)
    observer(Started(p, lattice.nodes, mrf.labels))
    solution = priority_bp(mrf, Settings(*(p[field.name] for field in fields(Settings))), observer)

    labels = mrf.labels[solution.labelling]
    completed = composite(image, hole, lattice, labels)
    return Completion(completed, p, lattice.nodes, labels, solution.energies[-1], solution.order)


def with_geometry(p: Parameters, rgb: Array, source: Mask) -> Parameters:
    """Add what is missing of w = h, from the patch entropies, and gap = h / 2 (section 5)."""
    sizes = range(p["size_min"], p["size_max"] + 1, p["size_step"])
    w: int = p.get("w") or p.get("h") or choose_patch_size(rgb, source, sizes, p["entropy_bins"])
    h: int = p.get("h", w)
    return {"w": w, "h": h, "gap_x": w // 2, "gap_y": h // 2} | p


def with_thresholds(p: Parameters, rgb: Array, source: Mask, lattice: Lattice) -> Parameters:
    """Add what is missing of the three thresholds, which all scale from SSD_0."""
    SSD_0 = p.get("SSD_0", typical_ssd(rgb, source, lattice) * p["SSD_0_percent"] // 100)
    return {"SSD_0": SSD_0, "b_conf": -SSD_0, "b_prune": -2 * SSD_0, "SSD_similar": SSD_0 // 2} | p


def _check_lattice(lattice: Lattice, source: Mask) -> None:
    if lattice.gap_x >= lattice.w or lattice.gap_y >= lattice.h:
        raise InputError(
            f"gaps of {lattice.gap_x}×{lattice.gap_y} leave {lattice.w}×{lattice.h} patches no overlap: "
            f"give gap_x at most {lattice.w - 1} and gap_y at most {lattice.h - 1}"
        )
    if not is_label(source, lattice.w, lattice.h).any():
        raise InputError(
            f"no room for a {lattice.w}×{lattice.h} patch outside the hole: "
            "use a smaller hole, a larger source region or a smaller patch"
        )


def _fewest_nodes(hole: Mask, p: Parameters) -> int:
    """How many nodes the hole has at least, whichever patch size is chosen."""
    widest = max(p.get("w", 0), p.get("h", 0), p["size_max"]) // 2
    cell: int = p.get("gap_x", widest) * p.get("gap_y", widest)
    return int(hole.sum()) // cell


def _check_work(nodes: int, pixels: int, p: Parameters) -> None:
    """Time grows as nodes × pixels. Memory grows as pixels, so few nodes do not excuse a large picture."""
    work = -(-max(nodes, _LEAST_NODES) * pixels // 10**6)
    if work > p["max_work"]:
        minutes, gigabytes = max(nodes, 1) * pixels * _SECONDS_EACH / 60, pixels * _BYTES_A_PIXEL / 1e9
        raise InputError(
            f"too large for the paper preset (roughly {minutes:,.0f} min and {gigabytes:.1f} GB): "
            f"use the photo preset, or crop around the hole; to insist, set max_work to {work} or more"
        )
