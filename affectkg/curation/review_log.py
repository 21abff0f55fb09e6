"""A version's reviews together with new ones, read term by term.

A review then costs the same however many came before it.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable

from affectkg.core.reviews import Decision, by_term
from affectkg.lexicons.stored import StoredLexicon


class ReviewLog:
    """A term is `in` it if a review of its word, or of a sense, is in force."""

    def __init__(self, lexicon: StoredLexicon) -> None:
        self.made: list[Decision] = []
        """The new decisions, numbered."""
        self.stored_on = functools.cache(lexicon.decisions_on)
        """Gives all stored reviews of a term, oldest first."""
        self._lexicon = lexicon
        self._made_on: defaultdict[str, list[Decision]] = defaultdict(list)

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and bool(self.in_force_on(term))

    def add(self, decision: Decision) -> None:
        """Add a new decision."""
        self.made.append(decision)
        self._made_on[decision.term].append(decision)

    def replace_made(self, decisions: Iterable[Decision]) -> None:
        """Put other decisions in the place of all new ones."""
        self.made = []
        self._made_on.clear()
        for decision in decisions:
            self.add(decision)

    def whole(self) -> list[Decision]:
        """List all reviews, oldest first. This alone reads every stored one."""
        return self._lexicon.decisions + self.made

    def made_on(self, term: str) -> list[Decision]:
        """List the new decisions on a term."""
        return self._made_on.get(term, [])

    def on(self, term: str) -> list[Decision]:
        """List all reviews of a term, with its blocks, its undone reviews and their undoing."""
        return self.stored_on(term) + self.made_on(term)

    def in_force_on(self, term: str) -> list[Decision]:
        """List the decisions in force on a word and its senses, oldest first."""
        return by_term(self.on(term)).get(term, [])

    def around(self, number: int) -> list[Decision]:
        """List all reviews of the term that one review is of."""
        if stored := self._lexicon.find_decision(number):
            return self.on(stored.term)
        return self.made
