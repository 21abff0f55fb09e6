"""The names of brands, and finding them in texts: as words, and in handles and hashtags."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.lexicons.arguments import as_list

NAME_STAND_IN = "it"

# What stands beside a company's name in its own tags and in those of its customers.
_TAG_PREFIXES = "ask|boycott|fly|love|official|shop|team|thanks"
_TAG_SUFFIXES = (
    "air|airlines?|airways|bank|corp|group|hotels?|hq|inc|ltd|mobile|motors?|official|plc|stores?"
    "|assist|cares?|help|news|service|support|team|uk|usa?|fail|rocks|sucks?|sux"
)
# Letters that a coined name needs, lest it turn up in a tag by chance, as Nike does in #moniker.
_SAFE_ANYWHERE = 6
_SAFE_AT_THE_START = 4
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Dictionary:
    """The lower-case terms of a language, which tell how easily a name is mistaken."""

    words: pl.Series
    everyday_words: pl.Series
    proper_names: pl.Series

    def has(self, name: str) -> bool:
        """Tell whether a name is a word at all."""
        return (self.words == name.lower()).any()

    def is_everyday(self, name: str) -> bool:
        """Tell whether a name is also a common word."""
        return (self.everyday_words == name.lower()).any()


@dataclass(frozen=True)
class NamePatterns:
    """Regular expressions for one name of a brand."""

    in_text: str
    in_tag: str | None
    """What follows @ or #. Its two groups are the parts before and after the name."""
    lookalike: str
    """Its letters in any case and spacing, or within any tag."""


@dataclass(frozen=True)
class Brand:
    """A brand as results call it, and the names that texts call it."""

    label: str
    names: tuple[NamePatterns, ...]
    namesakes: tuple[str, ...]
    """Patterns for other things with its name in theirs, as "United States" is for United."""

    @classmethod
    def named(cls, label: str, names: Iterable[str], dictionary: Dictionary) -> "Brand":
        """Make a brand. Its names are also found without their accents."""
        spellings = {spelling for name in names for spelling in (name, _without_accents(name))}
        longest_first = sorted(spellings, key=lambda name: (-len(name), name))
        if len(longest_first[0]) > _LONGEST_NAME:
            raise InputError(
                f"{longest_first[0][:40]!r}... is too long for the name of a brand. "
                f"The limit is {_LONGEST_NAME} characters."
            )
        namesakes = {other for name in spellings for other in _namesakes(name, dictionary)}
        namesakes -= set(map(normalise, spellings))
        return cls(
            label,
            tuple(_patterns(name, dictionary) for name in longest_first),
            tuple(f"(?i:{_whole_words(other)})" for other in sorted(namesakes)),
        )

    def is_named_in(self, texts: pl.Series) -> pl.Series:
        """Tell which texts name the brand."""
        tags = [f"[@#]{name.in_tag}" for name in self.names if name.in_tag]
        pattern = "|".join([*(name.in_text for name in self.names), *tags])
        named = texts.str.contains(pattern)
        if self.namesakes:
            rest = texts.filter(named).str.replace_all("|".join(self.namesakes), " ")
            named.scatter(named.arg_true(), rest.str.contains(pattern))
        return named

    def lookalikes(self, texts: pl.Series) -> Counter[str]:
        """Count texts by the first thing in them that resembles one of the brand's names."""
        pattern = "|".join(name.lookalike for name in self.names)
        found = texts.filter(texts.str.contains(pattern))
        if self.namesakes:
            found = found.str.replace_all("|".join(self.namesakes), " ")
        return Counter(found.str.extract(pattern, 0).drop_nulls())


def names_by_brand(
    given: str | Sequence[str] | Mapping[str, Sequence[str]],
) -> dict[str, list[str]]:
    """Read `NAME=OTHER,OTHER` or a mapping. The names of a brand that is given twice add up.

    >>> names_by_brand(["Sunjet=SJ", "SUNJET=SunJ"])
    {'Sunjet': ['Sunjet', 'SJ', 'SUNJET', 'SunJ']}
    """
    if isinstance(given, Mapping):
        pairs = [(label, as_list(others)) for label, others in given.items()]
    else:
        parts = (brand.partition("=") for brand in as_list(given))
        pairs = [(label, others.split(",")) for label, _, others in parts]
    labels: dict[str, str] = {}
    names: dict[str, list[str]] = {}
    for label, others in pairs:
        if not label.strip():
            raise InputError("A brand needs a name, as in Nestle or Nestle=Nescafe,KitKat.")
        first_label = labels.setdefault(brand_key(label), label.strip())
        spellings = [name.strip() for name in (label, *others) if name.strip()]
        names.setdefault(first_label, []).extend(spellings)
    return names


def brand_key(name: str) -> str:
    """Spell a brand so that "ACME Inc." and "Acme Inc" are one."""
    return normalise(name).rstrip(".")


def labels_by_key(names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Give the brand that each name's key stands for in a column of brands."""
    others = {brand_key(name): label for label in names for name in names[label]}
    return others | {brand_key(label): label for label in names}


def without_names(texts: pl.Series, brands: Sequence[Brand]) -> pl.Series:
    """Put "it" for each name, or "Best Buy" would always be praised. A hashtag keeps its rest."""
    names = [name for brand in brands for name in brand.names]
    if not names:
        return texts
    for name in names:
        if name.in_tag:
            texts = texts.str.replace_all(f"#{name.in_tag}", f"#${{1}} {NAME_STAND_IN} #${{2}}")
    longest_first = sorted((name.in_text for name in names), key=len, reverse=True)
    return texts.str.replace_all("|".join(longest_first), NAME_STAND_IN)


def _patterns(name: str, dictionary: Dictionary) -> NamePatterns:
    """Write the patterns for a name. docs/tracking.md has the rules, under Mentions."""
    in_any_case = f"(?i:{_whole_words(name)})"
    in_text = in_any_case
    if not name.islower() and dictionary.is_everyday(name):
        in_text = f"{_whole_words(name)}|{_whole_words(name.upper())}"
    letters = "".join(filter(str.isalnum, name))
    if len(letters) < 2 or re.search(r"[#@+]", name):  # such as C++, which no tag can spell
        return NamePatterns(in_text, in_tag=None, lookalike=in_any_case)

    words = re.findall(r"[^\W_]+", name)
    run_together = f"(?i:{'_?'.join(words)})"
    before, after = _rest_of_tag(letters, dictionary)
    lookalike = rf"\b(?i:{'[ -]?'.join(letters)})\b"
    if len(letters) >= _SAFE_AT_THE_START:
        lookalike = rf"[@#]\w*{run_together}\w*|{lookalike}"
    return NamePatterns(in_text, rf"({before}){run_together}({after})\b", lookalike)


def _rest_of_tag(letters: str, dictionary: Dictionary) -> tuple[str, str]:
    """Give patterns for what may stand before and after a name in a handle or hashtag."""
    is_coined = not dictionary.has(letters)
    if is_coined and len(letters) >= _SAFE_ANYWHERE:
        return r"\w*?", r"\w*"
    before = f"(?i:(?:{_TAG_PREFIXES})_?)?"
    after = rf"(?i:_?(?:{_TAG_SUFFIXES})){{0,3}}[_\d]*"
    if is_coined and len(letters) >= _SAFE_AT_THE_START:
        after += r"|(?:\p{Lu}\p{Ll}|[_\d])\w*"  # anything that clearly starts a new word
    return before, after


def _namesakes(name: str, dictionary: Dictionary) -> list[str]:
    """List the longer proper names that have an everyday word in them."""
    if not dictionary.is_everyday(name):  # "Walt Disney" may well mean Disney
        return []
    word = pl.escape_regex(name.lower())
    others = dictionary.proper_names
    return others.filter(others.str.contains(f"(?:^| ){word} | {word}$")).to_list()


def _whole_words(name: str) -> str:
    """Match a name with either apostrophe, and with its words apart, hyphenated or joined."""
    pattern = r"[\s-]*".join(pl.escape_regex(word) for word in name.split())
    pattern = re.sub("['\u2019]", "['\u2019]", pattern)
    start = r"\b" if name[0].isalnum() else ""
    end = r"\b" if name[-1].isalnum() else ""
    return start + pattern + end


def _without_accents(name: str) -> str:
    decomposed = unicodedata.normalize("NFD", name)
    plain = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return plain if plain and plain.isascii() else name
