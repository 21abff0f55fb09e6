"""The entry that a run would make for any word or synset, with all of its senses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import cast

import numpy as np

from affectkg._support.arrays import Ints
from affectkg._support.memo import Memo
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Value
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.terms import Key
from affectkg.expansion.assembly import entries_of
from affectkg.expansion.few_senses import MOST_SEEDS, FewSensesDiffusion
from affectkg.expansion.rater import Rater
from affectkg.expansion.replaying import replayed
from affectkg.expansion.selection import Estimate, assess, estimate_of_few


@dataclass(frozen=True)
class ReplayedEntry:
    """An entry that is not read from a store."""

    entry: Entry
    seed_weights: dict[Seed, float]
    names_group: bool
    """Whether it stays neutral, as a name for a group of people."""
    sense_terms: tuple[str, ...] = ()
    """If the entry stands for a synset, the word of each of its senses."""


def replay_entry(
    model: Model, run: Run, key: Key, *, memo: Memo | None = None
) -> ReplayedEntry | None:
    """Rate and split a term or a synset on every dimension, if the run can place it."""
    term, _ = key
    rater = replayed(model, run, [term] if term else [], memo=memo)
    senses = _senses(rater, key)
    if not senses.size:
        return None
    return _entry(rater, key, senses, [assess(rater, one) for one in model.dimensions])


def can_prepare(run: Run) -> bool:
    """Tell whether `prepare_entries` is for a run."""
    return run.method == "diffusion" and len(run.seeds) <= MOST_SEEDS


def prepare_entries(model: Model, run: Run, memo: Memo) -> None:
    """Fill a memo for `prepared_entry`."""
    _rater_of_few(model, run, "", memo).prepare(model.dimensions)


def prepared_entry(model: Model, run: Run, key: Key, memo: Memo) -> ReplayedEntry | None:
    """Give what `replay_entry` gives, at a small part of its cost."""
    term, _ = key
    rater = _rater_of_few(model, run, term, memo)
    senses = _senses(rater, key)
    if not senses.size:
        return None
    estimates = [
        estimate_of_few(rater, rater.rating(one), senses, rater.resampled(one, senses))
        for one in model.dimensions
    ]
    return _entry(rater, key, senses, estimates)


def _rater_of_few(model: Model, run: Run, term: str, memo: Memo) -> FewSensesDiffusion:
    rater = replayed(model, run, [term] if term else [], memo=memo, kind=FewSensesDiffusion)
    return cast(FewSensesDiffusion, rater)


def _entry(rater: Rater, key: Key, senses: Ints, outcomes: Sequence[Estimate]) -> ReplayedEntry:
    _, synset = key
    dimensions = [outcome.rating.dimension for outcome in outcomes]
    words = np.unique(rater.inventory.sense_word[senses])
    rated = senses[~rater.unrated[senses]]
    traced = [np.setdiff1d(rated, list(rater.given_senses(one))) for one in dimensions]
    entries = entries_of(rater, outcomes, [words] * len(outcomes), traced)
    weights = np.sum([outcome.rating.seed_weights for outcome in outcomes], axis=0)
    seeds = [placed.seed for placed in rater.placed_seeds]
    found = ReplayedEntry(
        entries[0], dict(zip(seeds, weights.tolist(), strict=True)), names_group=not rated.size
    )
    if not synset:
        return found
    concept_id = rater.inventory.concepts["id"][int(rater.inventory.sense_concept[senses[0]])]
    own = {
        entry.term: replace(sense, weight=1 / len(senses))
        for entry in entries
        for sense in entry.senses
        if sense.concept.id == concept_id
    }
    means = {
        dimension.name: _mean([sense.values.get(dimension.name) for sense in own.values()])
        for dimension in dimensions
    }
    return replace(found, entry=Entry(synset, tuple(own.values()), means), sense_terms=tuple(own))


def _senses(rater: Rater, key: Key) -> Ints:
    term, synset = key
    if synset and synset in rater.knowledge.wordnet.synset_rows:
        return rater.inventory.senses_of_concept(rater.knowledge.wordnet.synset_rows[synset])
    found = rater.knowledge.word(term) if term else None
    return rater.inventory.senses_of_word(found[0]) if found else np.array([], np.int64)


def _mean(values: list[Value | None]) -> Value:
    """Average the values of a synset's senses. One that has none is neutral."""
    score = round(fmean(value.score if value else 0 for value in values), DECIMALS)
    confidence = round(fmean(value.confidence if value else 0 for value in values), DECIMALS)
    relevances = [value.relevance for value in values if value and value.relevance is not None]
    relevance = round(fmean(relevances), DECIMALS) if relevances else None
    return Value(Origin.SENSES, score, confidence, score, relevance=relevance)
