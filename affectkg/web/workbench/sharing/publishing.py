"""The page that offers a lexicon's downloads, and the job that makes its website."""

import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg._support.progress import progress
from affectkg.errors import InputError
from affectkg.exchange.export_formats import EXPORT_FORMATS
from affectkg.publishing.site import Site
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_routes, opened_form
from affectkg.web.workbench.job_pages import start_job

_LABELS = {"--base": "Address of the site", "--with-private": "Include private data"}


class PackedSite(NamedTuple):
    """The zip in a job's folder."""

    file_name: str
    pages: int
    size: int
    """In bytes."""


def share(request: Request) -> Response:
    """Offer the downloads to anybody, and publishing to the local user."""
    context = RequestContext(request)
    return page(context, opened_form(context))


def page(context: RequestContext, form: Form) -> Response:
    """Show the page, with the address that was last published to."""
    lexicon = context.lexicon
    is_local = context.client.is_local
    earlier = context.server.jobs.finished(PUBLISHING, lexicon.name) if is_local else []
    if "base" not in form:
        last_base = earlier[0].arguments["base"] if earlier else context.server.settings.base
        form = form.with_values(base=last_base or "")
    return context.lexicon_page(
        "sharing/share.html",
        form=form,
        problem=form.problem,
        formats=EXPORT_FORMATS.values(),
        private_kinds=list(lexicon.graph.count_private()),
        earlier=earlier,
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Start making the site of the version that the page showed."""
    version = context.lexicon.version
    return start_job(
        context,
        PUBLISHING,
        title=f"Publish {version.name}, version {version.number}",
        form=form,
        lexicon=str(version),
        arguments={
            "lexicon": str(version),
            "base": _checked_address(form["base"].strip()),
            "with_private": form["private"] == "yes",
        },
    )


def _checked_address(typed: str) -> str | None:
    advice = "Write it whole, as in https://example.org/lexicons/, with no space, ? or #."
    if not typed:
        raise InputError(f"Fill in “{_LABELS['--base']}”. {advice}")
    try:
        return Site.chosen_base(typed)
    except InputError:
        raise InputError(f"{typed!r} cannot be the address of the site. {advice}") from None


def make_site(
    store: Store, folder: Path, *, lexicon: str, base: str, with_private: bool
) -> PackedSite:
    """Write the static site, and keep it as one zip."""
    archive = folder / f"{lexicon.replace('@', '-')}-site.zip"
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        site = Path(scratch) / "site"
        pages = store.publish(lexicon, site, base=base, with_private=with_private)
        _pack(site, archive)
    return PackedSite(archive.name, pages, archive.stat().st_size)


def _pack(site: Path, archive: Path) -> None:
    files = sorted(path for path in site.rglob("*") if path.is_file())
    with (
        progress("Packing the site", len(files)) as advance,
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as packed,
    ):
        for file in files:
            packed.write(file, file.relative_to(site))
            advance(1)


def show(context: RequestContext, job: Job) -> Response:
    """Offer the zip, and say what to do with it."""
    return context.lexicon_page("sharing/published.html", job=job, packed=job.result())


PUBLISHING = JobKind(work=make_site, show=show, labels=_LABELS)
ROUTES = [
    Route("/-/share/{lexicon}", share),
    *form_routes("/-/publish/{lexicon}", page=page, submit=submit, labels=_LABELS),
]
