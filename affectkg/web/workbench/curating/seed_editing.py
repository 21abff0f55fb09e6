"""Keeping the changes to a lexicon's seeds until they are applied, and taking in one more."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.responses import Response

from affectkg._support.digests import short_digest
from affectkg.core.model import Dimension
from affectkg.core.terms import normalise
from affectkg.curation.seed_edits import SeedEdits
from affectkg.errors import InputError, unknown
from affectkg.formats.reviews import read_score
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, redirect, typed_terms

_editing = threading.Lock()


def edits_path(context: RequestContext, *, new_name: str = "") -> Path:
    """Name the file with a lexicon's changes. They outlast a restart of the server."""
    first = context.lexicon.history[0]  # a later lexicon of the same name starts with none
    key = short_digest(f"{new_name or first.name} {first.created}")
    return context.server.folder / "seed-edits" / f"{key}.json"


def pending_edits(context: RequestContext) -> SeedEdits:
    """Read the changes that wait. Only the local user has any, and only on the current version."""
    if not context.site.can_change or not context.lexicon.is_current:
        return SeedEdits()
    edits = SeedEdits.load(edits_path(context))
    edits.drop_unfit(context.lexicon)
    return edits


def require_editable(context: RequestContext) -> None:
    """Refuse a lexicon that cannot be grown again."""
    lexicon = context.lexicon
    if not lexicon.is_current:
        raise InputError("Only the seeds of the current version can be changed.")
    if not lexicon.run.seeds:
        raise InputError(f"{lexicon.name} was not grown from seeds.")


def edit(context: RequestContext, form: Form) -> Response:
    """Note one change."""
    require_editable(context)
    term = form["term"]
    with _edited(context) as edits:
        match form["edit"]:
            case "add":
                _add(context, form, edits)
            case "value":
                edits.add(term, _dimension(context, form["dimension"]), read_score(form["value"]))
            case "respell":
                if normalise(form["spelling"]) == term:
                    raise InputError(f"“{term}” cannot be used. Type another word, or remove it.")
                value = read_score(form["value"]) if form["value"] else None
                edits.remove(term, form["dimension"])
                edits.add(form["spelling"], _dimension(context, form["dimension"]), value)
            case "remove":
                edits.remove(term, form["dimension"])
            case "take back":
                edits.take_back(term, form["dimension"])
            case "leave out source":
                edits.sources = sorted({*edits.sources, form["source"]})
            case "keep source":
                edits.sources = [source for source in edits.sources if source != form["source"]]
            case "discard":
                edits.drop_applied(edits)
            case _:
                raise InputError("That is no change to the seeds.")
    return redirect(context, form["back"] or context.site.workbench("seeds", context.lexicon.name))


@contextmanager
def _edited(context: RequestContext) -> Iterator[SeedEdits]:
    with _editing:
        edits = pending_edits(context)
        yield edits
        edits.save(edits_path(context))


def _add(context: RequestContext, form: Form, edits: SeedEdits) -> None:
    side, _, dimension = form["pole"].partition(":")
    strength = read_score(form["strength"] or "1")
    if not 0 < strength <= 1:
        raise InputError("“Strength” must be above 0, and at most 1.")
    values = {"high": strength, "low": -strength, "about": None}
    terms = typed_terms(form["words"])
    if side not in values or not terms:
        raise InputError("Type at least one word under “New seeds”, and choose its “Pole”.")
    for term in terms:
        edits.add(term, _dimension(context, dimension), values[side])


def _dimension(context: RequestContext, name: str) -> Dimension:
    lexicon = context.lexicon
    if name not in lexicon.version.dimensions:
        raise unknown("dimension", name, lexicon.version.dimensions)
    return lexicon.model.dimension(name)
