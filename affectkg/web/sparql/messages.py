"""What the server and its query processes send each other."""

from typing import NamedTuple

from affectkg.core.query_mistakes import QueryMistake
from affectkg.core.sparql_results import ResultPreview
from affectkg.web.replies import Reply


class WorkerSetup(NamedTuple):
    """The first message to a process: its store, and the limits on each query."""

    location: str
    megabytes: int
    seconds: float


class ProtocolRequest(NamedTuple):
    """Arguments of `Store.answer_sparql`: all that a reply depends on, besides the store."""

    sparql: str
    base: str
    sees_private: bool
    results: str | None
    graphs: str | None
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    lexicon: str | None = None


class PreviewRequest(NamedTuple):
    """Arguments of `Store.preview_sparql`. The answer is a `Reply` only if the query fails."""

    sparql: str
    base: str
    sees_private: bool
    most: int
    skip: int
    lexicon: str | None


QueryRequest = ProtocolRequest | PreviewRequest
Answer = Reply | ResultPreview | QueryMistake
