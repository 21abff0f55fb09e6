"""The words that change how the words around them count."""

from dataclasses import dataclass
from enum import IntFlag, auto


class Role(IntFlag):
    """What a word, phrase or mark does in a sentence. It may do several things."""

    NEGATOR = auto()
    PREFIX_NEGATOR = auto()
    SUFFIX_NEGATOR = auto()
    INTENSIFIER = auto()
    DOWNTONER = auto()
    CONTRAST = auto()
    CONCESSION = auto()
    SUPPOSITION = auto()
    EXCESS = auto()
    BREAK = auto()
    IDIOM = auto()
    FUNCTION_WORD = auto()
    ABBREVIATION = auto()
    # A grammar file cannot give the rest: the scorer assigns them.
    MUTED = auto()
    SENTENCE_END = auto()
    PARAGRAPH_END = auto()
    TEXT_END = auto()
    OPENING_QUOTE = auto()
    CLOSING_QUOTE = auto()
    SINGLE_QUOTE = auto()
    SYMBOL = auto()
    FOREIGN_WORD = auto()
    FOREIGN_SCRIPT = auto()


LISTED_ROLES = {
    str(role.name).lower().replace("_", " "): role for role in Role if role < Role.MUTED
}
"""The roles that a grammar file can give, by their names there."""
BEGINS_CLAUSE = Role.BREAK | Role.CONTRAST | Role.CONCESSION | Role.SUPPOSITION
FACTORS = {Role.INTENSIFIER: 1.6, Role.DOWNTONER: 0.6}
"""What a modifier multiplies by, unless its row says otherwise."""


@dataclass(frozen=True, order=True)
class Rule:
    """One row of a grammar list."""

    term: str
    role: Role
    factor: float = 1.0
