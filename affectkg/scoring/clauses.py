"""Cutting sentences into clauses, by the grammar's lists and by punctuation."""

import numpy as np

from affectkg._support.arrays import Flags, Ints
from affectkg.core.grammar import Role
from affectkg.scoring.matching import Units

_FEWEST_WORDS = 3
_FEWEST_WORDS_WITH_FEELING = 2  # as in "surly staff, comfy seats"


def begins_main_clause(units: Units) -> Flags:
    """Tell which units begin a sentence, or a contrast or concession in one."""
    begins = units.having(Role.CONTRAST | Role.CONCESSION)
    begins[0] = True
    begins[units.sentence_ends[:-1] + 1] = True
    return begins


def begins_clause(units: Units, has_feeling: Flags) -> Flags:
    """Also cut at commas, "and" and the like, where there is a whole statement on either side.

    So "the food and the wine were good" stays one clause.
    """
    begins = begins_main_clause(units)
    is_break = units.having(Role.BREAK)
    may_begin = begins | (is_break & ~units.having(Role.SENTENCE_END | Role.SYMBOL))
    firsts = np.flatnonzero(may_begin)
    words = np.add.reduceat(~is_break, firsts, dtype=np.int32)
    is_felt = np.logical_or.reduceat(has_feeling, firsts)
    statements = firsts[words >= np.where(is_felt, _FEWEST_WORDS_WITH_FEELING, _FEWEST_WORDS)]
    main_clause = np.flatnonzero(begins).searchsorted(statements, side="right")
    begins[statements[1:][main_clause[1:] == main_clause[:-1]]] = True
    return begins


def numbered(begins: Flags) -> Ints:
    """Give each unit the number of its clause, from 0."""
    return np.cumsum(begins, dtype=np.int64) - 1
