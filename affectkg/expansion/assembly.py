"""Turning the arrays of a run into a lexicon's entries."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum

import numpy as np

from affectkg._support.arrays import Ints
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.model import Seed
from affectkg.core.provenance import Channel, Share
from affectkg.expansion.rater import Rater, calibrate
from affectkg.expansion.selection import Outcome
from affectkg.sources.conceptnet.assertions import concept_name


def assemble(
    rater: Rater, outcomes: Sequence[Outcome], chosen: Sequence[Ints]
) -> tuple[Entry, ...]:
    """Build the entries of the chosen words, each with all of its senses but its names."""
    inventory, knowledge = rater.inventory, rater.knowledge
    sense_values: dict[int, dict[str, Value]] = defaultdict(dict)
    for outcome, words in zip(outcomes, chosen, strict=True):
        for sense, value in _sense_values(rater, outcome, words).items():
            sense_values[sense][outcome.rating.dimension.name] = value

    rows = np.flatnonzero(np.isin(inventory.sense_word, np.concatenate(chosen)))
    rows = rows[~inventory.is_name[rows] | np.isin(rows, list(sense_values))]
    concepts = inventory.describe(inventory.sense_concept[rows])
    senses: dict[int, list[Sense]] = defaultdict(list)
    for row in rows[np.argsort(-inventory.sense_weight[rows], kind="stable")].tolist():
        concept = concepts[int(inventory.sense_concept[row])]
        word, weight = int(inventory.sense_word[row]), _rounded(inventory.sense_weight[row])
        attested = knowledge.attestations.get((inventory.terms[word], concept.id), ())
        senses[word].append(Sense(concept, weight, sense_values.get(row, {}), tuple(attested)))

    word_values: dict[int, dict[str, Value]] = defaultdict(dict)
    for outcome, words in zip(outcomes, chosen, strict=True):
        given = rater.given_words(outcome.rating.dimension)
        for word in words.tolist():
            word_values[word][outcome.rating.dimension.name] = (
                _given([given[word]]) if word in given else _word_value(outcome, word, senses[word])
            )

    typed = defaultdict(set)
    for placed in rater.placed_seeds:
        if placed.seed.term and not placed.seed.review:
            typed[int(inventory.sense_word[placed.senses[0]])].add(placed.seed.term)
    entries, names = [], knowledge.wordnet.words["conceptnet"]
    for word in sorted(senses):
        term = inventory.terms[word]
        forms = {*knowledge.wordnet.irregular_forms.get(term, ()), *typed[word]} - {term}
        confirmed = term in knowledge.in_conceptnet
        conceptnet = names[word] if word < len(names) else concept_name(term) if confirmed else None
        entries.append(
            Entry(
                term,
                tuple(senses[word]),
                word_values[word],
                tuple(sorted(forms)),
                conceptnet,
                confirmed,
            )
        )
    return tuple(entries)


def _sense_values(rater: Rater, outcome: Outcome, words: Ints) -> dict[int, Value]:
    rating = outcome.rating
    values = {row: _given(seeds) for row, seeds in rater.given_senses(rating.dimension).items()}
    senses = np.flatnonzero(outcome.notable_senses & np.isin(rater.inventory.sense_word, words))
    raw_scores = rating.raw[senses].astype(np.float64).round(DECIMALS)
    scores = calibrate(raw_scores, rating.dimension)
    for sense, raw, score, shares in zip(
        senses.tolist(), raw_scores.tolist(), scores, rater.trace(rating, senses), strict=True
    ):
        baseline = _rounded(rating.baseline[sense])
        values[sense] = Value(
            Origin.EXPANDED,
            _rounded(score),
            _rounded(outcome.sense_confidence[sense]),
            raw,
            shares,
            remainder=_rounded(raw - baseline - fsum(share.amount for share in shares)),
            baseline=baseline,
        )
    return values


def _word_value(outcome: Outcome, word: int, senses: list[Sense]) -> Value:
    name = outcome.rating.dimension.name
    score = _rounded(outcome.word_scores[word])
    stored = fsum(sense.share(name) for sense in senses if name in sense.values)
    confidence = _rounded(outcome.word_confidence[word])
    return Value(Origin.SENSES, score, confidence, score, remainder=_rounded(score - stored))


def _given(seeds: list[Seed]) -> Value:
    shares = tuple(Share(s, Channel.GIVEN, _rounded(s.value / len(seeds))) for s in seeds)
    score = _rounded(fsum(seed.value for seed in seeds) / len(seeds))
    remainder = _rounded(score - fsum(share.amount for share in shares))
    return Value(Origin.SEED, score, 1.0, score, shares, remainder)


def _rounded(number: float | np.floating) -> float:
    return round(float(number), DECIMALS)
