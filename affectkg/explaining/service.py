"""Explaining terms: this feature's part of `Store`."""

from dataclasses import replace

from affectkg.core.explanation import Explanation
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.explaining.in_texts import uses_in, with_hint_at_context
from affectkg.explaining.terms import explain_term
from affectkg.scoring.options import Grammars, ScoringOptions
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
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
    ) -> Explanation:
        """Give a term's senses, values, reasons and shares. Print it for a tree.

        Args:
            lexicon: What rates the term.
            term: A word, a phrase, an emoji or a synset's id.
            unstored: Whether to compute values that the lexicon does not store, as `rate` does.
                By default, that is done only for a term that has no entry.
            text: Also say what the term adds to this text's scores, and why.
            mode: How a text is scored: `lexical`, `syntactic` or `contextual`.
            language: The text's language, if it is not the lexicon's.
            reasoning: Rate the text's words that the lexicon lacks, as for `scorer`.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: One or several grammar files, or languages of built-in ones.
            encoder: A transformers model that chooses senses in the contextual mode.
        """
        options = ScoringOptions.from_arguments(locals())
        if not isinstance(term, str):
            raise InputError(f"Give one term as a string, not {type(term).__name__}.")
        usual = vars(ScoringOptions())
        given = [name for name, value in vars(options).items() if value != usual[name]]
        if given and text is None:
            raise InputError(f"The option {min(given)} is for a text. Give one, or leave it out.")
        stored = self.open(lexicon)
        explanation = explain_term(stored, term, unstored=unstored)
        if text is None:
            return with_hint_at_context(explanation, stored.language)
        uses = uses_in(text, explanation, self._scorers.get(stored, options))
        return replace(explanation, notes=(*uses, *explanation.notes))
