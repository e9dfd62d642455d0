"""The prior cost of a label at a node, for each pixel: all that does not come from overlapping pixels."""

import numpy as np

from quaternion_mrf.arrays import Array, Integers
from quaternion_mrf.parameters import Parameters
from quaternion_mrf.photo.evidence import Evidence
from quaternion_mrf.photo.patches import Patches

_OUTSIDE_COST = 3000  # high but finite, so that a dense mask still leaves labels
_FREE_DEVIATIONS = 0.7  # a patch this close to the rim's mean costs nothing
_PLAIN_CONTRAST = 15  # added to the contrast, so that a plain rim still has a strong prior
_BOLD = 50  # distance costs grow with the contrast up to this, so that an exact match from afar can win
_VIEW_WEIGHT = 4.5  # a fitted homography is stronger evidence than a shift of the same similarity
_HANDICAP = 1.7  # the greatest random cost of a shift or a view in a further attempt, in units of contrast
_HANDICAP_CELL = 1.0  # radii: shifts that differ by less have about the same random cost


class Priors:
    """The priors of one level's nodes. Each method gives ``(labels, nodes)`` costs."""

    def __init__(
        self, evidence: Evidence, patches: Patches, centres: Array, contrast: float, p: Parameters
    ) -> None:
        self._evidence, self._patches, self._contrast, self._p = evidence, patches, contrast, p
        self._mean, self._precision = evidence.rim.at(centres)
        self._sectors = evidence.views.weights(centres) if evidence.views else np.zeros(0)

    def of_shifts(self, shifts: Array) -> Array:
        """A label costs more the further it lies, and less if the ring matches the picture at its shift."""
        radius, _, _, views, handicaps = self._evidence
        rate = self._p["distance_cost"] / radius * min(1, _BOLD / self._contrast)
        cost: Array = np.sqrt(shifts[0] ** 2 + shifts[1] ** 2) * rate
        if views:
            cost -= self._p["similarity_weight"] * views.shift_similarity(shifts, self._sectors)
        if handicaps is not None:
            cost += _HANDICAP * handicaps[*(shifts // (_HANDICAP_CELL * radius)).astype(int) % 16]
        cost *= self._contrast
        return cost

    def of_views(self) -> Array:
        """A view costs less the better it fits the ring near the node."""
        views, handicaps = self._evidence.views, self._evidence.handicaps
        assert views
        cost = _VIEW_WEIGHT * (self._p["view_fit"] - views.fit @ self._sectors.T)
        if handicaps is not None:
            cost += _HANDICAP * handicaps[8, : len(cost), None]  # shifts of 8 radii, this row, are rare
        return np.asarray(cost * self._contrast)

    def of_patches(self, labels: Integers) -> Array:
        """The cost of a patch's Mahalanobis distance from the nearby rim, and of what is not source in it."""
        m, mu, precision = self._patches.mean.take(labels, axis=1), self._mean, self._precision / 6
        if labels.shape[1] == 1:
            m = m[..., 0].T
            squares = abs(m * m @ precision - m @ (2 * precision * mu) + (precision * mu * mu).sum(axis=0))
        else:
            m -= mu[:, None]
            squares = np.einsum("cln,cn->ln", np.square(m, out=m), precision)
        cost: Array = np.maximum(np.sqrt(squares) - _FREE_DEVIATIONS, 0)
        cost *= self._p["rim_weight"] * (self._contrast + _PLAIN_CONTRAST)
        cost += _OUTSIDE_COST * np.sqrt(self._patches.outside.take(labels))
        return cost
