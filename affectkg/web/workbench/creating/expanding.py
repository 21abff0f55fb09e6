"""The form for a new lexicon, and following its expansion."""

import re
import secrets
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.errors import InputError, unknown
from affectkg.web.jobs.expansion import ExpansionJob
from affectkg.web.jobs.messages import ExpansionRequest
from affectkg.web.request_context import RequestContext
from affectkg.web.uploads import Uploads
from affectkg.web.workbench.forms import Form, form_route, in_form_terms, redirect

_FIELDS = ("name", "desired", "undesired", "about", "table", "model", "size", "encoding")


def empty_form(request: Request) -> Response:
    """Ask for seeds."""
    return _form_page(RequestContext.of_local_user(request), {})


def expand(context: RequestContext, form: Form) -> Response:
    """Begin to expand what was pasted, uploaded or chosen."""
    typed = {name: form[name] for name in _FIELDS}
    uploads = Uploads()
    try:
        request = ExpansionRequest(
            name=form["name"].strip(),
            size=form.whole_number("size"),
            seeds=_seeds(context, form, uploads),
            encoding=form.optional("encoding") if form.file else None,
        )
    except InputError as error:
        uploads.delete()
        return _form_page(context, typed, problem=str(error))
    return _start(context, ExpansionJob(request, typed, uploads))


def expand_again(context: RequestContext, _form: Form) -> Response:
    """Begin to expand a lexicon again, under its reviews."""
    request = ExpansionRequest(name=context.lexicon.name)
    return _start(context, ExpansionJob(request, {}, Uploads()))


def follow(request: Request) -> Response:
    """Show how far a job is, and then what came of it."""
    context = RequestContext.of_local_user(request)
    job = context.server.jobs.get(request.path_params["job"])
    if job is None:
        raise HTTPException(404, "The server has been restarted since that expansion.")
    if job.outcome is None:
        return context.page("job.html", name=job.request.name, steps=job.steps)
    version = job.outcome.version
    lines = [f"Warning: {warning}" for warning in job.outcome.warnings]
    if version:
        lines.append(f"Stored {version}, with {version.entries:,} entries.")
    else:
        lines.append(f"Error: {job.outcome.error}")
    message = in_form_terms(job.uploads.without_folder("\n".join(lines)))
    if version is None:
        return _form_page(context, job.typed, problem=message)
    next_page = "diff" if job.request.seeds is None else "seeds"
    return redirect(context, context.site.workbench(next_page, version.name), notice=message)


def _form_page(context: RequestContext, typed: dict[str, str], *, problem: str = "") -> Response:
    return context.page(
        "expand.html",
        status=400 if problem else 200,
        fields=typed,
        models=context.store.built_in_models(),
        problem=problem,
    )


def _seeds(context: RequestContext, form: Form, uploads: Uploads) -> str | dict[str, Any]:
    """Give the seeds as `Store.expand` takes them."""
    lists = {kind: _terms(form[kind]) for kind in ("desired", "undesired", "about")}
    words = {kind: terms for kind, terms in lists.items() if terms}
    ways = [words, form.optional("table"), form.file, form["model"]]
    if len([way for way in ways if way]) != 1:
        raise InputError("Give the seeds in just one way: as words, a table, a file or a model.")
    if words:
        return {"desirability": words}
    if form.file:
        return str(uploads.save(form.file))
    if form["model"]:
        models = context.store.built_in_models()
        if form["model"] not in models:  # or it would be taken for a path on the server
            raise unknown("built-in model", form["model"], models)
        return form["model"]
    return str(uploads.save_text("table.csv", form["table"].strip("\n")))


def _terms(pasted: str) -> list[str]:
    return [term.strip() for term in re.split(r"[\n,;\t]", pasted) if term.strip()]


def _start(context: RequestContext, job: ExpansionJob) -> Response:
    key = secrets.token_hex(6)
    context.server.jobs[key] = job
    job.start(context.store.location)
    return redirect(context, f"/-/jobs/{key}")


ROUTES = [
    Route("/-/expand", empty_form),
    Route("/-/expand", form_route(expand), methods=["POST"]),
    Route("/-/expand/{lexicon}", form_route(expand_again), methods=["POST"]),
    Route("/-/jobs/{job}", follow),
]
