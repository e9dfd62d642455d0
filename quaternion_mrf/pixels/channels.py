"""What the channels of an ``(H, W, C)`` image mean: grey, grey and alpha, RGB, or RGB and alpha."""

import numpy as np

from quaternion_mrf.arrays import Array, Mask


def has_alpha(image: Array) -> bool:
    """Whether the last channel is alpha."""
    return image.shape[2] in (2, 4)


def colour_of(image: Array) -> Array:
    """A view of the channels other than alpha."""
    return image[..., :-1] if has_alpha(image) else image


def white(image: Array) -> float:
    """The value that stands for white, and for opaque, in a file of this image's depth."""
    return 1.0 if image.dtype.kind == "f" else np.iinfo(image.dtype).max


def opacity(image: Array, known: Mask) -> Array | None:
    """Alpha as ``(H, W, 1)`` shares of its peak, or None if the known pixels all have the same."""
    if not has_alpha(image):
        return None
    alpha = image[..., -1][known]
    if not alpha.size or (peak := alpha.max()) <= max(alpha.min(), 0):
        return None
    shares: Array = np.where(known, image[..., -1], peak).clip(0) / np.result_type(image, np.float32).type(
        peak
    )
    return shares[..., None]
