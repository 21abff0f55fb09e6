"""The Words page: looking any word up, and deciding on it in the list."""

from dataclasses import dataclass, field, replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.curation.batch import MAX_TERM
from affectkg.curation.browsing import WORD_ORDERS, FoundWords
from affectkg.curation.standing import WordStanding, standings
from affectkg.errors import InputError
from affectkg.lexicons.applying_reviews import Entries
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.lists import SteadyList, requested_download
from affectkg.web.workbench.paging import Paging

_ORIGINS = ["seed", "expanded", "propagated", "imported", "reviewed"]


@dataclass(frozen=True)
class _Lookup:
    """What a word that is not stored counts as."""

    term: str
    rows: list[WordStanding] = field(default_factory=list)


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
    with context.server.heavy_work():
        if not found.words.is_empty() and not Entries.of_stored(lexicon).is_known_word(typed):
            return None
        try:
            entry = context.store.explain(lexicon.version, typed, unstored=True).entry
        except InputError:
            term, values = typed, {}
        else:
            term, values = entry.term, entry.word_values
    rows = standings(lexicon, [(term, dimension) for dimension in lexicon.version.dimensions])
    for position, row in enumerate(rows):
        if not row.origin and (value := values.get(row.dimension.name)):
            rows[position] = replace(row, score=value.score, confidence=value.confidence)
    return _Lookup(term, rows)


ROUTES = [Route("/-/browse/{lexicon}", words)]
