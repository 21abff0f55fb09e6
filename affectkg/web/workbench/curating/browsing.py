"""Looking through a lexicon: its words, its seeds, its changes and its audit."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.curation.browsing import WORD_ORDERS
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.paging import Paging

_MAX_SEARCH_LENGTH = 200
_SEEDS_PER_PAGE = 20
_VERSIONS_OFFERED = 200


def words(request: Request) -> Response:
    """Search, filter, order and page through the words."""
    context = RequestContext(request)
    fields = request.query_params
    found = context.store.find_words(
        context.lexicon.version,
        search=fields.get("q", "")[:_MAX_SEARCH_LENGTH],
        pole=fields.get("pole", ""),
        origin=fields.get("origin", ""),
        order=fields.get("order") or WORD_ORDERS[0],
    )
    paging = Paging(context, len(found.words))
    return context.lexicon_page(
        "browse.html",
        fields=fields,
        found=found,
        orders=WORD_ORDERS,
        rows=found.words[paging.rows].to_dicts(),
        page_links=paging.links,
    )


def seeds(request: Request) -> Response:
    """Show the senses that each seed was read in, beside those that it was not."""
    context = RequestContext(request)
    readings = context.store.seed_readings(context.lexicon.version)
    paging = Paging(context, len(readings), page_size=_SEEDS_PER_PAGE)
    return context.lexicon_page(
        "seeds.html", readings=readings[paging.rows], page_links=paging.links
    )


def changes(request: Request) -> Response:
    """Compare a version with that before it, or with the lexicon in `from`."""
    context = RequestContext(request)
    version = context.lexicon.version
    other = request.query_params.get("from")
    comparison = context.store.compare(other, version) if other else context.store.compare(version)
    paging = Paging(context, len(comparison.changes))
    newest = context.store.versions()[-_VERSIONS_OFFERED:]
    return context.lexicon_page(
        "diff.html",
        old=comparison.old,
        counts=comparison.counts,
        others=[str(one) for one in reversed(newest) if one != version],
        rows=comparison.changes[paging.rows].to_dicts(),
        page_links=paging.links,
    )


def audit(request: Request) -> Response:
    """Run an audit."""
    context = RequestContext.of_local_user(request)
    with context.server.heavy_work():
        result = context.store.audit(context.lexicon.version)
    return context.lexicon_page("audit.html", audit=result)


ROUTES = [
    Route("/-/browse/{lexicon}", words),
    Route("/-/seeds/{lexicon}", seeds),
    Route("/-/diff/{lexicon}", changes),
    Route("/-/audit/{lexicon}", audit),
]
