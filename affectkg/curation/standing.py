"""Where words stand now, for lists that keep the order of an earlier version."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from affectkg.core.model import Dimension
from affectkg.core.reviews import Decision, Verdict, by_term
from affectkg.curation.wording import Wording
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.word_table import words_of


@dataclass(frozen=True)
class WordStanding:
    """A word's value on one dimension, and the last review of it that is in force."""

    term: str
    dimension: Dimension
    score: float | None = None
    """None if the lexicon has no such value."""
    confidence: float | None = None
    origin: str = ""
    """Empty if the value is not stored."""
    review: Decision | None = None
    deed: str = ""
    """What that review did."""


def standings(lexicon: StoredLexicon, keys: Sequence[tuple[str, str]]) -> list[WordStanding]:
    """Look some terms up, each on one dimension."""
    words = words_of(lexicon).filter(pl.col("term").is_in([term for term, _ in keys]))
    stored = {(row["term"], row["dimension"]): row for row in words.iter_rows(named=True)}
    wording = Wording(lexicon)
    found = []
    for term, dimension in keys:
        standing = WordStanding(term, lexicon.model.dimension(dimension))
        row = stored.get((term, dimension))
        if row:
            standing = replace(
                standing, score=row["score"], confidence=row["confidence"], origin=row["origin"]
            )
        if (row is None or row["reviewed"]) and (reviews := reviews_on(lexicon, term, dimension)):
            standing = replace(standing, review=reviews[-1], deed=wording.deed(reviews[-1]))
        found.append(standing)
    return found


def reviews_on(lexicon: StoredLexicon, term: str, dimension: str) -> list[Decision]:
    """List the reviews in force on a word and its senses that bear on one dimension."""
    in_force = by_term(lexicon.decisions_on(term)).get(term, [])
    return [decision for decision in in_force if decision.scores_on([dimension])]


def requests_to_reach(
    lexicon: StoredLexicon, wanted: Iterable[Decision], *, after_review: int
) -> list[Decision]:
    """Work out the requests that leave each of some words with just one wanted decision.

    Each of those is on one dimension, and an undo stands for none. It replaces what was decided
    after some review's number. So asking twice, as after a lost connection, does no harm.
    """
    requests = []
    for decision in wanted:
        [dimension] = decision.scores
        earlier = [
            one
            for one in reviews_on(lexicon, decision.term, dimension)
            if one.number > after_review and not one.synset
        ]
        if len(earlier) == 1 and _is_same(earlier[0], decision):
            continue
        requests += [
            Decision(Verdict.UNDO, one.term, undoes=one.number, author=decision.author)
            for one in reversed(earlier)
        ]
        if decision.verdict is not Verdict.UNDO:
            requests.append(decision)
    return requests


def _is_same(stored: Decision, wanted: Decision) -> bool:
    if stored.verdict is not wanted.verdict:
        return False
    return wanted.verdict is not Verdict.SET or stored.scores == wanted.scores
