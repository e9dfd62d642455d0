"""Mistakes in the exact operations, from the SSD to a whole completion (spec/method.md, 2.4 to 6.3)."""

from typing import Any

import numpy as np

from quaternion_mrf.conformance import reference
from quaternion_mrf.conformance.mistakes.given import Given, Mistake
from quaternion_mrf.inference.mrf import energy


def _swapped_sides(x: Given) -> Any:
    return x.right(w=x.h, h=x.w)


def _last_label_wins_pruning(x: Given) -> Any:
    return len(x.b) - 1 - x.right(b=x.b[::-1], distances=x.distances[::-1, ::-1])[::-1]


def _short_scan(x: Given) -> Any:
    scanned = np.sort(x.b)[-max(256, x.got["kept"].size) :]
    return x.right(b_prune=max(x.b_prune, scanned[0] - x.b.max()))


def _last_label_wins_the_node(x: Given) -> Any:
    order, active, labelling, energies = x.right()
    for t in range(len(energies)):
        rows = x.right(iterations=t + 1)[1]
        labelling = [max((b, label) for i, label, b in rows if i == node)[1] for node in range(len(x.V))]
        energies[t] = energy(reference.table_mrf(x.V, x.edges, x.V_pair), labelling)
    return order, active, labelling, energies


def _last_patch_wins(x: Given) -> Any:
    completed = x.pixels.copy()
    for node, label in zip(x.nodes, x.labels, strict=True):
        for y, z in np.argwhere(x.hole) - node:
            if 0 <= y < x.h and 0 <= z < x.w:
                completed[node[0] + y, node[1] + z] = x.pixels[label[0] + y, label[1] + z]
    return completed


def _size_with_the_hole(x: Given) -> Any:
    size = reference.patch_size(x.image, x.source, x.size_min, x.size_max, x.size_step, x.entropy_bins)
    return x.right() if x.w.size or x.h.size else x.right(w=[size])


_OVERFLOW: dict[str, Mistake] = {"a sum overflows 32 bits": lambda x: np.array(x.right()).astype(np.int32)}
_SINGLE: dict[str, Mistake] = {"an integer is held in single precision": lambda x: np.float32(x.right())}

IN_INTEGERS: dict[str, dict[str, Mistake]] = {
    "ssd": {
        "the difference is squared as a quaternion, as Eq. 14 is printed": lambda x: -x.right(),
        "the mask is ignored": lambda x: x.right(mask=np.ones_like(x.mask)),
        "the mask is inverted": lambda x: x.right(mask=1 - x.mask),
        "the patch is flipped, as in a convolution": lambda x: x.right(
            g=x.g[::-1, ::-1], mask=x.mask[::-1, ::-1]
        ),
        **_SINGLE,
    },
    "lattice": {
        "w and h are swapped": _swapped_sides,
        "gap_x and gap_y are swapped": lambda x: x.right(gap_x=x.gap_y, gap_y=x.gap_x),
        "a node is given by its centre": lambda x: (x.right()[0] + (x.h // 2, x.w // 2), x.right()[1]),
        "corners count from 1": lambda x: (x.right()[0] + 1, x.right()[1] + 1),
    },
    "labels": {
        "w and h are swapped": _swapped_sides,
        "the last row and column of labels are missed": lambda x: x.right(source=x.source[:-1, :-1]),
        "labels are in column-major order": lambda x: x.right(source=x.source.T, w=x.h, h=x.w)[:, ::-1],
        "corners count from 1": lambda x: x.right() + 1,
    },
    "node_potential": {
        "pixels in the hole are compared": lambda x: x.right(hole=np.zeros_like(x.hole)),
        "pixels beyond the image count as black": lambda x: x.right(
            image=np.pad(x.image, ((x.h, x.h), (x.w, x.w), (0, 0))),
            hole=np.pad(x.hole, ((x.h, x.h), (x.w, x.w))),
            node=np.add(x.node, (x.h, x.w)),
            labels=np.add(x.labels, (x.h, x.w)),
        ),
        **_SINGLE,
    },
    "pairwise_potential": {
        "the overlap is taken on the wrong side": lambda x: x.right(node_i=x.node_j, node_j=x.node_i),
        "whole patches are compared, not their overlap": lambda x: x.right(node_j=x.node_i),
        **_SINGLE,
    },
    "distance": {"the mean is taken, not the sum": lambda x: x.right() // (x.w * x.h), **_SINGLE},
    "energy": {
        "each edge counts twice": lambda x: x.right(V_pair=2 * x.V_pair),
        "the pairwise tables are transposed": lambda x: x.right(V_pair=x.V_pair.swapaxes(1, 2)),
        **_OVERFLOW,
    },
    "entropy_spread": {
        "patches that meet the hole are sampled": lambda x: x.right(source=np.ones_like(x.source)),
        "there are always 256 bins": lambda x: x.right(entropy_bins=256),
    },
    "patch_size": {
        "size_max itself is not tried": lambda x: x.right(size_max=max(x.size_max - 1, x.size_min)),
        "patches that meet the hole are sampled": lambda x: x.right(source=np.ones_like(x.source)),
    },
    "thresholds": {
        "pixels in the hole are compared": lambda x: x.right(source=np.ones_like(x.source)),
        "gap_x and gap_y are swapped": lambda x: x.right(gap_x=x.gap_y, gap_y=x.gap_x),
        "b_conf and b_prune are positive": lambda x: tuple(map(abs, x.right())),
    },
    "message": {
        "the minimum is not subtracted": lambda x: ((x.V_i + x.incoming.sum(0))[:, None] + x.V_ij).min(0),
        "incoming messages are subtracted": lambda x: x.right(incoming=-x.incoming),
        "the node potential is left out": lambda x: x.right(V_i=0 * x.V_i),
        **_OVERFLOW,
    },
    "belief": {
        "the belief is a cost, with no minus sign": lambda x: -x.right(),
        "incoming messages are added": lambda x: x.right(incoming=-x.incoming),
        **_OVERFLOW,
    },
    "priority": {
        "a label exactly at b_conf is not counted": lambda x: x.right(b_conf=x.b_conf + 1),
        "beliefs are not made relative": lambda x: ((x.b >= x.b_conf).sum(), x.right()[1]),
    },
    "prune": {
        "the similarity rule is inverted, as the paper prints it": lambda x: x.right(
            distances=-x.distances, SSD_similar=1 - x.SSD_similar
        ),
        "the tie rule: the highest label goes first, not the lowest": _last_label_wins_pruning,
        "a label exactly at b_prune is refused": lambda x: x.right(b_prune=x.b_prune + 1),
        "a label exactly at SSD_similar is refused": lambda x: x.right(SSD_similar=x.SSD_similar + 1),
        "labels are not topped up to L_min": lambda x: x.right(L_min=1),
        "label numbers are sorted as text": lambda x: sorted(x.right(), key=str),
        "only the best few hundred labels are scanned": _short_scan,
    },
    "priority_bp": {
        "the tie rule: the highest label wins a node, not the lowest": _last_label_wins_the_node,
        "there is only one iteration": lambda x: x.right(iterations=1),
        "the pairwise tables are transposed": lambda x: x.right(V_pair=x.V_pair.swapaxes(1, 2)),
        "labels are never pruned": lambda x: x.right(L_max=x.V.shape[1]),
        "b_prune is used for b_conf": lambda x: x.right(b_conf=x.b_prune),
    },
    "composite": {
        "the mean is rounded down": lambda x: np.floor(x.right(pixels=x.pixels.astype(float))),
        "halves are rounded to even, not up": lambda x: np.rint(x.right(pixels=x.pixels.astype(float))),
        "the last patch wins, with no blending": _last_patch_wins,
    },
    "complete": {
        "the source mask is ignored": lambda x: x.right(source=~x.hole),
        "a given SSD_0 is ignored": lambda x: x.right(SSD_0=[]),
        "a threshold of 0 is read as automatic": lambda x: x.right(
            **{name: [] for name, value in x.arguments.items() if np.array_equal(value, [0])}
        ),
        "the hole is left in the source when the patch size is chosen": _size_with_the_hole,
    },
}
