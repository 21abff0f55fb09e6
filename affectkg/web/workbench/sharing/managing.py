"""Renaming and deleting a lexicon. Each says what it will do, and asks first."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.core.reviews import in_force
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.stored import StoredLexicon
from affectkg.store import Store
from affectkg.web.jobs.kinds import JobKind
from affectkg.web.jobs.records import Job
from affectkg.web.private_folder import delete_item
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.curating.seed_editing import edits_path
from affectkg.web.workbench.forms import Form, form_routes, opened_form, redirect
from affectkg.web.workbench.job_pages import start_job


def manage(request: Request) -> Response:
    """Offer both. They are about all versions, so an earlier one leads to the current one."""
    context = RequestContext.of_local_user(request)
    name = context.lexicon.name
    if not context.lexicon.is_current:
        return redirect(context, context.site.workbench("manage", name))
    return _first_page(context, opened_form(context))


def _first_page(context: RequestContext, form: Form) -> Response:
    return context.lexicon_page("sharing/manage.html", form=form, problem=form.problem)


def ask_to_rename(context: RequestContext, form: Form) -> Response:
    """Say what the new name will change, or else why it will not do."""
    if form.problem:
        return _first_page(context, form)
    try:
        new_name = _checked_name(context, form)
    except InputError as error:
        response = _first_page(context, replace(form, problem=str(error)))
        response.status_code = 400
        return response
    return context.lexicon_page("sharing/rename.html", new_name=new_name, **_consequences(context))


def rename(context: RequestContext, form: Form) -> Response:
    """Start the renaming, which writes all of the lexicon anew."""
    name = context.lexicon.name
    new_name = _checked_name(context, form)
    _require_no_job(context)
    return start_job(
        context,
        RENAMING,
        title=f"Rename {name} to {new_name}",
        form=form,
        form_address=context.site.workbench("manage", name),
        lexicon=new_name,
        arguments={
            "name": name,
            "new_name": new_name,
            "edits": edits_path(context),
            "new_edits": edits_path(context, new_name=new_name),
        },
    )


def _checked_name(context: RequestContext, form: Form) -> str:
    new_name = form["new_name"].strip()
    if new_name in ("", context.lexicon.name):
        raise InputError("Type another name under “New name”.")
    return context.store.rename(context.lexicon.name, new_name, dry_run=True).name


def do_renaming(
    store: Store, _folder: Path, *, name: str, new_name: str, edits: Path, new_edits: Path
) -> Version:
    """Rename the lexicon, in the job's process. The changes to its seeds that wait go with it."""
    renamed = store.rename(name, new_name)
    if edits.exists():
        edits.replace(new_edits)
    return renamed


def show_renamed(context: RequestContext, job: Job) -> Response:
    """Go on to the lexicon under its new name."""
    name = context.lexicon.name
    notice = job.report(f"Renamed {job.arguments['name']} to {name}.")
    return redirect(context, context.site.overview(name), notice=notice)


def ask_to_delete(context: RequestContext, form: Form) -> Response:
    """Say what will be lost."""
    return context.lexicon_page(
        "sharing/delete.html",
        problem=form.problem,
        jobs=context.server.jobs.of_lexicon(context.lexicon.name),
        **_consequences(context),
    )


def delete(context: RequestContext, form: Form) -> Response:
    """Start the deletion, which may have to copy the other lexicons."""
    name = context.lexicon.name
    _require_unchanged(context.lexicon, form["state"])
    _require_no_job(context)
    arguments = {
        "name": name,
        "state": form["state"],
        "edits": edits_path(context),
        "results": [job.home for job in context.server.jobs.of_lexicon(name)],
    }
    return start_job(context, DELETION, title=f"Delete {name}", arguments=arguments)


def do_deletion(
    store: Store, _folder: Path, *, name: str, state: str, edits: Path, results: list[Path]
) -> None:
    """Delete all versions, in the job's process. It may have waited, or be tried again."""
    _require_unchanged(store.state().open(name), state)
    store.remove(name)
    edits.unlink(missing_ok=True)
    for result in results:
        delete_item(result)


def show_deleted(context: RequestContext, job: Job) -> Response:
    """Go on to the other lexicons."""
    return redirect(context, "/", notice=f"Deleted {job.arguments['name']}.")


def _require_unchanged(lexicon: StoredLexicon, state: str) -> None:
    """Refuse to delete more than the question said."""
    if _state(lexicon) != state:
        raise InputError(f"{lexicon.name} has changed since you were asked. Nothing was deleted.")


def _consequences(context: RequestContext) -> dict[str, Any]:
    lexicon = context.lexicon
    return {
        "versions": len(lexicon.history),
        "reviews": len(in_force(lexicon.open(lexicon.name).decisions)),
        "citing": context.store.citing(lexicon.name),
        "state": _state(lexicon),
    }


def _state(lexicon: StoredLexicon) -> str:
    newest = lexicon.history[-1]
    return f"{newest} {newest.created}"


def _require_no_job(context: RequestContext) -> None:
    """A job that is under way would fail, or would store a new lexicon under the old name."""
    for job in context.server.jobs.all():
        if job.is_active and job.lexicon_name == context.lexicon.name:
            raise InputError(
                f"The job “{job.title}” is using this lexicon. Wait for it, or cancel it under "
                "“Jobs”."
            )


RENAMING = JobKind(work=do_renaming, show=show_renamed, stores_lexicon=True)
DELETION = JobKind(work=do_deletion, show=show_deleted)
ROUTES = [
    Route("/-/manage/{lexicon}", manage),
    *form_routes("/-/manage/{lexicon}/rename", page=ask_to_rename, submit=rename),
    *form_routes("/-/manage/{lexicon}/delete", page=ask_to_delete, submit=delete),
]
