"""What a user can choose about scoring."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from os import PathLike
from typing import Any, Self

from affectkg.errors import InputError, unknown

MODES = ("lexical", "syntactic", "contextual")


@dataclass(frozen=True, kw_only=True)
class ScoringOptions:
    """Each field is a keyword argument of `Store.scorer`, `Store.score` and `Store.track`."""

    mode: str | None = None
    """One of `MODES`. By default, the lexicon decides."""
    reasoning: bool | None = None
    """Rate words that the lexicon lacks. By default, in the contextual mode."""
    lemmas: bool = True
    """Match inflected forms."""
    rules: bool = True
    """Apply negation, modifiers and contrast."""
    skip_quotes: bool = False
    """Leave out what is in quotation marks."""
    grammar: Sequence[str | PathLike[str]] = ()
    """Grammar files, or languages of built-in ones, in place of the lexicon's language's."""
    encoder: str | None = None
    """A transformers model for the contextual mode."""

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any], *, ignoring: Collection[str] = ()) -> Self:
        """Take a caller's keyword arguments, and refuse those that mean nothing."""
        names = {field.name for field in fields(cls)}
        for name in keywords:
            if name not in names and name not in ignoring:
                raise unknown("option", name, [*names, *ignoring])
        chosen = {name: value for name, value in keywords.items() if name in names}
        grammar = chosen.get("grammar") or ()
        chosen["grammar"] = (grammar,) if isinstance(grammar, str | PathLike) else tuple(grammar)
        return cls(**chosen)

    @property
    def uses_encoder(self) -> bool:
        """Whether the mode embeds sentences. An encoder keeps all cores busy by itself."""
        return self.mode == "contextual"

    def with_defaults(self, *, language: str, is_computed: bool) -> Self:
        """Settle the mode and reasoning for a lexicon. An imported one is used as it is."""
        is_english = language == "en"
        usual_mode = "contextual" if self.encoder or (is_computed and is_english) else "lexical"
        mode = (self.mode or usual_mode).lower()
        if mode not in MODES:
            raise unknown("mode", mode, MODES)
        if mode != "lexical" and not is_english:
            raise InputError(f"The {mode} mode is for English, and the lexicon is in {language!r}.")
        if self.encoder and mode != "contextual":
            raise InputError(f"An encoder is for the contextual mode, not the {mode} one.")
        reasoning = (mode == "contextual") if self.reasoning is None else self.reasoning
        return replace(self, mode=mode, reasoning=reasoning)
