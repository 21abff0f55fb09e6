"""Expanding seeds. The command does it in a process of its own, which gives its memory back."""

import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from affectkg.errors import InputError
from affectkg.rdf.models import built_in_models
from affectkg.resources import cache_folder
from affectkg.storage.catalog import check_name
from affectkg.web.request_context import Job, RequestContext
from affectkg.web.workbench.forms import Form, go, local, posted

_ONE_AT_A_TIME = threading.Lock()


def blank(request: Request) -> Response:
    """Ask for seeds."""
    return _ask(local(request), {})


def start(visit: RequestContext, form: Form) -> Response:
    """Begin to expand what was pasted, uploaded or chosen."""
    fields = {
        name: form[name] for name in ("name", "desired", "undesired", "table", "model", "size")
    }
    folder = tempfile.TemporaryDirectory()
    try:
        check_name(name := form["name"].strip())
        size = [f"--size={form.whole_number('size')}"] * bool(form["size"].strip())
        arguments = [_seeds(form, Path(folder.name)), f"--name={name}", *size]
    except InputError as error:
        folder.cleanup()
        return _ask(visit, fields, str(error))
    return _begin(visit, Job(name, fields), arguments, folder)


def again(visit: RequestContext, _form: Form) -> Response:
    """Begin to expand a lexicon again, under its reviews."""
    name = visit.version().name
    return _begin(visit, Job(name, {}), [name, "--again"], tempfile.TemporaryDirectory())


def follow(request: Request) -> Response:
    """Show how far a job is, until it has a result."""
    visit = local(request)
    if (job := visit.shared.jobs.get(request.path_params["job"])) is None:
        raise HTTPException(404, "The server has been restarted since that expansion.")
    if job.status is None:
        return visit.page("job.html", job=job)
    said = "\n".join(line for line in job.lines if line.startswith(("Warning", "Error", "Stored")))
    if job.status:
        return _ask(visit, job.fields, said or "The expansion stopped. Memory may have run out.")
    return go(visit, visit.site.tool("seeds" if job.fields else "diff", job.name), said)


def _ask(visit: RequestContext, fields: dict[str, str], problem: str = "") -> Response:
    context = {"fields": fields, "models": ["", *built_in_models()], "problem": problem}
    return visit.page("expand.html", 400 if problem else 200, **context)


def _seeds(form: Form, folder: Path) -> str:
    """Give the command's argument for the seeds, writing a file if need be."""
    poles = {
        pole: [term for term in map(str.strip, re.split(r"[\n,;\t]", form[pole])) if term]
        for pole in ("desired", "undesired")
    }
    upload, table = form.saved("file", folder), form["table"].strip("\n")
    if sum(map(bool, (any(poles.values()), table.strip(), upload, form["model"]))) != 1:
        raise InputError("Give the seeds in just one way: as words, a table, a file or a model.")
    if form["model"] in built_in_models():
        return form["model"]
    path = upload or folder / ("table.csv" if table.strip() else "words.json")
    if not upload:
        listed = json.dumps(
            {pole: terms for pole, terms in poles.items() if terms}, ensure_ascii=False
        )
        path.write_text(table if table.strip() else listed, "utf-8")
    return path.name


def _begin(
    visit: RequestContext, job: Job, arguments: list[str], folder: tempfile.TemporaryDirectory[str]
) -> Response:
    line = [sys.executable, "-P", "-m", "affectkg", "expand", *arguments]
    settings = os.environ | {"AFFECTKG_STORE": visit.shared.database.location, "AFFECTKG_QUIET": ""}
    settings["AFFECTKG_CACHE"] = str(cache_folder().absolute())

    def work() -> None:
        status = 1
        try:
            with (
                _ONE_AT_A_TIME,
                folder,
                subprocess.Popen(
                    line,
                    cwd=folder.name,
                    env=settings,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                ) as process,
            ):
                for said in process.stdout or ():
                    job.lines.append(said.strip())
                status = process.wait()
        finally:
            job.status = status

    visit.shared.jobs[key := secrets.token_hex(6)] = job
    threading.Thread(target=work, daemon=True).start()
    return go(visit, f"/-/jobs/{key}")


ROUTES = [
    Route("/-/expand", blank),
    Route("/-/expand", posted(start), methods=["POST"]),
    Route("/-/expand/{lexicon}", posted(again), methods=["POST"]),
    Route("/-/jobs/{job}", follow),
]
