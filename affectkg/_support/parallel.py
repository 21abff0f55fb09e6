"""Running a function over batches, in their order: on this machine's cores, or on a cluster."""

import functools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from affectkg._support.cluster import Cluster
from affectkg._support.garbage import collect_garbage_rarely
from affectkg.errors import AffectError, ResourceError

Kept = TypeVar("Kept")
Result = TypeVar("Result")
Jobs = Iterable[tuple[Kept, Any]]
"""Pairs of what stays here until the result is in, and the function's argument."""

_SECONDS_BEFORE_SPREADING = 0.3  # less work does not pay for starting processes
_MOST_PROCESSES = 8  # one reader feeds no more
_JOBS_PER_WORKER = 3  # under way at a time, so that no worker waits for the reader
_ONE_THREAD_EACH = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "1"}

_worker_function: Callable[[Any], Any]
"""Set once in each worker process, so that it is not sent again with every job."""


def in_order(
    function: Callable[[Any], Result], jobs: Jobs[Kept], *, spread: bool
) -> Iterator[tuple[Kept, Result]]:
    """Apply a function. Only a few jobs are under way at a time, so memory stays flat.

    Args:
        function: Takes a job's argument. It must be picklable.
        jobs: They are read as they are needed.
        spread: Move a long run to several processes. That is of no use to a function with threads
            of its own.
    """
    jobs = iter(jobs)
    spent = 0.0
    for number, (kept, argument) in enumerate(jobs):
        if spread and spent > _SECONDS_BEFORE_SPREADING:
            yield from _on_processes(function, chain([(kept, argument)], jobs))
            return
        start = time.perf_counter()
        result = function(argument)
        if number > 0:  # the first job also loads models
            spent += time.perf_counter() - start
        yield kept, result


def on_cluster(
    function: Callable[[Any], Result], jobs: Jobs[Kept], cluster: Cluster
) -> Iterator[tuple[Kept, Result]]:
    """Do as `in_order` does, on a cluster that is connected already."""
    return _submit_in_order(cluster.submitter(function), jobs, cluster.threads)


def _on_processes(function: Callable[[Any], Any], jobs: Jobs[Kept]) -> Iterator[Any]:
    import loky  # unlike multiprocessing, it never runs the caller's script again

    count = min(loky.cpu_count(), _MOST_PROCESSES)
    pool = loky.ProcessPoolExecutor(
        count, initializer=_start_worker, initargs=(function,), env=_ONE_THREAD_EACH
    )
    try:
        yield from _submit_in_order(functools.partial(pool.submit, _run_in_worker), jobs, count)
    except loky.BrokenProcessPool as error:
        raise ResourceError("A worker process died. The machine may be out of memory.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _worker_function
    _worker_function = function
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and stops us
    threading.Thread(target=_exit_with_parent, args=[os.getppid()], daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run_in_worker(argument: Any) -> Any:
    return _worker_function(argument)


def _submit_in_order(submit: Callable[[Any], Any], jobs: Jobs[Kept], workers: int) -> Iterator[Any]:
    """Keep a few futures under way, and yield the result of the oldest as soon as it is done."""
    waiting: deque[tuple[Kept, Any]] = deque()
    jobs = iter(jobs)
    fault = None
    while True:
        try:
            kept, argument = next(jobs)
        except StopIteration:
            break
        except AffectError as error:  # it is raised in its turn, after the jobs before it
            fault = error
            break
        waiting.append((kept, submit(argument)))
        while len(waiting) > _JOBS_PER_WORKER * workers or (waiting and waiting[0][1].done()):
            oldest, future = waiting.popleft()
            yield oldest, future.result()
    for kept, future in waiting:
        yield kept, future.result()
    if fault:
        raise fault
