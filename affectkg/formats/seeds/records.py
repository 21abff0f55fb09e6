"""A seed as it was written, whatever the file's format, and what it means."""

from dataclasses import dataclass, replace

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.terms import normalise, synset_id, synset_key
from affectkg.errors import InputError
from affectkg.formats.cells import (
    MAX_TERM_LENGTH,
    dimension_name,
    parse_number,
    part_of_speech,
    without_bullet,
)
from affectkg.formats.columns import ABOUT, OPPOSITES, POLES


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

    @property
    def is_about(self) -> bool:
        """Whether it only names a topic, whichever cell says so."""
        return ABOUT in map(dimension_name, (self.dimension, self.category, self.value or ""))

    def interpret(self, limit: float = 1) -> Seed:
        """Work out the seed. Its dimension is empty if the record names none.

        `limit` is the largest absolute value allowed.
        """
        term = normalise(without_bullet(self.term))
        synset = self.synset
        if synset_key(term) and not synset:
            synset = term
            term = ""
        if not term and not synset:
            raise self._fault("the row has no term. Add one, or delete the row")
        if len(term) > MAX_TERM_LENGTH:
            raise self._fault(f"the term is longer than {MAX_TERM_LENGTH} characters")
        if synset and not synset_id(synset):
            raise self._fault(f"{synset!r} is not a synset id such as 01148283-a")
        pos = part_of_speech(self.pos)
        if pos is None:
            raise self._fault(
                f"{self.pos!r} is not a part of speech. Use noun, verb, adjective or adverb"
            )
        dimension, value = (self._topic(), 0.0) if self.is_about else self._rating()
        if not abs(value) <= limit:
            raise self._fault(
                f"the value {value:g} is outside -{limit:g}..{limit:g}. Rescale the values"
            )
        synset = synset_id(synset) or ""
        return Seed(term, dimension, value, pos, synset, self.place, about=self.is_about)

    def _topic(self) -> str:
        """Work out the dimension that a word is about. Beside `about`, a number is a mere tick."""
        value = self.value or ""
        if dimension_name(value) not in ("", ABOUT) and self._number(value) < 0:
            raise self._fault(
                f"a word that is {ABOUT!r} a topic has no value such as {value}. "
                "Clear it, and give the value in a row of its own"
            )
        name = dimension_name(self.dimension)
        if name in ("", ABOUT):
            name = dimension_name(self.category)
        if name in POLES:
            return POLES[name][0]
        return "" if name == ABOUT else name

    def _rating(self) -> tuple[str, float]:
        """Work out the dimension and value, whichever cells the pole and the number are in."""
        dimension = dimension_name(self.dimension)
        category = dimension_name(self.category)
        value = None if self.value is None else normalise(self.value)
        if value is None and parse_number(self.category) is not None:
            value = self.category
            category = ""
        elif value in POLES or value == "neutral":
            category = value
            value = None
        if (dimension in POLES or dimension == "neutral") and not category:
            category = dimension
            dimension = ""
        if category == "neutral":
            return dimension, 0.0
        if category not in POLES:
            return dimension or category, 1.0 if value is None else self._number(value)
        axis, sign = POLES[category]
        strength = self._number(value) if value else 1.0
        if sign > 0 and strength < 0:
            raise self._fault(f"the value {value} contradicts the category {category!r}")
        return dimension or axis, sign * abs(strength)

    def _number(self, text: str) -> float:
        if (number := parse_number(text)) is None:
            what = f"the value {text!r} is not a number" if text else "the value is empty"
            raise self._fault(f"{what}. Give a number, such as -0.5")
        return round(number, DECIMALS)

    def _fault(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}.")


def with_opposites_as_poles(records: list[SeedRecord]) -> list[SeedRecord]:
    """Rename categories such as "good" and "bad" to the poles that they are."""

    def category_of(record: SeedRecord) -> str:
        if record.category and record.dimension:  # a pole of a dimension of its own
            return ""
        return dimension_name(record.category or record.dimension)

    categories = {category_of(record) for record in records if record.value is None}
    poles: dict[str, str] = {}
    for opposites, their_poles in OPPOSITES.items():
        if categories.issuperset(opposites):
            poles.update(zip(opposites, their_poles, strict=True))
    renamed = []
    for record in records:
        pole = poles.get(category_of(record))
        renamed.append(replace(record, dimension="", category=pole) if pole else record)
    return renamed
