"""Choosing a format by a request's Accept header."""

import functools
from typing import Literal

# Media types, with the file ending that names each format. Among equals, the first one wins.
RESULT_FORMATS = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
    "text/xml": "xml",
}
GRAPH_FORMATS = {
    "text/turtle": "ttl",
    "application/ld+json": "jsonld",
    "application/n-triples": "nt",
    "application/rdf+xml": "rdf",
    "application/json": "jsonld",
    "application/xml": "rdf",
    "application/x-turtle": "ttl",
    "text/n3": "ttl",
    "text/plain": "nt",
}
_FORMATS = {
    "results": RESULT_FORMATS,
    "graphs": GRAPH_FORMATS,
    "documents": GRAPH_FORMATS | {"text/html": "html"},
}


@functools.lru_cache(maxsize=256)
def negotiate(accept: str, kind: Literal["results", "graphs", "documents"]) -> str | None:
    """Give the file ending of the most acceptable format of a kind, if any is acceptable.

    >>> negotiate("text/html, text/csv;q=0.9, */*;q=0.1", "results")
    'csv'
    """
    weights = _weights(accept.strip() or "*/*")
    best = max(_FORMATS[kind], key=lambda media_type: _preference(media_type, weights))
    weight, _ = _preference(best, weights)
    return _FORMATS[kind][best] if weight > 0 else None


def _weights(accept: str) -> dict[str, float]:
    """Read the `q` of each media range."""
    weights = {}
    for item in accept.lower().split(","):
        media_range, *parameters = map(str.strip, item.split(";"))
        written = next((one.removeprefix("q=") for one in parameters if one.startswith("q=")), "1")
        try:
            weights[media_range] = float(written)
        except ValueError:
            weights[media_range] = 1
    return weights


def _preference(media_type: str, weights: dict[str, float]) -> tuple[float, int]:
    """Give the weight of the most specific range that covers a type, and how specific it is."""
    main_type = media_type.partition("/")[0]
    for specificity, media_range in ((2, media_type), (1, f"{main_type}/*"), (0, "*/*")):
        if media_range in weights:
            return weights[media_range], specificity
    return 0, 0
