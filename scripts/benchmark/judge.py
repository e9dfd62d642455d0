"""How a fill looks beside the truth. PSNR would reward blur, so a vision model compares them."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from quaternion_mrf.arrays import Array
from scripts.benchmark.cases import Case
from scripts.benchmark.lines import LineScore
from scripts.benchmark.methods import Method

_CELL, _CLOSE_UP, _OVERVIEW = 14, 224, 336  # pixels: of a DINOv2 feature, and of the two kinds of view


class Trial(NamedTuple):
    """One method on one case."""

    picture: Array
    seconds: float
    distance: float  # 1 − the cosine between the DINOv2 features of fill and truth, over the hole
    detail: float  # the fill's mean gradient over the truth's
    lines: float = np.nan  # see LineScore


class Judge:
    """Scores fills of one case. If the overview must shrink much, three close-ups count for half."""

    def __init__(self, case: Case) -> None:
        self.case, self._inside = case, np.argwhere(case.hole)
        overview = case.around(_CLOSE_UP, times=2)
        self._views = [overview]
        if max(case.hole[overview].shape) > 1.5 * _OVERVIEW:
            centres = self._inside[len(self._inside) * np.array([1, 3, 5]) // 6]
            self._views += [case.view(centre, (_CLOSE_UP, _CLOSE_UP)) for centre in centres]
        self._true = [_features(case.truth[view]) for view in self._views]
        self._lines = LineScore(case)

    def trial(self, method: Method, repeat: int = 1) -> Trial:
        """Run the method, which never sees what is under the hole."""
        _, truth, hole = self.case
        fills, times = zip(*(method(truth * ~hole[..., None], hole) for _ in range(repeat)), strict=True)
        picture = np.where(hole[..., None], fills[0], truth).astype(np.uint8)
        detail = self._slope(picture) / self._slope(truth)
        return Trial(picture, min(times), self._distance(picture), detail, self._lines(picture))

    def _distance(self, picture: Array) -> float:
        distances = []
        for view, true in zip(self._views, self._true, strict=True):
            hole = Image.fromarray(self.case.hole[view].astype(np.float32))
            share = np.array(hole.resize((true.shape[1], true.shape[0]), Image.Resampling.BOX))
            distances.append(np.average(1 - np.vecdot(_features(picture[view]), true), weights=share))
        return float(distances[0] + np.mean(distances[1:] or distances)) / 2

    def _slope(self, picture: Array) -> float:
        view = self._views[0]
        slopes = np.hypot(*np.gradient(picture[view].mean(axis=2)))
        return float(slopes[self.case.hole[view]].mean()) + 1e-3  # some holes are flat


@cache
def _model() -> Any:
    from transformers import AutoModel

    return AutoModel.from_pretrained("facebook/dinov2-small").requires_grad_(False)


def _features(rgb: Array) -> Array:
    """A ``(rows, columns, 384)`` grid of unit vectors."""
    import torch

    size = np.array(rgb.shape[:2])
    rows, columns = np.rint(size * min(1, _OVERVIEW / size.max()) / _CELL).clip(1).astype(int).tolist()
    pixels = np.array(Image.fromarray(rgb).resize((columns * _CELL, rows * _CELL), Image.Resampling.LANCZOS))
    standard = (pixels / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]  # ImageNet's, as in training
    tokens = _model()(torch.from_numpy(standard.transpose(2, 0, 1)[None]).float()).last_hidden_state[0, 1:]
    return np.asarray(torch.nn.functional.normalize(tokens).reshape(rows, columns, -1).numpy())
