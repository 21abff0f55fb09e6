"""Choosing what of a propagation is stored, and turning that into entries."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from affectkg._support.arrays import Flags, Floats
from affectkg._support.progress import note
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.propagation.labels import TrainingSet
from affectkg.propagation.method import Learned, Propagation

MOST_TRIPLES = 4_800_000
# About how many triples each thing takes.
_VALUE, _LINK, _CONCEPT, _SENSE, _LABEL = 11, 1, 13, 9, 4
_MOST_GIVEN_VALUES = 80_000


def assemble(propagation: Propagation, learned: Learned) -> tuple[Entry, ...]:
    """Build an entry for each word that has a value, with those of its senses that have one."""
    inventory, wordnet, lessons = (
        propagation.knowledge.inventory,
        propagation.knowledge.wordnet,
        propagation.lessons,
    )
    shown = _given_to_show(propagation)
    confidence = _confidence(propagation, learned, shown)
    synsets: dict[int, dict[str, Value]] = defaultdict(dict)
    for row, column in np.argwhere(confidence).tolist():
        score, sure = (
            round(float(table[row, column]), DECIMALS) for table in (learned.scores, confidence)
        )
        synsets[row][propagation.names[column]] = Value(
            Origin.PROPAGATED, score, sure, score, on_concept=True
        )
    words: dict[int, dict[str, Value]] = defaultdict(dict)
    for lesson, column in np.argwhere(shown).tolist():
        score, is_word = (
            round(float(lessons.scores[lesson, column]), DECIMALS),
            bool(lessons.is_word[lesson]),
        )
        value = Value(
            Origin.IMPORTED, score, 1.0, score, original=f"{score:g}", on_concept=not is_word
        )
        (words if is_word else synsets)[int(lessons.rows[lesson])][propagation.names[column]] = (
            value
        )

    given = lessons.rows[~lessons.is_word & shown.any(axis=1)]
    is_kept = np.isin(inventory.sense_concept, list(synsets)) & (
        ~(inventory.is_name | propagation.knowledge.group_words[inventory.sense_word])
        | np.isin(inventory.sense_concept, given)
    )
    rows = np.flatnonzero(is_kept | np.isin(inventory.sense_word, list(words)))
    concepts = inventory.describe(inventory.sense_concept[rows])
    for row in concepts.keys() & synsets.keys():
        labels = {
            int(label): propagation.labels[label] for label in lessons.label[learned.nearest[row]]
        }
        steps = int(learned.distance[row]) if np.isfinite(learned.distance[row]) else -1
        concepts[row] = replace(
            concepts[row], distance=steps, nearest=tuple(sorted(one.key for one in labels.values()))
        )
    senses: dict[int, list[Sense]] = defaultdict(list)
    for row in rows[np.argsort(-inventory.sense_weight[rows], kind="stable")].tolist():
        concept, weight = (
            int(inventory.sense_concept[row]),
            round(float(inventory.sense_weight[row]), DECIMALS),
        )
        senses[int(inventory.sense_word[row])].append(
            Sense(concepts[concept], weight, synsets.get(concept, {}) if is_kept[row] else {})
        )
    names = wordnet.words["conceptnet"].to_list()
    return tuple(
        Entry(inventory.terms[word], tuple(senses[word]), words.get(word, {}), (), names[word])
        for word in sorted(senses)
    )


def _given_to_show(propagation: Propagation) -> Flags:
    """Every label is stored whole. Its scores also get nodes, unless they are many and neutral."""
    scores = np.nan_to_num(propagation.lessons.scores)
    shown: Flags = scores != 0
    if shown.sum() > _MOST_GIVEN_VALUES:
        shown[:] = False
        for category in propagation.categories:
            shown[:, category.column] |= category.members(scores)
    return shown


def _confidence(propagation: Propagation, learned: Learned, shown: Flags) -> Floats:
    """Give the confidence in each synset's predicted scores, or 0 where none is stored."""
    verdicts, inventory = propagation.verdicts(learned), propagation.knowledge.inventory
    confidence = np.zeros_like(learned.scores, np.float64)
    for category in propagation.categories:
        scores = learned.scores[:, category.column]
        if (beyond := scores * category.sign > verdicts.cut(category)).any():
            confidence[beyond, category.column] = verdicts.confidence(
                category, scores[beyond]
            ).clip(1e-3)
    given: TrainingSet = propagation.lessons[~propagation.lessons.is_word]
    confidence[given.rows] *= np.isnan(given.scores)
    senses = np.bincount(inventory.sense_concept, ~inventory.is_name, len(confidence))
    confidence[senses == 0] = 0

    rows, columns = np.nonzero(confidence)
    order = np.lexsort((-np.abs(learned.scores[rows, columns]), -confidence[rows, columns]))
    rows, columns = rows[order], columns[order]
    costs = _VALUE + _LINK * senses[rows]
    firsts = np.unique(rows, return_index=True)[1]
    costs[firsts] += _CONCEPT + _SENSE * senses[rows[firsts]]
    spent = (
        len(propagation.labels) * _LABEL
        + shown.sum() * (_VALUE + 4)
        + shown.any(axis=1).sum() * (_CONCEPT + 2 * _SENSE)
    )
    if (over := spent + costs.cumsum() > max(MOST_TRIPLES, spent + MOST_TRIPLES / 4)).any():
        note(
            f"Storing the {(~over).sum():,} surest of {len(over):,} values. `rate` gives them all."
        )
    confidence[rows[over], columns[over]] = 0
    return confidence
