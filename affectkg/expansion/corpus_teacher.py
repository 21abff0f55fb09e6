"""Moving words to the values that they have in the domain corpus."""

from dataclasses import replace

import numpy as np

from affectkg._support.arrays import Flags, Floats
from affectkg.expansion.affect_meaning import affect_meaning
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.shifts import Shift, corpus_shift, rounded_shifts
from affectkg.expansion.text_regression import Regression, TaughtSenses, word_moves
from affectkg.knowledge.corpus_evidence import CorpusEvidence

_REGRESSION = Regression(gain=0.45, noise=0.8)
_HALF_SURE_MENTIONS = 8  # a word with this many moves halfway to its affect in context
# From a word's mean affect, most of whose mentions carry only a part of it, to its raw score.
_CONTEXT_GAIN = 1.8
_CONTEXT_POWER = 0.6
# A word's variance is the weight that the encoder gives it, so that mere topics hardly move.
_LEAST_VARIANCE = 0.05
_TOPIC_MENTIONS = 30  # the least variance is halved for a word with this many
_UNREAD_VARIANCE = 0.2  # times the raw score, in place of one mention
_STRONGEST_RAW = 1.8  # that the corpus moves a sense to
_TOPICAL_GAIN = 1.6  # as from the seeds, a word on topic gets more than its polarity
_LEAST_RELEVANCE = 1e-3


def teach_from_corpus(rater: Rater, rating: Rating) -> Shift | None:
    """Rate the corpus's new terms by their passages too, and then move all of its words."""
    offsets = rater.knowledge.context_offsets
    if offsets is None:
        return None
    amounts = np.zeros_like(rating.raw)
    new_senses = len(rater.knowledge.wordnet.senses) + np.arange(len(offsets))
    amounts[new_senses] = rater.by_definitions(rating, offsets) * rating.sense_factors[new_senses]
    moves = _moves_by_affects(rater, replace(rating, raw=rating.raw + amounts))
    return corpus_shift(rounded_shifts(amounts if moves is None else amounts + moves))


def _moves_by_affects(rater: Rater, rating: Rating) -> Floats | None:
    """Move each word towards its affect in context, and then so that passages add up."""
    corpus = rater.knowledge.corpus
    if corpus is None or corpus.mentions.is_empty():
        return None
    meaning = affect_meaning(rater, rating, corpus)
    trust = meaning.trust * min(rater.settings.corpus_weight, 1)
    if not trust:
        return None
    counts = corpus.counts()
    senses = TaughtSenses(rater, rating, counts)
    # The encoder hears general praise and blame too. So it teaches polarities, and a word's
    # relevance decides how much of that it gets.
    scales = np.ones(len(senses.rows))
    if rating.relevance is not None:
        scales = _TOPICAL_GAIN * rating.relevance[senses.rows].clip(min=_LEAST_RELEVANCE)
    before = senses.raw / scales

    heard = meaning.values(corpus.word_affects)
    heard = _CONTEXT_GAIN * np.sign(heard) * np.abs(heard) ** _CONTEXT_POWER
    sureness = corpus.word_readings**2 / (corpus.word_readings**2 + _HALF_SURE_MENTIONS**2)
    amounts = senses.reach * sureness[senses.columns] * (heard[senses.columns] - before)

    values = senses.word_means(before + amounts)
    moves = word_moves(
        counts,
        rating.dimension,
        _REGRESSION,
        scores=meaning.values(corpus.passage_affects),
        values=values,
        variances=senses.can_move * _variances(corpus, values, is_name=counts.is_name),
    ).sum(axis=0)
    moves = _keeping_agreed(moves, values, rated=senses.word_means(before), heard=heard)
    amounts += senses.portions * moves[senses.columns]
    limits = np.maximum(np.abs(before), _STRONGEST_RAW)
    amounts = (before + amounts).clip(-limits, limits) - before
    return senses.in_inventory(trust * scales * amounts)


def _variances(corpus: CorpusEvidence, values: Floats, *, is_name: Flags) -> Floats:
    readings = corpus.word_readings
    weights = (readings * corpus.word_weights + _UNREAD_VARIANCE * np.abs(values)) / (readings + 1)
    least = _LEAST_VARIANCE * ~is_name / (1 + readings / _TOPIC_MENTIONS)
    variances: Floats = weights + least
    return variances


def _keeping_agreed(moves: Floats, values: Floats, *, rated: Floats, heard: Floats) -> Floats:
    """Keep as much of a word's value as the seeds and the encoder agree on.

    Company alone would turn "profit" negative, which news mostly mention beside a loss.
    """
    signs = np.sign(rated)
    agreed = np.minimum(signs * rated, signs * heard)
    least_moves = np.minimum(agreed - signs * values, 0)
    return np.where(agreed > 0, signs * np.maximum(signs * moves, least_moves), moves)
