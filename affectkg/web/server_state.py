"""What a running server keeps between requests."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.exceptions import HTTPException

from affectkg.store import Store
from affectkg.web.jobs.job_queue import JobQueue
from affectkg.web.private_folder import PrivateFolder
from affectkg.web.settings import ServerSettings
from affectkg.web.sparql.endpoint import SparqlEndpoint
from affectkg.web.uploads import KeptUploads

_HEAVY_AT_ONCE = 2
_HEAVY_WAIT_SECONDS = 20
_NOTICES_KEPT = 100


class ServerState:
    """The parts that all requests share."""

    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self.settings = settings
        self.store = store.without_growing()
        """A built-in model is grown by a job, and never while a request waits."""
        self.public_store = store.public()
        self.endpoint = SparqlEndpoint(self.store, self.public_store, settings)
        self.private_folder = PrivateFolder(store.location)
        self.jobs = JobQueue(self.store, self.private_folder)
        self.uploads = KeptUploads(self.private_folder, self.store)
        self._notices: dict[str, str] = {}
        self._heavy = threading.Semaphore(_HEAVY_AT_ONCE)

    @property
    def form_token(self) -> str:
        """Proves that a form came from one of this server's pages."""
        return self.private_folder.form_token

    @property
    def folder(self) -> Path:
        """A private folder for this store, for small files that must outlast a restart."""
        return self.private_folder.path

    def start(self) -> None:
        """Get ready for jobs. `stop` must follow."""
        if not self.settings.public:
            self.jobs.workers.keeps_spare = True
            threading.Thread(target=self.jobs.prune, daemon=True).start()

    def stop(self) -> None:
        """End all jobs and their processes."""
        self.jobs.close()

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
