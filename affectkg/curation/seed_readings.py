"""Which senses each seed was read in, and what reviews have made of that."""

import functools
from dataclasses import dataclass

from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.core.model import Seed
from affectkg.core.reviews import Decision
from affectkg.curation.standing import reviews_on
from affectkg.lexicons.stored import StoredLexicon

_GIVEN = Origin.SEED, Origin.REVIEWED


@dataclass(frozen=True)
class SenseReading:
    """One sense of a seed's word."""

    sense: Sense
    was_taken: bool
    """Whether the run read the seed in it."""
    is_taken: bool
    """Whether the seed counts in it after the reviews."""
    review: Decision | None
    """The last review in force of this very sense."""


class SeedReading:
    """A seed, and the senses that it was read in. Its entry is read only when it is asked for."""

    def __init__(self, lexicon: StoredLexicon, seed: Seed) -> None:
        self.seed = seed
        self.dimension = lexicon.model.dimension(seed.dimension)
        self.pole = self.dimension.pole(seed.value)
        self._lexicon = lexicon

    def __repr__(self) -> str:
        return f"<SeedReading of {self.seed.label!r} on {self.seed.dimension}>"

    @functools.cached_property
    def entry(self) -> Entry | None:
        """The entry that it was read as, with all senses."""
        if not self.seed.term:
            return None
        return self._lexicon.find_entry(self._lexicon.term_read_as(self.seed) or self.seed.term)

    @functools.cached_property
    def reviews(self) -> list[Decision]:
        """The reviews in force on that entry and its senses, on the seed's dimension."""
        if self.entry is None:
            return []
        return reviews_on(self._lexicon, self.entry.term, self.seed.dimension)

    @functools.cached_property
    def senses(self) -> list[SenseReading]:
        """Each sense of that entry, the most used first."""
        last_reviews = {decision.synset: decision for decision in self.reviews}
        readings = []
        for sense in self.entry.senses if self.entry else ():
            value = sense.values.get(self.seed.dimension)
            of_run = value.before if value and value.review else value
            review = last_reviews.get(sense.concept.id)
            readings.append(SenseReading(sense, self._counts(of_run), self._counts(value), review))
        return readings

    @property
    def taken(self) -> set[str]:
        """The ids of the concepts in which it counts, by the run or by a later review."""
        return {one.sense.concept.id for one in self.senses if one.is_taken}

    def _counts(self, value: Value | None) -> bool:
        if value is None:
            return False
        if not self.seed.value:  # it has no side, so only a share tells
            return any(share.seed == self.seed for share in value.shares)
        return value.origin in _GIVEN and value.score * self.seed.value > 0
