"""How far texts are about each topical dimension, and which of their words speak of it.

Some words name a topic, as "waiter" names service. What another word says counts for the topics
that are named nearest to it. See "Topics" in docs/scoring.md.
"""

import functools
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints, row_maxima
from affectkg.core.grammar import Role
from affectkg.scoring import clauses
from affectkg.scoring.matching import Units

RELEVANT = 0.5
"""From this relevance on, a text is taken to be about a topic."""

# Distances are whole numbers, so that none is rounded differently for the texts before it.
_WORD_DISTANCE = 12
_CLAUSE_DISTANCE = 100
_MAIN_CLAUSE_DISTANCE = 100  # on top of a clause's
_PARAGRAPH_DISTANCE = 100_000
_FADING_DISTANCE = 100  # over which a topic's reach falls by the factor e
_RIVALRY = 1.0  # a topic also loses this part of its lag behind the one that is named nearest
_FULL_REACH = 0.6  # a topic that is named this clearly takes all that is said of it
_FAINTEST_REACH = 2e-5
_OFF_TOPIC_REACH = 0.05  # a word with less on every topic counts on none
# A word's relevance is a mean over all its senses, so a third is much.
_LISTED_TO_NAMED = (0.05, 0.3, 0.8), (0.0, 0.5, 1.0)
_NOWHERE = -(2**60)


def named_by_lexicon(listed: Floats) -> Floats:
    """Turn words' relevance in the lexicon into how far they name each topic, with no context."""
    lead = listed / np.maximum(row_maxima(listed)[:, None], 1e-9)
    named: Floats = np.interp(listed * lead, *_LISTED_TO_NAMED)
    return named


@dataclass(frozen=True)
class Relevance:
    """Arrays have a column for each dimension. Everything is relevant to one with no topic."""

    units: Units
    is_topical: Flags
    of_units: Floats
    """How far each unit itself names each topic, from 0 to 1."""
    has_feeling: Flags
    """Of each unit. It helps to tell a short clause from an item of a list."""

    @classmethod
    def without_topics(cls, units: Units, dimensions: int) -> "Relevance":
        """Stand in for a lexicon that has no topical dimension, at no cost."""
        count = len(units.keys)
        nothing = np.broadcast_to(0.0, (count, dimensions))
        return cls(units, np.zeros(dimensions, bool), nothing, np.broadcast_to(False, count))

    @functools.cached_property
    def of_sentences(self) -> Floats:
        """That of each sentence's clearest word."""
        found = np.zeros((len(self.units.sentence_text), len(self.is_topical)))
        if self.is_topical.any():
            sentences = self.units.sentence[self._naming]
            firsts = np.flatnonzero(np.diff(sentences, prepend=-1))
            found[sentences[firsts]] = np.maximum.reduceat(self._of_naming_units, firsts)
        found[:, ~self.is_topical] = 1
        return found

    @functools.cached_property
    def of_texts(self) -> Floats:
        """That of each text's most relevant sentence, so that mere length adds nothing."""
        first_sentences = np.flatnonzero(np.diff(self.units.sentence_text, prepend=-1))
        return np.maximum.reduceat(self.of_sentences, first_sentences)

    def reach(self, places: Ints) -> Floats:
        """Give how far what some units say is said of each topic, from 0 to 1."""
        reach = np.ones((len(places), len(self.is_topical)))
        if self.is_topical.any():
            nearness = self._log_nearness(places) / _FADING_DISTANCE
            deficit = row_maxima(nearness)[:, None] - nearness
            found = np.exp(nearness - _RIVALRY * deficit) / _FULL_REACH
            found[row_maxima(found) < _OFF_TOPIC_REACH] = 0
            reach[:, self.is_topical] = np.where(found < _FAINTEST_REACH, 0, found.clip(max=1))
        return reach

    def naming_units(self, places: Ints) -> Ints:
        """For each place and topic, find the unit that its reach comes from, or else -1."""
        if not len(self._naming):
            return np.full((len(places), int(self.is_topical.sum())), -1)
        from_left, from_right = self._best_so_far
        # A running maximum changes at the unit that sets it.
        rows = np.arange(len(self._naming))[:, None]
        left_setters = np.where(from_left[1:] != from_left[:-1], rows, 0)
        right_setters = np.where(from_right[:-1] != from_right[1:], rows, rows[-1])
        left = np.maximum.accumulate(left_setters)
        right = np.minimum.accumulate(right_setters[::-1])[::-1]

        following = self._naming.searchsorted(places)
        here = self._positions[places, None]
        is_left = from_left[following] - here > from_right[following] + here
        best = np.where(is_left, left[following - 1], right[following.clip(max=rows[-1])])
        is_named = self._of_naming_units[:, self.is_topical].any(axis=0)
        return np.where(is_named, self._naming[best], -1)

    def _log_nearness(self, places: Ints) -> Ints:
        """For each place and topic, take the best naming word's clearness less its distance."""
        from_left, from_right = self._best_so_far
        following = self._naming.searchsorted(places)
        here = self._positions[places, None]
        best: Ints = np.maximum(
            from_left.take(following, axis=0) - here, from_right.take(following, axis=0) + here
        )
        return best

    @functools.cached_property
    def _best_so_far(self) -> tuple[Ints, Ints]:
        """The best clearness, by position, before each naming unit and from each one on."""
        naming = self._of_naming_units[:, self.is_topical]
        logarithms = np.log(np.where(naming > 0, naming, 1))
        clearness = np.where(
            naming > 0, np.rint(_FADING_DISTANCE * logarithms).astype(int), _NOWHERE
        )
        positions = self._positions[self._naming, None]
        nowhere = np.full((1, naming.shape[1]), _NOWHERE)
        from_left = np.maximum.accumulate(np.vstack([nowhere, clearness + positions]))
        from_right = np.maximum.accumulate(np.vstack([clearness - positions, nowhere])[::-1])[::-1]
        return from_left, from_right

    @functools.cached_property
    def _naming(self) -> Ints:
        """The units that name some topic."""
        return np.flatnonzero(row_maxima(self.of_units))

    @functools.cached_property
    def _of_naming_units(self) -> Floats:
        return self.of_units.take(self._naming, axis=0)

    @functools.cached_property
    def _positions(self) -> Ints:
        """Lay the units out on a line, with gaps between clauses."""
        units = self.units
        steps = np.full(len(units.keys), _WORD_DISTANCE)
        steps[clauses.begins_clause(units, self.has_feeling)] += _CLAUSE_DISTANCE
        steps[clauses.begins_main_clause(units)] += _MAIN_CLAUSE_DISTANCE
        steps[units.having(Role.PARAGRAPH_END)] += _PARAGRAPH_DISTANCE
        return np.cumsum(steps)
