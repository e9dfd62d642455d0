"""The picture that a labelling describes: at each pixel, a weighted mean of four patches."""

import numpy as np

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.photo.field import Field
from quaternion_mrf.photo.grids import centres, is_inside
from quaternion_mrf.photo.views import Views


class Composite:
    """The composite of ``(C, H, W)`` colours, reduced by a factor that divides the field's scale."""

    def __init__(
        self,
        colours: Array,
        source: Mask,
        reduction: int,
        field: Field,
        labels: Integers,
        views: Views | None,
        sharpness: float,
    ) -> None:
        self._colours, self._source, self._reduction, self._views = colours, source, reduction, views
        self._gap = gap = field.patches.gap * field.scale // reduction
        # The node at each lattice point. A point without one has a dummy node, which is never usable.
        self._node = np.full((np.array(source.shape) - 1) // gap + 3, len(labels))
        self._node[*(field.lattice.nodes.T // field.patches.gap + 1)] = np.arange(len(labels))
        self._view = np.append(field.view_of(labels), -2).astype(np.int8)
        self._offsets = np.pad(field.offsets(labels) * field.scale // reduction, ((0, 0), (0, 1)))
        # Between two lattice points, the weights of the first and of the second. They sum to one.
        rise = np.sin(np.linspace(0, np.pi / 2, gap + 1, dtype=np.float32)) ** sharpness + 1e-4
        self._ramps = np.stack([rise[::-1], rise]) / (rise + rise[::-1])

    def blended(self, pixels: Integers, steps: tuple[tuple[int, int], ...] = ((0, 0),)) -> tuple[Array, Mask]:
        """The ``(steps, C, N)`` means at the pixels, each with the weights of the pixel a step away.

        The mask marks the bare pixels, over which no patch has source.
        """
        f, is_usable = self._layers(pixels)
        weights = np.stack([self._weights(pixels, step) for step in steps]) * is_usable
        sums, total = (
            np.einsum("skn,ckn->scn", weights, f, dtype=np.result_type(f, np.float32)),
            weights.sum(axis=1),
        )
        if (is_bare := total[0] == 0).any():
            sums[..., is_bare], total[:, is_bare] = self._typical_colour(), 1
        return sums / total[:, None], is_bare

    def copied(self, pixels: Integers) -> Array:
        """The ``(C, N)`` colours of the heaviest patch at each pixel."""
        f, is_usable = self._layers(pixels)
        heaviest = (self._weights(pixels, (0, 0)) * is_usable).argmax(axis=0)
        colours: Array = f[:, heaviest, np.arange(len(heaviest))]
        if (is_bare := ~is_usable.any(axis=0)).any():
            colours[:, is_bare] = self._typical_colour()
        return colours

    def _weights(self, pixels: Integers, step: tuple[int, int]) -> Array:
        down, across = (
            self._ramps[:, s:].take(t - t // self._gap * self._gap, axis=1)
            for t, s in zip(pixels, step, strict=True)
        )
        return np.asarray(down[:, None] * across).reshape(4, -1)

    def _layers(self, pixels: Integers) -> tuple[Array, Mask]:
        """The ``(C, 4, N)`` colours of the four patches over each pixel, and whether each is source."""
        (row, column), columns = pixels // self._gap, self._node.shape[1]
        nodes = self._node.take(row * columns + column + np.array([[0], [1], [columns], [columns + 1]]))
        origins, views = pixels[:, None] + self._offsets.take(nodes, axis=1), self._view.take(nodes)
        flat = origins[0] * self._source.shape[1] + origins[1]
        is_usable = (
            (views == -1) & is_inside(origins, self._source.shape) & self._source.take(flat, mode="clip")
        )
        f = self._colours.reshape(len(self._colours), -1).take(flat, axis=1, mode="clip")
        for k in range(views.max() + 1):
            if self._views and len(i := np.flatnonzero((views == k).any(axis=0))):
                colours, is_source = self._views.colours(k, centres(pixels[:, i]) * self._reduction)
                layer, j = np.nonzero(views[:, i] == k)
                f = f.astype(colours.dtype, copy=False)
                f.reshape(len(f), -1)[:, layer * len(row) + i[j]] = colours.take(j, axis=1)
                is_usable[layer, i[j]] = is_source[j]
        return f, is_usable

    def _typical_colour(self) -> Array:
        """The source pixel nearest to the median, for bare pixels."""
        sample = np.flatnonzero(self._source)
        colours = self._colours.reshape(len(self._colours), -1)[:, sample[:: len(sample) // 1000 + 1]]
        distance = abs(colours - np.median(colours, axis=1, keepdims=True)).sum(axis=0)
        return colours[:, distance.argmin(), None]
