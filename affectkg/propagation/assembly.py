"""Turning what a propagation learned into a lexicon's entries, and recording its run."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg._version import __version__
from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.provenance import Concept, ReportRow, ResourceRecord, Run
from affectkg.core.scales import Scale
from affectkg.propagation.learned import Learned
from affectkg.propagation.method import Propagation
from affectkg.propagation.selection import given_to_store, stored_confidence

_ValuesByRow = defaultdict[int, dict[str, Value]]
"""The values of words or synsets, by row and then by dimension."""


def record_run(
    propagation: Propagation, learned: Learned, source: ResourceRecord, scales: Mapping[str, Scale]
) -> Run:
    """Record all that is needed to repeat a propagation, with its report."""
    parameters: dict[str, float | str] = {
        f"scale of {dimension}": str(scale) for dimension, scale in scales.items()
    }
    report = propagation.cross_validation(learned).report_rows(propagation.model.dimensions)
    return Run(
        method=propagation.method,
        software_version=__version__,
        random_seed=0,
        parameters=parameters,
        resources=(*propagation.knowledge.records, source),
        seeds={},
        labels=tuple(propagation.labels),
        report=tuple(map(ReportRow._make, report)),
    )


def assemble(propagation: Propagation, learned: Learned) -> tuple[Entry, ...]:
    """Build an entry for each word that has a value, with those of its senses that have one."""
    knowledge = propagation.knowledge
    inventory = knowledge.inventory
    given = given_to_store(propagation)
    confidence = stored_confidence(propagation, learned, given)
    synset_values = _predicted_values(propagation, learned, confidence)
    word_values, given_on_synsets = _given_values(propagation, given)
    for row, values in given_on_synsets.items():
        synset_values[row].update(values)

    # Names, and the names of groups of people, take a synset's values only if it has a label.
    is_ordinary = ~(inventory.is_name | knowledge.group_words[inventory.sense_word])
    is_labelled = np.isin(inventory.sense_concept, list(given_on_synsets))
    has_values = np.isin(inventory.sense_concept, list(synset_values)) & (is_ordinary | is_labelled)
    rows = np.flatnonzero(has_values | np.isin(inventory.sense_word, list(word_values)))
    concepts = described_concepts(
        propagation, learned, inventory.sense_concept[rows], synset_values
    )

    senses: dict[int, list[Sense]] = defaultdict(list)
    heaviest_first = rows[np.argsort(-inventory.sense_weight[rows], kind="stable")]
    for row in heaviest_first.tolist():
        synset = int(inventory.sense_concept[row])
        weight = round(float(inventory.sense_weight[row]), DECIMALS)
        values = synset_values[synset] if has_values[row] else {}
        senses[int(inventory.sense_word[row])].append(Sense(concepts[synset], weight, values))
    conceptnet = knowledge.wordnet.words["conceptnet"].to_list()
    return tuple(
        Entry(inventory.terms[word], tuple(senses[word]), word_values[word], (), conceptnet[word])
        for word in sorted(senses)
    )


def _predicted_values(
    propagation: Propagation, learned: Learned, confidence: Floats
) -> _ValuesByRow:
    values: _ValuesByRow = defaultdict(dict)
    for row, column in np.argwhere(confidence).tolist():
        score = round(float(learned.scores[row, column]), DECIMALS)
        certainty = round(float(confidence[row, column]), DECIMALS)
        value = Value(Origin.PROPAGATED, score, certainty, score, on_concept=True)
        values[row][propagation.dimension_names[column]] = value
    return values


def _given_values(propagation: Propagation, given: Flags) -> tuple[_ValuesByRow, _ValuesByRow]:
    """Give the values that the labels put on words, and those that they put on synsets."""
    training = propagation.training
    words: _ValuesByRow = defaultdict(dict)
    synsets: _ValuesByRow = defaultdict(dict)
    for index, column in np.argwhere(given).tolist():
        score = round(float(training.scores[index, column]), DECIMALS)
        on_synset = not training.is_word[index]
        value = Value(
            Origin.IMPORTED, score, 1.0, score, original=f"{score:g}", on_concept=on_synset
        )
        values = synsets if on_synset else words
        values[int(training.rows[index])][propagation.dimension_names[column]] = value
    return words, synsets


def described_concepts(
    propagation: Propagation, learned: Learned, synsets: Ints, with_values: Container[int]
) -> dict[int, Concept]:
    """Describe synsets by row. Those with values also say which labels are near, and how near."""
    concepts = propagation.knowledge.inventory.describe(synsets)
    for row, concept in concepts.items():
        if row in with_values:
            labels = set(propagation.training.first_label[learned.nearest[row]].tolist())
            nearest = tuple(sorted(propagation.labels[label].key for label in labels))
            distance = int(learned.distance[row]) if np.isfinite(learned.distance[row]) else -1
            concepts[row] = replace(concept, distance=distance, nearest=nearest)
    return concepts
