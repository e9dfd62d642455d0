"""The jobs that the ``paper`` preset refuses. These checks never change a result, so a port can skip them."""

from quaternion_mrf.arrays import Mask
from quaternion_mrf.errors import InputError
from quaternion_mrf.model.lattice import Lattice, is_label
from quaternion_mrf.parameters import Parameters

# Rough costs on one desktop core, for the estimate in an error message.
_SECONDS_PER_NODE_AND_PIXEL = 3e-7
_BYTES_PER_PIXEL = 1000

# Memory grows with the pixels even when the nodes are few, so a job counts as at least this many nodes.
_LEAST_NODES = 500


def check_hole(hole: Mask, p: Parameters) -> None:
    """Refuse at once a job that is too large even with the widest gaps, which give the fewest nodes."""
    widest = max(p.get("w", 0), p.get("h", 0), p["size_max"]) // 2
    pixels_per_node = p.get("gap_x", widest) * p.get("gap_y", widest)
    _check_work(int(hole.sum()) // pixels_per_node, hole.size, p)


def check_lattice(lattice: Lattice, source: Mask, p: Parameters) -> None:
    """Refuse windows that do not overlap, a source with no label, and a job with too many nodes."""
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
    _check_work(len(lattice.nodes), source.size, p)


def _check_work(nodes: int, pixels: int, p: Parameters) -> None:
    """The work is nodes × pixels in millions, rounded up. The time of a run is proportional to it."""
    work = -(-max(nodes, _LEAST_NODES) * pixels // 10**6)
    if work > p["max_work"]:
        minutes = max(nodes, 1) * pixels * _SECONDS_PER_NODE_AND_PIXEL / 60
        gigabytes = pixels * _BYTES_PER_PIXEL / 1e9
        raise InputError(
            f"too large for the paper preset (roughly {minutes:,.0f} min and {gigabytes:.1f} GB): "
            f"use the photo preset, or crop around the hole; to insist, set max_work to {work} or more"
        )
