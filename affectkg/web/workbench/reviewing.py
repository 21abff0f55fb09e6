"""Deciding, undoing and rolling back."""

import io
import tempfile
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.reviews import Decision, in_force
from affectkg.curation import reviewing
from affectkg.errors import InputError, collected_warnings
from affectkg.expansion.settings import METHODS
from affectkg.formats.output import write_csv
from affectkg.formats.reviews import read_score
from affectkg.lexicons import saving
from affectkg.rdf.vocabulary import AKG, PROV
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.browsing import ROWS_PER_PAGE, about, paged
from affectkg.web.workbench.forms import Form, go, local, posted, without_folder


def log(request: Request) -> Response:
    """List the reviews, newest first."""
    visit = local(request)
    decisions = visit.snapshot.decisions(visit.version())
    rows, pages = paged(visit, decisions[::-1], ROWS_PER_PAGE)
    method = visit.snapshot.root(visit.version()).node(PROV.wasGeneratedBy).text(AKG.method)
    standing = {decision.number for decision in in_force(decisions)}
    return visit.page(
        "reviews.html",
        **about(visit),
        rows=rows,
        pages=pages,
        standing=standing,
        grown=method in METHODS,
    )


def suggestions(request: Request) -> Response:
    """Give a spreadsheet to fill in."""
    visit, text = local(request), io.StringIO()
    write_csv(reviewing.suggest(visit.shared.database, str(visit.version()), 200), text)
    saved = {"Content-Disposition": 'attachment; filename="to-review.csv"'}
    return Response(text.getvalue().encode("utf-8-sig"), headers=saved, media_type="text/csv")


def decide(visit: RequestContext, form: Form) -> Response:
    """Store the decision of a form, or those of an uploaded spreadsheet."""
    with tempfile.TemporaryDirectory() as folder, collected_warnings() as warnings:
        try:
            upload = form.saved("file", Path(folder))
            requests = (
                reviewing.read_sheet(visit.shared.database, visit.version().name, upload)
                if upload
                else [_request(form)]
            )
            visit.shared.author = form["author"] or visit.shared.author
            version, made = reviewing.review(
                visit.shared.database,
                visit.version().name,
                requests,
                author=visit.shared.author,
                reason=form["reason"],
            )
        except InputError as error:
            raise InputError(without_folder(str(error), folder)) from None
        warnings = [without_folder(warning, folder) for warning in warnings]
    if not made:
        return go(visit, form["back"], "\n".join(warnings))
    said = f'"{made[0].term}": {made[0]}' if len(made) == 1 else f"{len(made):,} reviews"
    later = " It takes effect when you expand again." if any(d.other for d in made) else ""
    return go(visit, form["back"], "\n".join([f"{said}. Stored as {version}.{later}", *warnings]))


def roll_back(visit: RequestContext, _form: Form) -> Response:
    """Make the version in the path the current one again."""
    version = saving.roll_back(visit.shared.database, str(visit.version()))
    return go(
        visit, visit.site.tool("diff", version.name), f"{visit.version()} is back, as {version}."
    )


def _request(form: Form) -> Decision:
    verdict, dimension = form["decision"], form["dimension"]
    if not verdict:
        raise InputError("Choose a file of decisions.")
    if verdict == "accept" and form["value"]:
        raise InputError("Accept keeps the present value. Press Set for the new one, or clear it.")
    near, _, far = form["edge"].partition("\t")
    scores = (
        {dimension: read_score(form["value"])}
        if verdict == "set"
        else [dimension] * bool(dimension)
    )
    return reviewing.request(
        verdict, form["term"], near or form["synset"], scores, far, form.whole_number("number")
    )


ROUTES = [
    Route("/-/reviews/{lexicon}", log),
    Route("/-/reviews/{lexicon}", posted(decide), methods=["POST"]),
    Route("/-/suggestions/{lexicon}", suggestions),
    Route("/-/rollback/{lexicon}", posted(roll_back), methods=["POST"]),
]
