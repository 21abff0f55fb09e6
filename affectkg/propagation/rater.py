"""Rating any word, synset or sense from what a propagation learned."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Floats, Ints, exact_product
from affectkg._support.memo import Memo
from affectkg.core.lexicon import Origin, Sense, Value
from affectkg.core.ratings import Ratings
from affectkg.core.terms import Key
from affectkg.expansion.replaying import as_ratings
from affectkg.expansion.word_scores import save_word_scores
from affectkg.propagation.assembly import described_concepts
from affectkg.propagation.features import features_key, load_features, mean_over_synsets
from affectkg.propagation.fitted_kernel import Kernel
from affectkg.propagation.learned import Learned
from affectkg.propagation.method import Propagation
from affectkg.propagation.word_table import WordPredictor, save_word_labels

_OUTSIDE_RIDGE = 0.1  # as a part of the features' mean sum of squares


class PropagationRater:
    """Gives the labels as they were given, and predicts all the rest."""

    def __init__(self, propagation: Propagation, learned: Learned, memo: Memo) -> None:
        self._memo = memo
        self._propagation = propagation
        self._learned = learned
        self._knowledge = propagation.knowledge
        training = propagation.training
        self._given_words = training[training.is_word]
        self._predicts_words = propagation.method == "kernel" and len(self._given_words) > 0
        given = training[~training.is_word]
        self._synset_scores = learned.scores.copy()
        _put_given(self._synset_scores, given.rows, given.scores)

    def rate(self, keys: Sequence[Key]) -> list[dict[str, float]]:
        """Rate words, synsets and senses, by dimension. What cannot be placed gets no scores."""
        wordnet, dimensions = self._knowledge.wordnet, self._propagation.dimension_names
        by_term = self._rate_terms({term for term, synset in keys if not synset})
        given = {label.key: label.scores for label in self._propagation.labels}
        rated: list[dict[str, float]] = []
        for term, synset in keys:
            row = wordnet.synset_rows.get(synset)
            if row is not None:
                scores = self._synset_scores[row].tolist()
                label_key = (term, wordnet.synset_keys[row])
            elif not synset and term in by_term:
                scores = by_term[term]
                label_key = (term, "")
            else:
                rated.append({})
                continue
            rated.append(dict(zip(dimensions, scores, strict=True)) | given.get(label_key, {}))
        return rated

    def ratings(self) -> Ratings:
        """Score every word by its senses, and every sense by its synset."""
        inventory = self._knowledge.inventory
        words = mean_over_synsets(self._knowledge) @ self._synset_scores
        words[self._knowledge.group_words] = 0
        _put_given(words, self._given_words.rows, self._given_words.scores)
        senses = self._synset_scores[inventory.sense_concept]
        return as_ratings(inventory, list(senses.T), list(words.T))

    def senses(self, key: Key) -> tuple[str, list[Sense]]:
        """Give the word that a term is read as, or a synset's id, with its senses' predictions."""
        term, synset = key
        wordnet, inventory = self._knowledge.wordnet, self._knowledge.inventory
        if synset in wordnet.synset_rows:
            term = synset
            weights = {wordnet.synset_rows[synset]: 1.0}
        elif lemma := wordnet.lemma(term):
            rows = inventory.senses_of_word(lemma[0])
            term = inventory.terms[lemma[0]]
            synsets = inventory.sense_concept[rows].tolist()
            weights = dict(zip(synsets, inventory.sense_weight[rows].tolist(), strict=True))
        else:
            return term, []
        synset_rows = np.array(list(weights))
        concepts = described_concepts(self._propagation, self._learned, synset_rows, weights)
        return term, [
            Sense(concepts[row], weight, self._synset_values(row))
            for row, weight in weights.items()
        ]

    def save_word_table(self, folder: Path) -> None:
        """Write all that `word_table` needs to rate the wordnet's words."""
        terms = self._knowledge.inventory.terms
        scores = self._unpredicted_scores(np.arange(len(terms)))
        columns = dict(zip(self._propagation.dimension_names, scores.T, strict=True))
        is_default = self._knowledge.wordnet.record == resources.resource("wordnet").record
        save_word_scores(folder, terms, columns, is_default_wordnet=is_default)
        labels = self._propagation.labels
        save_word_labels(folder, {label.term: label.scores for label in labels if not label.synset})
        if self._predicts_words:
            self._word_predictor().save(folder)

    def _synset_values(self, row: int) -> dict[str, Value]:
        names, scores = self._propagation.dimension_names, self._synset_scores[row].tolist()
        return {
            name: Value(Origin.PROPAGATED, score, 0.0, score)
            for name, score in zip(names, scores, strict=True)
        }

    def _rate_terms(self, terms: set[str]) -> dict[str, list[float]]:
        lemma_of = self._knowledge.wordnet.lemma
        word_rows = {term: lemma[0] for term in terms if (lemma := lemma_of(term))}
        rows = np.array(sorted(set(word_rows.values())), np.int64)
        by_row = dict(zip(rows.tolist(), self._rate_words(rows).tolist(), strict=True))
        rated = {term: by_row[row] for term, row in word_rows.items()}
        outside = sorted(terms - word_rows.keys())
        if outside and self._knowledge.places_terms:
            rated.update(zip(outside, self._rate_outside_terms(outside).tolist(), strict=True))
        return rated

    def _rate_words(self, rows: Ints) -> Floats:
        """Score some of the wordnet's words, whose rows are in order."""
        scores = self._unpredicted_scores(rows)
        return self._word_predictor().completed(scores, rows) if self._predicts_words else scores

    def _unpredicted_scores(self, rows: Ints) -> Floats:
        """Do as `_rate_words` does, but leave NaN for what a `WordPredictor` gives."""
        if self._predicts_words:
            scores = np.full((len(rows), len(self._propagation.dimension_names)), np.nan)
        else:
            scores = mean_over_synsets(self._knowledge)[rows] @ self._synset_scores
        scores[self._knowledge.group_words[rows]] = 0
        given = self._given_words[np.isin(self._given_words.rows, rows)]
        _put_given(scores, rows.searchsorted(given.rows), given.scores)
        return scores

    def _word_predictor(self) -> WordPredictor:
        features, training = load_features(self._knowledge), self._propagation.training
        fitted = Kernel(
            points=features.of(training),
            weights=self._learned.weights,
            mean=np.nanmean(training.scores, axis=0),
            narrowness=float(self._learned.narrowness),
        )
        return WordPredictor(fitted, features_key(self._knowledge), self._propagation.lowest)

    def _rate_outside_terms(self, terms: list[str]) -> Floats:
        placed = self._knowledge.place(terms)
        features = np.hstack([placed.word_vectors, placed.sense_vectors])
        regression = self.outside_regression()
        coefficients, mean = regression[:-1], regression[-1]
        return self._propagation.within_scales(exact_product(features, coefficients) + mean)

    def outside_regression(self) -> Floats:
        """Give the coefficients that score terms which the wordnet lacks, and last the mean."""
        return self._memo.array("outside terms", self._fit_on_common_words)

    def _fit_on_common_words(self) -> Floats:
        knowledge = self._knowledge
        inventory, common = knowledge.inventory, knowledge.space.common_words
        features = knowledge.space.features(inventory, inventory.word_means[common])
        scores = mean_over_synsets(knowledge)[common] @ self._synset_scores
        mean = scores.mean(axis=0)
        gram = features.T @ features
        ridge = _OUTSIDE_RIDGE * gram.diagonal().mean() * np.eye(len(gram))
        return np.vstack([np.linalg.solve(gram + ridge, features.T @ (scores - mean)), mean])


def _put_given(scores: Floats, rows: Ints, given: Floats) -> None:
    """Overwrite some rows of predictions, on the dimensions that their labels rate."""
    scores[rows] = np.where(np.isnan(given), scores[rows], given)
