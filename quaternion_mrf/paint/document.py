"""The picture's file, and where results go. Reading, filling and writing are those of ``qmrf complete``."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from quaternion_mrf.arrays import Array, Mask
from quaternion_mrf.completion import solve
from quaternion_mrf.errors import Note
from quaternion_mrf.files.formats import check_holds, lossless_suffix
from quaternion_mrf.files.images import read_image, write_picture
from quaternion_mrf.files.masks import write_mask
from quaternion_mrf.files.writing import check_output, filled_name, free_name
from quaternion_mrf.result import Completion


class Document:
    """An open picture. Whatever would stop it from being saved is refused here, before any work is done.

    ``output`` is a file or an existing folder; by default it is the picture's own folder. Each save takes a
    free name, except that ``force`` lets it replace the output file.
    """

    def __init__(
        self,
        image: Path,
        output: Path | None = None,
        *,
        force: bool = False,
        strip_metadata: bool = False,
        credit: str = "",
    ) -> None:
        self.picture = read_image(image, strip_metadata=strip_metadata)
        self.name, self.credit, self._force = image.name, credit, force

        default = filled_name(image, lossless_suffix(image))
        if output is None or output.is_dir():
            self._output = output / default.name if output else default
            check_output(self._next_output(), force)
        else:
            self._output = output
            check_output(output, force)
        check_holds(self._output, self.picture)
        self._mask_output = self._output.with_name(f"{image.stem}.mask.png")

    def complete(self, pixels: Array, hole: Mask, **options: Any) -> Completion:
        """Fill a hole in a version of the picture. The options are those of ``solve``."""
        data = replace(self.picture, pixels=pixels).data
        with warnings.catch_warnings(action="ignore", category=Note):  # a guide may lie on another hole
            completion = solve(data, hole, alpha=self.picture.has_alpha, **options)
        return replace(completion, image=np.ma.getdata(completion.image))

    def save(self, pixels: Array) -> tuple[Path, list[str]]:
        """Write a version of the picture. Return the file, and a note for whatever it could not hold."""
        path, picture = self._next_output(), replace(self.picture, pixels=pixels)
        return path.absolute(), write_picture(path, picture)

    def save_mask(self, mask: Mask) -> Path:
        path = free_name(self._mask_output)
        write_mask(path, mask)
        return path.absolute()

    def _next_output(self) -> Path:
        return self._output if self._force else free_name(self._output)


def warm_up() -> None:
    """Fill a tiny picture, so that the first real fill does not wait for libraries to load."""
    solve(np.zeros((16, 16, 3), np.uint8), np.eye(16, dtype=bool))
