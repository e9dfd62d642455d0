"""Write files safely: nothing is replaced unasked, and a failed write leaves the earlier file whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from quaternion_mrf.errors import InputError


def filled_name(image: Path, suffix: str) -> Path:
    """The default path for the result of filling ``image``.

    >>> filled_name(Path("holiday/beach.jpg"), ".png").as_posix()
    'holiday/beach.filled.png'
    """
    return image.with_name(f"{image.stem}.filled{suffix}")


def free_name(path: Path) -> Path:
    """``path`` if it is free, or else the first free name with -2, -3 and so on before the extension."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def make_folder(folder: Path) -> None:
    """Create a folder for outputs, and its parents, unless it exists."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}; choose another") from None


def check_output(path: Path, force: bool) -> None:
    """The rule of every command: an output must be writable, and only ``force`` replaces an existing file."""
    check_writable(path)
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} already exists: choose another name, or add --force to replace it")


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written. Call this early, so that no work is wasted."""
    target = Path(os.path.realpath(path))
    try:
        if not target.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {target.parent}; create it first")
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is a folder or a device; name a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only; choose another name")
        probe = _temporary(target.parent, "")
        try:
            probe.touch()
        finally:
            probe.unlink(missing_ok=True)
    except OSError as error:
        raise _cannot_write(path, error) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same extension, and rename it to ``path`` if the block succeeds.

    If ``path`` is a symbolic link, its target is replaced. A replaced file keeps its permissions.
    """
    check_writable(path)
    target = Path(os.path.realpath(path))
    temporary = _temporary(target.parent, path.suffix)
    try:
        temporary.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        if target.exists():  # a power cut after the rename must not leave an empty file in its place
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        temporary.unlink(missing_ok=True)


def prove_room(path: Path, size: int) -> None:
    """Raise ``OSError`` unless the file can grow by ``size`` bytes."""
    with path.open("ab") as file:
        length = file.tell()
        file.write(bytes(size))
        file.flush()
        file.truncate(length)


def remove_temporaries(path: Path, process_id: int) -> None:
    """Clean up after a process that was killed while it wrote ``path``."""
    for temporary in Path(os.path.realpath(path)).parent.glob(f".qmrf-{process_id}-*"):
        temporary.unlink(missing_ok=True)


def _temporary(folder: Path, suffix: str) -> Path:
    return folder / f".qmrf-{os.getpid()}-{os.urandom(4).hex()}{suffix}"


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {error.strerror or error}; fix that, or write elsewhere")
