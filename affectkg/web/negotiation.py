"""Choosing a format by a request's Accept header."""

import functools

RESULTS = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
    "text/xml": "xml",
}
GRAPHS = {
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
_OFFERS = {"results": RESULTS, "graphs": GRAPHS, "documents": GRAPHS | {"text/html": "html"}}


@functools.lru_cache(maxsize=256)
def negotiate(accept: str, kind: str) -> str | None:
    """Give the file ending of the best format of a kind. Among equals, the first offered wins."""
    wishes = {}
    for wish in (accept.strip() or "*/*").lower().split(","):
        name, *parameters = map(str.strip, wish.split(";"))
        weight = next((p[2:] for p in parameters if p.startswith("q=")), "1")
        try:
            wishes[name] = float(weight)
        except ValueError:
            wishes[name] = 1

    def liking(offer: str) -> tuple[float, int]:
        ranges = (offer, f"{offer.partition('/')[0]}/*", "*/*")
        return next(
            ((wishes[name], -vague) for vague, name in enumerate(ranges) if name in wishes), (0, 0)
        )

    best = max(_OFFERS[kind], key=liking)
    return _OFFERS[kind][best] if liking(best)[0] > 0 else None
