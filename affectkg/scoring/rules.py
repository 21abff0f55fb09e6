"""What negators, modifiers, contrast and quotation marks do to matches, by word order alone."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import BEGINS_CLAUSE, Role
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.matching import Units

MODIFIERS = Role.INTENSIFIER | Role.DOWNTONER
_NEGATION_REACH = 6  # units
_DOUBLE_NEGATION_REACH = 2
_MOST_MODIFIERS = 2  # in a row, as in "really very good"
_WEIGHT_BEFORE_CONTRAST = 0.6
_WEIGHT_AFTER_CONTRAST = 1.3


@dataclass(frozen=True)
class Scope:
    """For each match, what acts on it."""

    negated: Flags
    modifier: Floats
    operators: Ints
    """The units that acted on some match, and so are no matches themselves."""


def scope_by_order(units: Units, matches: Ints, lexicon: CompiledLexicon) -> Scope:
    """A negator reaches a few units on within its clause; a modifier reaches the next."""
    negators = np.flatnonzero(units.having(Role.NEGATOR))
    clause_starts = np.flatnonzero(units.having(Role.BREAK | Role.CONTRAST))
    clause_start = np.maximum(_last_up_to(clause_starts, matches), 0)
    negator = _last_up_to(negators, matches - 1)
    is_reached = (negator >= clause_start) & (matches - negator <= _NEGATION_REACH)
    earlier = _last_up_to(negators, negator - 1)
    is_cancelled = (earlier >= clause_start) & (negator - earlier <= _DOUBLE_NEGATION_REACH)
    operators = [negator[is_reached]]

    modifier = np.ones(len(matches))
    is_modified = np.ones(len(matches), bool)
    for distance in range(1, _MOST_MODIFIERS + 1):
        before = np.maximum(matches - distance, -1)
        is_modified &= units.having_at(before, MODIFIERS)
        modifier[is_modified] *= lexicon.key_factor[units.keys[before[is_modified]]]
        operators.append(before[is_modified])
    return Scope(is_reached & ~is_cancelled, modifier, np.concatenate(operators))


def idle_negators(units: Units, negated_sentences: Ints, may_count: Flags) -> Ints:
    """Find the first negator of each sentence in which no match is negated."""
    negators = np.flatnonzero(units.having(Role.NEGATOR) & may_count)
    is_doubled = np.diff(negators) <= _DOUBLE_NEGATION_REACH
    negators = np.setdiff1d(negators, [negators[:-1][is_doubled], negators[1:][is_doubled]])
    negators = negators[~units.having_at(negators + 1, Role.BREAK)]  # as in "No, it is fine."
    negators = negators[~np.isin(units.sentence[negators], negated_sentences)]
    idle: Ints = negators[np.diff(units.sentence[negators], prepend=-1) > 0]
    return idle


def negated_by_affix(units: Units, matches: Ints) -> Flags:
    """Tell which matches are negated as in "non-toxic" and "trouble-free"."""
    has_prefix = units.having_at(matches - 1, Role.PREFIX_NEGATOR)
    return has_prefix | units.having_at(matches + 1, Role.SUFFIX_NEGATOR)


def negated_by_excess(units: Units, matches: Ints, polarity: Floats) -> Flags:
    """Tell which matches are turned as in "too sweet". "Too bad" stays bad."""
    return units.having_at(matches - 1, Role.EXCESS) & (polarity > 0)


def begins_run_on(matches: Ints, polarity: Floats) -> Flags:
    """Tell which matches begin a clause with no mark before it, as in "no delays lovely crew"."""
    begins = np.zeros(len(matches), bool)
    begins[1:] = (matches[1:] == matches[:-1] + 1) & (polarity[:-1] < 0) & (polarity[1:] > 0)
    return begins


def clause_weights(units: Units, places: Ints) -> Floats:
    """Weigh units: what follows a sentence's last "but" counts more, and what is conceded less.

    What is only wished for, or no longer so, does not count.
    """
    contrasts = np.flatnonzero(units.having(Role.CONTRAST))
    last_contrast = np.full(len(units.sentence_ends), -1)
    last_contrast[units.sentence[contrasts]] = contrasts
    contrast = last_contrast[units.sentence[places]]
    weights = np.where(places < contrast, _WEIGHT_BEFORE_CONTRAST, _WEIGHT_AFTER_CONTRAST)
    weights[contrast < 0] = 1
    clause_start = _last_up_to(np.flatnonzero(units.having(BEGINS_CLAUSE)), places)
    weights[units.having_at(clause_start, Role.CONCESSION)] = _WEIGHT_BEFORE_CONTRAST
    weights[units.having_at(clause_start, Role.SUPPOSITION)] = 0
    return weights


def quoted(units: Units, places: Ints) -> Flags:
    """Tell which units are in quotation marks. An open double one runs to the paragraph's end."""
    is_quote = units.having(Role.OPENING_QUOTE | Role.CLOSING_QUOTE)
    is_single = units.having(Role.SINGLE_QUOTE)
    ends_paragraph = units.having(Role.PARAGRAPH_END)

    doubles = np.flatnonzero((is_quote & ~is_single) | ends_paragraph)
    in_double = units.having_at(doubles[doubles.searchsorted(places) - 1], Role.OPENING_QUOTE)
    # A single one must be closed, since it may be an apostrophe.
    singles = np.flatnonzero(is_single | ends_paragraph)
    following = singles.searchsorted(places)
    is_opened = units.having_at(singles[following - 1], Role.OPENING_QUOTE)
    is_closed = units.having_at(singles[following], Role.CLOSING_QUOTE)
    return in_double | (is_opened & is_closed)


def _last_up_to(marked: Ints, places: Ints) -> Ints:
    """Find the last marked unit up to each place, or -1."""
    found: Ints = np.concatenate([marked, [-1]])[marked.searchsorted(places, "right") - 1]
    return found
