"""The method of Kocoń et al. (2019): Heterogeneous Structured Synset Embeddings."""

from collections.abc import Sequence

import numpy as np

from affectkg._support.arrays import Floats, Ints, unit_rows
from affectkg._support.progress import progress
from affectkg.knowledge.knowledge import Knowledge
from affectkg.propagation.categories import Category
from affectkg.propagation.cross_validation import FOLDS, folds_of
from affectkg.propagation.features import mean_over_synsets
from affectkg.propagation.learned import Learned, most_similar
from affectkg.propagation.random_walks import walk_embeddings
from affectkg.propagation.regression import fit_logistic
from affectkg.propagation.training_set import LabelledSynsets, TrainingSet

CUT = 0.5
"""A score is a chance, so a synset is a member where that is more likely than not."""
_ROWS_AT_ONCE = 4000


def learn(
    training: TrainingSet, categories: Sequence[Category], knowledge: Knowledge, distance: Floats
) -> Learned:
    """Label the synsets outward from the labelled ones, by each one's `distance` from those."""
    vectors = synset_vectors(knowledge)
    labelled = training.on_synsets(knowledge.inventory)
    rings = [np.flatnonzero(distance == steps) for steps in np.unique(distance)]
    word_means = mean_over_synsets(knowledge)
    folds = folds_of(len(training))
    held_out = np.zeros_like(training.scores)
    with progress("Labelling outward from the seed", FOLDS + 1) as advance:
        scores = classify(vectors, labelled, categories, rings)
        advance(1)
        for fold in range(FOLDS):
            others = training[folds != fold].on_synsets(knowledge.inventory)
            predicted = classify(vectors, others, categories, [labelled.rows])
            words = (folds == fold) & training.is_word
            synsets = (folds == fold) & ~training.is_word
            held_out[words] = word_means[training.rows[words]] @ predicted
            held_out[synsets] = predicted[training.rows[synsets]]
            advance(1)
    nearest = _nearest_training_rows(vectors, labelled)
    return Learned(scores=scores, nearest=nearest, distance=distance, held_out=held_out)


def synset_vectors(knowledge: Knowledge) -> Floats:
    """Join each synset's embedding from random walks with the mean vector of its lemmas."""
    walked = walk_embeddings(knowledge.wordnet)
    lemmas = knowledge.inventory.lemma_means @ knowledge.space.word_vectors.blocks[0]
    return np.hstack([unit_rows(walked), unit_rows(lemmas)])


def classify(
    vectors: Floats,
    labelled: LabelledSynsets,
    categories: Sequence[Category],
    rings: Sequence[Ints],
) -> Floats:
    """Fit a logistic regression for each category, and score the synsets of each ring.

    A score is the chance of its dimension's likelier pole, with that pole's sign.
    """
    scores = np.zeros((len(vectors), labelled.scores.shape[1]))
    for category in categories:
        rated = np.isfinite(labelled.scores[:, category.column])
        members = category.members(labelled.scores[rated])
        if members.all() or not members.any():
            continue
        classifier = fit_logistic(vectors[labelled.rows[rated]], members)
        for ring in rings:
            chance = classifier.probability(vectors[ring])
            other_pole = scores[ring, category.column]
            scores[ring, category.column] = np.where(
                chance > np.abs(other_pole), chance * category.sign, other_pole
            )
    return scores


def _nearest_training_rows(vectors: Floats, labelled: LabelledSynsets) -> Ints:
    points = vectors[labelled.rows].T
    blocks = [
        most_similar(vectors[start : start + _ROWS_AT_ONCE] @ points)
        for start in range(0, len(vectors), _ROWS_AT_ONCE)
    ]
    nearest: Ints = labelled.training_rows[np.concatenate(blocks)]
    return nearest
