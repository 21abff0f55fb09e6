"""Who is asking, and which requests are refused before any route sees them."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.types import Scope

from affectkg.web.replies import Reply, plain_reply
from affectkg.web.settings import MAX_REQUEST_BYTES, ServerSettings

RawHeaders = dict[bytes, bytes]
"""A request's headers as ASGI gives them, with names in lower case."""

_LOCAL_HOST = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?")
_ANY_HOST = re.compile(r"[\w.-]+(:\d+)?|\[[0-9a-f:]+\](:\d+)?")
_PROXY_HEADERS = {
    b"forwarded",
    b"via",
    b"x-forwarded-for",
    b"x-forwarded-host",
    b"x-forwarded-proto",
    b"x-real-ip",
}


class Client(NamedTuple):
    """The sender of a request."""

    origin: str
    """The scheme and host by which it reached the server."""
    base: str
    """The address under which it is shown IRIs."""
    is_local: bool
    """Whether it is the user of the server's own machine, who alone may change things."""
    sees_private: bool


def identify(scope: Scope, headers: RawHeaders, settings: ServerSettings) -> Client:
    """Work out who sent a request."""
    origin = f"{scope['scheme']}://{_host(headers)}"
    is_local = not settings.public and not _is_proxied(scope, headers)
    return Client(
        origin=origin,
        base=settings.base or f"{origin}/lexicon/",
        is_local=is_local,
        sees_private=is_local or settings.with_private,
    )


def refusal(
    scope: Scope, headers: RawHeaders, settings: ServerSettings, client: Client
) -> Reply | None:
    """Refuse a request that is malformed, too large, or from another site to a private server."""
    host = _host(headers)
    if not _ANY_HOST.fullmatch(host):
        return plain_reply(400, "The Host header is not a host.")
    # The local user's files have a higher limit, which their form checks.
    is_upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
    is_too_large = int(headers.get(b"content-length", 0)) > MAX_REQUEST_BYTES
    if is_too_large and not (client.is_local and is_upload):
        megabytes = MAX_REQUEST_BYTES // 10**6
        return plain_reply(413, f"The request is larger than the limit of {megabytes} MB.")
    # Only the endpoint counts the bytes of a body as they come in.
    if b"transfer-encoding" in headers and scope["path"] != "/sparql":
        return plain_reply(411, "State the request's Content-Length.")
    if not settings.public and _is_from_another_site(scope, headers, host):
        return plain_reply(
            403, "This server is private to its machine. Start it with --public to publish it."
        )
    return None


def _host(headers: RawHeaders) -> str:
    return headers.get(b"host", b"localhost").decode("latin-1").lower()


def _is_proxied(scope: Scope, headers: RawHeaders) -> bool:
    """A plain nginx proxy adds no header, but may speak HTTP/1.0, which no browser does."""
    return scope["http_version"] == "1.0" or not _PROXY_HEADERS.isdisjoint(headers)


def _is_from_another_site(scope: Scope, headers: RawHeaders, host: str) -> bool:
    if not _LOCAL_HOST.fullmatch(host):  # a site has pointed its own name here (DNS rebinding)
        return True
    sender = headers.get(b"origin")
    if sender is not None and urlsplit(sender.decode("latin-1")).netloc != host:
        return True
    is_cross_site = headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin")
    follows_a_link = headers.get(b"sec-fetch-mode") == b"navigate" and scope["method"] == "GET"
    return is_cross_site and not follows_a_link
