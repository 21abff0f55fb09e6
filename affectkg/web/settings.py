"""How a server is exposed, and its limits."""

from dataclasses import KW_ONLY, dataclass

MAX_BODY = 20_000_000
MAX_RESULT = 100_000_000
MAX_WAITING = 256
BATCH_TIME = 0.005
"""After so many seconds, a worker starts no more of the queries that it was given together."""
LONG_QUERY = 0.5
"""After so many seconds, a query gives way to quick ones."""


@dataclass(frozen=True)
class Settings:
    """docs/server.md explains each."""

    store: str
    _: KW_ONLY
    host: str = "127.0.0.1"
    port: int = 8000
    base: str | None = None
    public: bool = False
    with_private: bool = False
    timeout: float = 30
    memory: int = 2000
    """Megabytes for each query."""
    workers: int = 8
