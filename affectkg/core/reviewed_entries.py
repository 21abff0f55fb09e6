"""What decisions make of one entry. Each reviewed value keeps the one that its run made."""

from collections.abc import Sequence
from dataclasses import replace

from affectkg.core.lexicon import DECIMALS, Entry, Origin, Value, sum_of_shares
from affectkg.core.reviews import Decision, Verdict, effective_on


def apply_decisions(
    entry: Entry, decisions: Sequence[Decision], dimensions: Sequence[str]
) -> Entry:
    """Take an entry back to what its run made, and then apply its decisions in turn."""
    senses = tuple(replace(sense, values=_unreviewed(sense.values)) for sense in entry.senses)
    entry = replace(entry, senses=senses, values=_unreviewed(entry.values))
    for dimension in dimensions:
        for decision in effective_on(decisions, dimension):
            score = decision.scores_on([dimension])[dimension]
            value = Value(
                Origin.REVIEWED, score, confidence=1.0, raw_score=score, review=decision.number
            )
            if decision.synset:
                entry = _with_sense_value(entry, decision, dimension, value)
            else:
                entry = _with_word_value(entry, decision, dimension, value)
    return entry


def _unreviewed(values: dict[str, Value]) -> dict[str, Value]:
    """Give the values that the run made, by dimension."""
    originals = {name: value.before if value.review else value for name, value in values.items()}
    return {name: value for name, value in originals.items() if value}


def _revised(values: dict[str, Value], dimension: str, new: Value) -> dict[str, Value]:
    before = _unreviewed(values).get(dimension)
    if before and before.relevance is not None:
        new = replace(new, relevance=_relevance(new.score, before.score, before.relevance))
    return values | {dimension: replace(new, before=before)}


def _relevance(score: float, score_before: float, relevance_before: float) -> float:
    """Say how far a reviewed word or sense is on topic: not at all if it was rejected."""
    if score == score_before:
        return relevance_before
    return max(relevance_before, abs(score)) if score else 0.0


def _with_word_value(entry: Entry, decision: Decision, dimension: str, value: Value) -> Entry:
    """Set a word's value. Its senses follow it, unless it was accepted with theirs."""
    values = _revised(entry.values, dimension, value)
    has_rated_senses = any(dimension in sense.values for sense in entry.senses)
    if decision.verdict is Verdict.ACCEPT and has_rated_senses:
        return replace(entry, values=values)
    senses = []
    for sense in entry.senses:
        # A sense with no value is neutral already, so a zero need not be stored for it.
        if value.score or dimension in sense.values or len(entry.senses) == 1:
            senses.append(replace(sense, values=_revised(sense.values, dimension, value)))
        else:
            senses.append(sense)
    return replace(entry, senses=tuple(senses), values=values)


def _with_sense_value(entry: Entry, decision: Decision, dimension: str, value: Value) -> Entry:
    """Set a sense's value. The word's value moves by as much as the sense's share does."""
    old = next((sense for sense in entry.senses if sense.concept.id == decision.synset), None)
    if old is None:
        return entry
    new = replace(old, values=_revised(old.values, dimension, value))
    senses = tuple(new if sense is old else sense for sense in entry.senses)
    rated = [sense for sense in senses if dimension in sense.values]

    word = entry.word_values.get(dimension)
    shift = new.share(dimension) - (old.share(dimension) if dimension in old.values else 0)
    score = (word.score if word else 0) + shift
    lowest = -1.0 if any(sense.values[dimension].score < 0 for sense in rated) else 0.0
    score = round(min(max(score, lowest), 1.0), DECIMALS)

    # A value that sits on a concept is not stored as a share, so it is part of the remainder.
    with_shares = [sense for sense in rated if not sense.values[dimension].on_concept]
    mean = Value(
        Origin.SENSES,
        score,
        confidence=word.confidence if word else 1.0,
        raw_score=score,
        remainder=round(score - sum_of_shares(with_shares, dimension), DECIMALS),
        review=decision.number,
    )
    return replace(entry, senses=senses, values=_revised(entry.values, dimension, mean))
