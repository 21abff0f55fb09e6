"""Following every seed to a few senses, without a pass over all concepts for each seed."""

import functools
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.model import Dimension
from affectkg.expansion.diffusion import Diffusion, SignalAtSenses
from affectkg.expansion.rater import Rating, Signals, Tracer
from affectkg.expansion.seed_vectors import seed_blocks, seed_concepts
from affectkg.expansion.seeding import PlacedSeed
from affectkg.expansion.settings import ExpansionSettings
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.space import Metric

MOST_SEEDS = 640
"""With more, what each concept passes on from each seed would take over 300 MB of the cache."""


class FewSensesDiffusion(Diffusion):
    """Gives what `Diffusion` gives, and reads the passes over all concepts from a memo."""

    def __init__(
        self, placed_seeds: Sequence[PlacedSeed], knowledge: Knowledge, settings: ExpansionSettings
    ) -> None:
        super().__init__(placed_seeds, knowledge, settings)
        self._ratings: dict[Dimension, Rating] = {}
        # These two are for every seed, by the concepts that were asked for.
        self._reaches: dict[bytes, Floats] = {}
        self._passed_on: dict[tuple[Metric, bytes], Floats] = {}

    def prepare(self, dimensions: Sequence[Dimension]) -> None:
        """Fill the memo. This takes as long as tracing all senses does."""
        for dimension in dimensions:
            self._resampling(dimension)
        ordinary = {one: self.rating(one).ordinary for one in dimensions}
        tracer = super().tracer({one: word.senses for one, word in ordinary.items()})
        means: dict[Dimension, list[Floats]] = {one: [] for one in dimensions}
        for seeds in self._blocks():
            for dimension, signals in zip(dimensions, tracer(seeds), strict=True):
                weights = ordinary[dimension].weights
                means[dimension].append(
                    np.stack([weights @ one for one in signals.sources.values()])
                )
                name = _neighbours_name(self._metric(dimension), seeds)
                self.knowledge.memo.keep(name, cast(Floats, signals.neighbour_scores))
        for dimension, blocks in means.items():
            self.knowledge.memo.keep(_ordinary_name(dimension), np.hstack(blocks))

    def rating(self, dimension: Dimension) -> Rating:
        """Rate every sense on one dimension, once."""
        if dimension not in self._ratings:
            self._ratings[dimension], _ = self.rate(dimension)
        return self._ratings[dimension]

    def resampled(self, dimension: Dimension, senses: Ints) -> Floats:
        """Give some senses' raw scores under resampled seeds."""
        signals = functools.reduce(np.add, self._signals(dimension, senses).sources.values())
        return self.rating(dimension).resampled(self._resampling(dimension), senses, signals)

    def tracer(self, senses: dict[Dimension, Ints]) -> Tracer:
        """Prepare to follow single seeds to some senses, and to the ordinary word's after them."""
        counts = {one: len(self.rating(one).ordinary.senses) for one in senses}
        asked = {one: rows[: -counts[one]] for one, rows in senses.items()}
        all_signals = {one: self._signals(one, rows) for one, rows in asked.items()}
        all_means = {one: self.knowledge.memo.kept(_ordinary_name(one)) for one in senses}

        def signals(seeds: Ints) -> Iterator[Signals]:
            for dimension, whole in all_signals.items():
                # Only the mean of the ordinary word's senses is used, so it stands for each.
                means = all_means[dimension][:, seeds]
                sources = {
                    name: np.vstack([amounts[:, seeds], np.tile(mean, (counts[dimension], 1))])
                    for (name, amounts), mean in zip(whole.sources.items(), means, strict=True)
                }
                channels = {name: amounts[:, seeds] for name, amounts in whole.channels.items()}
                rows, scores = self._neighbour_scores(dimension, asked[dimension])
                neighbour_scores = np.zeros((len(self.inventory.concepts), len(seeds)), np.float32)
                neighbour_scores[rows] = scores[:, seeds]
                yield Signals(sources, channels, neighbour_scores)

        return signals

    def reach_at(self, seeds: Ints, concepts: Ints) -> Floats:
        """Give some concepts' rows of `reach`, by going back from them through the graph."""
        key = concepts.tobytes()
        if key not in self._reaches:
            starts = seed_concepts(self.placed_seeds, self.inventory)
            self._reaches[key] = (starts @ self.network.parts_in(concepts)).T
        return self._reaches[key][:, seeds]

    def _blocks(self) -> Iterator[Ints]:
        return seed_blocks(np.arange(len(self.placed_seeds)))

    def _resampling(self, dimension: Dimension) -> Floats:
        def fit() -> Floats:
            rating, _ = self.rate(dimension, resamples=self.settings.resamples)
            return rating.resampling

        return self.knowledge.memo.array(f"resampling {dimension.name}", fit)

    def _signals(self, dimension: Dimension, senses: Ints) -> Signals:
        """Say what every seed gives some senses."""
        inventory, space = self.inventory, self.space
        seeds = self._seed_vectors(dimension)
        count = len(self.placed_seeds)
        directions = self._directions(seeds, np.eye(count, dtype=np.float32))
        of_words, of_glosses = np.split(directions, [space.word_vectors.width])
        concepts = inventory.sense_concept[senses]
        glosses = space.concept_vectors[concepts] @ of_glosses
        lemma_means = inventory.lemma_means[concepts]
        lemmas = np.unique(lemma_means.indices)
        neighbours, neighbour_scores = self._neighbour_scores(dimension, senses)
        signal = SignalAtSenses(
            directions=directions,
            words=space.word_vectors[inventory.sense_word[senses]] @ of_words,
            glosses=glosses,
            similarity=lemma_means[:, lemmas] @ (space.word_vectors[lemmas] @ of_words) + glosses,
            from_neighbours=self.network.transfer[concepts][:, neighbours] @ neighbour_scores,
            reach=self.reach_at(np.arange(count), concepts),
        )
        return self._terms(signal, dimension, self._blend(dimension, seeds), concepts)

    def _neighbour_scores(self, dimension: Dimension, senses: Ints) -> tuple[Ints, Floats]:
        """List the neighbours of some senses' concepts, and what they pass on from every seed."""
        neighbours = np.unique(self.network.transfer[self.inventory.sense_concept[senses]].indices)
        metric = self._metric(dimension)
        key = metric, neighbours.tobytes()
        if key not in self._passed_on:
            kept = (
                self.knowledge.memo.kept(_neighbours_name(metric, one)) for one in self._blocks()
            )
            self._passed_on[key] = np.hstack([block[neighbours] for block in kept])
        return neighbours, self._passed_on[key]


def _neighbours_name(metric: Metric, seeds: Ints) -> str:
    return f"neighbour scores {metric.name} {seeds[0]}"


def _ordinary_name(dimension: Dimension) -> str:
    return f"ordinary word {dimension.name}"
