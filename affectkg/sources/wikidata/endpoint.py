"""Wikidata through a SPARQL endpoint: links for synsets, and aliases, opposites and synonyms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from http.client import HTTPException
from itertools import chain
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

import SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from affectkg._support import bundled
from affectkg._support.progress import progress
from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.rdf.iris import WIKIDATA
from affectkg.rdf.vocabulary import local_name, text
from affectkg.sources import http
from affectkg.sources.graph_facts import GraphFacts, cache_facts

_LICENCE = "https://creativecommons.org/publicdomain/zero/1.0/"
_WIKIMEDIA_DOMAINS = (".wikidata.org", ".wikimedia.org")
_BATCH = 400  # values in one query
_RATE_LIMITS = {1.0: 5}  # five requests a second
_ADVICE = "Without this source, a lexicon still has the links to Wikidata that come with affectkg."
_POS_OF_CATEGORY = {"Q1084": "n", "Q24905": "v", "Q34698": "a", "Q380057": "r"}


class WikidataEndpoint:
    """Runs the queries in `queries/wikidata` in batches."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._service = http.JsonService("wikidata", _RATE_LIMITS, _ADVICE)

    def select(self, name: str, values: Sequence[str]) -> Iterator[dict[str, str]]:
        """Run a query with `$batch` bound to each of some RDF terms."""
        template = (bundled.QUERIES / "wikidata" / f"{name}.rq").read_text(encoding="utf-8")
        before, after = re.split(r"(?<=VALUES \$batch \{)[^}]*", template)
        values = sorted(set(values))
        with progress(f"Asking Wikidata for {name}", len(values)) as advance:
            for start in range(0, len(values), _BATCH):
                query = f"{before} {' '.join(values[start : start + _BATCH])} {after}"
                yield from self._service.ask(
                    self._address + query, partial(self._send, query), read_rows
                )
                advance(_BATCH)

    def _send(self, query: str) -> http.HttpReply:
        host = urlsplit(self._address).hostname
        if f".{host}".endswith(_WIKIMEDIA_DOMAINS) and not http.contact():
            raise InputError(
                "Wikimedia asks every client for a way to reach its user. Set AFFECTKG_CONTACT to "
                f"your email address or web page, which is then sent with each request. {_ADVICE}"
            )
        agent = http.user_agent(f"sparqlwrapper/{SPARQLWrapper.__version__}")
        client = SPARQLWrapper.SPARQLWrapper(self._address, returnFormat="json", agent=agent)
        client.setMethod("POST")
        client.setOnlyConneg(True)
        client.setTimeout(http.TIMEOUT)
        client.setQuery(query)
        try:
            with client.query().response as response:
                return http.HttpReply(response.status, response.read())
        except (HTTPError, SPARQLWrapperException) as error:
            # The library wraps some statuses in errors of its own.
            cause = error if isinstance(error, HTTPError) else error.__context__
            if not isinstance(cause, HTTPError):
                raise
            return http.HttpReply(cause.code, retry_after=cause.headers.get("Retry-After"))
        except HTTPException as error:
            raise ConnectionError from error


def read_rows(reply: dict[str, Any]) -> list[dict[str, str]]:
    """Read SPARQL results in JSON."""
    return [
        {name: term["value"] for name, term in row.items()} for row in reply["results"]["bindings"]
    ]


def fetch_facts(address: str, terms: Sequence[str], ilis: Mapping[str, str | None]) -> GraphFacts:
    """Get what Wikidata says of terms, and of synsets given as ILI ids with their 3.1 ids."""
    endpoint = WikidataEndpoint(address)
    links = _links(endpoint, ilis)
    ilis_of_item: dict[str, list[str]] = {}
    for ili, item in links:
        ilis_of_item.setdefault(WIKIDATA + item, []).append(ili)
    found = chain(_item_edges(endpoint, ilis_of_item), _lexeme_edges(endpoint, terms))
    edges = [edge | {"language": "en", "licence": _LICENCE, "weight": 1.0} for edge in found]
    return cache_facts("wikidata", title="Wikidata", licence=_LICENCE, edges=edges, links=links)


def _links(endpoint: WikidataEndpoint, ilis: Mapping[str, str | None]) -> set[tuple[str, str]]:
    """Match by ILI id, or by WordNet id for an item with no ILI id: the two can disagree."""
    by_wordnet_id = {wordnet_id: ili for ili, wordnet_id in ilis.items() if wordnet_id}
    by_wordnet_id |= {key.replace("-s", "-a"): ili for key, ili in by_wordnet_id.items()}
    links = set()
    for row in endpoint.select("items", [text(key) for key in [*ilis, *by_wordnet_id]]):
        item = row["item"].removeprefix(WIKIDATA)
        if not re.fullmatch("Q[0-9]+", item):
            continue  # lexeme senses carry these ids too
        if row["batch"] in ilis:
            links.add((row["batch"], item))
        elif "ili" not in row:
            links.add((by_wordnet_id[row["batch"]], item))
    return links


def _item_edges(
    endpoint: WikidataEndpoint, ilis_of_item: dict[str, list[str]]
) -> Iterator[dict[str, Any]]:
    """Join the synsets of items to the items' aliases and opposites (the property P461)."""
    items = [f"<{item}>" for item in ilis_of_item]
    for query, relation in (("aliases", "altLabel"), ("opposites", "P461")):
        for row in endpoint.select(query, items):
            if row["name"] != row["name"].lower():
                continue  # a name or an abbreviation
            target = local_name(row["opposite"]) if "opposite" in row else text(row["name"])
            for ili in ilis_of_item[row["batch"]]:
                yield {
                    "id": f"{local_name(row['batch'])} {relation} {target}",
                    "relation": relation,
                    "start_ili": ili,
                    "end": normalise(row["name"]),
                    "end_ili": row.get("ili"),
                }


def _lexeme_edges(endpoint: WikidataEndpoint, terms: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Join terms to the words that the senses of their lexemes are related to."""
    for row in endpoint.select("lexemes", [text(term, "en") for term in terms]):
        yield {
            "id": " ".join(local_name(row[part]) for part in ("sense", "relation", "other")),
            "relation": local_name(row["relation"]),
            "start": row["batch"],
            "start_pos": _POS_OF_CATEGORY.get(local_name(row["category"])),
            "end": normalise(row["name"]),
        }
