"""Answering queries: from memory if they were asked before, and else through the pool."""

import asyncio
import re
from contextlib import suppress
from typing import cast

from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope

from affectkg.errors import AffectError
from affectkg.store import Store
from affectkg.web.access import Client, RawHeaders
from affectkg.web.negotiation import GRAPH_FORMATS, RESULT_FORMATS, negotiate
from affectkg.web.replies import Reply, plain_reply
from affectkg.web.settings import ServerSettings
from affectkg.web.sparql.messages import Answer, ProtocolRequest, QueryRequest
from affectkg.web.sparql.pool import QueryPool
from affectkg.web.sparql.protocol import read_parameters

_REMEMBERED_BYTES = 50_000_000
_LARGEST_REMEMBERED_BYTES = 200_000
_BYTES_PER_REMEMBERED_ENTRY = 500  # about what Python's objects add to the texts
_FUNCTIONS_THAT_VARY = re.compile("rand|now|uuid|bnode")


class SparqlEndpoint:
    """Versions never change, so a small reply is remembered until the store does."""

    def __init__(self, store: Store, public_store: Store, settings: ServerSettings) -> None:
        self.pool = QueryPool(store.location, settings)
        self._store = store
        self._public_store = public_store
        self._public_signature: object = None
        """The state of the store that the public view last caught up with."""
        self._remembered = _RememberedReplies(None)

    async def answer(
        self, scope: Scope, receive: Receive, headers: RawHeaders, client: Client
    ) -> Reply:
        """Answer a request to /sparql."""
        try:
            parameters = await read_parameters(scope, receive, headers)
        except HTTPException as refusal:
            return plain_reply(refusal.status_code, refusal.detail)
        accept = headers.get(b"accept", b"").decode("latin-1")
        ending = parameters.get("format", [""])[0]
        results = ending if ending in RESULT_FORMATS.values() else negotiate(accept, "results")
        graphs = ending if ending in GRAPH_FORMATS.values() else negotiate(accept, "graphs")
        queries = parameters.get("query", [])
        if not queries and scope["method"] != "POST":
            description = self._store.describe_endpoint(f"{client.origin}/sparql", graphs or "ttl")
            return Reply(200, description.media_type, description.content)
        if len(queries) != 1:
            return plain_reply(400, "Give exactly one query.")
        request = ProtocolRequest(
            sparql=queries[0],
            base=client.base,
            sees_private=client.sees_private,
            results=results,
            graphs=graphs,
            default_graphs=tuple(filter(None, parameters.get("default-graph-uri", ()))),
            named_graphs=tuple(filter(None, parameters.get("named-graph-uri", ()))),
        )
        return await self.reply_to(request)

    async def reply_to(self, request: ProtocolRequest) -> Reply:
        """Give a reply that is remembered, or else run the query."""
        signature = self._store.signature()
        if signature != self._remembered.signature or self._remembered.is_full:
            self._remembered = _RememberedReplies(signature)
        remembered = self._remembered  # which may be replaced while the query runs
        reply = remembered.replies.get(request)
        if reply is None:
            reply = cast(Reply, await self.run(request))
            remembered.offer(request, reply)
        return reply

    async def run(self, request: QueryRequest) -> Answer:
        """Run a query in the pool."""
        if not request.sees_private:
            await self._update_public_view()
        return await self.pool.ask(request)

    async def _update_public_view(self) -> None:
        """A query's process would do this too, but within the time limit of its query."""
        signature = self._store.signature()
        if signature != self._public_signature:
            with suppress(AffectError):  # the query will report it
                await asyncio.to_thread(self._public_store.versions)
            self._public_signature = signature


class _RememberedReplies:
    """Replies for one state of the store."""

    def __init__(self, signature: object) -> None:
        self.signature = signature
        self.replies: dict[ProtocolRequest, Reply] = {}
        self._bytes = 0

    @property
    def is_full(self) -> bool:
        return self._bytes > _REMEMBERED_BYTES

    def offer(self, request: ProtocolRequest, reply: Reply) -> None:
        """Remember a reply if it is small, and sure to be the same next time."""
        size = len(reply.body) + len(request.sparql) + _BYTES_PER_REMEMBERED_ENTRY
        if (
            self.signature is not None
            and reply.status == 200
            and size < _LARGEST_REMEMBERED_BYTES
            and not _FUNCTIONS_THAT_VARY.search(request.sparql.lower())
        ):
            self.replies[request] = reply
            self._bytes += size
