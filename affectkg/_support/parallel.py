"""Running a function over batches, in their order: on this machine's cores, or on a cluster."""

import functools
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from itertools import chain
from typing import Any, TypeVar

from affectkg.errors import ResourceError

Kept = TypeVar("Kept")
Result = TypeVar("Result")
Jobs = Iterable[tuple[Kept, Any]]
"""Pairs of what stays here until the result is in, and the function's argument."""

_ALONE = 0.3  # seconds of work before it pays to start other processes
_MOST_PROCESSES = 8  # one reader feeds no more
_PATIENCE = 30  # seconds
_installed: list[Callable[[Any], Any]] = []


def in_order(
    function: Callable[[Any], Result], jobs: Jobs[Kept], scheduler: str | None, *, spread: bool
) -> Iterator[tuple[Kept, Result]]:
    """Apply a function. Only a few jobs are under way at a time, so memory stays flat.

    Without a scheduler, a long run is `spread` over processes, unless it has its own threads.
    """
    if scheduler:
        yield from _on_cluster(function, jobs, scheduler)
        return
    jobs, spent = iter(jobs), 0.0
    for number, (kept, argument) in enumerate(jobs):
        if spread and spent > _ALONE:
            yield from _on_processes(function, chain([(kept, argument)], jobs))
            return
        start = time.perf_counter()
        result = function(argument)
        spent += (time.perf_counter() - start) * (number > 0)  # the first one loads models
        yield kept, result


def _on_processes(function: Callable[[Any], Any], jobs: Jobs[Kept]) -> Iterator[Any]:
    import loky  # unlike multiprocessing, it never runs the caller's script again

    count = min(loky.cpu_count(), _MOST_PROCESSES)
    single = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], "1")
    pool = loky.ProcessPoolExecutor(count, initializer=_install, initargs=(function,), env=single)
    try:
        yield from _windowed(
            lambda argument: pool.submit(_run_installed, argument), jobs, 3 * count
        )
    except loky.BrokenProcessPool as error:
        raise ResourceError("A worker process died. The machine may be out of memory.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _install(function: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and stops us
    threading.Thread(target=_leave_with, args=[os.getppid()], daemon=True).start()
    _installed.append(function)


def _leave_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run_installed(argument: Any) -> Any:
    return _installed[0](argument)


def _windowed(submit: Callable[[Any], Any], jobs: Jobs[Kept], size: int) -> Iterator[Any]:
    waiting: deque[tuple[Kept, Any]] = deque()
    for kept, argument in jobs:
        waiting.append((kept, submit(argument)))
        while len(waiting) > size or (waiting and waiting[0][1].done()):
            kept, future = waiting.popleft()
            yield kept, future.result()
    for kept, future in waiting:
        yield kept, future.result()


def _on_cluster(function: Callable[[Any], Any], jobs: Jobs[Kept], address: str) -> Iterator[Any]:
    if not find_spec("distributed"):
        raise ResourceError(
            'A scheduler needs Dask. In a checkout of affectkg, run: pip install ".[dask]"'
        )

    from distributed import Client, KilledWorker

    try:
        client: Any = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ResourceError(f"Could not reach the Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
            # A task, unlike scattered data, is done again if the worker that held it dies.
            shared = client.submit(_unpickled, pickle.dumps(function), pure=False)
            submit = functools.partial(client.submit, _apply, shared, pure=False)
            yield from _windowed(submit, jobs, 3 * sum(client.nthreads().values()))
        except (KilledWorker, TimeoutError) as error:
            raise ResourceError(f"The Dask cluster at {address} failed: {error}") from error


def _unpickled(content: bytes) -> Any:
    return pickle.loads(content)


def _apply(function: Callable[[Any], Any], argument: Any) -> Any:
    return function(argument)
