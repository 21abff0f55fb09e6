"""The Audit page. An audit is a job, and its findings are then settled one by one."""

from collections import Counter
from pathlib import Path

import polars as pl
from starlette.responses import Response

from affectkg.core.reviews import by_term
from affectkg.core.version import Version
from affectkg.curation.audit.findings import ADVICE, CHECKS, Audit
from affectkg.curation.standing import standings
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.messages import in_form_terms
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.lists import requested_download
from affectkg.web.workbench.forms import Form, form_routes, redirect
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.paging import Paging

_REPORT = "audit.html"
_LABELS = {"--replay": "Also repeat the run"}
_FINDINGS_PER_PAGE = 25


def page(context: RequestContext, form: Form) -> Response:
    """Show the findings of one check of the last audit, each with where its word stands now."""
    job = _last_audit(context)
    if job is None:
        return context.lexicon_page("curating/audit.html", audit=None, problem=form.problem)
    audit: Audit = job.result()
    table = audit.table()
    frame = pl.DataFrame(table.rows, dict.fromkeys(table.columns, pl.String), orient="row")
    if download := requested_download(context, frame, "findings"):
        return download
    with_findings = list(dict.fromkeys(finding.code for finding in audit.findings))
    code = form["check"] if form["check"] in with_findings else next(iter(with_findings), "")
    paging = Paging(context, len(audit.of(code)), page_size=_FINDINGS_PER_PAGE)
    findings = audit.of(code)[paging.rows]
    reviews = by_term(context.lexicon.decisions)
    keys = [(finding.term, finding.dimension) for finding in findings if finding.term]
    return context.lexicon_page(
        "curating/audit.html",
        problem=form.problem,
        audit=audit,
        job=job,
        audited=job.arguments["version"],
        report=job.file_address(_REPORT),
        checks=CHECKS,
        advice=ADVICE,
        not_run={check: in_form_terms(why, _LABELS) for check, why in audit.not_run.items()},
        open_counts=Counter(one.code for one in audit.findings if not one.is_settled(reviews)),
        code=code,
        findings=findings,
        standings=dict(zip(keys, standings(context.lexicon, keys), strict=True)),
        page_links=paging.links,
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Begin an audit."""
    version = context.lexicon.version
    return start_job(
        context,
        _AUDITING,
        title=f"Audit version {version.number} of {version.name}",
        arguments={"version": version, "replay": "replay" in form},
        lexicon=version.name,
    )


def _last_audit(context: RequestContext) -> Job | None:
    """Find the newest audit of this version, or of one that only reviews have changed since."""
    lexicon = context.lexicon
    shown = lexicon.version
    fitting = [
        version
        for version in lexicon.history
        if version.first_hash == shown.first_hash and version.number <= shown.number
    ]
    jobs = context.server.jobs.finished(_AUDITING, lexicon.name)
    return next((job for job in jobs if job.arguments["version"] in fitting), None)


def _audit(store: Store, folder: Path, *, version: Version, replay: bool) -> Audit:
    return store.audit(version, replay=replay, html=folder / _REPORT)


def _show(context: RequestContext, job: Job) -> Response:
    reference = context.open(str(job.arguments["version"])).reference
    return redirect(context, context.site.workbench("audit", reference))


_AUDITING = JobKind(work=_audit, show=_show, labels=_LABELS)

ROUTES = form_routes("/-/audit/{lexicon}", page=page, submit=submit)
