"""A client for a SPARQL server, through the Query and Graph Store protocols."""

import functools
import os
import re
import uuid
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth

from affectkg.errors import StoreError
from affectkg.rdf.triples import line
from affectkg.storage.catalog import STORE_TERMS

_TIMEOUT = 10, 300  # seconds to connect, and to answer
_QUOTED_LENGTH = 200  # characters of a server's own error message


class _Addresses(NamedTuple):
    queries: str
    graphs: str


# The last part of each path, by the name that a server gives itself.
_PATHS = {
    "oxigraph": _Addresses("query", "store"),
    "virtuoso": _Addresses("sparql", "sparql-graph-crud-auth"),
}
_USUAL_PATHS = _Addresses("sparql", "data")
_RDF4J_REPOSITORY = re.compile(r"/repositories/[^/]+$")  # GraphDB has the same addresses


class Server:
    """Credentials come from the environment, and are sent only once the server asks."""

    def __init__(self, address: str) -> None:
        if "@" in urlsplit(address).netloc:
            raise StoreError(
                "Take the user and password out of the store's address, and set "
                "AFFECTKG_STORE_USER and AFFECTKG_STORE_PASSWORD."
            )
        self.address = address.rstrip("/")
        self._session = requests.Session()
        if token := os.environ.get("AFFECTKG_STORE_TOKEN"):
            self._session.headers["Authorization"] = f"Bearer {token}"

    def values(self, pattern: str, selected: str = "?value") -> list[str]:
        """List what `?value` is bound to by a graph pattern."""
        reply = self._send(
            "POST",
            self._addresses.queries,
            data={"query": f"SELECT {selected} WHERE {{ {pattern} }}"},
            headers={"Accept": "application/sparql-results+json"},
        )
        _require_success(reply, self._addresses.queries)
        if {"X-SPARQL-MaxRows", "X-SQL-State"} & set(reply.headers):  # as Virtuoso says it
            raise StoreError(
                f"{self.address} cut a result short. Raise its limits on rows and time."
            )
        try:
            return [row["value"]["value"] for row in reply.json()["results"]["bindings"]]
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(f"{self._addresses.queries} gave no whole SPARQL result.") from error

    def count(self, graph: str) -> int:
        """Count a graph's triples."""
        return int(self.values(f"GRAPH <{graph}> {{ ?s ?p ?o }}", "(COUNT(*) AS ?value)")[0])

    def add(self, graph: str, ntriples: str) -> None:
        """Merge triples into a graph."""
        self._require_named_graphs()
        self._post(graph, ntriples)

    def delete(self, graph: str) -> None:
        """Drop a graph, if there is one."""
        self._require_named_graphs()
        self._drop(graph)

    def _require_named_graphs(self) -> None:
        if not self._keeps_graphs_apart:
            raise StoreError(
                f"{self._addresses.graphs} did not put a trial triple into the graph that was "
                "named, so nothing was stored or deleted. affectkg needs the SPARQL Graph Store "
                "Protocol. If the server has that at another address, set AFFECTKG_GRAPH_STORE."
            )

    @functools.cached_property
    def _keeps_graphs_apart(self) -> bool:
        """Whether one triple lands in the graph that it is sent to.

        A server without the Graph Store Protocol, such as Blazegraph, ignores `?graph=`. It
        would take the deletion of one graph for the deletion of everything.
        """
        graph = f"{STORE_TERMS}trial-{uuid.uuid4().hex}"
        trial = f"<{graph}>", f"<{STORE_TERMS}trial>", f"<{graph}>"
        self._post(graph, line(*trial))
        if self.values(f"GRAPH ?value {{ {' '.join(trial)} }}") != [graph]:
            return False
        self._drop(graph)
        return True

    def _drop(self, graph: str) -> None:
        reply = self._send("DELETE", self._addresses.graphs, params={"graph": graph})
        if reply.status_code != HTTPStatus.NOT_FOUND:
            _require_success(reply, self._addresses.graphs)

    def _post(self, graph: str, ntriples: str) -> None:
        reply = self._send(
            "POST",
            self._addresses.graphs,
            params={"graph": graph},
            data=ntriples.encode(),
            headers={"Content-Type": "text/turtle; charset=utf-8"},
        )
        _require_success(reply, self._addresses.graphs)

    @functools.cached_property
    def _addresses(self) -> _Addresses:
        """Find where queries and graphs go."""
        graph_store = os.environ.get("AFFECTKG_GRAPH_STORE")
        if _RDF4J_REPOSITORY.search(self.address):
            return _Addresses(self.address, graph_store or f"{self.address}/rdf-graphs/service")
        software = self._send("GET", self.address).headers.get("Server", "").lower()
        paths = next((_PATHS[name] for name in _PATHS if name in software), _USUAL_PATHS)
        root = re.sub(r"/(query|sparql|sparql-auth)$", "", self.address)
        is_query_endpoint = root != self.address
        return _Addresses(
            queries=self.address if is_query_endpoint else f"{root}/{paths.queries}",
            graphs=graph_store or f"{root}/{paths.graphs}",
        )

    def _send(self, method: str, url: str, **options: Any) -> requests.Response:
        """Make a request, and once more with credentials if the server asks for them."""
        send = functools.partial(
            self._session.request, method, url, timeout=_TIMEOUT, allow_redirects=False, **options
        )
        try:
            reply = send()
            if reply.status_code == HTTPStatus.UNAUTHORIZED and not self._session.auth:
                self._session.auth = _credentials(reply.headers.get("WWW-Authenticate", ""))
                if self._session.auth:
                    reply = send()
        except requests.RequestException as error:
            raise StoreError(
                f"Could not reach the store at {url} ({type(error).__name__})."
            ) from error
        return reply


def _require_success(reply: requests.Response, url: str) -> None:
    if reply.status_code < HTTPStatus.MULTIPLE_CHOICES:
        return
    if reply.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        detail = "Check AFFECTKG_STORE_USER and AFFECTKG_STORE_PASSWORD."
    else:
        detail = " ".join(reply.text.split())[:_QUOTED_LENGTH]
    raise StoreError(f"{url} answered {reply.status_code} {reply.reason}. {detail}")


def _credentials(challenge: str) -> AuthBase | None:
    user = os.environ.get("AFFECTKG_STORE_USER")
    if not user:
        return None
    kind = HTTPDigestAuth if "digest" in challenge.lower() else HTTPBasicAuth
    return kind(user, os.environ.get("AFFECTKG_STORE_PASSWORD", ""))
