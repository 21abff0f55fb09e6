"""The name of a new lexicon. One that is in use is never taken over unasked."""

from dataclasses import dataclass
from itertools import count

from affectkg.core.reviews import in_force
from affectkg.errors import InputError
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form

_MAX_NAME_LENGTH = 64


@dataclass(frozen=True)
class NameInUse:
    """What storing under a name would replace, and what to call the lexicon instead."""

    name: str
    reviews: int
    free_name: str


def name_in_use(context: RequestContext, name: str) -> NameInUse | None:
    """Find out whether a lexicon has a name, or a job is about to give it one."""
    stored = context.store.state().current
    coming = [job for job in context.server.jobs.all() if job.is_active and job.stores_lexicon]
    taken = {*stored, *(job.lexicon for job in coming)}
    if name not in taken:
        return None
    candidates = (f"{name[: _MAX_NAME_LENGTH - 4]}-{number}" for number in count(2))
    return NameInUse(
        name,
        reviews=len(in_force(context.open(name).decisions)) if name in stored else 0,
        free_name=next(candidate for candidate in candidates if candidate not in taken),
    )


def chosen_name(context: RequestContext, form: Form, name: str) -> str:
    """Give the name to store under. For one that is in use, the form must say what to do."""
    if not name:
        raise InputError("Give the lexicon a “Name”.")
    in_use = name_in_use(context, name)
    if in_use is None:
        return name
    # The choice holds only for the name that it was made for.
    if form["instead_of"] == name and form["store_as"] in (name, in_use.free_name):
        return form["store_as"]
    raise InputError(
        f"There is already a lexicon called {name}. Under “Name”, choose whether this is a new "
        "version of it or a lexicon of its own."
    )
