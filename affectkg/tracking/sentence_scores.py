"""From the sentences of one batch to their tallies. Each lexicon reads them once."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from affectkg._support.arrays import Flags, Floats
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.match_table import phrases
from affectkg.scoring.relevance import RELEVANT
from affectkg.scoring.totals import rounded
from affectkg.tracking.measures import Measure, Measures
from affectkg.tracking.reasons import Reasons
from affectkg.tracking.tally import KEYS, Tallies, Tally


def tally_sentences(
    sentences: pl.DataFrame,
    texts: list[str],
    measures: Measures,
    *,
    weights: Mapping[str, float],
    by_dimension: bool,
) -> Tallies:
    """Score sentences (`day`, `brand`, `document`, `text`), given their texts without names."""
    associations = measures.scorer.engine.analyse(texts or [""])
    sentiments = measures.sentiment.scorer.engine.analyse(texts or [""])
    terms = []
    for name, analysis, measured in (
        ("association", associations, measures.associations),
        ("sentiment", sentiments, [measures.sentiment]),
    ):
        scores, matches = _combined(analysis, measured)
        sentences = sentences.with_columns(pl.Series(name, scores[: len(texts)]))
        terms.append(_with_keys(matches, sentences).with_columns(score=pl.lit(name)))
    success = Tally.of_success(sentences, pl.concat(terms), weights)
    dimensions = _tally_dimensions(sentences, associations, measures) if by_dimension else None
    return Tallies(success, dimensions)


def _is_about(analysis: Analysis, measure: Measure) -> Flags:
    """Tell which texts are about a dimension's topic or, if it has none, clearly have a score."""
    if measure.definition.is_topical:
        return analysis.relevance.of_texts[:, measure.index] >= RELEVANT
    neutral_band = measure.scorer.neutral_band
    flags: Flags = np.abs(analysis.totals.text_scores[:, measure.index]) >= neutral_band
    return flags


def _combined(analysis: Analysis, measures: Sequence[Measure]) -> tuple[Floats, pl.DataFrame]:
    """Give each text's one score, and the `row`, `text` and `amount` of each term that adds to it.

    The dimensions that a text is silent on do not dilute the others.
    """
    totals = analysis.totals
    scores = np.zeros(len(totals.text_scores))
    amounts = np.zeros(len(totals.match_amounts))
    dimensions_spoken_of = np.zeros(len(scores))
    for measure in measures:
        if measure.sign:
            scores += measure.sign * totals.text_scores[:, measure.index]
            amounts += measure.sign * totals.match_amounts[:, measure.index]
            dimensions_spoken_of += _is_about(analysis, measure)
    # Faint scores on the silent dimensions may take the sum out of range.
    divisors = np.maximum(dimensions_spoken_of, np.abs(scores)).clip(min=1)
    rows = analysis.units.sentence_text[analysis.matches.sentence]
    terms = _match_terms(analysis, measures[0].scorer.compiled)
    matches = pl.DataFrame(
        {"row": rows, "text": terms, "amount": rounded(amounts / divisors[rows])}
    )
    return rounded(scores / divisors), matches


def _tally_dimensions(sentences: pl.DataFrame, analysis: Analysis, measures: Measures) -> Tally:
    """Count each sentence for the dimensions that it is about, and for no others."""
    reasons = Reasons(analysis, _match_terms(analysis, measures.scorer.compiled))
    counted, terms = [], []
    for measure in measures.associations:
        dimension = pl.lit(measure.dimension).alias("dimension")
        is_about = _is_about(analysis, measure)
        rows = np.flatnonzero(is_about[: len(sentences)])
        scores = pl.Series("total", rounded(analysis.totals.text_scores[rows, measure.index]))
        counted.append(sentences[rows].with_columns(dimension, scores))
        found = reasons.of(measure, is_about)
        terms.append(_with_keys(found, sentences).with_columns(dimension))
    return Tally.of_dimensions(pl.concat(counted), pl.concat(terms))


def _match_terms(analysis: Analysis, compiled: CompiledLexicon) -> pl.Series:
    """Name each match as the lexicon does, with "not" if it is negated."""
    matches = analysis.matches
    entries = matches.entry.tolist()
    terms = pl.Series(
        [compiled.terms[one] if one >= 0 else None for one in entries], dtype=pl.String
    )
    if terms.has_nulls():  # words that only their context rated
        terms = terms.fill_null(pl.Series(phrases(analysis)).str.to_lowercase())
    return ("not " + terms).zip_with(pl.Series(matches.negated), terms)


def _with_keys(terms: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """Give each term the day and the brand of the sentence in its `row`."""
    return sentences.select(KEYS)[terms["row"]].hstack(terms)
