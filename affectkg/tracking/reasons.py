"""The reason that a sentence gives for its score on a dimension.

"Great" is no reason for a score on comfort, and "seats" is none either. So a reason is the word
that moved the score most, with its negator and the word that names the topic: "great seats".
"""

import re

import numpy as np
import polars as pl

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import BEGINS_CLAUSE, Role
from affectkg.scoring import clauses
from affectkg.scoring.engine import Analysis
from affectkg.scoring.relevance import RELEVANT
from affectkg.scoring.rules import MODIFIERS
from affectkg.scoring.totals import rounded
from affectkg.tracking.brands import NAME_STAND_IN
from affectkg.tracking.measures import Measure

_TURNING = Role.NEGATOR | Role.PREFIX_NEGATOR | Role.EXCESS
_GRAMMAR = _TURNING | MODIFIERS | BEGINS_CLAUSE | Role.FUNCTION_WORD | Role.MUTED
_FAINTEST_AMOUNT = 0.1  # a score that is spread over fainter words has no one reason
_NEGATOR_OFFSETS = np.array([-1, -2, -3])
_TOPIC_OFFSETS = np.arange(-4, 5)
_CLEARLY_RELEVANT = 0.75  # such a word needs no other to say what it is about
_RELEVANCE_LOST_PER_UNIT = 0.03  # of two words that name the topic equally, the nearer is taken
# Up to two words are quoted between the parts of a reason, as in "seats were too narrow".
_SHORT_GAP = re.compile(
    rf"(?:n\Wt)?(?:\s(?!{NAME_STAND_IN}\s)[^\W\d]+(?:['\u2019]\w+)?){{0,2}}[\s-]"
)
_CLIPPED_NOT = re.compile(r"^n\W?t\b")  # what is left of "didn't"


def unit_spans(analysis: Analysis, firsts: Ints, lasts: Ints) -> pl.DataFrame:
    """Give the `number` of the text that each run of units is in, and its `start` and `end`."""
    units, tokens = analysis.units, analysis.tokens
    spans = {
        "number": units.sentence_text[units.sentence[firsts]],
        "start": tokens.start[units.first_token[firsts]],
        "end": tokens.end[units.first_token[lasts + 1] - 1],
    }
    return pl.DataFrame(spans).cast(pl.UInt32)


class Reasons:
    """Finds the reasons in an analysis of sentences."""

    def __init__(self, analysis: Analysis, match_terms: pl.Series) -> None:
        units = analysis.units
        self._analysis = analysis
        self._terms = match_terms.to_list()
        self._row = units.sentence_text[units.sentence]
        begins_clause = clauses.begins_clause(units, analysis.relevance.has_feeling)
        self._clause = clauses.numbered(begins_clause)
        self._is_turning = units.having(_TURNING)
        self._match = np.full(len(units.keys), -1)
        self._match[analysis.matches.unit] = np.arange(len(match_terms))
        self._credited = self._credited_words()

    def of(self, measure: Measure, is_about: Flags) -> pl.DataFrame:
        """Give the span, `text` and `amount` of the reason of each text about a dimension."""
        scores = self._analysis.totals.text_scores[:, measure.index]
        directions = np.sign(scores) * is_about
        words, amounts = self._strongest_words(measure.index, directions)
        negators = self._negators(words)
        topics = self._topic_words(words, measure.index)

        # A word is a reason alone if it means by itself what it adds, as "help" in a plea does not.
        is_clear = (negators != words) | (self._values(words, measure.index) * amounts > 0)
        if measure.definition.is_topical:
            is_clear &= self._analysis.relevance.of_units[words, measure.index] >= RELEVANT
        kept = is_clear | (topics != words)
        reasons = np.column_stack([words, negators, topics])[kept]
        texts = pl.Series([self._wording(*units) for units in reasons.tolist()], dtype=pl.String)
        spans = unit_spans(self._analysis, reasons.min(axis=1), reasons.max(axis=1))
        return spans.with_columns(text=texts, amount=amounts[kept])

    def _credited_words(self) -> Ints:
        """Give each match's word, or -1. The encoder hears the blame of "no legroom" in "no"."""
        units, places = self._analysis.units, self._analysis.matches.unit
        is_content = ~units.having(_GRAMMAR) | units.having(Role.SYMBOL)
        content = np.append(np.flatnonzero(is_content), len(units.keys) - 1)
        following = content[content.searchsorted(places)]
        is_found = is_content[following] & (self._clause[following] == self._clause[places])
        return np.where(is_found, following, -1)

    def _strongest_words(self, dimension: int, directions: Floats) -> tuple[Ints, Floats]:
        """Find the word that adds most in each text's direction, and what it adds."""
        is_credited = self._credited >= 0
        added = self._analysis.totals.match_amounts[is_credited, dimension]
        amounts = rounded(
            np.bincount(self._credited[is_credited], added, len(self._row)).astype(float)
        )
        words = np.flatnonzero(amounts * directions[self._row] >= _FAINTEST_AMOUNT)
        # Of two words that add about as much, the one on the topic says more.
        strengths = np.abs(amounts[words]) * (
            1 + self._analysis.relevance.of_units[words, dimension]
        )
        ranked = words[np.argsort(-strengths, kind="stable")]
        _, firsts = np.unique(self._row[ranked], return_index=True)
        return ranked[firsts], amounts[ranked[firsts]]

    def _neighbours(self, words: Ints, offsets: Ints) -> Ints:
        """Give a row of units around each word. It stands in for those outside its clause."""
        near = (words[:, None] + offsets).clip(0, len(self._clause) - 1)
        return np.where(self._clause[near] == self._clause[words, None], near, words[:, None])

    def _negators(self, words: Ints) -> Ints:
        """Find a negator shortly before each word, or else give the word itself."""
        near = self._neighbours(words, _NEGATOR_OFFSETS)
        nearest = near[np.arange(len(words)), self._is_turning[near].argmax(axis=1)]
        return np.where(self._is_turning[nearest], nearest, words)

    def _topic_words(self, words: Ints, dimension: int) -> Ints:
        """Find what names the topic best around each word, or else give the word itself."""
        relevance = self._analysis.relevance.of_units[:, dimension]
        near = self._neighbours(words, _TOPIC_OFFSETS)
        fitness = relevance[near] - _RELEVANCE_LOST_PER_UNIT * np.abs(near - words[:, None])
        best = near[np.arange(len(words)), fitness.argmax(axis=1)]
        is_needed = (relevance[words] < _CLEARLY_RELEVANT) & (relevance[best] >= RELEVANT)
        return np.where(is_needed, best, words)

    def _values(self, words: Ints, dimension: int) -> Floats:
        """Give words their own values, reversed if they are negated. One with no match has 0."""
        matches = self._analysis.matches
        match = self._match[words]
        values: Floats = matches.base[match, dimension] * np.where(matches.negated[match], -1, 1)
        return values * (match >= 0)

    def _wording(self, word: int, negator: int, topic: int) -> str:
        """Quote a reason. A lone word goes by its term, so that its forms add up."""
        if negator == topic == word:
            return str(self._terms[self._match[word]])
        first, last = sorted((word, topic))
        is_one_phrase = first == last or _SHORT_GAP.fullmatch(self._between(first, last))
        negation = self._negation(word, negator, first if negator < first else last)
        if is_one_phrase:
            quotes_negator = first < negator < last
            return ("" if quotes_negator else negation) + self._written(first, last)
        before, after = self._written(first, first), self._written(last, last)
        if negator <= first:
            return f"{negation}{before} \u2026 {after}"
        return f"{before} \u2026 {negation}{after}"

    def _negation(self, word: int, negator: int, following: int) -> str:
        """Give what negates a word, to go before the `following` unit of its reason."""
        match = self._match[word]
        is_negated = match >= 0 and self._analysis.matches.negated[match]
        if negator == word:
            return "not " if is_negated else ""
        # "Don't feel safe" is "not safe", but "can't get an agent" needs all its words.
        last = negator if is_negated else following - 1
        return _CLIPPED_NOT.sub("not", self._written(negator, last)) + " "

    def _written(self, first: int, last: int) -> str:
        """Give a run of units as it was written, in lower case."""
        return self._text(first)[self._start(first) : self._end(last)].lower()

    def _between(self, before: int, after: int) -> str:
        return self._text(before)[self._end(before) : self._start(after)].lower()

    def _text(self, unit: int) -> str:
        return str(self._analysis.texts[self._row[unit]])

    def _start(self, unit: int) -> int:
        return int(self._analysis.tokens.start[self._analysis.units.first_token[unit]])

    def _end(self, unit: int) -> int:
        return int(self._analysis.tokens.end[self._analysis.units.first_token[unit + 1] - 1])
