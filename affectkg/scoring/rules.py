"""What negators, modifiers, contrast and quotation marks do to matches, by word order alone."""

from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import Role
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.matching import Units

MODIFIERS = Role.INTENSIFIER | Role.DOWNTONER
_NEGATION_REACH = 6  # units
_DOUBLE_NEGATION_REACH = 2
_BEFORE_CONTRAST, _AFTER_CONTRAST = 0.6, 1.3


@dataclass(frozen=True)
class Scope:
    """For each match, what acts on it."""

    negated: Flags
    modifier: Floats
    operators: Ints
    """The units that acted on some match, and so are no matches themselves."""


def scope_by_order(units: Units, matches: Ints, glossary: CompiledLexicon) -> Scope:
    """A negator reaches a few units on within its clause; a modifier reaches the next."""
    negators = np.flatnonzero(units.having(Role.NEGATOR))
    negator = _last(negators, matches - 1)
    clause = _last(np.flatnonzero(units.having(Role.BREAK | Role.CONTRAST)), matches)
    reached = (negator >= np.maximum(clause, 0)) & (matches - negator <= _NEGATION_REACH)
    earlier = _last(negators, negator - 1)
    doubled = (earlier >= np.maximum(clause, 0)) & (negator - earlier <= _DOUBLE_NEGATION_REACH)

    modifier, operators = np.ones(len(matches)), [negator[reached]]
    modified = np.ones(len(matches), bool)
    for back in (1, 2):  # before the first unit lies the last, which closes a text
        before = np.maximum(matches - back, -1)
        modified &= (units.roles[before] & int(MODIFIERS)) != 0
        modifier[modified] *= glossary.key_factor[units.keys[before[modified]]]
        operators.append(before[modified])
    return Scope(reached & ~doubled, modifier, np.concatenate(operators))


def affixed(units: Units, matches: Ints) -> Flags:
    """Tell which matches are negated as in "non-toxic" and "trouble-free"."""
    flags: Flags = (
        (units.roles[matches - 1] & int(Role.PREFIX_NEGATOR))
        | (units.roles[matches + 1] & int(Role.SUFFIX_NEGATOR))
    ) != 0
    return flags


def clause_weights(units: Units, places: Ints) -> Floats:
    """Weigh units: what follows a sentence's last "but" counts more, what is conceded less."""
    contrasts = np.flatnonzero(units.having(Role.CONTRAST))
    last_contrast = np.full(len(units.sentence_ends), -1)
    last_contrast[units.sentence[contrasts]] = contrasts
    contrast = last_contrast[units.sentence[places]]
    weights = np.where(
        contrast < 0, 1, np.where(places < contrast, _BEFORE_CONTRAST, _AFTER_CONTRAST)
    )
    if units.having(Role.CONCESSION).any():
        openers = np.flatnonzero(units.having(Role.BREAK | Role.CONTRAST | Role.CONCESSION))
        conceded = (units.roles[_last(openers, places)] & int(Role.CONCESSION)) != 0
        weights[conceded] = _BEFORE_CONTRAST
    return weights


def quoted(units: Units, places: Ints) -> Flags:
    """Tell which units are in quotation marks. An open double one runs to the paragraph's end."""
    inside = np.zeros(len(places), bool)
    quotes = units.having(Role.OPENING_QUOTE | Role.CLOSING_QUOTE)
    singles = units.having(Role.SINGLE_QUOTE)
    for kind in (~singles, singles):
        marks = np.flatnonzero((quotes & kind) | units.having(Role.PARAGRAPH_END))
        following = marks.searchsorted(places)
        opened = (units.roles[marks[following - 1]] & int(Role.OPENING_QUOTE)) != 0
        closed = (units.roles[marks[following]] & int(Role.CLOSING_QUOTE)) != 0
        inside |= opened & closed if kind is singles else opened
    return inside


def _last(marked: Ints, places: Ints) -> Ints:
    """Find the last marked unit up to each place, or -1."""
    found: Ints = np.concatenate([marked, [-1]])[marked.searchsorted(places, "right") - 1]
    return found
