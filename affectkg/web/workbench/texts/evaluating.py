"""The form that measures a lexicon: on labelled texts, on rated words, or on what it was given."""

from typing import Any

from starlette.responses import Response

from affectkg.errors import InputError
from affectkg.formats.texts.documents import text_column
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_routes
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.texts import choices
from affectkg.web.workbench.texts.evaluations import EVALUATING, LABELS
from affectkg.web.workbench.upload_fields import UploadField

_GOLD = UploadField(
    "gold", label="Your file", hint="Excel, CSV or JSON, with a header row", has_texts=True
)


def page(context: RequestContext, form: Form) -> Response:
    """Ask what to measure the lexicon on."""
    lexicon = context.lexicon
    return context.lexicon_page(
        "texts/evaluate_form.html",
        menus=choices.menus(context, form),
        form=form,
        problem=form.problem,
        gold=_GOLD.shown(context, form),
        model=lexicon.model,
        example_count=sum(bool(example.text) for example in lexicon.run.examples),
        seed_count=len(lexicon.run.seeds),
        has_report=bool(lexicon.run.report),
        earlier=context.server.jobs.finished(EVALUATING, lexicon.name),
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Start measuring."""
    version = context.lexicon.version
    against = form["against"] or form["kind"] or "texts"
    options: dict[str, Any] = {"seeds": against == "seeds"}
    subject = "its own examples" if against == "examples" else _own_words(context)
    if against in ("texts", "examples"):
        options |= {"mode": form.optional("mode"), "language": form.optional("language")}
    if against in ("texts", "words"):
        upload = _GOLD.required(context, form)
        subject = upload.name
        options |= {"gold": upload.path, "encoding": upload.encoding, "sheet": upload.sheet}
        options["columns"] = _columns(context, form, upload.name, has_texts=against == "texts")
    if against == "words" and form["word_column"] in _GOLD.shown(context, form).columns:
        options["word_column"] = form["word_column"]
    if against == "texts" and (scale := form.optional("scale")):
        options["scales"] = {"": scale}
    mode = f", {options['mode']}" if options.get("mode") else ""
    return start_job(
        context,
        EVALUATING,
        title=f"Evaluate {version} on {subject}{mode}",
        arguments={"version": version, "subject": subject, "options": options},
        form=form,
        lexicon=str(version),
    )


def _own_words(context: RequestContext) -> str:
    return "its own rated words" if context.lexicon.run.report else "its own seeds"


def _columns(context: RequestContext, form: Form, name: str, *, has_texts: bool) -> dict[str, str]:
    """Read which column is for what. A choice that was made for another file does not count."""
    shown = _GOLD.shown(context, form)
    available = shown.columns
    fields = {dimension: f"column.{dimension}" for dimension in context.lexicon.version.dimensions}
    if has_texts:
        fields |= {"text": "text_column", "label": "label_column"}
    chosen = {role: form[field] for role, field in fields.items() if form[field] in available}
    if has_texts and not available:
        not_a_table = f"{name} is not a table. It needs a column of texts and one of labels."
        raise InputError((shown.preview and shown.preview.problem) or not_a_table)
    if has_texts:  # or a file with unusual names would be taken for one of words
        chosen["text"] = text_column(available, chosen.get("text"), name)
    return chosen


ROUTES = form_routes("/-/evaluate/{lexicon}", page=page, submit=submit, labels=LABELS)
