"""The Seeds page: how the seeds were read, what changing them would do, and applying that."""

from pathlib import Path

import polars as pl
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.parts import SOURCE_NAMES
from affectkg.core.terms import normalise
from affectkg.core.version import Version
from affectkg.curation.history import reviews_since_run
from affectkg.curation.seed_edits import SeedEdits
from affectkg.curation.wording import Wording
from affectkg.errors import collected_warnings, warn
from affectkg.expansion.left_out import sources_used
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating import seed_editing
from affectkg.web.workbench.curating.changes import table_variables
from affectkg.web.workbench.curating.lists import requested_download
from affectkg.web.workbench.forms import Form, form_route, opened_form, redirect
from affectkg.web.workbench.job_pages import finished_job, start_job
from affectkg.web.workbench.paging import Paging

_SEEDS_PER_PAGE = 30
_CHANGES = "changes.parquet"
_LABELS = {"--without": "Sources"}
_LEFT_OUT = ": left out, as "


def seeds(request: Request) -> Response:
    """Show the senses that each seed was read in, and the changes that wait."""
    context = RequestContext(request)
    lexicon = context.lexicon
    form = opened_form(context)
    every_reading = context.store.seed_readings(lexicon.version)
    search = normalise(form["q"])
    readings = [one for one in every_reading if search in one.seed.label]
    paging = Paging(context, len(readings), page_size=_SEEDS_PER_PAGE)
    return context.lexicon_page(
        "curating/seeds.html",
        problem=form.problem,
        model=lexicon.model,
        run=lexicon.run,
        search=form["q"],
        has_pages=len(every_reading) > _SEEDS_PER_PAGE,
        readings=readings[paging.rows],
        edits=seed_editing.pending_edits(context),
        new_reviews=len(reviews_since_run(lexicon)),
        sources={name: SOURCE_NAMES[name] for name in sorted(sources_used(lexicon.run))},
        wording=Wording(lexicon),
        page_links=paging.links,
    )


def preview(context: RequestContext, form: Form) -> Response:
    """Begin to work out what growing the lexicon again would change."""
    seed_editing.require_editable(context)
    version = context.lexicon.version
    return start_job(
        context,
        _PREVIEWING,
        title=f"Preview changes to {version.name}",
        arguments={"version": version, "edits": seed_editing.pending_edits(context)},
        form=form,
        form_address=context.site.workbench("seeds", version.name),
        lexicon=version.name,
    )


def grow_again(context: RequestContext, form: Form) -> Response:
    """Begin to apply the changes: those of the preview in the path, or else all that wait."""
    seed_editing.require_editable(context)
    name = context.lexicon.name
    if "job" in context.request.path_params:
        edits = finished_job(context, _PREVIEWING).arguments["edits"]
        edits.drop_unfit(context.lexicon)
    else:
        edits = seed_editing.pending_edits(context)
    return start_job(
        context,
        _GROWING,
        title=f"Grow {name} again",
        arguments={"name": name, "edits": edits, "edits_path": seed_editing.edits_path(context)},
        form=form,
        form_address=context.site.workbench("seeds", name),
        lexicon=name,
    )


def _preview(store: Store, folder: Path, *, version: Version, edits: SeedEdits) -> None:
    with collected_warnings() as warnings:
        changes = store.diff_again(version, without=edits.without, with_seeds=edits.with_seeds)
    _repeat_plainly(warnings)
    changes.write_parquet(folder / _CHANGES)


def _grow(store: Store, _folder: Path, *, name: str, edits: SeedEdits, edits_path: Path) -> Version:
    with collected_warnings() as warnings:
        grown = store.expand_again(name, without=edits.without, with_seeds=edits.with_seeds)
    _repeat_plainly(warnings)
    waiting = SeedEdits.load(edits_path)
    waiting.drop_applied(edits)
    waiting.save(edits_path)
    return grown


def _repeat_plainly(warnings: list[str]) -> None:
    """Leave out where a seed is written, since the user wrote it in no file."""
    for warning in warnings:
        _, is_left_out, problem = warning.partition(_LEFT_OUT)
        warn(f"Left out: {problem}" if is_left_out else warning)


def _show_preview(context: RequestContext, job: Job) -> Response:
    changes = pl.read_parquet(job.folder / _CHANGES, glob=False)
    if download := requested_download(context, changes, "preview"):
        return download
    previewed = job.arguments["version"]
    return context.lexicon_page(
        "curating/preview.html",
        job=job,
        model=context.lexicon.model,
        edits=job.arguments["edits"],
        sources=SOURCE_NAMES,
        wording=Wording(context.lexicon),
        is_outdated=previewed != context.lexicon.version,
        **table_variables(context, changes),
    )


def _show_grown(context: RequestContext, job: Job) -> Response:
    grown = job.result()
    reference = context.open(str(grown)).reference
    summary = f"Grew version {grown.number}, with {grown.entries:,} words."
    return redirect(context, context.site.workbench("diff", reference), notice=job.report(summary))


_PREVIEWING = JobKind(work=_preview, show=_show_preview, labels=_LABELS)
_GROWING = JobKind(work=_grow, show=_show_grown, labels=_LABELS, stores_lexicon=True)

ROUTES = [
    Route("/-/seeds/{lexicon}", seeds),
    Route("/-/seeds/{lexicon}", form_route(seed_editing.edit), methods=["POST"]),
    Route("/-/preview/{lexicon}", form_route(preview), methods=["POST"]),
    Route("/-/expand/{lexicon}", form_route(grow_again), methods=["POST"]),
    Route("/-/expand/{lexicon}/{job}", form_route(grow_again), methods=["POST"]),
]
