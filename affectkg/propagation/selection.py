"""Choosing which values of a propagation are stored, since all of them would be too many."""

from collections.abc import Sequence

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg._support.progress import note
from affectkg.core.provenance import Label
from affectkg.propagation.learned import Learned
from affectkg.propagation.method import Propagation

MOST_TRIPLES = 4_800_000
_LEAST_PART_FOR_PREDICTIONS = 0.25  # of MOST_TRIPLES, however many the labels take
_MOST_GIVEN_VALUES = 80_000
_LEAST_CONFIDENCE = 1e-3  # since 0 means "not stored"

# About how many triples each thing takes.
_VALUE_TRIPLES = 11
_GIVEN_VALUE_TRIPLES = 15
_LINK_TRIPLES = 1  # from a sense to its synset's value
_CONCEPT_TRIPLES = 13
_SENSE_TRIPLES = 9
_LABEL_TRIPLES = 4  # and one for each of its scores
_RATING_TRIPLES = 3  # for each different score on a dimension
_USUAL_SENSES = 2  # of a labelled word or synset


def given_to_store(propagation: Propagation) -> Flags:
    """Tell which scores of the training set become values.

    These are all but the zeros or, if those are too many, the members of a category. The labels
    themselves are stored whole either way.
    """
    scores = np.nan_to_num(propagation.training.scores)
    chosen: Flags = scores != 0
    if chosen.sum() > _MOST_GIVEN_VALUES:
        chosen[:] = False
        for category in propagation.categories:
            chosen[:, category.column] |= category.members(scores)
    return chosen


def stored_confidence(propagation: Propagation, learned: Learned, given: Flags) -> Floats:
    """Give the confidence in each synset's predicted scores, or 0 where none is stored."""
    confidence = _confidence_beyond_cuts(propagation, learned)
    labelled = propagation.training[~propagation.training.is_word]
    confidence[labelled.rows] *= np.isnan(labelled.scores)  # a label replaces the prediction
    inventory = propagation.knowledge.inventory
    sense_counts = np.bincount(
        inventory.sense_concept[~inventory.is_name], minlength=len(confidence)
    )
    confidence[sense_counts == 0] = 0

    spent = (
        _label_triples(propagation.labels)
        + given.sum() * _GIVEN_VALUE_TRIPLES
        + given.any(axis=1).sum() * (_CONCEPT_TRIPLES + _USUAL_SENSES * _SENSE_TRIPLES)
    )
    room = max(MOST_TRIPLES - spent, MOST_TRIPLES * _LEAST_PART_FOR_PREDICTIONS)
    _keep_surest(confidence, learned.scores, sense_counts, room)
    return confidence


def _label_triples(labels: Sequence[Label]) -> int:
    ratings = [rating for label in labels for rating in label.scores.items()]
    return len(labels) * _LABEL_TRIPLES + len(ratings) + len(set(ratings)) * _RATING_TRIPLES


def _confidence_beyond_cuts(propagation: Propagation, learned: Learned) -> Floats:
    validation = propagation.cross_validation(learned)
    confidence = np.zeros_like(learned.scores, np.float64)
    for category in propagation.categories:
        scores = learned.scores[:, category.column]
        beyond = scores * category.sign > validation.cut(category)
        found = validation.confidence(category, scores[beyond])
        confidence[beyond, category.column] = found.clip(_LEAST_CONFIDENCE)
    return confidence


def _keep_surest(confidence: Floats, scores: Floats, sense_counts: Ints, room: float) -> None:
    """Set to 0 the confidence in the least sure values, until the rest fit into `room` triples."""
    rows, columns = np.nonzero(confidence)
    surest_first = np.lexsort((-np.abs(scores[rows, columns]), -confidence[rows, columns]))
    rows, columns = rows[surest_first], columns[surest_first]
    triples = _VALUE_TRIPLES + _LINK_TRIPLES * sense_counts[rows]
    # A synset's first value also brings the synset and its senses.
    _, firsts = np.unique(rows, return_index=True)
    triples[firsts] += _CONCEPT_TRIPLES + _SENSE_TRIPLES * sense_counts[rows[firsts]]
    fits = triples.cumsum() <= room
    if not fits.all():
        note(f"Storing the {fits.sum():,} surest of {len(fits):,} values. `rate` gives them all.")
        confidence[rows[~fits], columns[~fits]] = 0
