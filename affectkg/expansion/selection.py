"""Choosing the words and senses that a lexicon keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.model import Dimension
from affectkg.errors import InputError
from affectkg.expansion.rater import Rater, Rating, strength

_LEAST_FROM_SEEDS = 0.001  # the baseline alone is no tie to a seed
_LEAST_STRENGTH = 1e-3
_NEARLY = 0.99  # so that a word's strongest sense reaches the word's own score, despite rounding
_SEED_TURN = -1
_MAJOR_SENSE = 0.25  # a confident sense with this much of a word's use keeps the word in


@dataclass(frozen=True)
class Estimate:
    """Scores and confidence on one dimension."""

    rating: Rating
    word_scores: Floats
    sense_confidence: Floats
    word_confidence: Floats


@dataclass(frozen=True)
class Outcome(Estimate):
    """An estimate, and which of its words and senses are worth storing."""

    notable_senses: Flags
    """Senses that get an expanded value if their word gets a value."""
    confident_words: Flags
    merit: Floats
    """How much each word deserves a place; zero if it cannot have one, infinite for a seed."""


def assess(rater: Rater, dimension: Dimension) -> Outcome:
    """Rate one dimension and judge each word and sense on it."""
    inventory, settings = rater.inventory, rater.settings
    rating, resampled = rater.rate(dimension, resamples=settings.resamples)
    _, word_scores = rater.scores(rating)
    word_raw = inventory.word_means @ rating.raw
    sense_confidence = rater.confidence(rating.raw, resampled, dimension)
    word_confidence = rater.confidence(word_raw, inventory.word_means @ resampled, dimension)

    notable = _notable_senses(rater, rating, word_raw)
    given = list(rater.given_senses(dimension))
    notable[given] = False
    given_words = _trust_given_senses(rater, given, sense_confidence, word_confidence)
    seed_words = rater.seed_words(dimension)

    def any_sense(flags: Flags) -> Flags:
        return np.bincount(inventory.sense_word, flags) > 0

    eligible = any_sense(notable) & (inventory.name_share < 0.5)
    if settings.corpus_words_only:
        eligible &= rater.knowledge.in_corpus
    sure_senses = notable & (sense_confidence >= settings.min_confidence)
    sure_words = word_confidence >= settings.min_confidence
    if rating.relevance is not None:
        sure_senses &= rating.relevance >= settings.min_relevance
        sure_words &= inventory.word_means @ rating.relevance >= settings.min_relevance
    has_sure_major_sense = any_sense(sure_senses & (inventory.sense_weight >= _MAJOR_SENSE))
    confident = eligible & (sure_words | has_sure_major_sense)
    confident[given_words] = confident[seed_words] = True
    merit = np.abs(word_scores) * word_confidence * eligible
    merit[given_words] = 1  # the verb that a participle was read as
    merit[seed_words] = np.inf
    return Outcome(
        rating,
        word_scores=word_scores,
        sense_confidence=sense_confidence,
        word_confidence=word_confidence,
        notable_senses=notable,
        confident_words=confident,
        merit=merit,
    )


def estimate_of_few(rater: Rater, rating: Rating, senses: Ints, resampled: Floats) -> Estimate:
    """Work out confidence only for all senses of a few words, from their resampled raw scores."""
    inventory, dimension = rater.inventory, rating.dimension
    words = np.unique(inventory.sense_word[senses])
    means = inventory.word_means[words][:, senses]
    raw = rating.raw[senses]
    sense_confidence = np.zeros(len(inventory.sense_word))
    sense_confidence[senses] = rater.confidence(raw, resampled, dimension)
    word_confidence = np.zeros(len(inventory.terms))
    word_confidence[words] = rater.confidence(means @ raw, means @ resampled, dimension)
    given = list(rater.given_senses(dimension))
    _trust_given_senses(rater, given, sense_confidence, word_confidence)
    _, word_scores = rater.scores(rating)
    return Estimate(rating, word_scores, sense_confidence, word_confidence)


def _trust_given_senses(
    rater: Rater, given: list[int], sense_confidence: Floats, word_confidence: Floats
) -> Ints:
    """Make the seeds' senses certain, in place, and give their words."""
    sense_confidence[given] = 1
    words: Ints = np.unique(rater.inventory.sense_word[given])
    word_confidence[words] = rater.inventory.word_means[words] @ sense_confidence
    return words


def _notable_senses(rater: Rater, rating: Rating, word_raw: Floats) -> Flags:
    """Find the senses that are strong enough to store, and that owe their score to the seeds."""
    inventory = rater.inventory
    dimension = rating.dimension
    # A weak word is kept only on request, and then needs its strongest sense.
    word_strength = strength(word_raw, dimension)
    floor = np.clip(word_strength * _NEARLY, _LEAST_STRENGTH, rater.settings.band(dimension))
    notable: Flags = strength(rating.raw, dimension) >= floor[inventory.sense_word]
    notable &= ~inventory.is_name
    notable &= np.abs(rating.raw - rating.baseline) > _LEAST_FROM_SEEDS
    for placed in compress(rater.placed_seeds, rater.own_seeds(dimension)):
        senses = list(placed.passed_over)  # these are stored only on the pole opposite the seed
        notable[senses] &= rating.raw[senses] * placed.seed.value < 0
    return notable


def choose(outcomes: Sequence[Outcome], size: int) -> list[Ints]:
    """List, for each dimension, the words that get a value on it.

    With a size, the poles take turns to add their best word, so that none is crowded out.
    """
    if not size:
        return [np.flatnonzero(outcome.confident_words) for outcome in outcomes]
    turns = np.array([_turns(outcome) for outcome in outcomes])
    first_turn = turns.min(axis=0)
    seed_count = np.count_nonzero(first_turn == _SEED_TURN)
    if size < seed_count:
        raise InputError(
            f"A size of {size} is too small: the seeds alone are {seed_count} entries."
        )
    kept = np.zeros(len(first_turn), bool)
    kept[np.argsort(first_turn, kind="stable")[:size]] = True
    kept &= np.isfinite(first_turn)
    # A kept word gets a value where it is confident, and on the dimension that took it.
    return [
        np.flatnonzero(kept & (outcome.confident_words | (own_turns == first_turn)))
        for outcome, own_turns in zip(outcomes, turns, strict=True)
    ]


def _turns(outcome: Outcome) -> Floats:
    """Rank words within their pole: seeds first, then confident words, then the rest."""
    turns = np.full(len(outcome.merit), np.inf)
    candidates = (outcome.merit > 0) & np.isfinite(outcome.merit)
    for pole in (outcome.word_scores > 0, outcome.word_scores < 0):
        words = np.flatnonzero(pole & candidates)
        turns[words[np.argsort(-outcome.merit[words], kind="stable")]] = np.arange(len(words))
    turns[~outcome.confident_words] += len(turns)
    turns[np.isinf(outcome.merit)] = _SEED_TURN
    return turns
