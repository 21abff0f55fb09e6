"""Scoring a pasted text, and tracking an uploaded file."""

import base64
import io
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.table import Table
from affectkg.errors import InputError, collected_warnings
from affectkg.formats.output import write_csv
from affectkg.rdf.iris import Iris
from affectkg.scoring.options import MODES
from affectkg.scoring.scorer import Match, Score
from affectkg.tracking import charts
from affectkg.tracking.success import PERIODS
from affectkg.web.api import scored
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, local, posted, without_folder

_TRACK_CHOICES = (
    *("date_column", "text_column", "brand_column"),
    *("period", "date_order", "dimension", "counts_as"),
)


def score_form(request: Request) -> Response:
    """Ask for a text."""
    return _page(RequestContext(request), "score.html", dict(request.query_params))


def score(visit: RequestContext, form: Form) -> Response:
    """Mark a text's matches. It is posted, so that it stays out of histories and logs."""
    fields = {name: form[name] for name in ("lexicon", "mode", "text")}
    try:
        [result] = scored(
            visit, str(visit.version(form["lexicon"] or "?")), [form["text"]], form["mode"]
        )
    except InputError as error:
        return _page(visit, "score.html", fields, problem=str(error))
    names = Iris(form["lexicon"].partition("@")[0])
    return _page(visit, "score.html", fields, result=result, pieces=_pieces(result), names=names)


def track_form(request: Request) -> Response:
    """Ask for a dated file."""
    return _page(local(request), "track.html", dict(request.query_params))


def track(visit: RequestContext, form: Form) -> Response:
    """Chart an uploaded file."""
    fields = {name: form[name].strip() for name in ("lexicon", "brands", *_TRACK_CHOICES)}
    with tempfile.TemporaryDirectory() as folder, collected_warnings() as warnings:
        try:
            if not (upload := form.saved("file", Path(folder))):
                raise InputError("Choose a file with a column of dates and one of texts.")
            choices: dict[str, Any] = {
                name: fields[name] for name in _TRACK_CHOICES if fields[name]
            }
            choices["brands"] = [line for line in fields["brands"].splitlines() if line.strip()]
            with visit.shared.heavy():
                result = visit.shared.store.track(fields["lexicon"], upload, **choices)
        except InputError as error:
            problem = _in_form_terms(without_folder(str(error), folder))
            return _page(visit, "track.html", fields, problem=problem)
    write_csv(table := Table(result.table.columns, result.table.rows()), text := io.StringIO())
    files = {"svg": charts.render(result.chart, ".svg"), "csv": text.getvalue().encode("utf-8-sig")}
    encoded = {kind: base64.b64encode(content).decode() for kind, content in files.items()}
    return _page(
        visit,
        "track.html",
        fields,
        table=table,
        drivers=result.drivers.head(200),
        files=encoded,
        warnings=[_in_form_terms(warning) for warning in warnings],
    )


def _in_form_terms(message: str) -> str:
    """Name the form's fields where a message names the command's options."""
    message = re.sub(r"--brand(?![\w-])", "\u201cBrands\u201d", message)
    for name in _TRACK_CHOICES:
        label = name.replace("_", " ").capitalize()
        message = message.replace(f"--{name.replace('_', '-')}", f"\u201c{label}\u201d")
    return message


def _page(visit: RequestContext, template: str, fields: dict[str, str], **context: Any) -> Response:
    lexicons = [version.name for version in visit.shelf.current]
    context |= {"lexicons": lexicons, "modes": ["", *MODES], "periods": ["", *PERIODS]}
    return visit.page(template, 400 if "problem" in context else 200, fields=fields, **context)


def _pieces(result: Score) -> Iterator[tuple[str, Match | None]]:
    at = 0
    for match in result.matches:
        yield from ((result.text[at : match.start], None), (match.phrase, match))
        at = match.end
    yield result.text[at:], None


ROUTES = [
    Route("/-/score", score_form),
    Route("/-/score", posted(score, anyone=True), methods=["POST"]),
    Route("/-/track", track_form),
    Route("/-/track", posted(track), methods=["POST"]),
]
