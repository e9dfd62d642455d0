"""Find the inputs of ``qmrf complete``: the images in a folder, and the mask that belongs to each image."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from pathlib import Path

from quaternion_mrf.errors import InputError
from quaternion_mrf.files.formats import READABLE
from quaternion_mrf.files.images import check_readable

# The stem of a file that accompanies the image NAME, such as NAME.mask, NAME_source or NAME.filled-2.
_COMPANION = re.compile(r"(.+)(?:[._-]mask|[._-]source|\.filled)(?:-\d+)?")


def find_images(arguments: Sequence[Path], masks: Sequence[Path]) -> list[Path]:
    """The files that are named and the photos in the folders that are named, each once."""
    images: dict[str, Path] = {}
    for argument in arguments:
        for image in _photos_in(argument, masks) if os.path.isdir(argument) else [argument]:
            images.setdefault(os.path.abspath(image), image)
    return list(images.values())


def _photos_in(folder: Path, masks: Sequence[Path]) -> list[Path]:
    """The image files in a folder, without their masks and the results of earlier runs."""
    files = _image_files(folder)
    names = {name_key(name) for file in files for name in (file.name, file.stem)}
    mask_files = {file_identity(mask) for mask in masks}

    def is_photo(file: Path) -> bool:
        companion = _COMPANION.fullmatch(name_key(file.stem))
        # The second of two results that would share a name is NAME-2.filled.
        if companion and names & {companion[1], re.sub(r"-\d+$", "", companion[1])}:
            return False
        return file_identity(file) not in mask_files

    if photos := list(filter(is_photo, files)):
        return photos
    raise InputError(f"the folder {folder} has no images to fill: name a folder that holds them directly")


def _image_files(folder: Path) -> list[Path]:
    """Hidden files are left out. They include the ._NAME.jpg that macOS puts beside each photo on a card."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot list the folder {folder}: {error.strerror}; choose another") from None
    return [p for p in paths if p.suffix.lower() in READABLE and p.name[0] != "." and not os.path.isdir(p)]


class MaskFinder:
    """One ``--mask`` or ``--source`` option: a file for every image, or a folder that is searched by name."""

    def __init__(self, given: Path, role: str, images: Sequence[Path]) -> None:
        self._given, self._role = given, role
        self._is_folder = os.path.isdir(given)
        if not self._is_folder:
            check_readable(given)
        self._photos = {file_identity(image) for image in images}
        self._index = cache(self._make_index)
        self._images_of: dict[Path, list[Path]] = defaultdict(list)
        for image in images if self._is_folder else ():
            for mask in self._matches(image):
                self._images_of[mask].append(image)

    def find(self, image: Path) -> Path:
        """The mask of the image. A file in a folder must match one image only."""
        if not self._is_folder:
            return self._given
        matches = self._matches(image)
        if not matches:
            raise InputError(
                f"{self._given} has no {self._role} for {image}: add {image.stem}.{self._role}.png"
            )
        if len(matches) > 1:
            raise InputError(f"both {matches[0]} and {matches[1]} match {image}: keep one")
        if others := [other for other in self._images_of[matches[0]] if other != image]:
            is_beside = self._subfolder(others[0]) == self._subfolder(image)
            own = (self._given if is_beside else self._subfolder(image)) / f"{image.name}.{self._role}.png"
            raise InputError(
                f"{matches[0]} matches both {image} and {others[0]}: "
                f"give each its own {self._role}, such as {own}, or fill them in separate runs"
            )
        return matches[0]

    def _matches(self, image: Path) -> list[Path]:
        """The files of the most specific kind of name that the folder has for this image."""
        for is_labelled in True, False:
            for folder in self._subfolder(image), self._given:
                for name in image.name, image.stem:
                    if files := self._index(folder).get((name_key(name), is_labelled)):
                        return files
        return []

    def _subfolder(self, image: Path) -> Path:
        """The mask of a/IMG.png may be in masks/a/, which tells it apart from the mask of b/IMG.png."""
        return self._given / Path(os.path.abspath(image)).parent.name

    def _make_index(self, folder: Path) -> dict[tuple[str, bool], list[Path]]:
        """The files of a folder, by the name of their image and by whether they have a label like .mask."""
        index = defaultdict(list)
        for file in _image_files(folder) if os.path.isdir(folder) else ():
            if labelled := re.fullmatch(rf"(.+)[._-]{self._role}", name_key(file.stem)):
                index[labelled[1], True].append(file)
            elif file_identity(file) not in self._photos:
                index[name_key(file.stem), False].append(file)
        return index


def name_key(name: str) -> str:
    r"""A key that ignores letter case and how accents are composed, as macOS does in file names.

    >>> name_key("Caf\u00e9") == name_key("cafe\u0301")
    True
    """
    return unicodedata.normalize("NFD", name).casefold()


def file_identity(path: Path) -> Hashable | None:
    """A key that is equal for all names of one file, links included. It is None for a missing file."""
    try:
        status = path.stat()
    except OSError:
        return None
    # Some network drives on Windows give every file the number 0.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
