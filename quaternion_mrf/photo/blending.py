"""From labels to pixels, at full size and depth: blend the patches' gradients, and integrate them.

A patch seldom has quite the brightness of its neighbours or of the rim. Its gradients do not depend on
that, so the picture that fits them best shows no seam.

As in patches.py, pictures have a frame and are flattened. Colours are ``(channels, pixels)``.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.poisson import Laplacian, solve


def blend(
    image: Array,
    target: Mask,
    source: Mask,
    field: Field,
    labels: Integers,
    p: Parameters,
    copy_only: bool = False,
) -> None:
    """Fill the target of an ``(H, W, C)`` image in place. Only source pixels are read."""
    frame = (field.patches.w + 1) * field.scale
    stride = target.shape[1] + 2 * frame
    colours, is_target, is_source = (_framed(a, frame) for a in (image.transpose(2, 0, 1), target, source))
    sides = np.array([[1], [stride], [-1], [-stride]])

    # Number the target's pixels, and after them the rim's.
    inside = np.flatnonzero(is_target)
    around = inside + sides
    is_inner = is_target[around]
    rim = around[~is_inner]
    n, pixels = len(inside), np.concatenate([inside, rim])
    number = np.empty(len(is_target), np.int64)
    number[pixels] = np.arange(len(pixels))
    neighbours = number[around]
    rows = pixels // stride
    places = np.stack([rows, pixels - rows * stride]) - frame

    u, across, down = _blended(colours, is_source, stride, pixels, places, field, labels, p, copy_only)
    if copy_only:
        image[*places[:, :n]] = u[:, :n].T
        return
    u[:, n:] = colours[:, rim]
    # Where the steps of u differ from the blended ones, a correction makes up for it.
    is_linked = is_inner | is_source[around]
    wanted = (
        across[:, :n],
        down[:, :n],
        -across.take(neighbours[2], axis=1),
        -down.take(neighbours[3], axis=1),
    )
    b = sum(is_linked[s] * (u.take(neighbours[s], axis=1) - u[:, :n] - wanted[s]) for s in range(4))
    # The correction fades over about the hole's radius, which also settles it where no rim holds it.
    fade = (p["fade"] / (field.radius * field.scale)) ** 2
    A = Laplacian(
        places[:, :n],
        np.where(is_inner, neighbours, np.arange(n)),
        is_inner.astype(np.float32),
        is_linked.sum(axis=0, dtype=np.float32) + max(fade, 1e-6),
    )
    fill = u[:, :n] + solve(A, np.asarray(b), p["poisson_iterations"])

    # Stay within the colours of the patches and the rim.
    seen = u.compress(np.concatenate([np.ones(n, bool), is_source[rim]]), axis=1)
    fill = fill.clip(seen.min(axis=1, keepdims=True), seen.max(axis=1, keepdims=True))
    image[*places[:, :n]] = (fill if image.dtype.kind == "f" else np.rint(fill)).T


def _blended(
    colours: Array,
    is_source: Mask,
    stride: int,
    pixels: Integers,
    places: Integers,
    field: Field,
    labels: Integers,
    p: Parameters,
    copy_only: bool,
) -> tuple[Array, Array, Array]:
    """The mean colour of the four patches laid over each pixel, and their mean steps across and down."""
    gap = field.patches.gap * field.scale
    # Each node's offset by its row and column in the lattice. No node is an offset that leaves the picture.
    # The table starts one cell before the picture, and has spare cells after it.
    cells = places // gap + 1
    columns = int(cells[1].max()) + 3
    offsets = np.full((cells[0].max() + 3, columns), len(is_source))
    offsets[*(field.lattice.nodes.T // field.patches.gap + 2)] = (
        field.offsets(labels) @ (stride, 1) * field.scale
    )
    cell, (y, x) = cells[0] * columns + cells[1], places - (cells - 1) * gap
    window = np.sin(np.pi * (np.arange(2 * gap, dtype=np.float32) + 0.5) / (2 * gap)) ** p["sharpness"]
    is_usable = is_source[:-stride] & is_source[1 : 1 - stride] & is_source[stride:]

    sums = np.zeros((3, len(colours), len(pixels)), np.result_type(colours, np.float32))
    weights = np.zeros(len(pixels), np.float32)
    for below, right in np.ndindex(2, 2):
        origins = pixels + offsets.take(cell + (below * columns + right))
        weight = window[(1 - below) * gap :].take(y) * window[(1 - right) * gap :].take(x)
        weight *= is_usable.take(origins, mode="clip")
        if copy_only:
            wins = weight > weights
            weights[wins], sums[0][:, wins] = weight[wins], colours[:, origins[wins]]
            continue
        weights += weight
        for total, step in zip(sums, (0, 1, stride), strict=True):
            total += weight * colours.take(origins + step, axis=1, mode="clip")
    if copy_only:
        sums[0][:, weights == 0] = colours[:, is_source][:, :1]
        return sums[0], sums[1], sums[2]
    if (is_bare := weights == 0).any():  # no patch has source here: be smooth
        sums[..., is_bare], weights[is_bare] = colours[:, is_source].mean(axis=1, keepdims=True), 1
    sums /= weights
    return sums[0], sums[1] - sums[0], sums[2] - sums[0]


def _framed(image: Array, frame: int) -> Array:
    *channels, height, width = image.shape
    framed = np.zeros((*channels, height + 2 * frame, width + 2 * frame), image.dtype)
    framed[..., frame:-frame, frame:-frame] = image
    return framed.reshape(*channels, -1)
