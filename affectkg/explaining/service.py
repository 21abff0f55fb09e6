"""Explaining terms: this feature's part of `Store`."""

from dataclasses import replace
from typing import Any

from affectkg.core.explanation import Explanation
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.explaining.in_texts import uses_in, with_hint_at_context
from affectkg.explaining.terms import explain_term
from affectkg.scoring.service import ScoringService


class ExplainingService(ScoringService):
    """Explaining terms."""

    def explain(
        self,
        lexicon: str | Version,
        term: str,
        *,
        unstored: bool | None = None,
        text: str | None = None,
        **options: Any,
    ) -> Explanation:
        """Give a term's senses, values, reasons and shares. Print it for a tree.

        Args:
            lexicon: What rates the term.
            term: A word, a phrase, an emoji or a synset's id.
            unstored: Whether to compute values that the lexicon does not store, as `rate` does.
                By default, that is done only for a term that has no entry.
            text: Also say what the term adds to this text's scores, and why.
            options: Those of `scorer`, for the text.
        """
        if options and text is None:
            raise InputError(f"The option {min(options)} is for a text. Give one, or leave it out.")
        stored = self.open(lexicon)
        explanation = explain_term(stored, term, unstored=unstored)
        if text is None:
            return with_hint_at_context(explanation, stored.language)
        uses = uses_in(text, explanation, self.scorer(stored.version, **options))
        return replace(explanation, notes=(*uses, *explanation.notes))
