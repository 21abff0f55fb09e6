"""General praise and blame, such as "excellent", which is about no topic."""

import csv
import functools
from collections.abc import Sequence
from dataclasses import replace

from affectkg._support import bundled
from affectkg._support.progress import note
from affectkg.core.model import Dimension, Model, Seed
from affectkg.expansion.seeding import is_usable
from affectkg.knowledge.knowledge import Knowledge

_GENERAL_PART = 0.5  # of a dimension's seeds; with this many general ones, it has no topic


def general_seeds(dimension: Dimension, knowledge: Knowledge) -> list[Seed]:
    """Make seeds of a few general words, each in its sense of praise or blame."""
    is_english = knowledge.wordnet.language == "en"
    seeds = [
        Seed(
            row["term"] if is_english else "",
            dimension.name,
            float(row["value"]),
            synset=row["synset"],
            sign_only=True,
        )
        for row in _general_words()
        if row["synset"]
    ]
    return [seed for seed in seeds if is_usable(seed, knowledge)]


def with_general_poles(model: Model, seeds: Sequence[Seed], knowledge: Knowledge) -> list[Seed]:
    """Where `about` words come without seeds for a pole, let general words stand for that."""
    added = []
    for dimension in model.dimensions:
        own = [seed for seed in seeds if seed.dimension == dimension.name]
        if dimension.bipolar and any(seed.about for seed in own):
            filled = {seed.value > 0 for seed in own if seed.value}
            general = general_seeds(dimension, knowledge)
            added += [seed for seed in general if (seed.value > 0) not in filled]
    return [*seeds, *added]


def without_false_topics(model: Model, seeds: Sequence[Seed], method: str) -> Model:
    """Make general scales of the dimensions whose seeds name no topic.

    The published method knows no topics either, so there only `about` words give one.
    """
    general = {row["term"] for row in _general_words()}
    dimensions = []
    for dimension in model.dimensions:
        own = [seed for seed in seeds if seed.dimension == dimension.name]
        has_topic = dimension.is_topical
        if has_topic and not any(seed.about for seed in own):
            is_general = sum(seed.term in general for seed in own) >= _GENERAL_PART * len(own)
            has_topic = not is_general and method != "proximity"
            if is_general:
                note(
                    f"The seeds of {dimension.name} are mostly general praise and blame, so it is "
                    "a general scale. Add `about` words to give it a topic."
                )
        dimensions.append(replace(dimension, is_topical=has_topic))
    return replace(model, dimensions=tuple(dimensions))


@functools.cache
def _general_words() -> list[dict[str, str]]:
    return list(csv.DictReader(bundled.word_list("general-words.csv")))
