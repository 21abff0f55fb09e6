"""Looking through a lexicon: its words, its seeds and its history."""

from typing import Any
from urllib.parse import urlencode

import polars as pl
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.lexicon import Entry
from affectkg.core.model import Seed
from affectkg.core.terms import normalise
from affectkg.curation import diff
from affectkg.curation.audit import auditing
from affectkg.curation.suggestions import by_priority
from affectkg.errors import unknown
from affectkg.lexicons.overview import overview_of
from affectkg.rdf import reader
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import PROV
from affectkg.storage import lookup
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import local

ROWS_PER_PAGE = 50
_SEEDS_PER_PAGE = 20
_ORDERS = {
    "strongest": -pl.col("score").abs(),
    "highest": -pl.col("score"),
    "lowest": pl.col("score"),
    "least sure": pl.col("confidence"),
    "commonest": -pl.col("frequency"),
    "alphabetical": pl.col("term"),
}
_SUGGESTED = "worth a review"


def words(request: Request) -> Response:
    """Search, filter, order and page through the words."""
    visit, asked = RequestContext(request), request.query_params
    overview = overview_of(visit.snapshot, visit.version())
    typed = asked.get("q", "")[:200]
    text = normalise(typed, overview.language)
    order = asked.get("order") or "strongest"
    headwords = lookup.Headwords(visit.snapshot.root(visit.version()), Iris(visit.version().name))
    headword = (headwords.find(typed) or "") if text else ""
    if order not in (orders := [*_ORDERS, _SUGGESTED]):
        raise unknown("order", order, orders)
    found = overview.words.filter(
        pl.col("term").str.contains(text, literal=True) | (pl.col("term") == headword),
        *(pl.col(name) == asked[name] for name in ("pole", "origin") if asked.get(name)),
    )
    if order == _SUGGESTED:
        found = by_priority(found)
    else:
        found = found.sort(pl.col("term") != headword, _ORDERS[order], "term", "dimension")
    rows, pages = paged(visit, found, ROWS_PER_PAGE)
    return visit.page(
        "browse.html",
        **about(visit),
        overview=overview,
        rows=rows.to_dicts(),
        pages=pages,
        total=len(found),
        asked=asked,
        orders=orders,
        unlisted="" if headword and not headword.endswith("*") else text,
    )


def seeds(request: Request) -> Response:
    """Show the senses that each seed was read in, beside those that it was not."""
    visit = RequestContext(request)
    root, names = visit.snapshot.root(visit.version()), Iris(visit.version().name)
    given = [
        seed for seed in reader.read_run(root.node(PROV.wasGeneratedBy)).seeds if not seed.review
    ]
    given.sort(key=lambda seed: (seed.dimension, -seed.value))
    shown, pages = paged(visit, given, _SEEDS_PER_PAGE)
    model = visit.snapshot.model(visit.version())
    rows = [
        (seed, model.dimension(seed.dimension).pole(seed.value), entry, _taken(entry, seed))
        for seed in shown
        for entry in [lookup.find_entry(root, names, seed.term) if seed.term else None]
    ]
    return visit.page("seeds.html", **about(visit), rows=rows, pages=pages)


def changes(request: Request) -> Response:
    """Compare a version with that before it, or with the lexicon in `from`."""
    visit, other = RequestContext(request), request.query_params.get("from")
    own = str(visit.version())
    old, new = diff.pair(visit.snapshot, other or own, own if other else None)
    table = diff.differences(visit.snapshot, old, new, private=visit.shelf.private)
    rows, pages = paged(visit, table, ROWS_PER_PAGE)
    counts = dict(table["change"].value_counts().sort("change").iter_rows())
    others = [str(v) for v in visit.snapshot.catalog.versions[::-1][:200] if v != new]
    context = {"old": old, "rows": rows.to_dicts(), "pages": pages, "counts": counts}
    return visit.page("diff.html", **about(visit), **context, others=others)


def audit(request: Request) -> Response:
    """Run an audit."""
    visit = local(request)
    with visit.shared.heavy():
        result = auditing.audit(visit.shared.database, str(visit.version()))
    return visit.page("audit.html", **about(visit), audit=result)


def about(visit: RequestContext) -> dict[str, Any]:
    """Give what every page on one lexicon needs."""
    version = visit.version()
    return {
        "version": version,
        "names": Iris(version.name),
        "editable": visit.shelf.is_editable(version),
    }


def paged(visit: RequestContext, rows: Any, size: int) -> tuple[Any, list[tuple[str, str]]]:
    """Cut out the page that was asked for, and give labels and links for moving on."""
    last = max(-(-len(rows) // size), 1)
    page = min(visit.number("page", 1), last)
    kept = {name: value for name, value in visit.request.query_params.items() if name != "notice"}
    steps = {
        "First": 1,
        "Previous": page - 1,
        f"Page {page:,} of {last:,}": 0,
        "Next": page + 1,
        "Last": last,
    }
    links = [
        (label, f"?{urlencode(kept | {'page': to})}" if to else "")
        for label, to in steps.items()
        if label.startswith("Page") or (1 <= to <= last and to != page)
    ]
    return rows[(page - 1) * size : page * size], links


def _taken(entry: Entry | None, seed: Seed) -> set[str]:
    """List the concepts in which a seed counts, by the run or by a later review."""
    values = ((s.concept.id, s.values.get(seed.dimension)) for s in (entry.senses if entry else ()))
    return {
        concept
        for concept, value in values
        if value and value.origin.label in ("seed", "reviewed") and value.score * seed.value > 0
    }


ROUTES = [
    Route("/-/browse/{lexicon}", words),
    Route("/-/seeds/{lexicon}", seeds),
    Route("/-/diff/{lexicon}", changes),
    Route("/-/audit/{lexicon}", audit),
]
