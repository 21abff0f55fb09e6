"""A connection to a Dask cluster. This needs the `dask` extra."""

import functools
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from affectkg._support.extras import require
from affectkg.errors import ResourceError

Result = TypeVar("Result")

_TIMEOUT = 30  # seconds


class Cluster:
    """The workers of a scheduler."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.threads: int = sum(client.nthreads().values())

    def submitter(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Send a function once. What is returned starts it on an argument, and gives a future."""
        # A task, unlike scattered data, is done again if the worker that held it dies.
        shared = self._client.submit(_unpickled, pickle.dumps(function), pure=False)
        return functools.partial(self._client.submit, _apply, shared, pure=False)

    def ask_every_worker(self, question: Callable[[], Result]) -> list[Result]:
        """Call a quick function once on each worker."""
        return list(self._client.run(question).values())


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Connect to a scheduler, and wait for its first worker."""
    require("distributed", "A scheduler")

    from distributed import Client, KilledWorker

    try:
        client: Any = Client(address, timeout=_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ResourceError(f"Could not reach the Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_TIMEOUT)
            yield Cluster(client)
        except (KilledWorker, TimeoutError) as error:
            raise ResourceError(f"The Dask cluster at {address} failed: {error}") from error


def _unpickled(content: bytes) -> Any:
    return pickle.loads(content)


def _apply(function: Callable[[Any], Any], argument: Any) -> Any:
    return function(argument)
