"""How well each sense of a seed suits the other seeds. See "Senses" in docs/method.md."""

from collections.abc import Sequence

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, unit_rows
from affectkg.core.model import Dimension
from affectkg.expansion.seeding import PlacedSeed
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.sense_ratings import Scale
from affectkg.sources.wordnet.morphology import ANY_POS

# The log-odds that a sense was meant: a weight for each kind of evidence.
_USE_WEIGHT = 1.3
_PART_OF_SPEECH_WEIGHT = 1.3
_TOPIC_WEIGHT = 9.0
_DOMAIN_WEIGHT = 2.0
_VALENCE_WEIGHT = 2.0
_UNSEEN_PART_OF_SPEECH = 0.5  # counts as this many seeds
_CLEAR_VALENCE = 0.3  # poles whose seeds are rated this far apart from neutral are good and bad


class TopicalFit:
    """Judges the senses of a topical dimension's seeds, each by all the other seeds."""

    def __init__(
        self, dimension: Dimension, placed_seeds: Sequence[PlacedSeed], knowledge: Knowledge
    ) -> None:
        self._knowledge = knowledge
        self._placed_seeds = placed_seeds
        self._valences = np.nan_to_num(knowledge.concept_ratings[:, Scale.VALENCE])
        seeds = [placed.seed for placed in placed_seeds]
        self._is_about = np.array([seed.about for seed in seeds])
        is_given = np.array([not seed.sign_only for seed in seeds])
        is_own = np.array([seed.dimension == dimension.name for seed in seeds])

        described = [self._describe(placed) for placed in placed_seeds]
        definitions, parts_of_speech, valences = map(np.array, zip(*described, strict=True))
        self._definitions = unit_rows(definitions)
        self._parts_of_speech = parts_of_speech
        self._topic = self._definitions[is_given & is_own].sum(axis=0)
        self._domain = self._definitions[is_given].sum(axis=0)
        # `about` words are mostly nouns, and the poles' seeds are often adjectives.
        self._usual_parts = {
            about: parts_of_speech[is_given & (self._is_about == about)].sum(axis=0)
            for about in (True, False)
        }
        signs = np.sign([seed.value for seed in seeds]) * is_own
        agreement = valences @ signs / max(np.count_nonzero(signs), 1)
        self._pleasant_pole = float(np.clip(agreement / _CLEAR_VALENCE, -1, 1))

    def odds(self, row: int, senses: Ints) -> Floats:
        """Give the odds of some senses of one seed, against the likeliest of them."""
        placed = self._placed_seeds[row]
        concepts = self._knowledge.inventory.sense_concept[senses]
        definitions = unit_rows(self._knowledge.space.concept_vectors[concepts])
        usual_parts = self._usual_parts[placed.seed.about] - self._parts_of_speech[row]
        log_odds = (
            _USE_WEIGHT * np.log(_use_of(placed, senses, self._knowledge))
            + _PART_OF_SPEECH_WEIGHT
            * np.log(self._parts_of(placed, senses) @ usual_parts + _UNSEEN_PART_OF_SPEECH)
            + _TOPIC_WEIGHT * definitions @ _without(self._topic, self._definitions[row])
            + _DOMAIN_WEIGHT * definitions @ _without(self._domain, self._definitions[row])
            + _VALENCE_WEIGHT
            * self._valences[concepts]
            * np.sign(placed.seed.value)
            * self._pleasant_pole
        )
        odds: Floats = np.exp(log_odds - log_odds.max())
        return odds

    def _describe(self, placed: PlacedSeed) -> tuple[Floats, Floats, float]:
        """Give a seed's mean definition vector, parts of speech and valence."""
        use = self._knowledge.inventory.sense_weight[placed.senses]
        use = use / use.sum()
        concepts = self._knowledge.inventory.sense_concept[placed.senses]
        return (
            use @ self._knowledge.space.concept_vectors[concepts],
            use @ self._parts_of(placed, placed.senses),
            float(use @ self._valences[concepts]),
        )

    def _parts_of(self, placed: PlacedSeed, senses: Ints) -> Flags:
        """Mark each sense's part of speech. A participle is an adjective in all of them."""
        inventory = self._knowledge.inventory
        is_participle = (inventory.sense_word[senses] != placed.word) & (placed.word is not None)
        parts = [inventory.concept_pos[concept] for concept in inventory.sense_concept[senses]]
        marks: Flags = np.where(is_participle, "a", np.array(parts))[:, None] == list(ANY_POS)
        return marks


def _without(total: Floats, member: Floats) -> Floats:
    """Give the direction of a sum of vectors without one of them, or zeros if it was alone."""
    rest = total - member
    return np.zeros_like(rest) if np.allclose(rest, 0, atol=1e-5) else unit_rows(rest)


def _use_of(placed: PlacedSeed, senses: Ints, knowledge: Knowledge) -> Floats:
    """Give the use of some senses of a seed, which may be those of a participle and its verb."""
    inventory = knowledge.inventory
    use: Floats = inventory.sense_weight[senses]
    of_verb = inventory.sense_word[senses] != placed.word
    if placed.word is None or not of_verb.any():
        return use
    tag_counts = knowledge.wordnet.senses["count"].to_numpy()[senses]
    verb_odds = (tag_counts[of_verb].sum() + 1) / (tag_counts[~of_verb].sum() + 1)
    return np.where(of_verb, use * verb_odds, use)
