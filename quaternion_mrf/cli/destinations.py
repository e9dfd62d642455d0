"""Which files each completion reads and writes, settled before any work starts."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from quaternion_mrf.errors import InputError
from quaternion_mrf.files.formats import FORMATS, format_of, lossless_suffix
from quaternion_mrf.files.images import check_readable
from quaternion_mrf.files.writing import check_writable


@dataclass(frozen=True)
class Job:
    """The files of one completion, or the reason why it may not run."""

    image: Path
    output: Path
    mask: Path | None = None
    source: Path | None = None
    saved_mask: Path | None = None
    trace: Path | None = None
    refusal: str | None = None


@dataclass(frozen=True)
class Paths:
    """The paths on the command line. Those that may name a new folder are text, to keep a final slash."""

    images: Sequence[Path]
    output: str | None = None
    mask: Path | None = None
    source: Path | None = None
    saved_mask: str | None = None
    trace: Path | None = None
    params: Path | None = None


def plan(paths: Paths, force: bool) -> list[Job]:
    """A job for each image. What dooms them all is raised; what dooms one is its ``refusal``."""
    images = list({os.path.abspath(image): image for image in paths.images}.values())
    if paths.trace and len(images) > 1:
        raise InputError("--trace records one run: give one image")
    masks, sources = _Finder(paths.mask, "mask", images), _Finder(paths.source, "source", images)
    output = _Destination(paths.output, images, None)
    saved = _Destination(paths.saved_mask, images, ".mask.png") if paths.saved_mask else None

    jobs = []
    for n, image in enumerate(images):
        job = Job(image, output.paths[n], saved_mask=saved.paths[n] if saved else None, trace=paths.trace)
        try:
            check_readable(image)
            jobs.append(replace(job, mask=masks.find(image), source=sources.find(image)))
        except InputError as error:
            jobs.append(replace(job, refusal=str(error)))

    guard = _Guard(jobs, paths.params, force)
    for n, job in enumerate(jobs):
        try:
            if job.refusal is None:
                guard.claim(job.output, job, output.is_named)
                guard.claim(job.saved_mask, job, saved is not None and saved.is_named)
                guard.claim(job.trace, job, is_named=True)
        except InputError as error:
            jobs[n] = replace(job, refusal=str(error))
    return jobs


class _Finder:
    """The mask of each image: one file for all, or the file of the same name in a folder."""

    def __init__(self, given: Path | None, role: str, images: Sequence[Path]) -> None:
        self._given, self._role = given, role
        self._is_folder = given is not None and os.path.isdir(given)
        self._labelled: dict[str, list[Path]] = defaultdict(list)  # photo.mask.png
        self._plain: dict[str, list[Path]] = defaultdict(list)  # photo.png
        if given and not self._is_folder:
            check_readable(given)
        elif given:
            photos = {_identity(image) for image in images}
            for file in sorted(given.iterdir()):
                if file.suffix.lower() not in (*FORMATS, ".pbm", ".gif"):
                    continue
                if labelled := re.fullmatch(rf"(.+)[._-]{role}", file.stem.casefold()):
                    self._labelled[labelled[1]].append(file)
                elif _identity(file) not in photos:
                    self._plain[file.stem.casefold()].append(file)

    def find(self, image: Path) -> Path | None:
        if not self._is_folder:
            return self._given
        for index in self._labelled, self._plain:
            for name in image.name, image.stem:
                match index.get(name.casefold()):
                    case [only]:
                        return only
                    case [first, second, *_]:
                        raise InputError(f"both {first} and {second} match {image}: keep one")
        raise InputError(f"{self._given} has no {self._role} for {image}: add {image.stem}.{self._role}.png")


class _Destination:
    """Where one kind of output goes for each image: a named file, into a folder, or beside the image."""

    def __init__(self, given: str | None, images: Sequence[Path], ending: str | None) -> None:
        self.is_named = False
        if given is None:
            self.paths = _distinct([(i.parent, i.stem, f".filled{lossless_suffix(i)}") for i in images])
        elif len(images) > 1 or given.endswith(("/", os.sep)) or os.path.isdir(given):
            folder = _made_folder(Path(given))
            self.paths = _distinct([(folder, i.stem, ending or lossless_suffix(i)) for i in images])
        else:
            format_of(Path(given))
            self.paths, self.is_named = [Path(given)], True


def _made_folder(folder: Path) -> Path:
    if folder.suffix.lower() in FORMATS and not os.path.isdir(folder):
        raise InputError(f"{folder} names one file, but a folder is needed for several images: name a folder")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}; choose another") from None
    return folder


def _distinct(wishes: Sequence[tuple[Path, str, str]]) -> list[Path]:
    """A path for each (folder, stem, ending). Those that would clash get -2, -3 and so on after the stem."""
    wished = {_place(folder / f"{stem}{ending}") for folder, stem, ending in wishes}
    taken: dict[str, Path] = {}
    for folder, stem, ending in wishes:
        path = folder / f"{stem}{ending}"
        if _place(path) in taken:
            numbered = (folder / f"{stem}-{n}{ending}" for n in count(2))
            path = next(p for p in numbered if _place(p) not in wished and _place(p) not in taken)
        taken[_place(path)] = path
    return list(taken.values())


class _Guard:
    """Keeps outputs off the inputs and off each other."""

    def __init__(self, jobs: Iterable[Job], params: Path | None, force: bool) -> None:
        self._force = force
        self._written: set[str] = set()
        self._readers: dict[tuple[int, int] | None, set[Path]] = defaultdict(set)
        for job in jobs:
            for file in job.image, job.mask, job.source, params:
                if file and (identity := _identity(file)):
                    self._readers[identity].add(job.image)

    def claim(self, path: Path | None, job: Job, is_named: bool) -> None:
        """Only a file that the user named may be replaced without ``--force``, and then not an input."""
        if path is None:
            return
        readers = self._readers.get(_identity(path), set())
        if readers - {job.image}:
            raise InputError(f"{path} is an input for another image of the batch: write to another folder")
        if readers and not self._force:
            raise InputError(f"{path} is an input: write elsewhere, or add --force to overwrite it")
        if (place := os.path.realpath(path).casefold()) in self._written:
            raise InputError(f"{path} would be written twice: give each output its own name")
        if not (is_named or self._force) and os.path.lexists(path):
            raise InputError(f"{path} already exists: add --force to replace it, or write elsewhere")
        check_writable(path)
        self._written.add(place)


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of a file, links included, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _place(path: Path) -> str:
    """The same for two names that some file system would take as one."""
    return os.path.join(os.path.realpath(path.parent), path.name).casefold()
