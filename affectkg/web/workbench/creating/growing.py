"""The jobs that grow a lexicon: from a form's seeds, or from a built-in model on its first use."""

import tempfile
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.version import Version
from affectkg.errors import unknown
from affectkg.formats.plain_copies import plain_copy
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_route, redirect
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.upload_fields import Upload

LABELS = {
    "--size": "Size",
    "--corpus": "Corpus",
    "--text-column": "Text column of the corpus",
    "--corpus-words-only": "Keep only words that the corpus has",
    "--examples": "Labelled examples",
    "--scale": "Scale of the labels",
    "--column": "Label column",
    "--column DIMENSION": "Aspect that the labels rate",
    "--column text": "Text column of the examples",
}


def grow(
    store: Store,
    _folder: Path,
    *,
    seeds: Any,
    corpus: Upload | None,
    examples: Upload | None,
    options: dict[str, Any],
) -> Version:
    """Expand. Each file has its own encoding and sheet, where `Store.expand` takes one for all."""
    with tempfile.TemporaryDirectory() as scratch:

        def plain(upload: Upload, role: str) -> list[Path]:
            return [
                plain_copy(path, Path(scratch, role), encoding=upload.encoding, sheet=upload.sheet)
                for path in upload.paths
            ]

        return store.expand(
            plain(seeds, "seeds")[0] if isinstance(seeds, Upload) else seeds,
            corpus=plain(corpus, "corpus") if corpus else None,
            examples=plain(examples, "examples")[0] if examples else None,
            **options,
        )


def show_seeds(context: RequestContext, job: Job) -> Response:
    """Go on to how the seeds were read, which is the first thing to check."""
    return show_stored(context, job, "seeds")


def show_stored(context: RequestContext, job: Job, tab: str) -> Response:
    """Go on to a page of the version that a job has stored, and say what that is.

    Its notes tell how a file was understood, so that a wrong sign, scale or column is noticed.
    """
    version = context.open(str(job.result())).version
    is_current = context.store.state().current[version.name] == version
    reference = version.name if is_current else str(version)
    lines = [f"Stored {version}, with {version.entries:,} words."]
    lines += [step.text for step in job.steps if step.is_note]
    return redirect(
        context,
        context.site.workbench(tab, reference),
        notice=job.report("\n".join(lines)),
    )


def build_model(context: RequestContext, form: Form) -> Response:
    """Grow a built-in model, and then go on to the page that needs it."""
    name = form["model"]
    if name not in context.store.built_in_models():
        raise unknown("built-in model", name, context.store.built_in_models())
    return start_job(
        context,
        _FIRST_USE,
        title=f"Prepare the built-in model {name}",
        arguments={"name": name, "then": form["then"] or context.site.overview(name)},
        lexicon=name,
    )


def _grow_model(store: Store, _folder: Path, *, name: str, then: str) -> str:
    store.grow(name)
    return then


def _go_on(context: RequestContext, job: Job) -> Response:
    ready = f"The model {context.lexicon.name} is ready."
    return redirect(context, job.result(), notice=job.report(ready))


GROWING = JobKind(work=grow, show=show_seeds, labels=LABELS, stores_lexicon=True)
_FIRST_USE = JobKind(work=_grow_model, show=_go_on, stores_lexicon=True)

ROUTES = [Route("/-/models/build", form_route(build_model), methods=["POST"])]
