"""The ASGI application: which part answers a request, and the headers of every response."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send

from affectkg._support.progress import note
from affectkg.errors import AffectError, InputError
from affectkg.publishing.site import Site
from affectkg.store import Store
from affectkg.web import access, api, linked_data, workbench
from affectkg.web.messages import in_form_terms, with_senses_in_words
from affectkg.web.replies import HIDDEN_FAILURE, Reply
from affectkg.web.request_context import RequestContext
from affectkg.web.server_state import ServerState
from affectkg.web.settings import ServerSettings

_COMMON_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"vary", b"Accept")]
_PRIVATE_SERVER_HEADERS = [(b"cross-origin-resource-policy", b"same-origin")]
_PUBLIC_SERVER_HEADERS = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-allow-headers", b"accept, content-type"),
]
_PAGE_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        b"img-src 'self' data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    ),
    (b"referrer-policy", b"same-origin"),
]
_SCRIPTS_AND_STYLES = Mount("/-/static", StaticFiles(directory=Path(__file__).with_name("static")))
_PREFLIGHT_REPLY = Reply(200, "text/plain; charset=utf-8", b"")
_LEXICONS_WARMED_UP = 3


class Application:
    """Starlette answers all but /sparql, where it would take longer than a point query does."""

    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self._settings = replace(settings, base=Site.chosen_base(settings.base))
        store.versions()  # a store that cannot be read is reported now, and not at each request
        self._state = ServerState(store, self._settings)
        own_headers = _PUBLIC_SERVER_HEADERS if settings.public else _PRIVATE_SERVER_HEADERS
        self._headers = _COMMON_HEADERS + own_headers
        self._pages = Starlette(
            routes=[_SCRIPTS_AND_STYLES, *api.ROUTES, *workbench.ROUTES, *linked_data.ROUTES],
            exception_handlers={AffectError: _error_response, HTTPException: _error_response},
        )
        self._pages.state.server = self._state

    def announce_public(self) -> None:
        """Say what a public server gives away, and what it keeps back."""
        note("The server is public: anyone can read its lexicons, and nobody can change them.")
        state = self._state.store.state()
        if not self._settings.with_private and (notice := state.omission_notice(state.versions)):
            note(notice)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request."""
        if scope["type"] == "lifespan":
            await self._run_lifespan(receive, send)
            return
        headers = dict(scope["headers"])
        client = access.identify(scope, headers, self._settings)
        if refusal := access.refusal(scope, headers, self._settings, client):
            await self._send_reply(refusal, send)
        elif self._settings.public and scope["method"] == "OPTIONS":
            await self._send_reply(_PREFLIGHT_REPLY, send)
        elif scope["path"] in ("/sparql", "/sparql/"):
            reply = await self._state.endpoint.answer(scope, receive, headers, client)
            await self._send_reply(reply, send)
        else:
            scope["state"] = {"client": client}
            await self._send_page(scope, receive, send)

    async def _send_reply(self, reply: Reply, send: Send) -> None:
        headers = [
            (b"content-type", reply.media_type.encode()),
            (b"content-length", b"%d" % len(reply.body)),
            (b"content-security-policy", b"sandbox"),
            *self._headers,
        ]
        if reply.status == 405:
            headers.append((b"allow", b"GET, HEAD, POST"))
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        await send({"type": "http.response.body", "body": reply.body})

    async def _send_page(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers, *_PAGE_HEADERS]
            await send(message)

        await self._pages(scope, receive, send_with_headers)

    async def _run_lifespan(self, receive: Receive, send: Send) -> None:
        await receive()  # the server starts
        self._state.start()
        self._state.endpoint.pool.start_spares()
        threading.Thread(target=self._warm_up, daemon=True).start()
        await send({"type": "lifespan.startup.complete"})
        await receive()  # the server stops
        self._state.stop()
        await self._state.endpoint.pool.close()
        with suppress(AffectError):
            self._state.public_store.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _warm_up(self) -> None:
        """List the newest lexicons' words once, so that their first pages are quick too."""
        store = self._state.store
        with suppress(AffectError, RuntimeError):  # the latter if the server stops meanwhile
            current = sorted(store.state().current.values(), key=lambda version: version.created)
            for version in reversed(current[-_LEXICONS_WARMED_UP:]):
                store.find_words(version)


def _error_response(request: Request, error: Exception) -> Response:
    """Say what went wrong, in the form that the client reads."""
    if isinstance(error, HTTPException):
        status = error.status_code
        message = error.detail
    elif isinstance(error, InputError):
        status = 400
        message = str(error)
    else:
        status = 500
        message = str(error) if request.state.client.is_local else HIDDEN_FAILURE
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status)
    if "text/html" in request.headers.get("accept", ""):
        context = RequestContext(request)
        problem = with_senses_in_words(in_form_terms(message), context.store)
        return context.page("message.html", status=status, problem=problem)
    return PlainTextResponse(f"{message}\n", status)
