"""Reading nearly the same seeds' senses many times, as leaving seeds out in turn does.

A leaning is linear in the seeds, and is needed only at the seeds' own concepts. So each seed goes
through the graph once, instead of once for each dimension in each fold.
"""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Dimension, Model, Seed
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.seed_vectors import seed_blocks
from affectkg.expansion.seeding import PlacedSeed, place_seeds, senses_of_verb
from affectkg.expansion.settings import ExpansionSettings
from affectkg.knowledge.knowledge import Knowledge

_MOST_SEEDS_PER_DIMENSION = 40  # with more, a pass for each seed is no saving


def is_worth_sharing(model: Model, seeds: Sequence[Seed]) -> bool:
    """Tell whether `SharedLeanings` saves time. A topical dimension needs no leanings."""
    dimensions = len(model.dimensions) - len(model.topical_dimensions)
    return len(seeds) <= _MOST_SEEDS_PER_DIMENSION * dimensions


class SharedLeanings:
    """What the graph has carried from single seeds and words to the concepts of all seeds."""

    def __init__(self, seeds: Sequence[Seed], knowledge: Knowledge) -> None:
        senses = [place_seeds([seed], knowledge)[0].senses for seed in seeds]
        senses += [senses_of_verb(seed, knowledge) for seed in seeds]
        self.concepts = np.unique(knowledge.inventory.sense_concept[np.concatenate(senses)])
        self._columns: dict[Hashable, Floats] = {}

    def diffusion(
        self, placed_seeds: Sequence[PlacedSeed], knowledge: Knowledge, settings: ExpansionSettings
    ) -> Diffusion:
        """Make the method for one fold."""
        rater = _FoldDiffusion(placed_seeds, knowledge, settings)
        rater.shared = self
        return rater

    def columns(self, keys: Sequence[Hashable], spread: Callable[[Ints], Floats]) -> Floats:
        """Give a column for each key. `spread` makes those of the new keys, by their positions."""
        new = np.flatnonzero([key not in self._columns for key in keys])
        for block in seed_blocks(new):
            for position, column in zip(block, spread(block)[self.concepts].T, strict=True):
                self._columns[keys[position]] = column
        return np.column_stack([self._columns[key] for key in keys])


class _FoldDiffusion(Diffusion):
    shared: SharedLeanings

    def leanings(self, dimension: Dimension, folds: Ints) -> Floats:
        """Give what `Diffusion` does at the seeds' concepts, and zero at all others."""
        weights = self._fold_weights(dimension, folds)
        scores = self._by_seed(dimension) @ weights

        # A word's own vector cannot tell its senses apart, so what that gave is taken back.
        is_own = self._words_of_folds(folds)
        words = np.flatnonzero(is_own.any(axis=1))
        directions = self._directions(self._seed_vectors(dimension), weights)
        similarity = self.space.word_vectors[words] @ directions[: self.space.word_vectors.width]
        scores -= self._by_word(words) @ (similarity * is_own[words])

        leanings = np.zeros((len(self.inventory.concepts), scores.shape[1]), np.float32)
        leanings[self.shared.concepts] = scores
        return leanings

    def _by_seed(self, dimension: Dimension) -> Floats:
        def spread(rows: Ints) -> Floats:
            weights = np.eye(len(self.placed_seeds), dtype=np.float32)[:, rows]
            signal = self._signal(self._seed_vectors(dimension), weights)
            return self.network.spread(self._concept_similarity(signal))

        metric = self._metric(dimension)
        keys = [(metric, *placed.senses.tolist()) for placed in self.placed_seeds]
        return self.shared.columns(keys, spread)

    def _by_word(self, words: Ints) -> Floats:
        def spread(rows: Ints) -> Floats:
            return self.network.spread(self.inventory.lemma_means[:, words[rows]].toarray())

        return self.shared.columns(words.tolist(), spread)
