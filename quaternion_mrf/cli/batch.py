"""Run the jobs of a batch in worker processes.

Each worker has its own pipe and one job at a time. So if a worker is killed, as happens when memory runs out,
only that job fails, and a new worker takes over. The standard library's pools fail every job or hang.
"""

import _thread
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeAlias

from quaternion_mrf.cli.job import FillOptions, Job, JobResult, run_job
from quaternion_mrf.cli.termination import exit_on_termination
from quaternion_mrf.events import Observer, Progress
from quaternion_mrf.files.writing import remove_temporaries

_PipeEnd: TypeAlias = Any  # the class differs between Windows and other systems

# A forked worker starts with everything imported, but forking is safe only on Linux.
# Do not read an image before the fork: the decoders start threads, which a fork does not copy.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize  # Windows can wait on 63 pipes at most


def run_batch(jobs: Sequence[Job], options: FillOptions, workers: int, observer: Observer) -> list[JobResult]:
    """Run up to ``workers`` jobs at once, and return the results in the order of the jobs."""
    results = {n: run_job(job, options) for n, job in enumerate(jobs) if job.refusal or job.is_done}
    waiting = deque(n for n in range(len(jobs)) if n not in results)
    running: dict[_PipeEnd, tuple[_Worker, int]] = {}
    started: list[_Worker] = []
    idle: list[_Worker] = []
    # Nothing is sent through this pipe. The workers exit when it closes, which it also does if we are killed.
    watched, held = multiprocessing.Pipe(duplex=False)
    try:
        while waiting or running:
            while waiting and len(running) < min(workers, _MOST_WORKERS):
                if not idle:
                    started.append(_Worker(options, watched, held))
                    idle.append(started[-1])
                worker, n = idle.pop(), waiting.popleft()
                worker.send(jobs[n])
                running[worker.pipe] = worker, n
            observer(Progress(len(results), len(jobs)))
            for pipe in wait(list(running)):
                worker, n = running.pop(pipe)
                results[n] = worker.receive(jobs[n])
                if worker.process.is_alive():
                    idle.append(worker)
    finally:
        held.close()
        for worker in started:
            worker.process.join()
    return [results[n] for n in range(len(jobs))]


class _Worker:
    """A worker process, as its parent sees it."""

    def __init__(self, options: FillOptions, watched: _PipeEnd, held: _PipeEnd) -> None:
        context: Any = multiprocessing.get_context(_START_METHOD)
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=_work, args=(other_end, options, watched, held))
        self.process.start()
        other_end.close()

    def send(self, job: Job) -> None:
        with suppress(OSError):  # if the worker has died, ``receive`` reports it
            self.pipe.send(job)

    def receive(self, job: Job) -> JobResult:
        try:
            result: JobResult = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            self.pipe.close()
            for path in job.outputs:
                remove_temporaries(path, self.process.pid)
            return JobResult(
                job, "its worker was killed, perhaps for lack of memory: run it again, with fewer --jobs"
            )
        return result


def _work(pipe: _PipeEnd, options: FillOptions, watched: _PipeEnd, held: _PipeEnd) -> None:
    """The main function of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and then stops its workers
    exit_on_termination()
    held.close()  # only the parent may keep this end open
    Thread(target=_terminate_when_closed, args=(watched,), daemon=True).start()
    with suppress(EOFError, OSError):  # the parent is gone
        while watched not in wait([pipe, watched]):
            pipe.send(run_job(pipe.recv(), options))
    os._exit(0)  # at once, or the thread would interrupt Python's own shutdown


def _terminate_when_closed(watched: _PipeEnd) -> None:
    wait([watched])
    _thread.interrupt_main(signal.SIGTERM)  # unlike a real signal, this runs the handler on Windows too
