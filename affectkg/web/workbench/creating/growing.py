"""The job that grows a lexicon from a form's seeds."""

import tempfile
from pathlib import Path
from typing import Any

from starlette.responses import Response

from affectkg.core.version import Version
from affectkg.formats.plain_copies import plain_copy
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import redirect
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
    lexicon = context.open(str(job.result()))
    version = lexicon.version
    lines = [f"Stored {version}, with {version.entries:,} words."]
    lines += [step.text for step in job.steps if step.is_note]
    return redirect(
        context,
        context.site.workbench(tab, lexicon.reference),
        notice=job.report("\n".join(lines)),
    )


GROWING = JobKind(work=grow, show=show_seeds, labels=LABELS, stores_lexicon=True)
