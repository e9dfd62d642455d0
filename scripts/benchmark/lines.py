"""The lines score: how much of the truth's straight edges a fill has in the right place."""

import numpy as np

from quaternion_mrf.arrays import Array
from quaternion_mrf.photo.grids import bilinear, nearest
from scripts.benchmark.cases import Case

_LEAST_PIXELS = 15  # of a segment inside the hole, and as many outside
_REACH = 1.5  # pixels to each side of an edge, between which its step is measured


class LineScore:
    """Looks at the segments that OpenCV's detector finds in the truth and that cross the rim of the hole."""

    def __init__(self, case: Case) -> None:
        import cv2

        segments = cv2.createLineSegmentDetector().detect(case.truth.mean(axis=2).astype(np.uint8))[0]
        sides = [np.zeros((2, 2, 0))]
        for x1, y1, x2, y2 in [] if segments is None else segments.reshape(-1, 4):
            length = np.hypot(y2 - y1, x2 - x1)
            points = np.linspace([y1, x1], [y2, x2], int(length) + 1, axis=1) + 0.5
            in_hole = points[:, nearest(case.hole, points)]
            if _LEAST_PIXELS <= in_hole.shape[1] <= points.shape[1] - _LEAST_PIXELS:
                across = np.array([[x2 - x1], [y1 - y2]]) * _REACH / length
                sides.append(np.stack([in_hole + across, in_hole - across], axis=1))
        self._sides = np.concatenate(sides, axis=2)
        self._true = self._steps(case.truth)

    def __call__(self, picture: Array) -> float:
        """The share of their points with over half the true step in the picture, or NaN if there are none."""
        is_kept = self._steps(picture) * np.sign(self._true) > abs(self._true) / 2
        return float(is_kept.mean()) if is_kept.size else np.nan

    def _steps(self, picture: Array) -> Array:
        import cv2

        first, second = bilinear(cv2.GaussianBlur(picture.mean(axis=2), (0, 0), 1), self._sides)
        return np.asarray(first - second)
