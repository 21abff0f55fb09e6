"""What a corpus changes about words, in the one form that an expansion and its replay both use."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from affectkg import resources
from affectkg._support.digests import short_digest
from affectkg.core.lessons import FREQUENCIES, SENSE_WEIGHTS, Lessons, rows_of
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.space import NewTerms


def with_domain_words(base: Knowledge, lessons: Lessons) -> Knowledge:
    """Add the terms, sense weights and frequencies of some lessons."""
    weights = rows_of(lessons, SENSE_WEIGHTS)
    if not weights and FREQUENCIES not in lessons:
        return base
    for term, own in weights.items():  # rounding has left them a little off 1
        weights[term] = [weight / sum(own) for weight in own]
    new_terms = [term for term in weights if base.row_of(term) is None]
    knowledge = base
    if new_terms:
        placed = placed_once(base, new_terms)
        owners = np.repeat(np.arange(len(new_terms)), [len(weights[term]) for term in new_terms])
        new = replace(
            placed,
            sense_term=owners,
            sense_weight=np.concatenate([weights[term] for term in new_terms], dtype=np.float32),
            sense_vectors=placed.sense_vectors[owners],
        )
        knowledge = base.extended(new)
    frequency = knowledge.space.frequency.copy()
    for term, (zipf,) in rows_of(lessons, FREQUENCIES).items():
        if (row := knowledge.row_of(term)) is not None:
            frequency[row] = zipf
    sense_weight = knowledge.on_senses(weights, others=knowledge.inventory.sense_weight)
    return replace(
        knowledge,
        inventory=replace(knowledge.inventory, sense_weight=sense_weight),
        space=replace(knowledge.space, frequency=frequency),
    )


def placed_once(base: Knowledge, terms: Sequence[str]) -> NewTerms:
    """Place terms that WordNet lacks. Thousands take seconds to encode, so they are cached."""
    key = f"terms+{short_digest(repr((base.key, *terms)))}"
    return NewTerms.load(resources.cached(key, lambda target: base.place([*terms]).save(target)))
