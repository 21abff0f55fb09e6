"""What every route needs to know of a request and of its server."""

import functools
import re
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse

from affectkg.errors import InputError
from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing.publication import Publication
from affectkg.publishing.rendering import Templates
from affectkg.publishing.site import Site
from affectkg.store import Store
from affectkg.web.access import Client
from affectkg.web.reviewer import remembered_reviewer
from affectkg.web.server_state import ServerState

_TEMPLATES = Templates(Path(__file__).with_name("templates"))


class RequestContext:
    """One request, with the store and the site as its client may see them."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.server: ServerState = request.app.state.server
        self.client: Client = request.state.client
        self.store: Store = (
            self.server.store if self.client.sees_private else self.server.public_store
        )
        self.site = self._local_site() if self.client.is_local else Site(self.client.base)

    @classmethod
    def of_local_user(cls, request: Request) -> "RequestContext":
        """Refuse anybody but the user of the server's own machine."""
        context = cls(request)
        if not context.client.is_local:
            raise HTTPException(403, "This server is public, so it allows only reading.")
        return context

    @functools.cached_property
    def publication(self) -> Publication:
        """Every lexicon, as pages and linked data."""
        return self.store.publication(
            self.site,
            endpoint=f"{self.client.origin}/sparql",
            private_in_pages=self.client.sees_private,
            private_in_dumps=self.server.settings.with_private,
        )

    @functools.cached_property
    def lexicon(self) -> StoredLexicon:
        """The lexicon that the path names."""
        return self.open(self.request.path_params["lexicon"])

    def open(self, reference: str) -> StoredLexicon:
        """Open a lexicon, or answer that it is not found."""
        try:
            return self.store.open(reference)
        except InputError as error:
            raise HTTPException(404, str(error)) from error

    def page_number(self) -> int:
        """Read which page of a long list is asked for."""
        written = self.request.query_params.get("page") or "1"
        if not re.fullmatch("[0-9]{1,9}", written) or int(written) == 0:
            raise InputError("The page must be a whole number from 1.")
        return int(written)

    def page(self, template: str, *, status: int = 200, **variables: Any) -> HTMLResponse:
        """Answer with a template."""
        return HTMLResponse(_TEMPLATES.render(template, self.site, **variables), status)

    def lexicon_page(self, template: str, **variables: Any) -> HTMLResponse:
        """Answer with a template about the lexicon that the path names."""
        return self.page(template, **self.publication.lexicon_variables(self.lexicon), **variables)

    def _local_site(self) -> Site:
        path = self.request.scope["raw_path"].decode("latin-1")
        return Site(
            self.client.base,
            can_change=True,
            form_token=self.server.form_token,
            reviewer=remembered_reviewer(self.request),
            page_address=f"{path}?{self.request.url.query}",
            notice=self.server.notice(self.request.query_params.get("notice", "")),
        )
