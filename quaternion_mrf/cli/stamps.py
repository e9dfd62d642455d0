"""Recognise the outputs of an earlier run of the same batch, so that a rerun can skip them.

That a file exists does not make it the right one: the mask or the options may have changed, or another photo
may have had the same name. So each output of a batch gets a stamp, which is a checksum of its inputs and
options. The stamp is stored as the microseconds of the file's modification time. This needs no extra file,
works for every format, and is lost when the file is edited. A file without the stamp is never skipped.
"""

import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_MICROSECONDS = 10**6


def make_stamp(inputs: Iterable[Iterable[Path]], options: object) -> int:
    """A checksum of groups of input files and of the options.

    It is never 0, because a file system that stores whole seconds gives that to every file.
    """
    files = [
        [(os.path.realpath(p), p.stat().st_size, p.stat().st_mtime_ns) for p in group] for group in inputs
    ]
    return 1 + zlib.crc32(ascii((files, options)).encode()) % (_MICROSECONDS - 1)


def put_stamp(path: Path, stamp: int | None) -> None:
    """Stamp a file that was just written, if there is a stamp. Its time moves back by less than a second."""
    if stamp is None:
        return
    now = time.time_ns() // 1000
    stamped = 1000 * (now - (now - stamp) % _MICROSECONDS)
    with suppress(OSError):  # some network drives do not let a program set times
        os.utime(path, ns=(stamped, stamped))


def has_stamp(path: Path, stamp: int | None) -> bool:
    """Whether the file exists and has this stamp."""
    return os.path.isfile(path) and path.stat().st_mtime_ns // 1000 % _MICROSECONDS == stamp
