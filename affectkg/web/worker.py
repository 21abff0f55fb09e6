"""The process that runs queries. It can be killed at any moment, since it only reads."""

import io
import marshal
import signal
import sys
import time
from contextlib import suppress
from typing import Any, NamedTuple

import pyoxigraph as ox

from affectkg.errors import AffectError, InputError
from affectkg.formats.output import write_csv
from affectkg.lexicons.service import open_database
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import PREFIXES
from affectkg.storage import sparql
from affectkg.storage.database import Database
from affectkg.storage.public_view import PublicView
from affectkg.web.settings import BATCH_TIME, MAX_RESULT

Reply = tuple[int, str, bytes]
"""A status, a media type and a body."""
TEXT = "text/plain; charset=utf-8"
FAILURE = "The server cannot read its store or resources."
"""What the public is told, since the details name folders."""
_SPARE_SECONDS = 5


class Query(NamedTuple):
    """All that an answer depends on, besides the store's state."""

    text: str
    base: str
    results: str | None
    """The ending of the format for solutions, if any is acceptable."""
    graphs: str | None
    """The same for triples."""
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    sees_private: bool = False


class _TooLargeError(Exception):
    pass


class _Bounded(io.BytesIO):
    def write(self, content: Any) -> int:
        if self.tell() > MAX_RESULT:
            raise _TooLargeError
        return super().write(content)


def answer(source: Database | PublicView, query: Query) -> Reply:
    """Run a query whole, so that a failure is never the tail of a reply that looked fine."""
    try:
        snapshot = source.snapshot()

        def stored(text: str) -> str:
            if query.base not in text:
                return text
            return iris.to_stored(text, query.base, snapshot.catalog.current)

        dataset = sparql.Dataset(
            default_graphs=[stored(graph) for graph in query.default_graphs],
            named_graphs=[stored(graph) for graph in query.named_graphs],
        )
        with sparql.result_of(snapshot, stored(query.text), dataset) as result:
            is_graph = isinstance(result, ox.QueryTriples)
            media_type, body = _serialised(result, query.graphs if is_graph else query.results)
    except _TooLargeError:
        limit = f"{MAX_RESULT // 10**6} MB"
        return 500, TEXT, f"The result is larger than the limit of {limit}. Add a LIMIT.\n".encode()
    except InputError as error:
        return 400, TEXT, f"{error}\n".encode(errors="replace")
    except AffectError as error:
        return 500, TEXT, f"{error if query.sees_private else FAILURE}\n".encode(errors="replace")
    if not media_type:
        return 406, TEXT, b"The result cannot be given in any format that Accept names.\n"
    return 200, media_type, body.replace(iris.BASE.encode(), query.base.encode())


def _serialised(result: Any, ending: str | None) -> tuple[str, bytes]:
    body = _Bounded()
    if ending is None:
        return "", b""
    if ending == "sheet":  # CSV that is safe to open in a spreadsheet
        write_csv(sparql.table_of(result), text := io.StringIO())
        body.write(text.getvalue().encode())
        body.write(b"")
        return "text/csv; charset=utf-8", body.getvalue()
    syntax: Any = (
        ox.RdfFormat if isinstance(result, ox.QueryTriples) else ox.QueryResultsFormat
    ).from_extension(ending)
    if ending == "ttl":
        ox.serialize(result, body, syntax, prefixes=PREFIXES)
    else:
        result.serialize(body, syntax)
    return syntax.media_type, body.getvalue()


def _confine(megabytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(ImportError, ValueError):  # only some systems can
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)


def main(store: str, megabytes: str, seconds: str) -> None:
    """Answer framed requests on standard input until it closes."""
    _confine(int(megabytes))
    database, requests = open_database(store), sys.stdin.buffer
    public_view = PublicView(database)
    alarm = getattr(signal, "alarm", lambda _seconds: 0)
    with suppress(AffectError):
        database.snapshot()
    _send(None, is_last=True)
    while length := requests.read(4):
        batch = marshal.loads(requests.read(int.from_bytes(length)))
        deadline = time.monotonic() + BATCH_TIME
        alarm(int(float(seconds)) + _SPARE_SECONDS)  # the server may die, and so not stop us
        for number, request in enumerate(batch, 1):
            query = Query(*request)
            reply = answer(database if query.sees_private else public_view, query)
            is_last = number == len(batch) or time.monotonic() > deadline
            _send(reply, is_last=is_last)
            if is_last:
                break
        alarm(0)


def _send(reply: Reply | None, *, is_last: bool) -> None:
    frame = marshal.dumps((reply, is_last))
    sys.stdout.buffer.write(len(frame).to_bytes(4) + frame)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
