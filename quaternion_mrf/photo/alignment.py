"""Fit homographies that map the ring around the hole onto other parts of the picture.

The method is inverse compositional Gauss-Newton (Lucas-Kanade), on many homographies at once.
"""

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.photo.grids import bilinear, centres
from quaternion_mrf.photo.pyramid import Level
from quaternion_mrf.photo.random_integers import RandomIntegers
from quaternion_mrf.photo.similarity import LEAST_DETAIL, SECTORS, Similarity, detail, ring

_SAMPLES, _ITERATIONS = 900, 5
_DAMPING = 0.002 * np.diag([1, 1, 0.1, 1, 1, 0.1, 2, 2])  # least for the shift, most for perspective
_OVER_RELAXATION = 1.2  # robust weights make the plain steps too short
_UNSEEN = 0.1  # a sector that lands mostly outside the source does not count as fitting


def project(H: Array, points: Array) -> Array:
    """The ``(2, ..., N)`` images of ``(2, N)`` points under ``(..., 3, 3)`` homographies."""
    q = H[..., :2] @ points + H[..., 2:]
    return np.asarray((q[..., :2, :] / np.maximum(q[..., 2:, :], 1e-3)).swapaxes(0, -2))


def aligned(
    H: Array, level: Level, similarity: Similarity, radius: float, rng: RandomIntegers
) -> tuple[Array, Array]:
    """The ``(K, 3, 3)`` homographies refined on one level, and their ``(K, SECTORS)`` similarities."""
    image, pixels = np.pad(detail(level), 1, constant_values=np.nan), ring(level, radius)
    y, x = pixels[:, np.flatnonzero(np.bincount(rng.below(pixels.shape[1], _SAMPLES)))] + 1
    samples = np.stack([image[y, x], image[y + 1, x] - image[y - 1, x], image[y, x + 1] - image[y, x - 1]])
    is_usable = np.isfinite(samples).all(axis=0)
    (g, gy, gx), points = samples[:, is_usable], centres(np.stack([y, x])[:, is_usable] - 1) * level.scale
    image[1:-1, 1:-1][level.source < 0.99] = np.nan
    sectors = np.eye(SECTORS, dtype=np.float32)[
        similarity.weights(points).argmax(axis=1)
    ]  # (samples, SECTORS)
    count = sectors.sum(axis=0)
    floor = LEAST_DETAIL**2 * count + _UNSEEN * (g * g) @ sectors + 1e-6

    # The eight parameters act on coordinates in which the ring is about the unit circle.
    (middle_y, middle_x), unit = similarity.centres.mean(axis=1), 1.3 * radius
    from_unit = np.array([[unit, 0, middle_y], [0, unit, middle_x], [0, 0, 1]], np.float32)
    y, x = points = project(np.linalg.inv(from_unit), points)
    radial = gy * y + gx * x
    J = np.stack([gy * y, gy * x, gy, gx * y, gx * x, gx, -radial * y, -radial * x], axis=1) * (
        unit / level.scale / 2
    )
    JJ, H = (J[:, :, None] * J[:, None]).reshape(-1, 64), H @ from_unit

    for iteration in range(_ITERATIONS + 1):
        f = bilinear(image, project(H, points) / level.scale + 1)
        is_seen = np.isfinite(f)
        f[~is_seen] = 0
        error, energy = (f - g) * is_seen, (f * f + g * g * is_seen) @ sectors + floor
        fit = 2 * (f * g) @ sectors / energy
        if iteration == _ITERATIONS:
            break
        # Sectors that fit already weigh most, so a view can settle on one plane and ignore the others.
        precision = count / energy
        w = (np.maximum(fit, 0.05) ** 2 * precision) @ sectors.T * is_seen
        w /= 1 + 2 * error**2 * (precision @ sectors.T)  # Cauchy's robust weights
        A = (w @ JJ).reshape(-1, 8, 8)
        A = A + _DAMPING * (A[:, 2:3, 2:3] + A[:, 5:6, 5:6] + 1e-6)
        step = np.zeros((len(H), 9))
        step[:, :8] = _OVER_RELAXATION * np.linalg.solve(A, ((w * error) @ J)[..., None])[..., 0]
        H = H @ np.linalg.inv(np.eye(3) + step.reshape(-1, 3, 3)).astype(np.float32)
    return H @ np.linalg.inv(from_unit), fit
