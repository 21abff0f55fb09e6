"""The SPARQL 1.1 Protocol for queries. It is plain ASGI, since a point query is over so soon."""

import asyncio
import re
from contextlib import suppress
from typing import Any

import pyoxigraph as ox

from affectkg.errors import AffectError
from affectkg.rdf.vocabulary import RDF, SD
from affectkg.storage.database import Database
from affectkg.storage.dumps import serialised
from affectkg.storage.public_view import PublicView
from affectkg.storage.sparql import MAX_LENGTH
from affectkg.web.negotiation import GRAPHS, RESULTS, negotiate
from affectkg.web.pool import Pool
from affectkg.web.worker import TEXT, Query, Reply

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_RESULT_FORMATS = [
    *(f"SPARQL_Results_{name}" for name in ("JSON", "XML", "CSV", "TSV")),
    *("Turtle", "JSON-LD", "N-Triples", "RDF_XML"),
]
_REMEMBERED_BYTES, _LARGEST_REMEMBERED, _OVERHEAD = 50_000_000, 200_000, 500
_VARYING = re.compile("rand|now|uuid|bnode")
_READ_ONLY = "This endpoint is read-only, and takes no updates."


class _RefusedError(Exception):
    pass


class Endpoint:
    """Versions never change, so a small answer is remembered until the store does."""

    def __init__(self, pool: Pool, database: Database, public_view: PublicView) -> None:
        self._pool, self._database, self._public_view = pool, database, public_view
        self._answers: dict[Query, Reply] = {}
        self._state: object = None
        self._public_state: object = None
        self._room = 0

    async def answer(self, scope: Any, receive: Any, headers: dict[bytes, bytes]) -> Reply:
        """Answer a request to /sparql."""
        try:
            given = await _parameters(scope, receive, headers)
        except _RefusedError as refusal:
            return refusal.args[0], TEXT, f"{refusal.args[1]}\n".encode()
        except ValueError:
            return 400, TEXT, b"The request is not percent-encoded UTF-8.\n"
        accept, asked = headers.get(b"accept", b"").decode("latin-1"), given.get("format", [""])[0]
        graphs = asked if asked in GRAPHS.values() else negotiate(accept, "graphs")
        if "update" in given:
            return 403, TEXT, f"{_READ_ONLY}\n".encode()
        if "query" not in given and scope["method"] != "POST":
            return _description(scope["state"]["origin"], graphs or "ttl")
        if len(given.get("query", ())) != 1:
            return 400, TEXT, b"Give exactly one query.\n"
        results = asked if asked in RESULTS.values() else negotiate(accept, "results")
        query = Query(
            given["query"][0],
            scope["state"]["base"],
            results,
            graphs,
            default_graphs=tuple(filter(None, given.get("default-graph-uri", ()))),
            named_graphs=tuple(filter(None, given.get("named-graph-uri", ()))),
            sees_private=scope["state"]["sees_private"],
        )
        return await self.ask(query)

    async def ask(self, query: Query) -> Reply:
        """Answer a query from memory, or by a worker."""
        if (state := self._database.signature()) != self._state or self._room < 0:
            self._answers, self._state, self._room = {}, state, _REMEMBERED_BYTES
        answers = self._answers
        if (reply := answers.get(query)) is None:
            if not query.sees_private and state != self._public_state:
                # A worker would catch up too, but within the time limit of its query.
                with suppress(AffectError):  # the worker will report it
                    await asyncio.to_thread(self._public_view.snapshot)
                self._public_state = state
            reply = await self._pool.ask(query)
            size = len(reply[2]) + len(query.text) + _OVERHEAD
            if (
                state
                and reply[0] == 200
                and size < _LARGEST_REMEMBERED
                and not _VARYING.search(query.text.lower())
            ):
                answers[query] = reply
                self._room -= size
        return reply


async def _parameters(
    scope: Any, receive: Any, headers: dict[bytes, bytes]
) -> dict[str, list[str]]:
    given = _form(scope["query_string"], {})
    if scope["method"] in ("GET", "HEAD"):
        return given
    if scope["method"] != "POST":
        raise _RefusedError(405, "Send a query by GET or POST.")
    media_type, _, charset = (
        headers.get(b"content-type", b"").decode("latin-1").lower().partition(";")
    )
    if media_type.strip() == "application/sparql-update":
        raise _RefusedError(403, _READ_ONLY)
    if media_type.strip() not in (_FORM, _DIRECT) or (
        "charset" in charset and "utf-8" not in charset
    ):
        raise _RefusedError(415, f"POST a query in UTF-8, as {_DIRECT} or {_FORM}.")
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > 4 * MAX_LENGTH:
            raise _RefusedError(
                413, f"The query is longer than the limit of {MAX_LENGTH:,} characters."
            )
    if media_type.strip() == _FORM:
        return _form(body, given)
    return given | {"query": [*given.get("query", ()), body.decode()]}


def _form(encoded: bytes, given: dict[str, list[str]]) -> dict[str, list[str]]:
    """Read a form as `parse_qs` does, but several times sooner: a codec undoes the escapes."""
    escaped = encoded.replace(b"\\", b"\\\\").replace(b"+", b" ").replace(b"%", b"\\x")
    for pair in filter(None, escaped.split(b"&")):
        name, _, value = (
            p.decode("unicode_escape").encode("latin-1").decode() for p in pair.partition(b"=")
        )
        given.setdefault(name, []).append(value)
    return given


def _description(origin: str, ending: str) -> Reply:
    service, dataset, graph = (
        f"<{origin}/sparql#{name}>" for name in ("service", "dataset", "graph")
    )
    said = [
        (service, RDF.type, SD.Service),
        (service, SD.endpoint, f"<{origin}/sparql>"),
        (service, SD.supportedLanguage, SD.SPARQL11Query),
        *(
            (service, SD.resultFormat, f"<http://www.w3.org/ns/formats/{name}>")
            for name in _RESULT_FORMATS
        ),
        (service, SD.defaultDataset, dataset),
        (dataset, RDF.type, SD.Dataset),
        (dataset, SD.defaultGraph, graph),
        (graph, RDF.type, SD.Graph),
    ]
    syntax: Any = ox.RdfFormat.from_extension(ending)
    return 200, syntax.media_type, serialised((f"{s} {p} {o} .\n" for s, p, o in said), syntax)
