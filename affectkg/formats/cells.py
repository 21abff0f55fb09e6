"""What one cell says, as people type it: a number, a name, or an item of a list."""

import re

from affectkg.core.terms import PARTS_OF_SPEECH, normalise

MAX_TERM_LENGTH = 200
MAX_NAME_LENGTH = 100
BULLET = re.compile(r"[-*\u2022\u2023\u2013\u2014\u00b7\u25aa\u25cf\u25e6\uf0b7]|\(?[0-9]{1,3}[.)]")
"""What stands before an item of a typed or pasted list."""
_BULLETED = re.compile(rf"\s*(?:{BULLET.pattern})\s*(?=[^\W\d]{{2}}|[^\W\d][ -])")
_NUMBER = re.compile(r"[+-]? ?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?( ?%)?")
_POS_NAMES = {
    **{letter: letter for letter in PARTS_OF_SPEECH},
    **{name: letter for letter, name in PARTS_OF_SPEECH.items()},
    **{"adj": "a", "s": "a", "adv": "r", "": ""},
}


def part_of_speech(text: str) -> str | None:
    """Give a part of speech its letter. An empty cell stays empty, and anything else is None.

    >>> part_of_speech("Adj."), part_of_speech("pronoun")
    ('a', None)
    """
    return _POS_NAMES.get(normalise(text).rstrip("."))


def without_bullet(item: str) -> str:
    """Take the bullet or number off an item of a list.

    >>> without_bullet("2) quiet"), without_bullet("- kind"), without_bullet("2.0")
    ('quiet', 'kind', '2.0')
    """
    bullet = _BULLETED.match(item)
    return item[bullet.end() :] if bullet else item


def dimension_name(text: str) -> str:
    """Spell a dimension or category one way, keeping any underscores."""
    return "_".join(normalise(part) for part in text.split("_")).rstrip(".:")


def parse_number(text: str) -> float | None:
    """Read a number as people type it. No seed value is large enough for a thousands mark.

    >>> parse_number("-0,5"), parse_number("80%"), parse_number("nan")
    (-0.5, 0.8, None)
    """
    text = normalise(text)
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", ".").replace(" ", "").rstrip("%"))
    return number / 100 if text.endswith("%") else number
