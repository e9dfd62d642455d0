"""The checked forms of the functions in model/."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from quaternion_mrf.arrays import Array, Integers, Mask
from quaternion_mrf.fast.potentials import FastImageMRF
from quaternion_mrf.model import compositing, patch_size, potentials
from quaternion_mrf.model import lattice as plain_lattice
from quaternion_mrf.model.lattice import Lattice, is_label
from quaternion_mrf.public import checks
from quaternion_mrf.public.checks import documented_as, require


@documented_as(plain_lattice.build_lattice)
def build_lattice(hole: ArrayLike, w: int, h: int, gap_x: int, gap_y: int) -> Lattice:
    sizes = {"w": w, "h": h, "gap_x": gap_x, "gap_y": gap_y}
    return plain_lattice.build_lattice(
        checks.mask(hole, "hole"), *(checks.whole_number(size, name, 1) for name, size in sizes.items())
    )


@documented_as(potentials.ImageMRF)
class ImageMRF(FastImageMRF):
    def __init__(self, rgb: ArrayLike, hole: ArrayLike, source: ArrayLike, lattice: Lattice) -> None:
        rgb = checks.pixels(rgb, "rgb")
        require(
            rgb.shape[2] == 3, f"rgb has {rgb.shape[2]} channels: give three, equal ones for a grey image"
        )
        hole, source = checks.mask(hole, "hole", rgb.shape[:2]), checks.mask(source, "source", rgb.shape[:2])
        _check_lattice(lattice, hole)
        super().__init__(checks.eight_bit(rgb, ~hole, "rgb"), hole, source & ~hole, lattice)
        require(
            self.label_count,
            f"no {lattice.w}×{lattice.h} patch fits in the source: give a larger source or a smaller patch",
        )

    def node_potential(self, i: int, labels: ArrayLike) -> Integers:
        return super().node_potential(self._node(i, "i"), self._labels(labels, "labels"))

    def pairwise_potential(self, i: int, j: int, labels_i: ArrayLike, labels_j: ArrayLike) -> Integers:
        i, j = self._node(i, "i"), self._node(j, "j")
        require(
            (abs(self.lattice.nodes[j] - self.lattice.nodes[i]) < (self.lattice.h, self.lattice.w)).all(),
            f"the windows of nodes {i} and {j} do not overlap: give neighbours, and gaps less than w and h",
        )
        labels_i, labels_j = self._labels(labels_i, "labels_i"), self._labels(labels_j, "labels_j")
        return super().pairwise_potential(i, j, labels_i, labels_j)

    def distance(self, label: int, others: ArrayLike) -> Integers:
        label = checks.indices(label, "label", self.label_count, ndim=0)
        return super().distance(label, self._labels(others, "others"))

    def _node(self, i: int, name: str) -> int:
        return int(checks.indices(i, f"node {name}", self.node_count, ndim=0))

    def _labels(self, labels: ArrayLike, name: str) -> Integers:
        numbers: Integers = checks.indices(labels, name, self.label_count)
        return numbers


@documented_as(compositing.composite)
def composite(image: ArrayLike, hole: ArrayLike, lattice: Lattice, labels: ArrayLike) -> Array:
    pixels = checks.pixels(image, "image")
    hole, labels = checks.mask(hole, "hole", pixels.shape[:2]), checks.integers(labels, "labels")
    _check_lattice(lattice, hole)
    require(
        labels.shape == lattice.nodes.shape,
        f"labels has shape {labels.shape}: give {len(lattice.nodes)} corners, mrf.labels[labelling]",
    )
    allowed = is_label(~hole, lattice.w, lattice.h)
    require(
        ((labels >= 0) & (labels < allowed.shape)).all() and allowed[*labels.T].all(),
        "a label's patch reaches into the hole or outside the image: take the corners from mrf.labels",
    )
    if pixels.dtype.kind != "f" and len(labels):
        windows_over_a_pixel = -(-lattice.w // lattice.gap_x) * -(-lattice.h // lattice.gap_y)
        weights = windows_over_a_pixel * ((lattice.w + 1) // 2) * ((lattice.h + 1) // 2)
        largest = max(int(pixels[~hole].max()), -int(pixels[~hole].min()))
        require(largest * weights < 2**62, "the image's integers are too large to average: give floats")
    return compositing.composite(pixels, hole, lattice, labels).reshape(np.shape(image))


@documented_as(patch_size.entropy_spread)
def entropy_spread(image: ArrayLike, source: ArrayLike, size: int, bins: int) -> int:
    image, source = _image_and_source(image, source)
    size = checks.whole_number(size, "size", 2)
    require(
        size <= min(source.shape) and len(patch_size.sample_patches(source, source, size)),
        f"no sample patch of size {size} fits in the source: give a smaller size",
    )
    return patch_size.entropy_spread(image, source, size, _bins(bins))


@documented_as(patch_size.choose_patch_size)
def choose_patch_size(image: ArrayLike, source: ArrayLike, sizes: Iterable[int], bins: int) -> int:
    sizes = [checks.whole_number(size, "a patch size", 2) for size in sizes] if np.iterable(sizes) else []
    require(sizes, "there are no sizes to choose from: give a list such as [12, 16, 20]")
    return patch_size.choose_patch_size(*_image_and_source(image, source), sizes, _bins(bins))


def _check_lattice(lattice: Lattice, hole: Mask) -> None:
    cure = "make it with build_lattice(hole, w, h, gap_x, gap_y)"
    require(isinstance(lattice, Lattice), f"lattice is not a Lattice: {cure}")
    covered = np.zeros_like(hole)
    for top, left in lattice.nodes:
        window = np.s_[max(top, 0) : max(top + lattice.h, 0), max(left, 0) : max(left + lattice.w, 0)]
        require(covered[window].size, f"the lattice has a node outside the image: {cure}")
        covered[window] = True
    require(covered[hole].all(), f"the lattice does not cover the hole: {cure}, with gaps less than w and h")


def _image_and_source(image: ArrayLike, source: ArrayLike) -> tuple[Array, Mask]:
    image = checks.pixels(image, "image")
    source = checks.mask(source, "source", image.shape[:2])
    return checks.eight_bit(image, source, "image"), source


def _bins(bins: int) -> int:
    bins = checks.whole_number(bins, "bins", 1)
    require(bins <= 256, f"bins is {bins}, but an 8-bit channel has 256 levels: give at most 256")
    return bins
