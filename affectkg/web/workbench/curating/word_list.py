"""The Words page: looking any word up, and deciding on it in the list."""

from contextlib import suppress
from dataclasses import dataclass, replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.curation.batch import MAX_TERM
from affectkg.curation.browsing import WORD_ORDERS, FoundWords
from affectkg.curation.standing import WordStanding, standings
from affectkg.errors import InputError, ResourceError, collected_warnings
from affectkg.lexicons.applying_reviews import Entries
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.lists import SteadyList, requested_download
from affectkg.web.workbench.paging import Paging

_ORIGINS = ["seed", "expanded", "propagated", "imported", "reviewed"]


@dataclass(frozen=True)
class _Lookup:
    """What a word that is not stored counts as."""

    term: str
    rows: list[WordStanding]


def words(request: Request) -> Response:
    """Search, filter, order and page through the words."""
    context = RequestContext(request)
    fields = request.query_params
    steady = SteadyList(context)
    filters = {name: fields.get(name, "")[:MAX_TERM] for name in ("q", "pole", "origin", "order")}
    found = context.store.find_words(
        steady.version,
        search=filters["q"],
        pole=filters["pole"],
        origin=filters["origin"],
        order=filters["order"] or WORD_ORDERS[0],
    )
    table = found.words.select("term", "dimension", "score", "pole", "confidence", "origin")
    if download := requested_download(context, table.rename({"score": "value"}), "words"):
        return download
    paging = Paging(context, len(table))
    keys = table[paging.rows].select("term", "dimension").rows()
    return context.lexicon_page(
        "curating/words.html",
        filters=filters,
        found=found,
        orders=WORD_ORDERS,
        origins=_ORIGINS,
        lookup=_look_up(context, found) if paging.rows.start == 0 else None,
        rows=standings(context.lexicon, keys),
        back=steady.address,
        page_links=steady.page_links(paging),
    )


def _look_up(context: RequestContext, found: FoundWords) -> _Lookup | None:
    """Rate the word that was searched for, unless it is stored or only a part of other words."""
    lexicon = context.lexicon
    typed = found.unlisted
    if not typed:
        return None
    term = typed
    estimates = {}
    # Somebody else's lexicon may need resources that this machine lacks.
    with context.server.heavy_work(), collected_warnings(), suppress(InputError, ResourceError):
        blanks = Entries.of_stored(lexicon).blanks
        term = blanks.lemma(typed)
        if not found.words.is_empty() and not blanks.knows(term):
            return None
        estimates = context.store.rate(lexicon.version, [term]).row(0, named=True)
    rows = standings(lexicon, [(term, dimension) for dimension in lexicon.version.dimensions])
    for position, row in enumerate(rows):
        if not row.origin:
            rows[position] = replace(row, score=estimates.get(row.dimension.name))
    return _Lookup(term, rows)


ROUTES = [Route("/-/browse/{lexicon}", words)]
