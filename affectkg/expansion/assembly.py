"""Turning the arrays of a run into a lexicon's entries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import fsum

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value, sum_of_shares
from affectkg.core.model import Seed
from affectkg.core.provenance import Channel, Share
from affectkg.expansion.rater import Rater, Rating, calibrate
from affectkg.expansion.seeding import word_key
from affectkg.expansion.selection import Estimate, Outcome
from affectkg.expansion.splitting import Accounts, accounts_of
from affectkg.knowledge.knowledge import Knowledge
from affectkg.sources.conceptnet.assertions import concept_name

_ValuesByRow = dict[int, dict[str, Value]]
"""For rows of the inventory, their values by dimension."""


def assemble(
    rater: Rater, outcomes: Sequence[Outcome], chosen: Sequence[Ints]
) -> tuple[Entry, ...]:
    """Build the entries of the words that were chosen on each dimension."""
    is_kept = [np.isin(rater.inventory.sense_word, words) for words in chosen]
    traced = [
        np.flatnonzero(outcome.notable_senses & kept)
        for outcome, kept in zip(outcomes, is_kept, strict=True)
    ]
    return entries_of(rater, outcomes, chosen, traced)


def entries_of(
    rater: Rater, outcomes: Sequence[Estimate], chosen: Sequence[Ints], traced: Sequence[Ints]
) -> tuple[Entry, ...]:
    """Build entries, with a value for the chosen words and the traced senses of each dimension."""
    ratings = [outcome.rating for outcome in outcomes]
    all_accounts = accounts_of(rater, list(zip(ratings, traced, strict=True)))
    sense_values: _ValuesByRow = defaultdict(dict)
    for outcome, rows, accounts in zip(outcomes, traced, all_accounts, strict=True):
        values = _given_values(rater, outcome.rating) | _expanded_values(outcome, rows, accounts)
        for sense, value in values.items():
            sense_values[sense][outcome.rating.dimension.name] = value
    senses = _senses_by_word(rater.knowledge, np.concatenate(chosen), sense_values)

    word_values: _ValuesByRow = defaultdict(dict)
    for outcome, words in zip(outcomes, chosen, strict=True):
        for word, value in _word_values(rater, outcome, words, senses).items():
            word_values[word][outcome.rating.dimension.name] = value

    typed_forms = defaultdict(set)
    for placed in rater.placed_seeds:
        if placed.seed.term and not placed.seed.review and not placed.seed.sign_only:
            typed_forms[word_key(placed.seed, rater.knowledge)].add(placed.seed.term)
    listed = sorted(senses)
    return tuple(
        _entry(rater.knowledge, word, senses[word], word_values[word], typed_forms[word], name)
        for word, name in zip(listed, _conceptnet_names(rater.knowledge, listed), strict=True)
    )


def _conceptnet_names(knowledge: Knowledge, words: list[int]) -> list[str | None]:
    """Name sorted words as ConceptNet would. One outside WordNet must have been seen there."""
    known = knowledge.wordnet.words["conceptnet"]
    names: list[str | None] = known.gather([word for word in words if word < len(known)]).to_list()
    outside = (knowledge.inventory.terms[word] for word in words[len(names) :])
    return names + [
        concept_name(one) if one in knowledge.in_conceptnet else None for one in outside
    ]


def _senses_by_word(
    knowledge: Knowledge, words: Ints, values: _ValuesByRow
) -> dict[int, list[Sense]]:
    """List each word's senses, most used first. A proper name is listed only if it has a value."""
    inventory = knowledge.inventory
    rows = np.flatnonzero(np.isin(inventory.sense_word, words))
    rows = rows[~inventory.is_name[rows] | np.isin(rows, list(values))]
    concepts = inventory.describe(inventory.sense_concept[rows])
    senses: dict[int, list[Sense]] = defaultdict(list)
    rows = rows[np.argsort(-inventory.sense_weight[rows], kind="stable")]
    for row, word, concept_row, weight in zip(
        rows.tolist(),
        inventory.sense_word[rows].tolist(),
        inventory.sense_concept[rows].tolist(),
        _all_rounded(inventory.sense_weight[rows]),
        strict=True,
    ):
        concept = concepts[concept_row]
        attested = knowledge.attestations.get((inventory.terms[word], concept.id), ())
        senses[word].append(Sense(concept, weight, values.get(row, {}), tuple(attested)))
    return senses


def _entry(
    knowledge: Knowledge,
    word: int,
    senses: list[Sense],
    values: dict[str, Value],
    typed_forms: set[str],
    conceptnet: str | None,
) -> Entry:
    wordnet = knowledge.wordnet
    term = knowledge.inventory.terms[word]
    forms = {*wordnet.irregular_forms.get(term, ()), *typed_forms} - {term}
    in_conceptnet = term in knowledge.in_conceptnet
    return Entry(term, tuple(senses), values, tuple(sorted(forms)), conceptnet, in_conceptnet)


def _given_values(rater: Rater, rating: Rating) -> dict[int, Value]:
    given = rater.given_senses(rating.dimension)
    values = {sense: _seed_value(seeds) for sense, seeds in given.items()}
    if rating.relevance is None:
        return values
    return {
        sense: replace(value, relevance=_rounded(rating.relevance[sense]))
        for sense, value in values.items()
    }


def _expanded_values(outcome: Estimate, senses: Ints, accounts: Accounts) -> dict[int, Value]:
    rating = outcome.rating
    raw_scores = _all_rounded(rating.raw[senses])
    scores = _all_rounded(calibrate(np.array(raw_scores), rating.dimension))
    confidences = _all_rounded(outcome.sense_confidence[senses])
    remainders = _all_rounded(accounts.remainders)
    relevances = None if rating.relevance is None else _all_rounded(rating.relevance[senses])
    return {
        sense: Value(
            Origin.EXPANDED,
            scores[row],
            confidences[row],
            raw_scores[row],
            accounts.shares[row],
            remainders[row],
            split=accounts.splits[row],
            relevance=relevances[row] if relevances else None,
            relevance_split=accounts.relevance_splits[row],
        )
        for row, sense in enumerate(senses.tolist())
    }


def _word_values(
    rater: Rater, outcome: Estimate, words: Ints, senses: dict[int, list[Sense]]
) -> dict[int, Value]:
    dimension = outcome.rating.dimension
    given = rater.given_words(dimension)
    scores = _all_rounded(outcome.word_scores[words])
    confidences = _all_rounded(outcome.word_confidence[words])
    of_senses_and_words = rater.relevances(outcome.rating)
    relevances = _all_rounded(of_senses_and_words[1][words]) if of_senses_and_words else None
    values = {}
    for row, word in enumerate(words.tolist()):
        relevance = relevances[row] if relevances else None
        if word in given:
            values[word] = replace(_seed_value([given[word]]), relevance=relevance)
            continue
        score = scores[row]
        remainder = _rounded(score - sum_of_shares(senses[word], dimension.name))
        values[word] = Value(
            Origin.SENSES, score, confidences[row], score, remainder=remainder, relevance=relevance
        )
    return values


def _seed_value(seeds: list[Seed]) -> Value:
    """Make the value of a word or sense that some seeds state: their mean."""
    shares = tuple(Share(seed, Channel.GIVEN, _rounded(seed.value / len(seeds))) for seed in seeds)
    score = _rounded(fsum(seed.value for seed in seeds) / len(seeds))
    remainder = _rounded(score - fsum(share.amount for share in shares))
    return Value(Origin.SEED, score, 1.0, score, shares, remainder)


def _rounded(number: float | np.floating) -> float:
    return round(float(number), DECIMALS)


def _all_rounded(numbers: Floats) -> list[float]:
    rounded: list[float] = numbers.astype(np.float64).round(DECIMALS).tolist()
    return rounded
