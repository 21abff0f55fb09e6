"""Scoring a file as a job, and looking through its rows."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.version import Version
from affectkg.errors import warn
from affectkg.scoring.scored_file import (
    ScoredFile,
    keep_scored_file,
    read_rows,
    write_workbook_later,
)
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_route, form_routes
from affectkg.web.workbench.job_pages import finished_job, start_job
from affectkg.web.workbench.paging import Paging
from affectkg.web.workbench.texts import choices, one_text
from affectkg.web.workbench.texts.choices import Choice
from affectkg.web.workbench.upload_fields import ColumnMenu, Upload, UploadField

_ADDRESS = "/-/score/file"
_TEXTS = UploadField(
    "texts",
    label="File of texts",
    hint="Excel, CSV, JSON or Parquet with a text in each row, or plain text with one on each line",
    menus=(ColumnMenu("text_column", "Text column"),),
    has_texts=True,
)
_LABELS = {
    **choices.LABELS,
    **_TEXTS.labels,
    "--no-header": "The file has no header row",
    "--quotes": "Quotation marks enclose cells",
    "--no-quotes": "Quotation marks are part of the text",
}
_QUOTES = {"enclose": True, "text": False}


@dataclass(frozen=True)
class _Result:
    file: ScoredFile
    name: str
    version: Version
    choice: Choice
    """With the mode that was used, even if none was chosen."""


def page(context: RequestContext, form: Form) -> Response:
    """Ask for a file, and how to score it."""
    return context.page(
        "texts/file_form.html",
        menus=choices.menus(context, form),
        form=form,
        problem=form.problem,
        texts=_TEXTS.shown(context, form),
        earlier=context.server.jobs.finished(_SCORING),
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Start scoring."""
    upload = _TEXTS.required(context, form)
    choice = Choice.of(context, form)
    has_header = "no_header" not in form
    previewed = _TEXTS.shown(context, form).columns
    # A column that was chosen for another file does not count.
    text_column = form["text_column"] if form["text_column"] in previewed else None
    if text_column and not has_header:  # the preview took the first row for names
        text_column = str(previewed.index(text_column) + 1)
    reading = {
        "text_column": text_column,
        "header": has_header,
        "quotes": _QUOTES.get(form["quotes"]),
    }
    return start_job(
        context,
        _SCORING,
        title=f"Score {upload.name} with {choice.lexicon}",
        arguments={"upload": upload, "choice": choice, "reading": reading},
        form=form,
        lexicon=choice.lexicon,
    )


def show(context: RequestContext, job: Job) -> Response:
    """Show the summary, and a page of rows."""
    result: _Result = job.result()
    file = result.file
    asked = context.request.query_params
    names = [one.dimension.name for one in file.distributions]
    class_name = asked.get("class") if asked.get("class") in file.classes else None
    sorted_by = asked.get("sort") if asked.get("sort") in names else None
    descending = asked.get("order") == "highest"
    view = {"class": class_name, "sort": sorted_by, "order": "highest" if descending else None}

    def address(changes: dict[str, str | None]) -> str:
        parameters = {name: value for name, value in (view | changes).items() if value}
        return f"{job.address}?{urlencode(parameters)}#rows"

    paging = Paging(context, file.classes[class_name] if class_name else file.row_count)
    rows = read_rows(
        job.folder,
        paging.rows,
        class_name=class_name,
        by_dimension=names.index(sorted_by) if sorted_by else None,
        descending=descending,
    )
    return context.page(
        "texts/file_result.html",
        job=job,
        result=result,
        rows=rows,
        view=view,
        address=address,
        page_links=paging.links_ending_in("#rows"),
        query=context.request.url.query,
    )


def row_picture(request: Request) -> Response:
    """Explain one row, with the version and the mode that scored it."""
    context = RequestContext.of_local_user(request)
    job = finished_job(context, _SCORING)
    result: _Result = job.result()
    number = request.path_params["number"]
    if not 1 <= number <= result.file.row_count:
        raise HTTPException(404, f"{result.name} has {result.file.row_count:,} rows.")
    [row] = read_rows(job.folder, slice(number - 1, number))
    reference = choices.open_as_it_was(context, result.version).reference
    origin = one_text.Origin(
        title=f"Row {number:,} of {result.name}",
        note="",
        list_label="Back to the rows",
        list_address=f"{job.address}?{request.url.query}#row-{number}",
    )
    return one_text.explained(context, replace(result.choice, lexicon=reference), row.text, origin)


def make_workbook(context: RequestContext, _form: Form) -> Response:
    """Start writing a large file's scores for Excel, which the result's page did not wait for."""
    job = finished_job(context, _SCORING)
    name = job.result().file.workbook_name
    return start_job(
        context,
        _WRITING_WORKBOOK,
        title=f"Write {name}",
        arguments={"scores": job.folder, "name": name, "back": job.address},
        lexicon=job.lexicon,
    )


def _write_workbook(_store: Store, folder: Path, *, scores: Path, name: str, back: str) -> str:
    write_workbook_later(scores, folder / name)
    return back


def _offer_workbook(context: RequestContext, job: Job) -> Response:
    return context.page("texts/workbook.html", job=job, name=job.arguments["name"])


def _score_file(
    store: Store, folder: Path, *, upload: Upload, choice: Choice, reading: dict[str, Any]
) -> _Result:
    scorer = store.scorer(choice.lexicon, mode=choice.mode, language=choice.language)
    if notice := choices.negation_notice(store.open(scorer.version)):
        warn(notice)
    scores = store.score(
        scorer.version,
        upload.path,
        mode=choice.mode,
        language=choice.language,
        encoding=upload.encoding,
        sheet=upload.sheet,
        **reading,
    )
    file = keep_scored_file(
        scores, scorer, folder, name=upload.name, text_column=reading["text_column"]
    )
    return _Result(file, upload.name, scorer.version, replace(choice, mode=scorer.options.mode))


_SCORING = JobKind(work=_score_file, show=show, labels=_LABELS)
_WRITING_WORKBOOK = JobKind(work=_write_workbook, show=_offer_workbook)

ROUTES = [
    *form_routes(_ADDRESS, page=page, submit=submit, labels=_LABELS),
    Route(f"{_ADDRESS}/{{job}}/rows/{{number:int}}", row_picture),
    Route(f"{_ADDRESS}/{{job}}/excel", form_route(make_workbook), methods=["POST"]),
]
