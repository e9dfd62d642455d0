"""Several completions at once, each in a worker process."""

import ctypes
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

import OpenImageIO as oiio

from quaternion_mrf.cli.destinations import Job
from quaternion_mrf.cli.job import Outcome, Recipe, attempt
from quaternion_mrf.cli.termination import exit_on_termination

_THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_THREAD_SETTERS = ("scipy_openblas_set_num_threads64_", "openblas_set_num_threads", "MKL_Set_Num_Threads")


@contextmanager
def in_workers(jobs: Sequence[Job], recipe: Recipe, workers: int) -> Iterator[Iterator[Outcome]]:
    """Start the jobs, and give their outcomes in order. If the block is left early, the workers stop."""
    _use_one_thread()
    # A forked worker starts with everything imported. Only on Linux is that safe.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, context, _prepare_worker) as pool:
        try:
            futures = [pool.submit(_work, job, recipe) for job in jobs]
            yield map(_outcome, futures, jobs)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _use_one_thread() -> None:
    """The workers fill the cores already: threads within them would only wait for each other."""
    oiio.attribute("threads", 1)
    oiio.attribute("exr_threads", -1)
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    # A forked worker inherits a BLAS that has read those variables already, and NumPy has no call for this.
    blas = ctypes.CDLL(sys.modules["numpy._core._multiarray_umath"].__file__)
    for name in _THREAD_SETTERS:
        if hasattr(blas, name):
            getattr(blas, name)(1)


def _prepare_worker() -> None:
    """Ctrl-C is for the parent, which passes it on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_on_termination()


def _work(job: Job, recipe: Recipe) -> Outcome:
    try:
        return attempt(job, recipe)
    except SystemExit:  # the temporary files are gone by now; the pool would go on to the next job
        os._exit(1)


def _outcome(future: Future[Outcome], job: Job) -> Outcome:
    try:
        return future.result()
    except BrokenProcessPool:
        return Outcome(job, "a worker was killed, perhaps for lack of memory: try again with fewer --jobs")
