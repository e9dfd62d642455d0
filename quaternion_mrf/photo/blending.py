"""From labels to pixels, at full size and depth, by Poisson blending.

A patch seldom has exactly the brightness of its neighbours or of the rim. So a smooth correction is added to
the composite. It keeps the gradients of the patches, and removes the steps between them and at the rim.
"""

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.canvas import Crop
from quaternion_mrf.photo.composite import Composite
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.grids import bilinear, block_sums, centres, pixels_of, put
from quaternion_mrf.photo.memory import MOST_UNKNOWNS
from quaternion_mrf.photo.poisson import Laplacian, conjugate_gradients
from quaternion_mrf.photo.views import Views

_PIXELS_AT_ONCE = 2**16  # bounds the memory for a large hole


def blend(
    out: Array,
    crop: Crop,
    field: Field,
    labels: Integers,
    views: Views | None,
    p: Parameters,
    copy_only: bool,
) -> None:
    """Write the fill of the crop's target to the ``(H, W, C)`` array ``out``. Only source pixels are used."""
    colours = np.multiply(crop.pixels.transpose(2, 0, 1), crop.source, order="C")
    composite = Composite(colours, crop.source, 1, field, labels, views, p["sharpness"])
    area, reduction = np.count_nonzero(crop.target), 1
    while area > MOST_UNKNOWNS * reduction**2 and reduction < field.scale:
        reduction *= 2
    height = max(_PIXELS_AT_ONCE * len(crop.target) // max(int(area), 1) // 2, 1)
    strips = (
        pixels_of(crop.target[top : top + height]) + np.array([[top], [0]])
        for top in range(0, len(out), height)
    )
    strips = (pixels for pixels in strips if pixels.size)
    screening = max((p["fade"] * reduction / (field.radius * field.scale)) ** 2, 1e-6)

    def write(pixels: Integers, u: Array, correction: Array, limits: Array) -> None:
        """The corrected colours stay within those of the patches and the rim."""
        fill = (u + correction).clip(np.minimum(u, limits[:, :1]), np.maximum(u, limits[:, 1:]))
        put(out, pixels, fill)

    if copy_only:
        for pixels in strips:
            out[*pixels] = composite.copied(pixels).T
    elif reduction == 1:
        pixels, u, correction, limits = _corrected(composite, colours, crop.source, crop.target, screening, p)
        write(pixels[:, :area], u[:, :area], correction[:, :area], limits)
    else:
        count, target = block_sums(crop.source, reduction), block_sums(crop.target, reduction) > 0
        means, source = block_sums(colours, reduction) / np.maximum(count, 1), count > 0
        reduced = Composite(means, source, reduction, field, labels, views, p["sharpness"])
        pixels, u, correction, limits = _corrected(reduced, means, source & ~target, target, screening, p)
        corrections, filled = np.zeros((2, len(means) + 1, *target.shape), correction.dtype)
        corrections[:-1, *pixels], corrections[-1, *pixels] = correction, 1
        filled[:-1, *pixels], filled[-1, *pixels] = (u + correction).clip(limits[:, :1], limits[:, 1:]), 1
        for pixels in strips:
            ((u,), is_bare), points = composite.blended(pixels), centres(pixels) / reduction
            u[:, is_bare] = _enlarged(filled, points[:, is_bare])
            write(pixels, u, _enlarged(corrections, points) * ~is_bare, limits)


def _enlarged(planes: Array, points: Array) -> Array:
    """All planes but the last at the points. The last is 1 where they are defined, and 0 elsewhere."""
    samples = bilinear(planes, points)
    return np.asarray(samples[:-1] / samples[-1])


def _corrected(
    composite: Composite, colours: Array, source: Mask, target: Mask, screening: float, p: Parameters
) -> tuple[Integers, Array, Array, Array]:
    """The pixels of the target and the rim, the composite and its correction there, and the colour range."""
    # Number the pixels of the padded and flattened picture.
    stride, is_target, is_source = target.shape[1] + 2, np.pad(target, 1).ravel(), np.pad(source, 1).ravel()
    inside = np.flatnonzero(is_target)
    around = inside + np.array([[1], [stride], [-1], [-stride]])
    is_inner, is_rim = is_target[around], is_source[around]
    n, flat = len(inside), np.concatenate([inside, around[is_rim]])
    number = np.zeros(len(is_target), np.int64)
    number[flat] = np.arange(len(flat))
    neighbours, rows = number[around], flat // stride
    pixels = np.stack([rows, flat - rows * stride]) - 1

    # A step to the next pixel also changes the weights. That part of the composite's gradient is the seam.
    (u, down, across), is_bare = composite.blended(pixels, ((0, 0), (1, 0), (0, 1)))
    down -= u
    across -= u
    seams = across[:, :n], down[:, :n], -across.take(neighbours[2], axis=1), -down.take(neighbours[3], axis=1)
    is_linked, rim = is_inner | is_rim, colours[:, *pixels[:, n:]]
    b = np.asarray(sum(linked * seam for linked, seam in zip(is_linked, seams, strict=True)))
    if is_bare.any():  # a bare pixel has no gradient to keep, so it is interpolated from its neighbours
        side, i = np.nonzero(is_linked & (is_bare[:n] | is_bare[neighbours]))
        np.add.at(b.T, i, (u[:, neighbours[side, i]] - u[:, i] - np.stack(seams, axis=1)[:, side, i]).T)
    np.add.at(b.T, np.nonzero(is_rim)[1], (rim - u[:, n:]).T)
    # The screening term lets the correction die away, and settles it where no rim does.
    diagonal = is_linked.sum(axis=0, dtype=np.float32) + screening
    A = Laplacian(
        pixels[:, :n], np.where(is_inner, neighbours, np.arange(n)), is_inner.astype(np.float32), diagonal
    )
    correction = np.concatenate([conjugate_gradients(A, b, p["poisson_iterations"]), rim - u[:, n:]], axis=1)
    seen = np.concatenate([u[:, :n], rim], axis=1)
    return pixels, u, correction, np.stack([seen.min(axis=1), seen.max(axis=1)], axis=1)
