"""What a running server keeps between requests."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException

from affectkg.store import Store
from affectkg.web.jobs.expansion import ExpansionJob
from affectkg.web.settings import ServerSettings
from affectkg.web.sparql.endpoint import SparqlEndpoint

_HEAVY_AT_ONCE = 2
_HEAVY_WAIT_SECONDS = 20
_NOTICES_KEPT = 100


class ServerState:
    """The parts that all requests share."""

    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self.settings = settings
        self.store = store
        self.public_store = store.public()
        self.endpoint = SparqlEndpoint(store, self.public_store, settings)
        self.form_token = secrets.token_urlsafe()
        """Proves that a form came from one of this server's pages."""
        self.reviewer = ""
        """The one who was last named."""
        self.jobs: dict[str, ExpansionJob] = {}
        self._notices: dict[str, str] = {}
        self._heavy = threading.Semaphore(_HEAVY_AT_ONCE)

    @contextmanager
    def heavy_work(self) -> Iterator[None]:
        """Wait for a turn at work that takes much time or memory."""
        if not self._heavy.acquire(timeout=_HEAVY_WAIT_SECONDS):
            raise HTTPException(503, "The server is busy. Try again shortly.")
        try:
            yield
        finally:
            self._heavy.release()

    def keep_notice(self, notice: str) -> str:
        """Keep a text for the next page to show, and give its key.

        Only the key goes into the page's address, so that a link cannot forge a notice.
        """
        key = secrets.token_hex(6)
        self._notices[key] = notice
        for old in list(self._notices)[:-_NOTICES_KEPT]:
            self._notices.pop(old, None)
        return key

    def notice(self, key: str) -> str:
        """Give a notice that was kept, or nothing."""
        return self._notices.get(key, "")
