"""Learning from labels by either method, and rating anything from what was learned."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from affectkg._support.arrays import Floats, Ints, exact_product
from affectkg._support.progress import progress
from affectkg.core.model import Model
from affectkg.core.provenance import PROPAGATIONS, Label
from affectkg.core.ratings import Ratings
from affectkg.core.terms import Key
from affectkg.errors import unknown
from affectkg.expansion.method import as_ratings
from affectkg.knowledge.knowledge import Knowledge
from affectkg.propagation import hsse, kernel
from affectkg.propagation.categories import Verdicts, categories_of
from affectkg.propagation.features import load_features, word_concepts
from affectkg.propagation.labels import TrainingSet

_ROWS_AT_ONCE = 4000


@dataclass(frozen=True)
class Learned:
    """All that a run works out. It is cached, and can be worked out again from the labels."""

    scores: Floats
    """For every synset."""
    nearest: Ints
    """For every synset, the lessons that weigh most."""
    distance: Floats
    """For every synset, the edges to the nearest labelled one; infinite if there is no way."""
    held_out: Floats
    """For every lesson."""
    weights: Floats
    """Of the kernel; empty for HSSE."""
    narrowness: Floats

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        np.savez(folder / "learned.npz", **vars(self))

    @classmethod
    def load(cls, folder: Path) -> "Learned":
        """Read what `save` wrote."""
        with np.load(folder / "learned.npz") as arrays:
            return cls(**arrays)


class Propagation:
    """Some labels on a wordnet, under one method."""

    def __init__(
        self, method: str, model: Model, labels: Sequence[Label], knowledge: Knowledge
    ) -> None:
        if method not in PROPAGATIONS:
            raise unknown("method", method, PROPAGATIONS)
        self.method, self.model, self.labels, self.knowledge = method, model, labels, knowledge
        self.names = [dimension.name for dimension in model.dimensions]
        self.lessons = TrainingSet.of(labels, self.names, knowledge.wordnet)
        self.categories = categories_of(self.lessons.scores, model.dimensions)
        self._lowest = np.array([-1.0 * dimension.bipolar for dimension in model.dimensions])

    def learn(self) -> Learned:
        """Score every synset."""
        labelled, scores, sources = hsse.on_synsets(self.lessons, self.knowledge)
        start, end = (self.knowledge.edges[name].to_numpy() for name in ("start", "end"))
        graph = sparse.csr_array(
            (np.ones(len(start)), (start, end)), (len(self.knowledge.inventory.concepts),) * 2
        )
        distance = dijkstra(graph, directed=False, indices=labelled, unweighted=True, min_only=True)
        if self.method == "hsse":
            return self._by_hsse(labelled, scores, sources, distance)
        features = load_features(self.knowledge)
        with progress(f"Learning from {len(self.lessons):,} labels"):
            fitted, held_out = kernel.fit(self.lessons, features)
        with progress("Rating every synset"):
            scores, nearest = fitted.explain(features.synsets)
        return Learned(
            self._bounded(scores),
            nearest,
            distance,
            self._bounded(held_out),
            fitted.weights,
            np.array(fitted.narrowness),
        )

    def verdicts(self, learned: Learned) -> Verdicts:
        """Give what the held-out predictions say of the method."""
        return Verdicts(
            self.categories,
            self.lessons.scores,
            learned.held_out,
            0.5 if self.method == "hsse" else None,
        )

    def synset_scores(self, learned: Learned) -> Floats:
        """Score every synset. Given labels stay as given."""
        scores, given = learned.scores.copy(), self.lessons[~self.lessons.is_word]
        scores[given.rows] = np.where(np.isnan(given.scores), scores[given.rows], given.scores)
        return scores

    def rate(self, learned: Learned, items: Sequence[Key]) -> list[dict[str, float]]:
        """Rate words, synsets and senses. What cannot be placed gets nothing."""
        wordnet, synsets = self.knowledge.wordnet, self.synset_scores(learned)
        found = {
            term: lemma[0]
            for term, synset in items
            if not synset and (lemma := wordnet.lemma(term))
        }
        rows = np.array(sorted(set(found.values())), np.int64)
        words = dict(
            zip(rows.tolist(), self._word_scores(learned, rows, synsets).tolist(), strict=True)
        )
        outside = sorted({term for term, synset in items if not synset} - found.keys())
        placed = dict(zip(outside, self._placed(outside, synsets), strict=False))
        rated = []
        for term, synset in items:
            row = wordnet.synset_rows.get(synset)
            scores = (
                synsets[row].tolist()
                if row is not None
                else None
                if synset
                else words.get(found.get(term, -1), placed.get(term))
            )
            given = self._given.get(
                (term, wordnet.synset_keys[row] if row is not None else synset), {}
            )
            rated.append(dict(zip(self.names, scores, strict=True)) | given if scores else {})
        return rated

    def ratings(self, learned: Learned) -> Ratings:
        """Score every word by its senses, and every sense by its synset."""
        synsets, given = self.synset_scores(learned), self.lessons[self.lessons.is_word]
        words = word_concepts(self.knowledge) @ synsets
        words[self.knowledge.group_words] = 0
        words[given.rows] = np.where(np.isnan(given.scores), words[given.rows], given.scores)
        inventory = self.knowledge.inventory
        return as_ratings(inventory, list(synsets[inventory.sense_concept].T), list(words.T))

    @functools.cached_property
    def _given(self) -> dict[Key, dict[str, float]]:
        return {(label.term, label.synset): label.scores for label in self.labels}

    def _word_scores(self, learned: Learned, rows: Ints, synsets: Floats) -> Floats:
        """A model that learned from words rates words best by their own features."""
        if self.method == "hsse" or not self.lessons.is_word.any():
            scores: Floats = word_concepts(self.knowledge)[rows] @ synsets
        else:
            features, mean = load_features(self.knowledge), np.nanmean(self.lessons.scores, axis=0)
            fitted = kernel.Kernel(
                features.of(self.lessons), learned.weights, mean, float(learned.narrowness)
            )
            scores = self._bounded(fitted.predict_each(features.words[rows]))
        scores[self.knowledge.group_words[rows]] = 0
        given = self.lessons[self.lessons.is_word & np.isin(self.lessons.rows, rows)]
        places = rows.searchsorted(given.rows)
        scores[places] = np.where(np.isnan(given.scores), scores[places], given.scores)
        return scores

    def _placed(self, terms: list[str], synsets: Floats) -> list[list[float]]:
        """Rate terms outside the wordnet by a regression on its common words."""
        knowledge, space = self.knowledge, self.knowledge.space
        if not terms or not knowledge.places_terms:
            return []
        known = space.features(
            knowledge.inventory, knowledge.inventory.word_means[space.common_words]
        )
        scores, new = word_concepts(knowledge)[space.common_words] @ synsets, knowledge.place(terms)
        spread = known.T @ known
        directions = np.linalg.solve(
            spread + 0.1 * spread.diagonal().mean() * np.eye(len(spread)),
            known.T @ (scores - scores.mean(axis=0)),
        )
        placed: list[list[float]] = self._bounded(
            exact_product(np.hstack([new.word_vectors, new.sense_vectors]), directions)
            + scores.mean(axis=0)
        ).tolist()
        return placed

    def _by_hsse(self, labelled: Ints, scores: Floats, sources: Ints, distance: Floats) -> Learned:
        vectors, lessons, means = (
            hsse.synset_vectors(self.knowledge),
            self.lessons,
            word_concepts(self.knowledge),
        )
        rings = [
            np.flatnonzero(distance == steps) for steps in np.unique(distance)
        ]  # isolated ones last
        held_out, folds = np.zeros_like(lessons.scores), kernel.folds_of(len(lessons))
        with progress("Labelling outward from the seed", kernel.FOLDS + 1) as advance:
            everywhere = hsse.classify(vectors, labelled, scores, self.categories, rings)
            for fold in range(kernel.FOLDS):
                rows, rest, _ = hsse.on_synsets(lessons[folds != fold], self.knowledge)
                predicted = hsse.classify(vectors, rows, rest, self.categories, [labelled])
                words, synsets = (
                    (folds == fold) & lessons.is_word,
                    (folds == fold) & ~lessons.is_word,
                )
                held_out[words], held_out[synsets] = (
                    means[lessons.rows[words]] @ predicted,
                    predicted[lessons.rows[synsets]],
                )
                advance(1)
        seed = vectors[labelled].T
        nearest = [
            kernel.largest(vectors[at : at + _ROWS_AT_ONCE] @ seed)
            for at in range(0, len(vectors), _ROWS_AT_ONCE)
        ]
        return Learned(
            everywhere,
            sources[np.concatenate(nearest)],
            distance,
            held_out,
            np.empty(0),
            np.empty(0),
        )

    def _bounded(self, scores: Floats) -> Floats:
        bounded: Floats = scores.clip(self._lowest, 1)
        return bounded
