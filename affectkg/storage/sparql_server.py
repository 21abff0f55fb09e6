"""Somebody's SPARQL server, through the Query and Graph Store protocols."""

import functools
import os
import re
import uuid
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth

from affectkg.errors import StoreError
from affectkg.storage.catalog import STORE_TERMS

_TIMEOUT = 10, 300
_MISSING, _UNAUTHORISED = 404, 401
# By the name that a server gives itself: the last part of the path for queries, and for graphs.
_PATHS = {"oxigraph": ("query", "store"), "virtuoso": ("sparql", "sparql-graph-crud-auth")}
_USUAL_PATHS = "sparql", "data"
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
        reply = self._request(
            "POST",
            self._addresses[0],
            data={"query": f"SELECT {selected} WHERE {{ {pattern} }}"},
            headers={"Accept": "application/sparql-results+json"},
        )
        if {"X-SPARQL-MaxRows", "X-SQL-State"} & set(reply.headers):
            raise StoreError(
                f"{self.address} cut a result short. Raise its limits on rows and time."
            )
        try:
            return [row["value"]["value"] for row in reply.json()["results"]["bindings"]]
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(f"{self._addresses[0]} gave no whole SPARQL result.") from error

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
                f"{self._addresses[1]} did not put a trial triple into the graph that was named, "
                "so nothing was stored or deleted. affectkg needs the SPARQL Graph Store Protocol. "
                "If the server has that at another address, set AFFECTKG_GRAPH_STORE."
            )

    @functools.cached_property
    def _keeps_graphs_apart(self) -> bool:
        """Whether one triple lands in the graph that it is sent to.

        A server without the Graph Store Protocol, such as Blazegraph, ignores `?graph=`. It
        would take the deletion of one graph for the deletion of everything.
        """
        graph = f"{STORE_TERMS}trial-{uuid.uuid4().hex}"
        statement = f"<{graph}> <{STORE_TERMS}trial> <{graph}>"
        self._post(graph, f"{statement} .\n")
        if self.values(f"GRAPH ?value {{ {statement} }}") != [graph]:
            return False
        self._drop(graph)
        return True

    def _drop(self, graph: str) -> None:
        self._request("DELETE", self._addresses[1], fine=_MISSING, params={"graph": graph})

    def _post(self, graph: str, ntriples: str) -> None:
        headers = {"Content-Type": "text/turtle; charset=utf-8"}
        self._request(
            "POST",
            self._addresses[1],
            params={"graph": graph},
            data=ntriples.encode(),
            headers=headers,
        )

    @functools.cached_property
    def _addresses(self) -> tuple[str, str]:
        """Find where queries and graphs go."""
        graph_store = os.environ.get("AFFECTKG_GRAPH_STORE")
        if _RDF4J_REPOSITORY.search(self.address):
            return self.address, graph_store or f"{self.address}/rdf-graphs/service"
        name = self._request("GET", self.address, fine=None).headers.get("Server", "").lower()
        query, graphs = next((p for kind, p in _PATHS.items() if kind in name), _USUAL_PATHS)
        root = re.sub(r"/(query|sparql|sparql-auth)$", "", self.address)
        return (
            self.address if root != self.address else f"{root}/{query}",
            graph_store or f"{root}/{graphs}",
        )

    def _request(
        self, method: str, url: str, fine: int | None = 0, **options: Any
    ) -> requests.Response:
        send = functools.partial(
            self._session.request, method, url, timeout=_TIMEOUT, allow_redirects=False, **options
        )
        try:
            reply = send()
            if reply.status_code == _UNAUTHORISED and not self._session.auth:
                self._session.auth = _credentials(reply.headers.get("WWW-Authenticate", ""))
                reply = send() if self._session.auth else reply
        except requests.RequestException as error:
            raise StoreError(
                f"Could not reach the store at {url} ({type(error).__name__})."
            ) from error
        if fine is not None and reply.status_code >= 300 and reply.status_code != fine:
            advice = " Check AFFECTKG_STORE_USER and AFFECTKG_STORE_PASSWORD."
            raise StoreError(
                f"{url} answered {reply.status_code} {reply.reason}."
                + (
                    advice
                    if reply.status_code in (401, 403)
                    else f" {' '.join(reply.text.split())[:200]}"
                )
            )
        return reply


def _credentials(challenge: str) -> AuthBase | None:
    user, password = (os.environ.get(f"AFFECTKG_STORE_{part}", "") for part in ("USER", "PASSWORD"))
    kind = HTTPDigestAuth if "digest" in challenge.lower() else HTTPBasicAuth
    return kind(user, password) if user else None
