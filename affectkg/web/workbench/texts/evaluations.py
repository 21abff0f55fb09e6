"""The job that measures a lexicon, and the pages of its figures and mistakes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from affectkg.core.version import Version
from affectkg.errors import InputError, warn
from affectkg.evaluation.results import STYLE_SHEET, Evaluation
from affectkg.evaluation.word_column import read_with_word_column
from affectkg.formats.output import spreadsheet_csv
from affectkg.formats.workbook_output import write_workbook
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.job_pages import finished_job
from affectkg.web.workbench.paging import Paging
from affectkg.web.workbench.texts import choices, one_text
from affectkg.web.workbench.texts.choices import Choice

LABELS = {
    **choices.LABELS,
    "--text-column": "Text column",
    "--column": "Columns",
    "--column text": "Text column",
    "--column label": "Label column",
    "--scale": "Scale of numbers",
}
_LEARNED_FROM = (
    "The lexicon has learned from this example. Its picture shows that, while the evaluation held "
    "it out, so the two scores differ."
)


@dataclass(frozen=True)
class _Result:
    evaluation: Evaluation
    version: Version
    subject: str
    downloads: dict[str, str]
    """The names of the job's files, by their labels."""


def show(context: RequestContext, job: Job) -> Response:
    """Show the figures, and a page of the mistakes: all, or those of one cell of the confusion."""
    result: _Result = job.result()
    choices.open_as_it_was(context, result.version)
    evaluation = result.evaluation
    asked = context.request.query_params
    cell = (asked["label"], asked.get("found")) if "label" in asked else None
    every = evaluation.mistakes.rows if evaluation.mistakes else []
    mistakes = [
        (number, row) for number, row in enumerate(every, 1) if not cell or row[1:3] == cell
    ]

    def cell_address(label: str, found: str) -> str:
        return f"{job.address}?{urlencode({'label': label, 'found': found})}#mistakes"

    paging = Paging(context, len(mistakes))
    return context.lexicon_page(
        "texts/evaluation.html",
        job=job,
        result=result,
        model=context.lexicon.model,
        figures=evaluation.to_html(link=cell_address),
        cell=cell,
        mistake_count=len(mistakes),
        mistakes=mistakes[paging.rows],
        page_links=paging.links_ending_in("#mistakes"),
        query=context.request.url.query,
    )


def mistake_picture(request: Request) -> Response:
    """Explain the score of one text that got a wrong class."""
    context = RequestContext.of_local_user(request)
    job = finished_job(context, EVALUATING)
    result: _Result = job.result()
    table = result.evaluation.mistakes
    number = request.path_params["number"]
    if result.evaluation.kind != "texts" or not table or not 1 <= number <= len(table.rows):
        raise HTTPException(404, "That evaluation has no such mistake.")
    text, label, found, *_ = table.rows[number - 1]
    note = f"Labelled “{label}”, and scored as “{found}”."
    if "without_examples" in result.evaluation.figures.columns:
        note += f" {_LEARNED_FROM}"
    origin = one_text.Origin(
        title=f"Mistake {number:,} of {len(table.rows):,}",
        note=note,
        list_label="Back to the mistakes",
        list_address=f"{job.address}?{request.url.query}#mistake-{number}",
    )
    options = job.arguments["options"]
    reference = choices.open_as_it_was(context, result.version).reference
    choice = Choice(reference, options.get("mode"), options.get("language"))
    return one_text.explained(context, choice, text, origin)


def _evaluate(
    store: Store, folder: Path, *, version: Version, subject: str, options: dict[str, Any]
) -> _Result:
    if "word_column" in options:
        evaluation = _on_words_in_column(store, version, subject, **options)
    else:
        evaluation = store.evaluation(version, **options)
    return _Result(evaluation, version, subject, _write_downloads(evaluation, folder, version.name))


def _on_words_in_column(
    store: Store,
    version: Version,
    name: str,
    *,
    gold: Path,
    word_column: str,
    encoding: str | None,
    sheet: str | None,
    **options: Any,
) -> Evaluation:
    words = read_with_word_column(gold, word_column, encoding=encoding, sheet=sheet)
    try:
        return store.evaluation(version, words, **options)
    except InputError as error:
        raise InputError(str(error).replace("The data frame", name)) from error


def _write_downloads(evaluation: Evaluation, folder: Path, name: str) -> dict[str, str]:
    tables = {
        "figures": evaluation.figures,
        "confusion": evaluation.confusion,
        "mistakes": evaluation.mistakes,
    }
    sheets = {title: table for title, table in tables.items() if table}
    downloads = {}
    workbook = folder / f"{name}-evaluation.xlsx"
    try:
        with workbook.open("wb") as stream:
            write_workbook(sheets, stream)
        downloads["Download all for Excel"] = workbook.name
    except InputError as error:  # a text is too long for a cell, but CSV holds it
        workbook.unlink()
        warn(str(error))
    for title in sorted(sheets.keys() - {"confusion"}):
        file = folder / f"{name}-{title}.csv"
        file.write_bytes(spreadsheet_csv(sheets[title]))
        downloads[f"Download the {title} as CSV"] = file.name
    return downloads


EVALUATING = JobKind(work=_evaluate, show=show, labels=LABELS)

ROUTES = [
    Route("/-/evaluation/figures.css", lambda _request: FileResponse(STYLE_SHEET)),
    Route("/-/evaluation/{job}/mistakes/{number:int}", mistake_picture),
]
