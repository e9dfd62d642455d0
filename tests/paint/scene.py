"""A green, grainy picture with two red squares on it, and marks that cover them."""

import numpy as np

from quaternion_mrf.paint.marks import parse_mark

HEIGHT, WIDTH = 80, 120
FIRST, SECOND = (24, 24, 40, 40), (80, 44, 96, 60)  # left, top, right, bottom; each has a margin of 3 pixels


def photo_with_objects(height=HEIGHT, width=WIDTH):
    grain = np.random.default_rng(0).integers(0, 40, (height, width, 3))
    pixels = (grain + np.array([30, 130, 50])).astype(np.uint8)
    for left, top, right, bottom in FIRST, SECOND:
        pixels[top + 3 : bottom - 3, left + 3 : right - 3] = 250, 10, 10
    return pixels


def is_red(pixels):
    return pixels[..., 0] > pixels[..., 1]


def inside(*rects):
    mask = np.zeros((HEIGHT, WIDTH), bool)
    for left, top, right, bottom in rects:
        mask[top:bottom, left:right] = True
    return mask


def corners(rect):
    left, top, right, bottom = rect
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def lasso(rect):
    return mark("lasso", corners(rect))


def mark(tool, points, size=1):
    return parse_mark({"tool": tool, "points": points, "size": size})
