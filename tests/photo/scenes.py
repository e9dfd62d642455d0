"""Synthetic pictures whose right fill is known, and the parts of the preset for tests of single steps."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from quaternion_mrf import complete
from quaternion_mrf.parameters import resolve
from quaternion_mrf.photo.canvas import Crop

P = resolve("photo", {})


def disc(shape, row, column, radius):
    y, x = np.indices(shape[:2])
    return np.hypot(y - row, x - column) < radius


def box(shape, window):
    mask = np.zeros(shape[:2], bool)
    mask[window] = True
    return mask


def grainy(image, deviation=3, seed=0):
    """An 8-bit RGB picture with Gaussian noise, so that it is not taken for a picture of few colours."""
    image = np.atleast_3d(image)
    noise = np.random.default_rng(seed).normal(0, deviation, (*image.shape[:2], 3))
    return (image + noise).round().clip(0, 255).astype(np.uint8)


def clouds(shape, size, seed=0):
    """A smooth random texture with blobs of about this size. Its mean is 0 and its deviation is 1."""
    fy, fx = np.meshgrid(*map(np.fft.fftfreq, shape), indexing="ij")
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=shape))
    texture = np.fft.ifft2(spectrum * np.exp(-(size**2) * (fy**2 + fx**2) * 2)).real
    return (texture - texture.mean()) / texture.std()


def blurred(image, radius):
    """The mean over the square around each pixel."""
    padded = np.pad(np.atleast_3d(image).astype(float), [(radius, radius)] * 2 + [(0, 0)], "edge")
    for axis in 0, 1:
        padded = np.lib.stride_tricks.sliding_window_view(padded, 2 * radius + 1, axis).mean(axis=-1)
    return padded


def band(distance, half_width):
    """The share of each pixel that an anti-aliased band covers, given its distance from the band's middle."""
    return (half_width + 0.5 - abs(distance)).clip(0, 1)


def tiled_floor(shape=(300, 360), period=26):
    """Square tiles with dark joints, turned a little and seen in perspective."""
    y, x = np.indices(shape) - np.array(shape)[:, None, None] / 2
    depth = 1 / (1 + y / 420)
    u, v = (0.96 * x + 0.28 * y) * depth, (0.96 * y - 0.28 * x) * depth
    joints = np.maximum(*(band(((t + period / 2) % period - period / 2) / depth, 1.5) for t in (u, v)))
    return grainy(np.array([200, 180, 150]) - 130 * joints[..., None])


def kerb(slope, shape=(220, 300)):
    """A bright kerb between a pavement and a road, and each pixel's distance below its middle."""
    y, x = np.indices(shape) - np.array(shape)[:, None, None] // 2
    below = (y - slope * x) / np.hypot(1, slope)
    ground = np.where(below < 0, 120, 60) + 5 * clouds(shape, 3)
    return grainy(ground + (220 - ground) * band(below, 3)), below


def with_text(image, lines, size=14, ink=20):
    """A grey picture with each ``(x, y, text)`` written on it."""
    picture = Image.fromarray(np.asarray(image, np.uint8))
    for x, y, text in lines:
        ImageDraw.Draw(picture).text((x, y), text, fill=ink, font=ImageFont.load_default(size))
    return np.array(picture)


def filled(image, hole, **options):
    """The completion of the picture after its hole has been blacked out."""
    return complete(np.where(hole if image.ndim == 2 else hole[..., None], 0, image), hole, **options)


def error(result, truth):
    """Each pixel's greatest difference in any band."""
    return abs(np.atleast_3d(result).astype(float) - np.atleast_3d(truth)).max(axis=2)


def whole_crop(rgb, hole, source=None):
    """The whole picture as a crop."""
    source = ~hole if source is None else source & ~hole
    return Crop(rgb, ~hole, source, hole, np.s_[0 : hole.shape[0], 0 : hole.shape[1]])


def table(has_rules, rows=11, columns=15):
    """A blank table with cells of 40 × 60 pixels, and the same table with a number in each cell."""
    blank = np.full((40 * rows, 60 * columns), 250)
    y, x = np.indices(blank.shape)
    blank[has_rules & ((y % 40 < 2) | (x % 60 < 2))] = 60
    numbers = np.random.default_rng(0).integers(1000, 99999, (rows, columns))
    return blank, with_text(
        blank, [(60 * c + 10, 40 * r + 12, str(n)) for (r, c), n in np.ndenumerate(numbers)]
    )


def page(shape=(200, 320)):
    """A grey page with a line of text in every 22 rows."""
    rng, words = np.random.default_rng(0), ["patch", "belief", "of", "the", "lattice", "colour", "is", "1024"]
    lines = [(6, y, " ".join(rng.choice(words, 14))) for y in range(2, shape[0], 22)]
    return with_text(np.full(shape, 235), lines)
