"""What a user can choose about scoring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike

from affectkg.errors import InputError, unknown

MODES = ("lexical", "syntactic", "contextual")


@dataclass(frozen=True)
class Options:
    """docs/scoring.md explains each. None leaves the choice to the lexicon or the mode."""

    mode: str | None = None
    reasoning: bool | None = None
    lemmas: bool = True
    rules: bool = True
    skip_quotes: bool = False
    grammar: Sequence[str | PathLike[str]] = ()
    encoder: str | None = None

    def settled(self, language: str, *, computed: bool) -> "Options":
        """Fill in the defaults. A list that somebody else made is by default used as it is."""
        english = language == "en"
        mode = self.mode or ("contextual" if self.encoder or (computed and english) else "lexical")
        if (mode := mode.lower()) not in MODES:
            raise unknown("mode", mode, MODES)
        if mode != "lexical" and not english:
            raise InputError(f"The {mode} mode is for English, and the lexicon is in {language!r}.")
        if self.encoder and mode != "contextual":
            raise InputError(f"An encoder is for the contextual mode, not the {mode} one.")
        grammar = [self.grammar] if isinstance(self.grammar, str | PathLike) else list(self.grammar)
        reasoning = mode == "contextual" if self.reasoning is None else self.reasoning
        return replace(self, mode=mode, reasoning=reasoning, grammar=grammar)
