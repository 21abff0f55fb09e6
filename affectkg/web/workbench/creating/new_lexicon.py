"""The form for a new lexicon."""

from starlette.responses import Response

from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.creating import aspects, growing, naming
from affectkg.web.workbench.forms import Form, form_routes
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.upload_fields import ColumnMenu, UploadField

_WAYS = {
    "words": "Type words",
    "table": "Paste a table",
    "file": "Upload a file",
    "model": "Take a built-in model",
}
_SEEDS = UploadField("seeds", label="Seed file", hint="CSV, Excel, YAML or JSON")
_CORPUS = UploadField(
    "corpus",
    label="Corpus",
    hint="One file or several: plain text, CSV, Excel, JSON or Parquet",
    menus=(ColumnMenu("text_column", growing.LABELS["--text-column"]),),
    multiple=True,
    has_texts=True,
)
_EXAMPLES = UploadField(
    "examples",
    label="Labelled examples",
    hint="CSV, Excel, JSON or Parquet",
    menus=(
        ColumnMenu("example_text", growing.LABELS["--column text"]),
        ColumnMenu("example_label", growing.LABELS["--column"]),
    ),
    has_texts=True,
)


def page(context: RequestContext, form: Form) -> Response:
    """Ask for seeds, and for what else the lexicon may learn from."""
    return context.page(
        "creating/new_lexicon.html",
        form=form,
        problem=form.problem,
        ways=_WAYS,
        way=_way(form),
        aspects=aspects.shown_aspects(form),
        most_aspects=aspects.MOST_ASPECTS,
        models=context.store.describe_models(),
        seeds=_SEEDS.shown(context, form),
        corpus=_CORPUS.shown(context, form),
        examples=_EXAMPLES.shown(context, form),
        in_use=naming.name_in_use(context, _name(form)),
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Begin to grow the lexicon."""
    seeds = _seeds(context, form)
    corpus = _CORPUS.optional(context, form)
    examples = _EXAMPLES.optional(context, form)
    size = form.whole_number("size")
    name = naming.chosen_name(context, form, _name(form))
    options: dict[str, object] = {
        "name": name,
        "size": size,
        "creator": form.optional("creator"),
        "licence": form.optional("licence"),
    }
    if corpus:
        options["text_column"] = form["text_column"] or None
        options["corpus_words_only"] = bool(form["corpus_words_only"])
    if examples:
        options["columns"] = _example_columns(form)
        options["scales"] = {"": scale} if (scale := form.optional("scale")) else None
    return start_job(
        context,
        growing.GROWING,
        title=f"Grow the lexicon {name}",
        arguments={"seeds": seeds, "corpus": corpus, "examples": examples, "options": options},
        form=form,
        lexicon=name,
    )


def _example_columns(form: Form) -> dict[str, str]:
    aspect = normalise(form["example_aspect"])
    if aspect and not form["example_label"]:
        raise InputError(f"Choose the “Label column” that rates {aspect}.")
    columns = {"text": form["example_text"], aspect or "label": form["example_label"]}
    return {role: column for role, column in columns.items() if column}


def _way(form: Form) -> str:
    """Tell how the seeds are given. A link may name just a model."""
    if form["way"] in _WAYS:
        return form["way"]
    return "model" if form["model"] else "words"


def _name(form: Form) -> str:
    return form["name"].strip() or (form["model"] if _way(form) == "model" else "")


def _seeds(context: RequestContext, form: Form) -> object:
    match _way(form):
        case "table":
            if not form.optional("table"):
                raise InputError("Paste the seeds into “Table”.")
            return context.server.uploads.save_text("Pasted table", form["table"].strip("\n"))
        case "file":
            return _SEEDS.required(context, form)
        case "model":
            # Any other text would be taken for a path on the server.
            if form["model"] not in context.store.built_in_models():
                raise InputError("Choose one of the built-in models.")
            return form["model"]
    return aspects.seeds_of_aspects(form)


ROUTES = form_routes("/-/expand", page=page, submit=submit, labels=growing.LABELS)
