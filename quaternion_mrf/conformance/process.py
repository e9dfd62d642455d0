"""Send requests to a program that may crash, hang or flood, and leave none of its processes running."""

import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from subprocess import Popen, run
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from quaternion_mrf.conformance.cases import PADDING_ID, as_text
from quaternion_mrf.conformance.replies import Fault, Replies, Verdict
from quaternion_mrf.errors import InputError

_POLL_SECONDS = 0.005
_SPARE_BYTES = 4_000_000  # room for debugging output, beyond what the answers could need
_ERROR_BYTES_KEPT = 4000
_LONG_BYTES = 60_000
_PATIENCE = 6  # a request of more than _LONG_BYTES gets this many times the timeout


def ask(command: Sequence[str], requests: Mapping[int, str], timeout: float) -> Replies:
    """Send all requests to one process. If it fails, find the request that makes it fail.

    That need not be the first one without an answer, because a crash loses the answers that were not
    flushed. So the rest are sent again in batches, which double until one fails.
    """
    replies = _run(command, requests, timeout)
    batch_size = 1
    while replies.fault and (waiting := [id for id in requests if id not in replies.answers]):
        batch = {id: requests[id] for id in waiting[:batch_size]}
        retry = _run(command, batch, timeout)
        replies.answers |= retry.answers
        is_done = len(retry.answers) == len(batch)
        if not is_done and batch_size == 1:
            if retry.fault:
                replies.fault, replies.culprit, replies.errors = retry.fault, waiting[0], retry.errors
            break
        batch_size = 2 * batch_size if is_done else 1
    # A port with a small buffer fails on the padding, or cuts its line and takes a piece for a request.
    if PADDING_ID in requests and (replies.culprit == PADDING_ID or "2 unsupported" in replies.stray):
        return ask(command, dict(takewhile(lambda item: item[0] != PADDING_ID, requests.items())), timeout)
    return replies


def _run(command: Sequence[str], requests: Mapping[int, str], timeout: float) -> Replies:
    """Use files, not pipes: a pipe can fill up, or be held open by a child that outlives the program."""
    with TemporaryDirectory(prefix="qmrf-", ignore_cleanup_errors=True) as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_bytes(as_text(requests).encode())
        with stdin.open("rb") as source, stdout.open("ab") as output, stderr.open("ab") as errors:
            try:
                process = Popen(command, stdin=source, stdout=output, stderr=errors, start_new_session=True)
            except OSError as error:
                raise InputError(
                    f"cannot start {command[0]!r} ({error.strerror}): give a program on the PATH, "
                    "or the path of an executable file, such as ./port"
                ) from error
        replies = Replies()
        try:
            replies.fault = _watch(process, stdout, stderr, requests, replies, timeout)
        finally:
            _kill_group(process)
        with stderr.open("rb") as last:
            last.seek(max(stderr.stat().st_size - _ERROR_BYTES_KEPT, 0))
            replies.errors = last.read(_ERROR_BYTES_KEPT).decode(errors="replace").splitlines()
    return replies


def _watch(
    process: Popen[bytes], stdout: Path, stderr: Path, asked: Mapping[int, str], replies: Replies, wait: float
) -> Fault | None:
    """Collect answers until the program ends or has to be stopped."""
    lengths = [*map(len, asked.values()), 0]
    limit = _SPARE_BYTES + 20 * sum(min(length, _LONG_BYTES) for length in lengths)
    last_answer, unfinished = monotonic(), b""
    with stdout.open("rb") as output:
        while True:
            status, answered = process.poll(), len(replies.answers)
            if stdout.stat().st_size + stderr.stat().st_size > limit:
                return Fault(Verdict.FLOODED, f"wrote more than {limit / 1e6:.0f} MB and was stopped")
            lines, _, unfinished = (unfinished + output.read(limit)).rpartition(b"\n")
            replies.read(lines, asked)
            if status is not None:
                break
            if len(replies.answers) > answered:
                last_answer = monotonic()
            allowed = wait * (_PATIENCE if lengths[len(replies.answers)] > _LONG_BYTES else 1)
            if monotonic() > last_answer + allowed:
                done = len(replies.answers) == len(asked)
                what = "did not exit at the end of its input within" if done else "gave no answer for"
                return Fault(Verdict.TIMED_OUT, f"{what} {allowed:g} s and was stopped")
            sleep(_POLL_SECONDS)
    if status == 0:
        replies.read(unfinished, asked)  # after a crash, a line with no end may be half an answer
        return None
    how = f"exited with status {status}" if status > 0 else f"was killed: {signal.strsignal(-status)}"
    return Fault(Verdict.CRASHED, how)


def _kill_group(process: Popen[bytes]) -> None:
    """Kill the program and whatever it started."""
    if sys.platform == "win32":
        run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for a dead group
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
