"""The process that runs queries. It can be killed at any moment, since it only reads."""

import io
import marshal
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pyoxigraph as ox

from affectkg.errors import AffectError, InputError
from affectkg.formats.output import write_csv
from affectkg.graph import iris, sparql
from affectkg.graph.database import Database
from affectkg.graph.vocabulary import PREFIXES
from affectkg.library import operations
from affectkg.web.settings import MAX_RESULT

Reply = tuple[int, str, bytes]
"""A status, a media type and a body."""
TEXT = "text/plain; charset=utf-8"
_SPARE_SECONDS = 5


class _TooLargeError(Exception):
    pass


class _Bounded(io.BytesIO):
    def write(self, content: Any) -> int:
        if self.tell() > MAX_RESULT:
            raise _TooLargeError
        return super().write(content)


def answer(
    database: Database,
    query: str,
    default: Sequence[str],
    named: Sequence[str],
    results: str | None,
    graphs: str | None,
    base: str,
) -> Reply:
    """Run a query whole, so that a failure is never the tail of a reply that looked fine."""
    try:
        snapshot = database.snapshot()
        own = [query, *default, *named]
        if any(base in part for part in own):
            query, *own = (iris.to_stored(part, base, snapshot.catalog.current) for part in own)
            default, named = own[: len(default)], own[len(default) :]
        with sparql.result_of(snapshot, query, sparql.Dataset((), default, named)) as result:
            media_type, body = _serialised(
                result, graphs if isinstance(result, ox.QueryTriples) else results
            )
    except _TooLargeError:
        limit = f"{MAX_RESULT // 10**6} MB"
        return 500, TEXT, f"The result is larger than the limit of {limit}. Add a LIMIT.\n".encode()
    except AffectError as error:
        return (
            400 if isinstance(error, InputError) else 500,
            TEXT,
            f"{error}\n".encode(errors="replace"),
        )
    if not media_type:
        return 406, TEXT, b"The result cannot be given in any format that Accept names.\n"
    return 200, media_type, body.replace(iris.BASE.encode(), base.encode())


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
    database, requests, replies = (
        operations.open_database(store),
        sys.stdin.buffer,
        sys.stdout.buffer,
    )
    alarm = getattr(signal, "alarm", lambda _seconds: 0)
    with suppress(AffectError):
        database.snapshot()
    reply = marshal.dumps(None)
    while True:
        replies.write(len(reply).to_bytes(4) + reply)
        replies.flush()
        if not (length := requests.read(4)):
            return
        alarm(
            int(float(seconds)) + _SPARE_SECONDS
        )  # in case the server has died, and cannot stop us
        reply = marshal.dumps(
            answer(database, *marshal.loads(requests.read(int.from_bytes(length))))
        )
        alarm(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
