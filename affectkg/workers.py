"""Running a function over batches, in their order: on this machine's cores, or on a cluster."""

import functools
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Any, TypeVar

from affectkg.errors import ResourceError

Kept = TypeVar("Kept")
Result = TypeVar("Result")
Jobs = Iterable[tuple[Kept, Any]]
"""Pairs of what stays here until the result is in, and the function's argument."""

_THREADS = 4  # beyond this, the interpreter's lock leaves nothing to gain
_PATIENCE = 30  # seconds


def in_order(
    function: Callable[[Any], Result], jobs: Jobs[Kept], scheduler: str | None = None
) -> Iterator[tuple[Kept, Result]]:
    """Apply a function. Only a few jobs are under way at a time, so memory stays flat."""
    if scheduler:
        yield from _on_cluster(function, jobs, scheduler)
        return
    threads = min(os.cpu_count() or 1, _THREADS)
    pool = ThreadPoolExecutor(threads)
    try:
        yield from _windowed(lambda argument: pool.submit(function, argument), jobs, threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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
