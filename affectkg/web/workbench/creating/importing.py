"""The form and the job for importing a lexicon from a file."""

import re
from pathlib import Path
from typing import Any

from starlette.responses import Response

from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.scoring.encoder_languages import ENCODER_LANGUAGES
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.creating import naming
from affectkg.web.workbench.creating.growing import show_stored
from affectkg.web.workbench.forms import Form, form_routes
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.upload_fields import ColumnMenu, UploadField

FORMAT_TITLES = {
    "table": "A table (CSV, Excel)",
    "word-list": "A list of positive or negative words",
    "json": "JSON",
    "yaml": "YAML, as of quanteda",
    "rdf": "RDF, or an export of affectkg",
    "depechemood": "DepecheMood",
    "inquirer": "General Inquirer",
    "hu-liu": "Hu and Liu's Opinion Lexicon",
    "dic": "LIWC dictionary (.dic)",
    "dicx": "LIWC-22 dictionary (.dicx)",
    "loughran-mcdonald": "Loughran-McDonald",
    "mpqa": "MPQA Subjectivity Lexicon",
    "nrc": "NRC emotions, by word",
    "nrc-senses": "NRC emotions, by sense",
    "nrc-vad": "NRC valence, arousal and dominance",
    "senticnet": "SenticNet, as a table",
    "senticnet-python": "SenticNet, as a Python file",
    "sentiwordnet": "SentiWordNet",
    "sentiws": "SentiWS",
    "vader": "VADER",
    "wordstat": "WordStat dictionary",
}
_FILES = UploadField(
    "lexicon",
    label="Lexicon file",
    hint="Choose all its files, or their zip, if it comes in parts",
    menus=(ColumnMenu("word_column", "Word column"),),
    multiple=True,
    has_lexicon=True,
)
_LABELS = {
    "--format": "Format",
    "--scale": "Scale",
    "--column": "Read only some columns",
    "--column term": "Word column",
    "--language": "Language",
    "--member": "File in the zip",
}


def page(context: RequestContext, form: Form) -> Response:
    """Ask for a file, and for what it may not say itself."""
    files = _FILES.shown(context, form)
    usual_name = _name_after(files.files.paths[0]) if files.files else ""
    return context.page(
        "creating/import.html",
        form=form,
        problem=form.problem,
        files=files,
        formats=FORMAT_TITLES,
        languages=sorted(ENCODER_LANGUAGES.values()),
        in_use=naming.name_in_use(context, form.optional("name") or usual_name),
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Begin to import."""
    upload = _FILES.required(context, form)
    columns, scales = _columns_and_scales(form)
    name = naming.chosen_name(context, form, form.optional("name") or _name_after(upload.path))
    options = {
        "name": name,
        "columns": columns,
        "scales": scales,
        "member": upload.member,
        "encoding": upload.encoding,
        "sheet": upload.sheet,
    }
    for field in ("format", "title", "creator", "licence"):
        options[field] = form.optional(field)
    options["language"] = _language_tag(form.optional("language"))
    if form["word_column"] in _FILES.shown(context, form).columns:
        columns["term"] = form["word_column"]
        options["format"] = options["format"] or "table"
    return start_job(
        context,
        _IMPORTING,
        title=f"Import {upload.name} as {name}",
        arguments={"paths": upload.paths, "options": options},
        form=form,
        lexicon=name,
    )


def _language_tag(typed: str | None) -> str | None:
    """Take a language's name as well as its tag."""
    tags = {name.lower(): tag for tag, name in ENCODER_LANGUAGES.items()} | {"english": "en"}
    return tags.get(typed.lower(), typed) if typed else None


def _columns_and_scales(form: Form) -> tuple[dict[str, str], dict[str, str]]:
    """Give the file's name for each dimension to read, and the scales by dimension."""
    categories = [name.strip() for name in form["categories"].split(",") if name.strip()]
    columns = {name: name for name in categories}
    scales = {"": scale} if (scale := form.optional("scale")) else {}
    for number, column in enumerate(form.all("column"), 1):
        new_name = form.optional(f"dimension-{number}")
        dimension = (new_name or column).lower()
        if column in form.all("read"):
            if dimension in columns:
                raise InputError(f"Two columns are to be called {dimension!r}. Rename one.")
            columns[dimension] = column
        elif new_name:
            raise InputError(f"Tick the column {column!r} to read it as {new_name!r}.")
        if own_scale := form.optional(f"scale-{number}"):
            scales[dimension] = own_scale
    return columns, scales


def _name_after(path: Path) -> str:
    return re.sub(r"[^\w-]+", "-", path.name.partition(".")[0])[:64].strip("-")


def _import(store: Store, _folder: Path, *, paths: list[Path], options: dict[str, Any]) -> Version:
    return store.import_lexicon(paths, **options)


def _show(context: RequestContext, job: Job) -> Response:
    return show_stored(context, job, "browse")


_IMPORTING = JobKind(work=_import, show=_show, labels=_LABELS, stores_lexicon=True)

ROUTES = form_routes("/-/import", page=page, submit=submit, labels=_LABELS)
