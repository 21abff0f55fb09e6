"""How a server is exposed, and its limits."""

from dataclasses import dataclass

MAX_REQUEST_BYTES = 20_000_000


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    """The options of `affectkg serve`. docs/server.md explains each."""

    host: str = "127.0.0.1"
    port: int = 8000
    base: str | None = None
    public: bool = False
    with_private: bool = False
    timeout: float = 30
    """Seconds for each query."""
    memory: int = 2000
    """Megabytes for each query."""
    workers: int = 8
