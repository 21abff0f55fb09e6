"""Choosing the senses that each seed stands for. The others spread nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, unit_rows
from affectkg.core.model import Dimension, Seed
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.rater import Rater
from affectkg.expansion.seeding import PlacedSeed, place_seeds, senses_of_verb
from affectkg.expansion.sense_fit import TopicalFit
from affectkg.knowledge.clustering import clusters
from affectkg.knowledge.knowledge import Knowledge

_FOLDS = 10
_PAPER_FACTOR = 1.3  # of the mean distance from the centre, in the paper's Algorithm 1
_USE_POWER = 0.3  # people mostly mean a word in its usual sense
_TOPICAL_CUT_POWER = 3  # odds differ more between senses than leanings do
_SAME_SENSE = 0.6  # the cosine distance up to which usages are one cluster
_RULES_BY_USAGE = ("cluster", "fixed")
_TAKEN = -1.0


def read_senses(rater: Diffusion, dimensions: Sequence[Dimension]) -> list[PlacedSeed]:
    """Narrow each seed to some of its senses, by the rule in the settings."""
    placed_seeds = list(rater.placed_seeds)
    for dimension in dimensions:
        if dimension.is_topical and rater.settings.senses == "agreement":
            narrowed = _read_by_topic(rater, dimension)
        else:
            narrowed = _read_by_pole(rater, dimension)
        for row, placed in narrowed:
            placed_seeds[row] = placed
    return placed_seeds


def read_senses_once(rater: Diffusion, dimensions: Sequence[Dimension]) -> list[PlacedSeed]:
    """Do as `read_senses` does, unless an earlier replay has."""

    def readings() -> Floats:
        rows = []
        for row, placed in enumerate(read_senses(rater, dimensions)):
            rows += [(row, sense, _TAKEN) for sense in placed.senses.tolist()]
            rows += [(row, sense, kept) for sense, kept in placed.passed_over.items()]
        return np.array(rows, np.float64)

    taken: dict[int, list[int]] = defaultdict(list)
    passed_over: dict[int, dict[int, float]] = defaultdict(dict)
    for row, sense, kept in rater.knowledge.memo.array("seeds' senses", readings).tolist():
        if kept == _TAKEN:
            taken[int(row)].append(int(sense))
        else:
            passed_over[int(row)][int(sense)] = kept
    return [
        replace(placed, senses=np.array(taken[row], np.int64), passed_over=passed_over[row])
        for row, placed in enumerate(rater.placed_seeds)
    ]


def senses_to_record(rater: Rater) -> dict[str, list[float]]:
    """Say how the seeds were read, if that cannot be worked out without the corpus's sentences.

    Each sense that a seed could stand for gets `_TAKEN`, or the part of its score that it keeps.
    """
    if not rater.knowledge.attestations or rater.settings.senses not in _RULES_BY_USAGE:
        return {}
    unread = place_seeds([placed.seed for placed in rater.placed_seeds], rater.knowledge)
    return {
        _key(placed.seed): [
            _TAKEN if sense in placed.senses else placed.passed_over.get(sense, 1.0)
            for sense in before.senses.tolist()
        ]
        for before, placed in zip(unread, rater.placed_seeds, strict=True)
    }


def read_as_recorded(
    unread: Sequence[PlacedSeed], recorded: dict[str, list[float]]
) -> list[PlacedSeed]:
    """Narrow each seed as `senses_to_record` said."""
    placed_seeds = []
    for placed in unread:
        kept = np.array(recorded.get(_key(placed.seed), [_TAKEN] * len(placed.senses)))
        placed_seeds.append(_narrowed(placed, placed.senses, kept == _TAKEN, kept=kept))
    return placed_seeds


def _key(seed: Seed) -> str:
    return " ".join(filter(None, [seed.dimension, seed.term, seed.pos, seed.synset]))


def _read_by_topic(rater: Diffusion, dimension: Dimension) -> Iterator[tuple[int, PlacedSeed]]:
    fit = TopicalFit(dimension, rater.placed_seeds, rater.knowledge)
    for row in np.flatnonzero(rater.own_seeds(dimension)).tolist():
        placed = rater.placed_seeds[row]
        if not placed.seed.synset and (placed.seed.value or placed.seed.about):
            senses = _candidates(rater, placed)
            odds = fit.odds(row, senses)
            taken = odds >= rater.settings.seed_sense_cut**_TOPICAL_CUT_POWER
            yield row, _narrowed(placed, senses, taken, kept=odds)


def _read_by_pole(rater: Diffusion, dimension: Dimension) -> Iterator[tuple[int, PlacedSeed]]:
    folds = folds_of(rater.own_seeds(dimension))
    leanings = rater.leanings(dimension, folds)
    for row in np.flatnonzero(folds >= 0).tolist():
        yield row, _narrow(rater, rater.placed_seeds[row], leanings[:, folds[row]])


def folds_of(own: Flags) -> Ints:
    """Deal a dimension's own seeds into folds. The others get -1."""
    return np.where(own, (own.cumsum() - 1) % _FOLDS, -1)


def _narrow(rater: Diffusion, placed: PlacedSeed, concept_scores: Floats) -> PlacedSeed:
    """Narrow one seed, given how the other seeds score each concept."""
    rule = rater.settings.senses
    inventory = rater.inventory
    if placed.seed.synset or not placed.seed.value or rule == "all":
        return placed
    senses = _candidates(rater, placed)
    # How far each sense leans towards the seed's pole.
    leaning = concept_scores[inventory.sense_concept[senses]] * np.sign(placed.seed.value)
    if len(senses) == 1 or (rule != "fixed" and leaning.max() <= 0):
        return replace(placed, senses=np.intersect1d(senses, placed.senses))
    if rule == "fixed":
        taken = _near_the_centre(_usage(rater.knowledge, senses))
    else:
        if rule == "cluster":
            cluster = clusters(_usage(rater.knowledge, senses), _SAME_SENSE)
            cluster_means = np.bincount(cluster, leaning) / np.bincount(cluster)
            leaning = cluster_means[cluster]
        fit = leaning * inventory.sense_weight[senses] ** _USE_POWER
        best = fit.max()
        taken = fit >= min(rater.settings.seed_sense_cut * best, best)  # the best may be negative
    # The word's vector mostly reflects the senses taken, so the others keep their score only as
    # far as the other seeds support it.
    kept = np.square(leaning / max(np.abs(leaning).max(), 1e-9))
    return _narrowed(placed, senses, taken, kept=kept)


def _candidates(rater: Diffusion, placed: PlacedSeed) -> Ints:
    """List the senses that a seed may be read in: no proper name, unless it has no other."""
    is_name = rater.inventory.is_name[placed.senses]
    senses: Ints = placed.senses if is_name.all() else placed.senses[~is_name]
    if rater.settings.senses == "agreement" and placed.word is not None:
        return np.concatenate([senses, senses_of_verb(placed.seed, rater.knowledge)])
    return senses


def _narrowed(placed: PlacedSeed, senses: Ints, taken: Flags, *, kept: Floats) -> PlacedSeed:
    """Read a seed in the `taken` senses. Its word's others keep a part of their scores."""
    is_own = np.isin(senses, placed.senses)
    if (taken & is_own).any():  # a participle is read as its verb only for want of a better sense
        taken = taken & is_own
    is_passed_over = is_own & ~taken
    passed_over = dict(
        zip(senses[is_passed_over].tolist(), kept[is_passed_over].tolist(), strict=True)
    )
    return replace(placed, senses=senses[taken], passed_over=passed_over)


def _near_the_centre(usage: Floats) -> Flags:
    """Apply the paper's Algorithm 1."""
    distances = 1 - usage @ unit_rows(usage.mean(axis=0))
    near: Flags = distances <= max(_PAPER_FACTOR * distances.mean(), distances.min())
    return near


def _usage(knowledge: Knowledge, senses: Ints) -> Floats:
    """Give each sense the mean vector of its example sentences, or of its definition."""
    inventory = knowledge.inventory
    synsets = knowledge.wordnet.synsets
    usage = []
    for sense in senses.tolist():
        term = inventory.terms[inventory.sense_word[sense]]
        row = int(inventory.sense_concept[sense])
        examples = [*knowledge.attestations.get((term, inventory.concepts["id"][row]), ())]
        if row < len(synsets):
            examples += synsets["examples"][row].to_list()
            examples = examples or [f"{term}: {synsets['definition'][row]}"]
        usage.append(knowledge.encoder.encode(examples or [term]).mean(axis=0))
    return unit_rows(np.array(usage))
