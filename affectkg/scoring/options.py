"""What a user can choose about scoring."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from os import PathLike
from typing import Any, Self

from affectkg.core.terms import language_tag
from affectkg.errors import InputError, unknown
from affectkg.scoring.encoder_languages import ENCODER_LANGUAGES

MODES = ("lexical", "syntactic", "contextual")
Grammars = str | PathLike[str] | Sequence[str | PathLike[str]] | None
"""What a caller may give as `grammar`."""


@dataclass(frozen=True, kw_only=True)
class ScoringOptions:
    """Each field is a keyword argument of every method of `Store` that scores texts."""

    mode: str | None = None
    """One of `MODES`. By default, the lexicon decides."""
    reasoning: bool | None = None
    """Rate words that the lexicon lacks. By default, in the contextual mode and for topics."""
    lemmas: bool = True
    """Match inflected forms."""
    rules: bool = True
    """Apply negation, modifiers and contrast."""
    skip_quotes: bool = False
    """Leave out what is in quotation marks."""
    grammar: Sequence[str | PathLike[str]] = ()
    """Grammar files, or languages of built-in ones, in place of the lexicon's language's."""
    encoder: str | None = None
    """A transformers model that chooses senses in the contextual mode."""
    language: str | None = None
    """The texts' language, if it is not the lexicon's."""

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> Self:
        """Pick the options out of the `locals()` of a method that has each one as a keyword."""
        chosen = {field.name: arguments[field.name] for field in fields(cls)}
        grammar = chosen["grammar"] or ()
        chosen["grammar"] = (grammar,) if isinstance(grammar, str | PathLike) else tuple(grammar)
        return cls(**chosen)

    @property
    def uses_encoder(self) -> bool:
        """Whether the mode embeds sentences. An encoder keeps all cores busy by itself."""
        return self.mode == "contextual"

    def with_defaults(self, *, language: str, is_computed: bool, has_topics: bool = False) -> Self:
        """Settle the mode and reasoning for a lexicon. An imported one is used as it is."""
        is_english = language == "en"
        other_language = self._other_language(language)
        needs_encoder = self.encoder or other_language
        usual_mode = "contextual" if needs_encoder or (is_computed and is_english) else "lexical"
        mode = (self.mode or usual_mode).lower()
        if mode not in MODES:
            raise unknown("mode", mode, MODES)
        if mode != "lexical" and not is_english:
            raise InputError(f"The {mode} mode is for English, and the lexicon is in {language!r}.")
        if other_language and mode != "contextual":
            raise InputError(
                f"The {mode} mode matches the lexicon's English words. Texts in "
                f"{other_language!r} need the contextual mode."
            )
        if self.encoder and mode != "contextual":
            raise InputError(f"An encoder is for the contextual mode, not the {mode} one.")
        # A topical lexicon stores few words, and none that merely name the topic or praise it.
        usually_reasons = mode == "contextual" or (has_topics and is_english)
        reasoning = usually_reasons if self.reasoning is None else self.reasoning
        return replace(
            self,
            mode=mode,
            reasoning=reasoning,
            language=self.language and language_tag(self.language),
        )

    @property
    def is_multilingual(self) -> bool:
        """Whether settled options are for texts in another language than an English lexicon's."""
        return self.uses_encoder and self.language not in (None, "en")

    @property
    def affect_encoder(self) -> str:
        """The name of the encoder that reads the texts in the contextual mode."""
        return "multilingual" if self.is_multilingual else "english"

    def _other_language(self, lexicon_language: str) -> str | None:
        """Give the texts' language unless it is the lexicon's. Refuse one that cannot be read."""
        tag = language_tag(self.language).partition("-")[0] if self.language else None
        if tag is None or tag == lexicon_language.partition("-")[0]:
            return None
        if lexicon_language != "en":
            raise InputError(
                f"The lexicon is in {lexicon_language!r}. Only an English one can score texts in "
                "another language."
            )
        if tag not in ENCODER_LANGUAGES:
            raise unknown("language that the encoder reads called", tag, ENCODER_LANGUAGES)
        return tag
