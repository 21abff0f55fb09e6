"""ConceptNet's web API."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from urllib.parse import quote

import polars as pl
import requests

from affectkg import resources
from affectkg._support.progress import progress
from affectkg.sources import http
from affectkg.sources.conceptnet.assertions import concept_name, edge_table
from affectkg.sources.graph_facts import GraphFacts, cache_facts

_RATE_LIMITS = {1.0: 10, 3600.0: 6000}  # by seconds: it allows 600 a minute and 6,000 an hour
_MOST_PAGES = 5000  # the service ends at the offset 100,000, and its default page has 20 edges
_ADVICE = "The API is often down: `affectkg resources add conceptnet` gets the dump instead."
_ASSERTIONS = dict.fromkeys(["id", "rel", "start", "end", "dataset", "license"], pl.String)


def fetch_edges(address: str, terms: Sequence[str]) -> GraphFacts:
    """Get all English edges of some terms."""
    service = http.JsonService("conceptnet", _RATE_LIMITS, _ADVICE)
    names = sorted({concept_name(term) for term in terms} - {""})
    rows: list[tuple[Any, ...]] = []
    with requests.Session() as session, progress("Asking ConceptNet", len(names)) as advance:
        session.headers["User-Agent"] = http.user_agent(f"requests/{requests.__version__}")
        for name in names:
            rows.extend(_assertions(service, session, address.rstrip("/"), name))
            advance(1)
    table = pl.DataFrame(rows, {**_ASSERTIONS, "weight": pl.Float32}, orient="row")
    edges = edge_table(table, ["en"]).iter_rows(named=True)
    licence = resources.resource("conceptnet").licence
    return cache_facts("conceptnet", title="ConceptNet's API", licence=licence, edges=edges)


def _assertions(
    service: http.JsonService, session: requests.Session, address: str, name: str
) -> Iterator[tuple[Any, ...]]:
    page = f"/c/en/{quote(name)}?limit=1000"
    seen: set[str] = set()
    while page:
        if page in seen or len(seen) > _MOST_PAGES:
            raise service.failure(f"the pages of {name!r} do not end")
        seen.add(page)
        edges, page = service.ask(
            address + page, partial(_get, session, address + page), _read_page
        )
        yield from edges


def _get(session: requests.Session, url: str) -> http.HttpReply:
    reply = session.get(url, headers={"Accept": "application/json"}, timeout=http.TIMEOUT)
    return http.HttpReply(reply.status_code, reply.content, reply.headers.get("Retry-After"))


def _read_page(page: dict[str, Any]) -> tuple[list[tuple[Any, ...]], str]:
    """Give a page's assertions, and the path of the next page, which is empty after the last."""
    # An unknown term comes as a success, with a 404 inside. That is no fault.
    if (error := page.get("error")) and error.get("status") != 404:
        raise ValueError(error.get("details", "an error"))
    next_page = page.get("view", {}).get("nextPage", "")
    if next_page and not next_page.startswith("/"):
        raise ValueError(f"the next page, {next_page}, is on another site")
    edges = [
        (
            edge["@id"],
            edge["rel"]["@id"],
            edge["start"]["@id"],
            edge["end"]["@id"],
            edge.get("dataset"),
            edge.get("license"),
            float(edge["weight"]),
        )
        for edge in page["edges"]
    ]
    return edges, next_page
