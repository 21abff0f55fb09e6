"""From the sentences of one batch to their scores and tallies. Each lexicon reads them once."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import Role
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.engine import Analysis
from affectkg.scoring.match_table import excerpts
from affectkg.scoring.plain_texts import PlainTexts
from affectkg.scoring.relevance import RELEVANT
from affectkg.scoring.totals import rounded
from affectkg.tracking.columns import SCORES
from affectkg.tracking.measures import Measure, Measures
from affectkg.tracking.reasons import Reasons, unit_spans
from affectkg.tracking.sentences import FAINTEST_WORD, ScoredSentences, dimension_score
from affectkg.tracking.tally import KEYS, Tallies, Tally


def score_sentences(
    sentences: pl.DataFrame,
    measures: Measures,
    *,
    weights: Mapping[str, float],
    by_dimension: bool,
    with_places: bool,
) -> ScoredSentences:
    """Score sentences (`document`, `day`, `brand`, `text`) by their text `without_names`."""
    count = len(sentences)
    texts = sentences["without_names"].to_list() or [""]
    associations = measures.scorer.engine.analyse(texts)
    association_terms = _match_terms(
        associations, measures.scorer.compiled, with_places=with_places
    )
    sentiments, sentiment_terms = associations, association_terms
    if measures.sentiment.scorer is not measures.scorer:
        sentiments = measures.sentiment.scorer.engine.analyse(texts)
        sentiment_terms = _match_terms(
            sentiments, measures.sentiment.scorer.compiled, with_places=with_places
        )

    scores: dict[str, Floats] = {}
    words: dict[str, pl.DataFrame] = {}
    for name, analysis, terms, measured in (
        ("association", associations, association_terms, measures.associations),
        ("sentiment", sentiments, sentiment_terms, [measures.sentiment]),
    ):
        scores[name], amounts = _combined(analysis, measured)
        words[name] = terms.with_columns(amount=amounts, drives=True).filter(pl.col("amount") != 0)
    if by_dimension:
        reasons = Reasons(associations, association_terms["text"])
        for number, measure in enumerate(measures.associations):
            is_about = _is_about(associations, measure)
            own_scores = rounded(associations.totals.text_scores[:, measure.index])
            scores[dimension_score(number)] = np.where(is_about, own_scores, np.nan)
            found = reasons.of(measure, is_about)
            if with_places:
                amounts = rounded(associations.totals.match_amounts[:, measure.index])
                matches = association_terms.with_columns(amount=amounts)
                found = _with_other_words(found, matches.filter(is_about[matches["number"]]))
            words[dimension_score(number)] = found

    columns = (pl.Series(name, own[:count], nan_to_null=True) for name, own in scores.items())
    total = pl.sum_horizontal(pl.col(score) * weights[score] for score in SCORES)
    kind = pl.Enum(list(words))
    labelled = [own.with_columns(score=pl.lit(name, kind)) for name, own in words.items()]
    return ScoredSentences(
        sentences.with_row_index("number").with_columns(columns).with_columns(total=total),
        pl.concat(labelled, how="diagonal").with_columns(pl.col("drives").fill_null(True)),
    )


def tally_sentences(scored: ScoredSentences, measures: Measures, *, by_dimension: bool) -> Tallies:
    """Count each sentence for success, and for the dimensions that it is about."""
    sentences = scored.sentences.select("document", *KEYS, "text", *SCORES, "total")
    words = scored.words.filter("drives")
    words = sentences.select(KEYS)[words["number"]].hstack(words)
    success = Tally.of_success(sentences, words.filter(pl.col("score").is_in(SCORES)))
    if not by_dimension:
        return Tallies(success, None)
    counted, terms = [], []
    for number, measure in enumerate(measures.associations):
        score = dimension_score(number)
        dimension = pl.lit(measure.dimension).alias("dimension")
        with_scores = sentences.with_columns(dimension, total=scored.sentences[score])
        counted.append(with_scores.drop_nulls("total"))
        terms.append(words.filter(score=score).with_columns(dimension))
    return Tallies(success, Tally.of_dimensions(pl.concat(counted), pl.concat(terms)))


def _with_other_words(reasons: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Add the matches that are no drivers, so that a sentence without a reason has marks too."""
    spans = reasons.select("number", first="start", last="end")
    others = matches.filter(pl.col("amount").abs() >= FAINTEST_WORD).join(spans, "number", "left")
    in_reason = pl.col("start").is_between("first", "last", closed="left").fill_null(False)
    others = others.filter(~in_reason).select(reasons.columns).with_columns(drives=False)
    return pl.concat([reasons, others], how="diagonal")


def _is_about(analysis: Analysis, measure: Measure) -> Flags:
    """Tell which texts are about a dimension's topic or, if it has none, clearly have a score."""
    if measure.definition.is_topical:
        return analysis.relevance.of_texts[:, measure.index] >= RELEVANT
    neutral_band = measure.scorer.neutral_band
    flags: Flags = np.abs(analysis.totals.text_scores[:, measure.index]) >= neutral_band
    return flags


def _combined(analysis: Analysis, measures: Sequence[Measure]) -> tuple[Floats, Floats]:
    """Give each text's one score, and the amount that each match adds to it.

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
    return rounded(scores / divisors), rounded(amounts / divisors[rows])


def _match_terms(
    analysis: Analysis, compiled: CompiledLexicon, *, with_places: bool
) -> pl.DataFrame:
    """Name each match as the lexicon does, with "not" if it is negated, and give its sentence."""
    matches = analysis.matches
    entries, entry_of_match = np.unique(matches.entry, return_inverse=True)
    names = [compiled.terms[entry] if entry >= 0 else None for entry in entries.tolist()]
    terms = pl.Series(names, dtype=pl.String).gather(entry_of_match)
    unlisted = np.flatnonzero(matches.entry < 0)  # words that only their context rated
    if len(unlisted):
        terms.scatter(unlisted, _written(analysis, matches.unit[unlisted]).str.to_lowercase())
    terms = ("not " + terms).zip_with(pl.Series(matches.negated), terms)
    if with_places:
        return unit_spans(analysis, matches.unit, matches.unit).with_columns(text=terms)
    numbers = pl.Series(analysis.units.sentence_text[matches.sentence], dtype=pl.UInt32)
    return pl.DataFrame({"number": numbers, "text": terms})


def _written(analysis: Analysis, places: Ints) -> pl.Series:
    """Give some units as they were written. Only their own texts are cut into tokens, for speed."""
    units = analysis.units
    rows = units.sentence_text[units.sentence[places]]
    own_rows, own_row = np.unique(rows, return_inverse=True)
    texts = [analysis.texts[row] for row in own_rows.tolist()]
    plain = PlainTexts(texts)
    tokens = plain.with_given_offsets(analysis.matcher.tokens(plain.texts))
    first_units = np.append(0, np.flatnonzero(units.having(Role.TEXT_END)) + 1)
    shifts = tokens.first_of_text[own_row] - units.first_token[first_units[rows]]
    starts = tokens.start[units.first_token[places] + shifts]
    ends = tokens.end[units.first_token[places + 1] - 1 + shifts]
    return pl.Series(excerpts(texts, own_row, starts, ends), dtype=pl.String)
