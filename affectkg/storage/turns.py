"""How writers to one name on a server take turns, though a server has no lock.

Each says that its version is ready, and then looks for others. So of two writers, at least one
sees the other. The lower number gives way. The higher waits, and then sees any record of the lower.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from affectkg.core.version import Version
from affectkg.errors import OutdatedError, StoreError
from affectkg.rdf.iris import Iris
from affectkg.rdf.triples import line
from affectkg.rdf.vocabulary import text
from affectkg.storage.catalog import STORE_TERMS, Basis, Catalog
from affectkg.storage.sparql_server import Server

_READY = f"<{STORE_TERMS}ready>"
_PATIENCE = 20.0  # seconds; a writer that stays ready for longer is taken to have died
_PAUSE = 0.05  # seconds


class Turn:
    """The right to record one uploaded version."""

    def __init__(self, server: Server, version: Version, catalog: Callable[[], Catalog]) -> None:
        self._server = server
        self._version = version
        self._catalog = catalog
        self._graph = _ready_graph(version.name, version.number)
        self._last_look = 0.0
        """When this writer last began to look for rivals."""

    def wait(self, basis: Basis) -> None:
        """Return once the version may be recorded.

        Raises:
            OutdatedError: Another writer has come first, or is about to.
        """
        name = self._version.name
        number = self._version.number
        current = basis.current.number if basis.current else 0
        self._server.add(self._graph, line(f"<{Iris(name).lexicon}>", _READY, text(str(number))))
        deadline = time.monotonic() + _PATIENCE
        while True:
            self._last_look = time.monotonic()
            # A writer records its version before it withdraws, so the records are read second.
            rivals = ready_writers(self._server, name).keys() - {number}
            self._catalog().require_unchanged(name, basis)
            if any(rival > number for rival in rivals):
                raise OutdatedError(f"{name} is being changed by somebody else.")
            if self._last_look > deadline or all(rival <= current for rival in rivals):
                return
            time.sleep(_PAUSE)

    def finish(self) -> None:
        """Withdraw after recording. Raise if that took so long that a rival may have gone on."""
        was_slow = time.monotonic() - self._last_look >= _PATIENCE
        with suppress(StoreError):  # others pay no heed to a number that has been recorded
            self.withdraw()
        version = self._version
        if was_slow and (
            any(rival > version.number for rival in ready_writers(self._server, version.name))
            or self._catalog().current.get(version.name) != version
        ):
            raise StoreError(
                f"{self._server.address} was so slow to record {version} that another writer may "
                f"have passed it. If {version.name} lacks your change, make it again."
            )

    def withdraw(self) -> None:
        """Stop being ready."""
        self._server.delete(self._graph)


def ready_writers(server: Server, name: str) -> dict[int, str]:
    """Give the numbers of a name's versions that are ready, each with the graph that says so."""
    numbers = server.values(f"GRAPH ?g {{ <{Iris(name).lexicon}> {_READY} ?value }}")
    return {number: _ready_graph(name, number) for number in map(int, numbers)}


def _ready_graph(name: str, number: int) -> str:
    return f"{Iris(name).graph(number)}/ready"
