"""How decisions steer an expansion: as more seeds, and as edges that are left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import polars as pl

from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision, as_seeds, blocked_edges, in_force
from affectkg.expansion.seeding import is_usable, word_key
from affectkg.knowledge.knowledge import Knowledge


def steered(model: Model, run: Run, decisions: Sequence[Decision]) -> Run:
    """Put some decisions in the place of any that steered a run."""
    own_seeds = [seed for seed in run.seeds if not seed.review]
    fitted = [decision.fitted(model) for decision in in_force(decisions)]
    names = [dimension.name for dimension in model.dimensions]
    review_seeds = as_seeds([decision for decision in fitted if decision], names)
    seeds = dict.fromkeys(own_seeds + review_seeds, 0.0)
    return replace(run, seeds=seeds, blocked=blocked_edges(decisions))


def can_steer(seed: Seed, knowledge: Knowledge) -> bool:
    """Tell whether a review can be a seed. That of an inflected form would change its base word."""
    word = knowledge.word(seed.term)
    if word and knowledge.inventory.terms[word[0]] != seed.term:
        return False
    return is_usable(seed, knowledge)


def without_overruled(seeds: Sequence[Seed], knowledge: Knowledge) -> list[Seed]:
    """Leave out each seed that a later review of its word or sense overrules."""
    if not any(seed.review for seed in seeds):
        return list(seeds)

    # The number of the last review, by synset or else under "", for each dimension and word.
    last_reviews: dict[tuple[str, int | str], dict[str, int]] = defaultdict(dict)
    for seed in seeds:
        if seed.review:
            last_reviews[seed.dimension, word_key(seed, knowledge)][seed.synset] = seed.review

    def is_overruled(seed: Seed) -> bool:
        word = word_key(seed, knowledge)
        last = last_reviews[seed.dimension, word]
        if isinstance(word, int) and not seed.synset and not seed.review:
            reviewed_senses = last.keys() - {""}
            if len(reviewed_senses) == len(knowledge.inventory.senses_of_word(word)):
                return True
        return seed.review < max(last.get("", 0), last.get(seed.synset, 0))

    return [seed for seed in seeds if not is_overruled(seed)]


def without_edges(knowledge: Knowledge, blocked: Iterable[tuple[str, str]]) -> Knowledge:
    """Take out every edge between some pairs of concepts, whatever its kind or direction."""
    blocked_pairs = []
    for first, second in blocked:
        blocked_pairs += [f"{first} {second}", f"{second} {first}"]
    if not blocked_pairs:
        return knowledge
    ids = knowledge.inventory.concepts["id"]
    edges = knowledge.edges
    pairs: pl.Series = ids.gather(edges["start"]) + " " + ids.gather(edges["end"])
    return replace(knowledge, edges=edges.filter(~pairs.is_in(blocked_pairs)))
