"""Decide which files each job reads and writes, and refuse unsafe outputs, before any work starts."""

import os
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from quaternion_mrf.cli.inputs import MaskFinder, file_identity, find_images, name_key
from quaternion_mrf.cli.job import FillOptions, Job
from quaternion_mrf.cli.stamps import has_stamp, make_stamp
from quaternion_mrf.errors import InputError
from quaternion_mrf.files.formats import FORMATS, READABLE, format_of, lossless_suffix
from quaternion_mrf.files.images import check_readable
from quaternion_mrf.files.writing import check_output, filled_name, make_folder


@dataclass(frozen=True)
class FileArguments:
    """The command line's arguments about files. Outputs are text, because ``Path`` drops a final slash."""

    images: Sequence[Path]
    masks: Sequence[Path]
    sources: Sequence[Path]
    params: Sequence[Path]
    output: str | None
    format: str | None
    saved_mask: str | None
    trace: Path | None
    force: bool

    @property
    def is_batch(self) -> bool:
        return len(self.images) > 1 or os.path.isdir(self.images[0])


def make_jobs(given: FileArguments, options: FillOptions) -> list[Job]:
    """A job for each image.

    A problem that affects every image raises ``InputError``. A problem of one image is its job's ``refusal``.
    """
    images = find_images(given.images, [*given.masks, *given.sources])
    suffix = _suffix(given.format)
    if given.output is None:  # on a rerun, *.png also names the results of the first run
        results = {filled_name(image, suffix or lossless_suffix(image)) for image in images}
        images = [image for image in images if image not in results]
    if given.trace and len(images) > 1:
        raise InputError("--trace records one run: give one image")
    masks = [MaskFinder(path, "mask", images) for path in given.masks]
    sources = [MaskFinder(path, "source", images) for path in given.sources]
    outputs = _outputs(given, images, suffix, options.quality)
    saved_masks = _saved_masks(given, images)

    jobs = []
    for image, output, saved_mask in zip(images, outputs, saved_masks, strict=True):
        job = Job(image, output, saved_mask=saved_mask, trace=given.trace, force=given.force)
        try:
            check_readable(image)
            job = replace(job, masks=[finder.find(image) for finder in masks])
            job = replace(job, sources=[finder.find(image) for finder in sources])
            if given.is_batch:
                job = replace(job, stamp=make_stamp([[image], job.masks, job.sources], options))
        except InputError as error:
            job = replace(job, refusal=str(error))
        jobs.append(job)
    return list(map(_OutputGuard(jobs, given.params).checked, jobs))


def _suffix(format: str | None) -> str | None:
    """The extension that ``--format`` names."""
    if format is None:
        return None
    if (suffix := f".{format.lower().removeprefix('.')}") not in FORMATS:
        raise InputError(
            f"cannot write the format {format!r}: choose from {' '.join(s[1:] for s in FORMATS)}"
        )
    return suffix


def _outputs(
    given: FileArguments, images: Sequence[Path], suffix: str | None, quality: int | None
) -> list[Path]:
    """The path of each filled image."""
    file = _named_file(given.output, given.is_batch)
    if file and suffix and format_of(file) != FORMATS[suffix]:
        raise InputError(f"{file} is not a name for --format {given.format}: drop --format, or rename it")
    suffixes = [file.suffix.lower() if file else suffix or lossless_suffix(image) for image in images]
    if quality and not FORMATS[suffixes[0]].has_quality:
        raise InputError(
            f"--quality has no effect on {FORMATS[suffixes[0]].name} output: "
            f"{'end the name with .jpg' if file else 'add --format jpg'}, or drop --quality"
        )
    if file:
        return [file]
    if given.output is None:
        wanted = map(filled_name, images, suffixes)
        return _numbered([(path, image.stem) for path, image in zip(wanted, images, strict=True)])
    return _in_folder(Path(given.output), images, suffixes)


def _saved_masks(given: FileArguments, images: Sequence[Path]) -> Sequence[Path | None]:
    if given.saved_mask is None:
        return [None] * len(images)
    if file := _named_file(given.saved_mask, given.is_batch):
        return [file]
    return _in_folder(Path(given.saved_mask), images, [".mask.png"] * len(images))


def _named_file(text: str | None, is_batch: bool) -> Path | None:
    """The file that ``-o`` or ``--save-mask`` names, or None if it names a folder."""
    if text is None or text.endswith(("/", os.sep)) or os.path.isdir(text):
        return None
    if not text:  # as from an unset shell variable
        raise InputError("the name of an output is empty: name a file or a folder")
    if text == "-":
        raise InputError("an image cannot be written to standard output: name a file or a folder")
    path = Path(text)
    if is_batch and path.suffix.lower() in READABLE:
        raise InputError(f"{path} names one file, but a batch writes several: name a folder")
    if is_batch or not (path.suffix or os.path.lexists(path)):
        return None
    format_of(path)
    return path


def _in_folder(folder: Path, images: Sequence[Path], endings: Sequence[str]) -> list[Path]:
    make_folder(folder)
    stems = [image.stem for image in images]
    return _numbered([(folder / f"{stem}{end}", stem) for stem, end in zip(stems, endings, strict=True)])


def _numbered(wanted: Sequence[tuple[Path, str]]) -> list[Path]:
    """Make paths distinct. Each comes with its image's stem, after which a repeat gets -2, -3 and so on."""
    reserved = {_path_key(path) for path, _ in wanted}
    chosen: dict[str, Path] = {}
    for path, stem in wanted:
        if _path_key(path) in chosen:
            names = (path.with_name(f"{stem}-{n}{path.name.removeprefix(stem)}") for n in count(2))
            path = next(name for name in names if _path_key(name) not in reserved)
        reserved.add(_path_key(path))
        chosen[_path_key(path)] = path
    return list(chosen.values())


class _OutputGuard:
    """Keeps outputs from replacing inputs, existing files and each other."""

    def __init__(self, jobs: Sequence[Job], params: Sequence[Path]) -> None:
        self._claimed: set[str] = set()
        self._readers: dict[Hashable, set[Path]] = defaultdict(set)
        for job in jobs:
            for identity in filter(None, map(file_identity, [*job.inputs, *params])):
                self._readers[identity].add(job.image)

    def checked(self, job: Job) -> Job:
        """The job, marked as refused or as already done where that is so."""
        if job.refusal:
            return job
        try:
            for path in job.outputs:
                self._claim(path, job)
        except InputError as error:
            return replace(job, refusal=str(error))
        return replace(job, is_done=not job.force and all(has_stamp(path, job.stamp) for path in job.outputs))

    def _claim(self, path: Path, job: Job) -> None:
        readers = self._readers.get(file_identity(path), set())
        if readers - {job.image}:
            raise InputError(f"{path} is an input for another image of the batch: write to another folder")
        if readers and not job.force:
            raise InputError(f"{path} is an input: write elsewhere, or add --force to replace it")
        if (key := name_key(os.path.realpath(path))) in self._claimed:
            raise InputError(f"{path} would be written twice: give each output its own name")
        if job.stamp and os.path.isfile(path) and not job.may_replace(path):
            raise InputError(
                f"{path} already exists, and is not known to come from these inputs and options: "
                "write to another folder, or add --force to replace it"
            )
        check_output(path, job.may_replace(path))
        self._claimed.add(key)


def _path_key(path: Path) -> str:
    """A key that is equal for two paths that some file system would treat as one."""
    return name_key(os.path.join(os.path.realpath(path.parent), path.name))
