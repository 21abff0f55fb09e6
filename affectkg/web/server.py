"""Listening on a port, and saying what is served there."""

import ipaddress
import socket

import uvicorn

from affectkg._support.progress import note
from affectkg.errors import InputError
from affectkg.store import Store
from affectkg.web.app import Application
from affectkg.web.settings import ServerSettings

_MAX_CONNECTIONS = 1000


def serve(store: Store, settings: ServerSettings) -> None:
    """Run a server until it is interrupted."""
    candidates = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)
    family, *_, address = candidates[0]
    ip_address = address[0]
    if not settings.public and not ipaddress.ip_address(ip_address).is_loopback:
        raise InputError(
            f"On {settings.host}, others could read every lexicon. Add --public if they may."
        )
    application = Application(store, settings)
    try:
        listener = socket.create_server(address, family=family, backlog=_MAX_CONNECTIONS)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {settings.port}: {error.strerror}. Try --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    host = f"[{ip_address}]" if family == socket.AF_INET6 else ip_address
    note(f"Serving at http://{host}:{listener.getsockname()[1]}/ with SPARQL at /sparql")
    if settings.public:
        application.announce_public()
    config = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="on",
        ws="none",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=settings.public,
        limit_concurrency=_MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
