"""The aspects of the form for a new lexicon: each a name and three boxes of words."""

import re
from itertools import zip_longest
from typing import NamedTuple

from affectkg.errors import InputError
from affectkg.web.workbench.forms import Form, typed_terms

MOST_ASPECTS = 50
_UNNAMED = "desirability"


class Aspect(NamedTuple):
    """One aspect as it was typed."""

    name: str = ""
    desired: str = ""
    undesired: str = ""
    about: str = ""


def shown_aspects(form: Form) -> list[Aspect]:
    """Give the aspects to show, after any button that adds or removes one."""
    aspects = _typed_aspects(form)
    if form["refresh"] == "add aspect":
        aspects.append(Aspect())
    aspects = [
        aspect
        for number, aspect in enumerate(aspects, 1)
        if form["refresh"] != f"drop aspect {number}"
    ]
    # The script keeps their number in the address, so that a reload has room for its draft.
    wanted = int(form["aspects"]) if re.fullmatch("[1-9][0-9]?", form["aspects"]) else 1
    return (aspects + [Aspect()] * (wanted - len(aspects)))[:MOST_ASPECTS]


def seeds_of_aspects(form: Form) -> dict[str, dict[str, list[str]]]:
    """Give the words as `Store.expand` takes them. An aspect that is all empty is no aspect."""
    aspects = [aspect for aspect in _typed_aspects(form) if "".join(aspect).strip()]
    if not aspects:
        raise InputError("Type some desired and some undesired words.")
    seeds: dict[str, dict[str, list[str]]] = {}
    for aspect in aspects:
        name = aspect.name.strip()
        if not name and len(aspects) > 1:
            raise InputError("Give each aspect a name, since there are several.")
        if name.casefold() in map(str.casefold, seeds):
            raise InputError(f"Two aspects are called {name!r}. Join them, or rename one.")
        boxes = {"desired": aspect.desired, "undesired": aspect.undesired, "about": aspect.about}
        words = {kind: terms for kind, typed in boxes.items() if (terms := typed_terms(typed))}
        if not words:
            raise InputError(f"The aspect {name!r} has no words. Type some, or remove it.")
        seeds[name or _UNNAMED] = words
    return seeds


def _typed_aspects(form: Form) -> list[Aspect]:
    columns = [form.all(field) for field in ("aspect", "desired", "undesired", "about")]
    return [Aspect(*typed) for typed in zip_longest(*columns, fillvalue="")]
