"""Naming what drove a score: a match's term, or the reason that a sentence gives."""

import polars as pl

from affectkg._support.arrays import Flags
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.match_table import phrases
from affectkg.scoring.totals import rounded
from affectkg.tracking.measures import Measure


def match_terms(analysis: Analysis, compiled: CompiledLexicon) -> pl.Series:
    """Name each match as the lexicon does, with "not" if it is negated."""
    matches = analysis.matches
    entries = matches.entry.tolist()
    terms = pl.Series(
        [compiled.terms[one] if one >= 0 else None for one in entries], dtype=pl.String
    )
    if terms.has_nulls():  # words that only their context rated
        terms = terms.fill_null(pl.Series(phrases(analysis)).str.to_lowercase())
    return ("not " + terms).zip_with(pl.Series(matches.negated), terms)


class Reasons:
    """Finds the words for which some texts have their scores."""

    def __init__(self, analysis: Analysis, compiled: CompiledLexicon) -> None:
        self._analysis = analysis
        self._rows = analysis.units.sentence_text[analysis.matches.sentence]
        self._terms = match_terms(analysis, compiled)

    def of(self, measure: Measure, is_about: Flags) -> pl.DataFrame:
        """Give the `row`, `text` and `amount` of each reason, in the texts about a dimension."""
        amounts = rounded(self._analysis.totals.match_amounts[:, measure.index])
        table = pl.DataFrame({"row": self._rows, "text": self._terms, "amount": amounts})
        return table.filter(is_about[self._rows])
