"""The server: who may ask what, and which part answers."""

import ipaddress
import re
import secrets
import socket
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from affectkg._support.progress import note
from affectkg.errors import AffectError, InputError
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.service import open_database
from affectkg.rdf import iris
from affectkg.storage import privacy
from affectkg.storage.public_view import PublicView
from affectkg.web import api, linked, workbench
from affectkg.web.endpoint import Endpoint
from affectkg.web.pool import Pool
from affectkg.web.request_context import RequestContext, Shared
from affectkg.web.settings import MAX_BODY, Settings
from affectkg.web.worker import FAILURE, TEXT, Reply

_LOCAL_HOST = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?")
_ANY_HOST = re.compile(r"[\w.-]+(:\d+)?|\[[0-9a-f:]+\](:\d+)?")
_POLICY = (
    "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'"
)
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"vary", b"Accept")]
_FOR_PAGES = [(b"content-security-policy", _POLICY.encode()), (b"referrer-policy", b"same-origin")]
_PRIVATE = [(b"cross-origin-resource-policy", b"same-origin")]
_PUBLIC = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-allow-headers", b"accept, content-type"),
]
_MOST_CONNECTIONS = 1000
_PROXY_HEADERS = {
    b"forwarded",
    b"via",
    b"x-forwarded-for",
    b"x-forwarded-host",
    b"x-forwarded-proto",
    b"x-real-ip",
}


class Application:
    """The ASGI application."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._pool = settings, Pool(settings)
        self._base = iris.chosen_base(settings.base)
        self._headers = _ALWAYS + (_PUBLIC if settings.public else _PRIVATE)
        database = open_database(settings.store)
        database.snapshot()
        self._public_view = PublicView(database)
        self._endpoint = Endpoint(self._pool, database, self._public_view)
        handlers: Any = {AffectError: _explain, HTTPException: _explain}
        self._pages = Starlette(
            routes=[*api.ROUTES, *workbench.ROUTES, *linked.ROUTES], exception_handlers=handlers
        )
        self._pages.state.shared = Shared(
            settings, database, self._public_view, self._endpoint, secrets.token_urlsafe()
        )

    def announce(self) -> None:
        """Say what a public server gives away, and what it keeps back."""
        note("The server is public: anyone can read its lexicons, and nobody can change them.")
        snapshot = self._pages.state.shared.database.snapshot()
        if not self._settings.with_private and (
            notice := privacy.omission_notice(snapshot, snapshot.catalog.versions)
        ):
            note(notice)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Answer one request."""
        if scope["type"] != "http":
            await self._live(receive, send)
            return
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"localhost").decode("latin-1").lower()
        origin = f"{scope['scheme']}://{host}"
        is_local = not self._settings.public and not _is_proxied(scope, headers)
        scope["state"] = {
            "origin": origin,
            "base": self._base or f"{origin}/lexicon/",
            "is_local": is_local,
            "sees_private": is_local or self._settings.with_private,
        }
        reply = self._refusal(scope, headers, host)
        if reply is None and scope["path"] in ("/sparql", "/sparql/"):
            reply = await self._endpoint.answer(scope, receive, headers)
        if reply is None:
            await self._page(scope, receive, send)
            return
        status, media_type, body = reply
        own = [(b"content-type", media_type.encode()), (b"content-length", b"%d" % len(body))]
        own += [(b"allow", b"GET, HEAD, POST")] * (status == 405) + [
            (b"content-security-policy", b"sandbox")
        ]
        await send(
            {"type": "http.response.start", "status": status, "headers": own + self._headers}
        )
        await send({"type": "http.response.body", "body": body})

    def _refusal(self, scope: Any, headers: dict[bytes, bytes], host: str) -> Reply | None:
        if not _ANY_HOST.fullmatch(host):
            return 400, TEXT, b"The Host header is not a host.\n"
        if int(headers.get(b"content-length", 0)) > MAX_BODY:
            return (
                413,
                TEXT,
                f"The request is larger than the limit of {MAX_BODY // 10**6} MB.\n".encode(),
            )
        if b"transfer-encoding" in headers and scope["path"] != "/sparql":
            return 411, TEXT, b"State the request's Content-Length.\n"
        if self._settings.public:
            return (200, TEXT, b"") if scope["method"] == "OPTIONS" else None
        # Another site's page could reach us by its own name (DNS rebinding), or by ours.
        sender = headers.get(b"origin")
        is_visit = headers.get(b"sec-fetch-mode") == b"navigate" and scope["method"] == "GET"
        if (
            not _LOCAL_HOST.fullmatch(host)
            or (sender is not None and urlsplit(sender.decode("latin-1")).netloc != host)
            or (
                headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin")
                and not is_visit
            )
        ):
            return (
                403,
                TEXT,
                b"This server is private to its machine. Start it with --public to publish it.\n",
            )
        return None

    async def _page(self, scope: Any, receive: Any, send: Any) -> None:
        async def with_headers(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers, *_FOR_PAGES]
            await send(message)

        await self._pages(scope, receive, with_headers)

    async def _live(self, receive: Any, send: Any) -> None:
        await receive()
        self._pool.grow()
        threading.Thread(target=self._warm_up, daemon=True).start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self._pool.close()
        with suppress(AffectError):
            self._public_view.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _warm_up(self) -> None:
        """Prepare the newest lexicons' overviews, so that their first pages are quick too."""
        with suppress(AffectError, RuntimeError):
            snapshot = self._pages.state.shared.database.snapshot()
            for version in sorted(snapshot.catalog.current.values(), key=lambda v: v.created)[
                :-4:-1
            ]:
                overview_of(snapshot, version)


def serve(settings: Settings) -> None:
    """Run a server until it is interrupted."""
    family, *_, address = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)[
        0
    ]
    if not settings.public and not ipaddress.ip_address(address[0]).is_loopback:
        raise InputError(
            f"On {settings.host}, others could read every lexicon. Add --public if they may."
        )
    application = Application(settings)
    try:
        listener = socket.create_server(address, family=family, backlog=_MOST_CONNECTIONS)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {settings.port}: {error.strerror}. Try --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    host = f"[{address[0]}]" if family == socket.AF_INET6 else address[0]
    note(f"Serving at http://{host}:{listener.getsockname()[1]}/ with SPARQL at /sparql")
    if settings.public:
        application.announce()
    config = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="on",
        ws="none",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=settings.public,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])


def _is_proxied(scope: Any, headers: dict[bytes, bytes]) -> bool:
    """A plain nginx proxy adds no header, but may speak HTTP/1.0, which no browser does."""
    return scope["http_version"] == "1.0" or not _PROXY_HEADERS.isdisjoint(headers)


def _explain(request: Request, error: Exception) -> Response:
    """Say what went wrong, in the form that the asker reads."""
    status = getattr(error, "status_code", 400 if isinstance(error, InputError) else 500)
    message = getattr(error, "detail", str(error))
    if not isinstance(error, InputError | HTTPException) and not request.state.is_local:
        message = FAILURE
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status)
    if "text/html" in request.headers.get("accept", ""):
        return RequestContext(request).page("message.html", status, problem=message)
    return PlainTextResponse(f"{message}\n", status)
