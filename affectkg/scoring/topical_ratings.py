"""What scoring needs to know of a lexicon's topical dimensions, beyond their words' values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg.core.model import Dimension
from affectkg.core.ratings import Ratings, Standing, relevance_column
from affectkg.core.reviews import in_force
from affectkg.knowledge.sense_ratings import Scale, english_ratings
from affectkg.knowledge.term_features import zipf
from affectkg.lexicons.stored import StoredLexicon
from affectkg.sources.wordnet.tables import load_wordnet

_TYPICAL_SENSES = 30  # of a pole
# From the first gap between the poles' valences to the second, they become good and bad.
_VALENCE_GAPS = (0.25, 0.6)
_LEAST_BLAME = 0.1  # the worse pole must be this unpleasant, and the better one must not
_SOME_RELEVANCE = 0.05
_VERY_COMMON = (4.8, 5.5)  # Zipf frequencies
_FAINTEST_OPINION = 0.25


def topic_words(lexicon: StoredLexicon, dimension: Dimension) -> list[str]:
    """List the seeds that say what a dimension is about, as the lexicon spells them."""
    terms = {
        lexicon.headwords.find(seed.term) or seed.term
        for seed in lexicon.run.seeds
        if seed.dimension == dimension.name
        and seed.term
        and (seed.about or seed.value)
        and not (seed.sign_only or seed.review)
    }
    return sorted(terms)


def with_relevance_in_texts(ratings: Ratings, lexicon: StoredLexicon) -> Ratings:
    """Make seeds, and words that a review gave a value, wholly relevant in whatever sense.

    Very common words, such as "job", lose relevance that is doubtful: they have too many uses.
    """
    words = ratings.words
    for index, dimension in enumerate(lexicon.model.dimensions):
        if dimension.is_topical:
            reviewed = {
                decision.term: decision.scores.get(dimension.name)
                for decision in in_force(lexicon.decisions)
                if dimension.name in decision.scores and not decision.other
            }
            given = topic_words(lexicon, dimension) + [one for one in reviewed if reviewed[one]]
            name = relevance_column(index)
            in_texts = pl.col(name) ** (1 + _commonness(words, name))
            relevance = pl.when(pl.col("term").is_in(given)).then(1.0).otherwise(in_texts)
            words = words.with_columns(relevance.alias(name))
    return replace(ratings, words=words)


def opinion_signs(stored: Ratings, lexicon: StoredLexicon) -> Floats:
    """Give what praise of each dimension's topic means on it.

    That is 1 if its positive pole is the good one, and -1 if its negative pole is. It is 0 where
    the poles are not good and bad, as with formal and casual, and for a dimension with no topic.
    Poles such as modern and outdated lie in between.
    """
    signs = np.zeros(len(lexicon.model.dimensions))
    senses = stored.senses.with_columns(valence=_valence()).drop_nulls("valence")
    for index, dimension in enumerate(lexicon.model.dimensions):
        if not (dimension.is_topical and dimension.bipolar):
            continue
        score = pl.col(stored.columns[index])
        general = {
            seed.value > 0
            for seed in lexicon.run.seeds
            if seed.sign_only and seed.dimension == dimension.name
        }
        positive = 1.0 if True in general else _pole_valence(senses, score)
        negative = -1.0 if False in general else _pole_valence(senses, -score)
        if dimension.is_polarity:
            signs[index] = 1
        elif min(positive, negative) < -_LEAST_BLAME < max(positive, negative):
            gap = positive - negative
            signs[index] = np.sign(gap) * np.interp(abs(gap), _VALENCE_GAPS, (0, 1))
    return signs


def with_general_opinions(ratings: Ratings, signs: Sequence[float]) -> Ratings:
    """Give words such as "awful" the value that they have when they are said of a topic.

    This is for the modes that have no encoder to hear it. Given words stay as they are.
    """
    senses = ratings.senses.with_columns(valence=_valence().fill_null(0))
    weight = pl.col("weight")
    of_words = senses.group_by("term").agg((pl.col("valence") * weight).sum() / weight.sum())
    words = ratings.words.join(of_words, on="term", how="left", maintain_order="left")
    is_open = pl.col("standing") < Standing.GIVEN
    opinion = pl.when(is_open & (pl.col("valence").abs() > _FAINTEST_OPINION)).then("valence")
    scores = [
        pl.coalesce(
            pl.col(column).fill_null(0)
            + sign * opinion * (1 - pl.col(relevance_column(index)).fill_null(0)),
            column,
        )
        .clip(-1, 1)
        .alias(column)
        for index, (column, sign) in enumerate(zip(ratings.columns, signs, strict=True))
        if sign
    ]
    return replace(
        ratings,
        words=words.with_columns(scores).drop("valence"),
        senses=senses.with_columns(scores).drop("valence"),
    )


def _commonness(words: pl.DataFrame, column: str) -> pl.Expr:
    """Give 0 for most words, and up to 2 for the commonest of those that have some relevance."""
    terms = words.filter(pl.col(column) > _SOME_RELEVANCE)["term"].to_list()
    frequencies = [0 if " " in term else zipf(term) for term in terms]
    commonness = np.interp(frequencies, _VERY_COMMON, (0, 2))
    return pl.col("term").replace_strict(terms, commonness, default=0.0, return_dtype=pl.Float64)


def _valence() -> pl.Expr:
    """Look up each sense's valence. One that is no synset has none."""
    return pl.col("concept").replace_strict(
        load_wordnet().synsets["id"],
        english_ratings()[:, Scale.VALENCE],
        default=None,
        return_dtype=pl.Float64,
    )


def _pole_valence(senses: pl.DataFrame, score: pl.Expr) -> float:
    """Average the valence of a pole's seeds or, if none is a synset, of its strongest senses."""
    own = senses.filter(score > 0).sort(-score, "term", "concept")
    given = own.filter(pl.col("standing") == Standing.GIVEN, score >= score.max() / 2)
    typical = given if len(given) else own.head(_TYPICAL_SENSES)
    if typical.is_empty():
        return 0.0
    return float(np.average(typical["valence"], weights=typical["weight"] + 1e-9))
