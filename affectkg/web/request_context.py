"""What every route needs to know of a request and of its server."""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse

from affectkg import resources
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.publishing.documents import PublishedLexicons
from affectkg.publishing.site import Site
from affectkg.rdf.iris import digest
from affectkg.scoring.compiling import cache_prefix
from affectkg.storage.database import Database
from affectkg.storage.public_view import PublicView
from affectkg.storage.snapshot import Snapshot
from affectkg.store import Store
from affectkg.web.endpoint import Endpoint
from affectkg.web.settings import Settings

_HEAVY_AT_ONCE = 2
_PATIENCE = 20  # seconds
_FILES_KEPT = 8


@dataclass
class Job:
    """An expansion that a form began."""

    name: str
    fields: dict[str, str]
    lines: list[str] = field(default_factory=list)
    status: int | None = None
    """Its exit status, once it has one."""


@dataclass
class Shared:
    """One server's parts."""

    settings: Settings
    database: Database
    public_view: PublicView
    endpoint: Endpoint
    token: str
    """Proves that a form came from one of this server's pages."""
    jobs: dict[str, Job] = field(default_factory=dict)
    notices: dict[str, str] = field(default_factory=dict)
    author: str = ""
    """The reviewer who was last named."""
    _heavy: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(_HEAVY_AT_ONCE))

    @functools.cached_property
    def store(self) -> Store:
        """The library, which keeps scorers ready."""
        return Store(self.settings.store)

    @contextmanager
    def heavy(self) -> Iterator[None]:
        """Wait for a turn at work that takes much time or memory."""
        if not self._heavy.acquire(timeout=_PATIENCE):
            raise HTTPException(503, "The server is busy. Try again shortly.")
        try:
            yield
        finally:
            self._heavy.release()

    def cached_file(
        self, version: Version, choices: object, write: Callable[[BinaryIO], None]
    ) -> Path:
        """Write a download once. The `repr` of `choices` must tell it from all others."""

        def build(folder: Path) -> None:
            with self.heavy(), (folder / "download").open("wb") as stream:
                write(stream)
            resources.prune("scorer+*+dump-*", _FILES_KEPT)

        key = f"{cache_prefix(version.content_hash)}dump-{digest(repr((version, choices)))}"
        return resources.cached(key, build) / "download"


class RequestContext:
    """One request, on one state of the store."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.shared: Shared = request.app.state.shared
        self.sees_private: bool = request.state.sees_private
        self.site = Site(request.state.base)
        if request.state.is_local:
            self.site = replace(
                self.site,
                can_change=True,
                token=self.shared.token,
                author=self.shared.author,
                here=f"{request.scope['raw_path'].decode('latin-1')}?{request.url.query}",
                notice=self.shared.notices.get(request.query_params.get("notice", ""), ""),
            )

    @functools.cached_property
    def snapshot(self) -> Snapshot:
        """The store as it was when it was first needed, with only what the asker may see."""
        return (self.shared.database if self.sees_private else self.shared.public_view).snapshot()

    @functools.cached_property
    def shelf(self) -> PublishedLexicons:
        """Every lexicon, as pages show it."""
        endpoint = f"{self.request.state.origin}/sparql"
        return PublishedLexicons(
            self.snapshot,
            self.site,
            self.snapshot.catalog.versions,
            endpoint,
            private=self.sees_private,
            private_dumps=self.shared.settings.with_private,
        )

    def version(self, lexicon: str | None = None) -> Version:
        """Find a lexicon, by default the one that the path names."""
        try:
            return self.snapshot.catalog.find(lexicon or self.request.path_params["lexicon"])
        except InputError as error:
            raise HTTPException(404, str(error)) from error

    def number(self, name: str, default: int) -> int:
        """Read a parameter that counts from 1."""
        written = self.request.query_params.get(name) or str(default)
        if not (written.isascii() and written.isdigit() and 0 < int(written[:10]) < 10**9):
            raise InputError(f"The {name} must be a whole number from 1.")
        return int(written)

    def page(self, template: str, status: int = 200, **context: Any) -> HTMLResponse:
        """Answer with a template."""
        return HTMLResponse(self.site.render(template, **context), status)
