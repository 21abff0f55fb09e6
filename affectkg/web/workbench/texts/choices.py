"""What every form on texts lets one choose: the lexicon, the mode and the texts' language."""

import functools
from dataclasses import dataclass
from typing import Any, Self

from starlette.exceptions import HTTPException

from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.formats.grammar import built_in_grammars
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.encoder_languages import ENCODER_LANGUAGES
from affectkg.scoring.options import ScoringOptions
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form
from affectkg.web.workbench.lexicon_menu import LexiconMenu

LABELS = {"--mode": "Mode", "--language": "Language"}
_MODES = {
    "": "the lexicon's usual one",
    "contextual": "contextual: most accurate",
    "syntactic": "syntactic: by grammar",
    "lexical": "lexical: word by word, fastest",
}


@dataclass(frozen=True)
class Choice:
    """How texts are to be scored."""

    lexicon: str
    mode: str | None
    language: str | None

    @classmethod
    def of(cls, context: RequestContext, form: Form) -> Self:
        """Read a form. Another language takes a large download, so the public cannot choose one."""
        if not form["lexicon"]:
            raise InputError("Choose a lexicon.")
        language = form.optional("language") if context.client.is_local else None
        choice = cls(form["lexicon"], form.optional("mode"), language)
        if not choice.needs_growing(context):
            context.store.open(choice.lexicon)  # so that one that is gone is refused on the form
        return choice

    @property
    def options(self) -> ScoringOptions:
        """The mode and the language."""
        return ScoringOptions(mode=self.mode, language=self.language)

    def needs_growing(self, context: RequestContext) -> bool:
        """Tell whether it is a built-in model's first use, which only the local user may make."""
        return context.client.is_local and context.store.needs_growing(self.lexicon)

    def form(self) -> Form:
        """Fill in a form with it."""
        return Form().with_values(
            lexicon=self.lexicon, mode=self.mode or "", language=self.language or ""
        )


def menus(context: RequestContext, form: Form) -> dict[str, Any]:
    """Give what the macros of texts/choices.html take."""
    return {
        "form": form,
        "lexicons": LexiconMenu.of(context, form["lexicon"]),
        "modes": _MODES,
        "languages": _language_menu() if context.client.is_local else {},
    }


def open_as_it_was(context: RequestContext, version: Version) -> StoredLexicon:
    """Open the version that a job used, and not another that has since got its name."""
    lexicon = context.open(str(version))
    if lexicon.version.content_hash != version.content_hash:
        raise HTTPException(404, f"The lexicon {version} that gave this result has been deleted.")
    return lexicon


def negation_notice(lexicon: StoredLexicon) -> str:
    """Say so if a lexicon's language has no grammar, since "not clean" then counts as "clean"."""
    language = lexicon.language.partition("-")[0]
    if language in built_in_grammars():
        return ""
    return (
        f"With a lexicon in {ENCODER_LANGUAGES.get(language, language)}, negation is not read: "
        "a word counts the same after “not”. An English lexicon reads it, if you choose the "
        "texts' “Language”."
    )


@functools.cache
def _language_menu() -> dict[str, str]:
    by_name = sorted(ENCODER_LANGUAGES.items(), key=lambda language: language[1])
    return {"": "the lexicon's own"} | dict(by_name)
