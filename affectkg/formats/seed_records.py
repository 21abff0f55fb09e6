"""A seed as it was written, whatever the file's format, and what it means."""

import re
from dataclasses import dataclass

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.terms import PARTS_OF_SPEECH, normalise, synset_id, synset_key
from affectkg.errors import InputError
from affectkg.formats.columns import POLES

MAX_TERM_LENGTH = 200
POS_NAMES = {
    **{letter: letter for letter in PARTS_OF_SPEECH},
    **{name: letter for letter, name in PARTS_OF_SPEECH.items()},
    **{"adj": "a", "s": "a", "adv": "r", "": ""},
}
BULLET = re.compile(r"[-*\u2022\u2023\u2013\u2014\u00b7\u25aa\u25cf\u25e6\uf0b7]|\(?[0-9]{1,3}[.)]")
"""What stands before an item of a typed or pasted list."""
_BULLETED = re.compile(rf"\s*(?:{BULLET.pattern})\s*(?=[^\W\d]{{2}}|[^\W\d][ -])")
_NUMBER = re.compile(r"[+-]? ?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?( ?%)?")


@dataclass(frozen=True)
class SeedRecord:
    """The cells of one seed. `value` is None if the file has no place for it."""

    place: str
    term: str = ""
    synset: str = ""
    pos: str = ""
    dimension: str = ""
    category: str = ""
    value: str | None = None

    def interpret(self, limit: float = 1) -> Seed:
        """Work out the seed. Its dimension is empty if the record names none.

        `limit` is the largest absolute value allowed.
        """
        term, synset = normalise(without_bullet(self.term)), self.synset
        if synset_key(term) and not synset:
            term, synset = "", term
        if not term and not synset:
            raise self._fault("the row has no term. Add one, or delete the row")
        if len(term) > MAX_TERM_LENGTH:
            raise self._fault(f"the term is longer than {MAX_TERM_LENGTH} characters")
        if synset and not synset_id(synset):
            raise self._fault(f"{synset!r} is not a synset id such as 01148283-a")
        if (pos := POS_NAMES.get(normalise(self.pos).rstrip("."))) is None:
            raise self._fault(
                f"{self.pos!r} is not a part of speech. Use noun, verb, adjective or adverb"
            )
        dimension, value = self._rating()
        if not abs(value) <= limit:
            raise self._fault(
                f"the value {value:g} is outside -{limit:g}..{limit:g}. Rescale the values"
            )
        return Seed(term, dimension, value, pos, synset_id(synset) or "", self.place)

    def _rating(self) -> tuple[str, float]:
        dimension, category = dimension_name(self.dimension), dimension_name(self.category)
        value = None if self.value is None else normalise(self.value)
        if value is None and parse_number(self.category) is not None:
            category, value = "", self.category
        elif value in POLES or value == "neutral":
            category, value = value, None
        if (dimension in POLES or dimension == "neutral") and not category:
            dimension, category = "", dimension
        if category == "neutral":
            return dimension, 0.0
        if category not in POLES:
            return dimension or category, 1.0 if value is None else self._number(value)
        axis, sign = POLES[category]
        strength = self._number(value) if value else 1.0
        if sign > 0 > strength:
            raise self._fault(f"the value {value} contradicts the category {category!r}")
        return dimension or axis, sign * abs(strength)

    def _number(self, text: str) -> float:
        if (number := parse_number(text)) is None:
            what = f"the value {text!r} is not a number" if text else "the value is empty"
            raise self._fault(f"{what}. Give a number, such as -0.5")
        return round(number, DECIMALS)

    def _fault(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}.")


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
