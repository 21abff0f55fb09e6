"""How decisions steer an expansion: as more seeds, and as edges that are left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import polars as pl

from affectkg.core.model import Seed
from affectkg.expansion.seeding import is_usable
from affectkg.knowledge.knowledge import Knowledge


def can_steer(seed: Seed, knowledge: Knowledge) -> bool:
    """Tell whether a review can be a seed. That of an inflected form would change its base word."""
    word = knowledge.word(seed.term)
    if word and knowledge.inventory.terms[word[0]] != seed.term:
        return False
    return is_usable(seed, knowledge)


def heard(seeds: Sequence[Seed], knowledge: Knowledge) -> list[Seed]:
    """Leave out each seed that a later review of its word or sense overrules."""

    def place(seed: Seed, synset: str) -> tuple[object, ...]:
        word = knowledge.word(seed.term) if seed.term else None
        return seed.dimension, word[0] if word else seed.term, synset

    last = {place(seed, seed.synset): seed.review for seed in seeds if seed.review}
    reviewed_senses = Counter((dimension, word) for dimension, word, synset in last if synset)

    def is_overruled(seed: Seed) -> bool:
        dimension, word, _ = place(seed, "")
        if (
            isinstance(word, int)
            and not seed.synset
            and not seed.review
            and reviewed_senses[dimension, word] == len(knowledge.inventory.senses_of_word(word))
        ):
            return True
        return seed.review < max(last.get(place(seed, synset), 0) for synset in ("", seed.synset))

    return [seed for seed in seeds if not is_overruled(seed)] if last else list(seeds)


def without_edges(knowledge: Knowledge, blocked: Iterable[tuple[str, str]]) -> Knowledge:
    """Take out every edge between some pairs of concepts, whatever its kind or direction."""
    if not (pairs := [f"{a} {b}" for pair in blocked for a, b in (pair, pair[::-1])]):
        return knowledge
    ids = knowledge.inventory.concepts["id"]
    named: pl.Series = (
        ids.gather(knowledge.edges["start"]) + " " + ids.gather(knowledge.edges["end"])
    )
    return replace(knowledge, edges=knowledge.edges.filter(~named.is_in(pairs)))
