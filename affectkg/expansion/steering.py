"""How decisions steer an expansion: as teachers, as overruled seeds, and as blocked edges."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

import numpy as np
import polars as pl

from affectkg._support.arrays import Ints
from affectkg.core.model import Model, Seed
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision, as_seeds, blocked_edges, in_force
from affectkg.core.splits import WORDNET
from affectkg.core.terms import synset_key
from affectkg.expansion.corrections import correction_shift
from affectkg.expansion.placed_reviews import place_reviews
from affectkg.expansion.rater import Teacher
from affectkg.expansion.review_trend import trend_shift
from affectkg.expansion.seeding import is_usable, place_seeds, word_key
from affectkg.expansion.selection import Outcome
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
    """Tell whether a review can steer. That of an inflected form would change its base word."""
    word = knowledge.word(seed.term)
    if word and knowledge.inventory.terms[word[0]] != seed.term:
        return False
    return is_usable(seed, knowledge)


def standing_seeds(seeds: Collection[Seed], knowledge: Knowledge) -> list[Seed]:
    """List the seeds that define the dimensions: the user's own, less those that reviews overrule.

    If that leaves a pole empty, the words that reviews have put on it stand in.
    """
    reviews = [seed for seed in seeds if seed.review]
    corrections = defaultdict(list)
    for review in reviews:
        if not review.accepted:
            corrections[review.dimension, word_key(review, knowledge)].append(review)
    standing = [
        seed
        for seed in seeds
        if not seed.review
        and not _is_overruled(
            seed, corrections[seed.dimension, word_key(seed, knowledge)], knowledge
        )
    ]
    filled = {_pole(seed) for seed in standing}
    emptied = {_pole(seed) for seed in seeds if seed.value and not seed.review} - filled
    return standing + [review for review in reviews if _pole(review) in emptied]


def review_teachers(seeds: Iterable[Seed], knowledge: Knowledge) -> list[Teacher]:
    """Give the teachers for the reviews among a run's seeds. They come after all others."""
    reviews = place_reviews([seed for seed in seeds if seed.review], knowledge)
    return [partial(trend_shift, reviews), partial(correction_shift, reviews)]


def with_kept_words(
    chosen: Ints, outcome: Outcome, seeds: Iterable[Seed], knowledge: Knowledge
) -> Ints:
    """Add to a dimension's words those that the user has kept, and that others have pushed out."""
    kept = []
    for seed in seeds:
        if not seed.review or seed.dimension != outcome.rating.dimension.name:
            continue
        word = word_key(seed, knowledge)
        if not isinstance(word, int) or not outcome.merit[word]:
            continue
        if seed.accepted or (seed.synset and outcome.confident_words[word]):
            kept.append(word)
    return np.union1d(chosen, np.array(kept, chosen.dtype))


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


def without_wordnet_edges(knowledge: Knowledge) -> Knowledge:
    """Keep only the edges of the other graphs. The words of a synset still share its score."""
    return replace(knowledge, edges=knowledge.edges.filter(pl.col("resource") != WORDNET))


def _is_overruled(seed: Seed, corrections: Sequence[Seed], knowledge: Knowledge) -> bool:
    """Tell whether the corrections of a seed's word take all that it names off its pole."""
    if not corrections or seed.sign_only:
        return False
    latest = {review.synset: review for review in sorted(corrections, key=attrgetter("review"))}
    (placed,) = place_seeds([seed], knowledge)
    inventory = knowledge.inventory
    senses = placed.senses
    if not inventory.is_name[senses].all():  # the user is not shown names
        senses = senses[~inventory.is_name[senses]]
    for concept_id in inventory.concepts["id"].gather(inventory.sense_concept[senses]):
        review = latest.get(synset_key(concept_id) or concept_id, latest.get(""))
        if review is None or (review.value and review.value * seed.value >= 0):
            return False
    return True


def _pole(seed: Seed) -> tuple[str, float]:
    return seed.dimension, float(np.sign(seed.value))
