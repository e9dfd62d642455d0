"""Limit BLAS to one thread.

The matrix products here are small, so more threads gain little. On a busy machine they wait for each other,
and a run can take ten times as long.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any

# The limit applies to the whole process. The first caller sets it, and the last one to finish lifts it.
_lock, _limit, _callers = Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Run a block, or a decorated function, with one BLAS thread."""
    global _callers
    with _lock:
        if not _callers:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _callers += 1
    try:
        yield
    finally:
        with _lock:
            _callers -= 1
            if not _callers:
                _limit.close()


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController  # imported late: the package itself needs only NumPy

    return ThreadpoolController()
