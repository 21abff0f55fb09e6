"""Inflection, made and undone by one set of rules. Every command finds a form's word here."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from affectkg._support import bundled
from affectkg.core.terms import spellings

Inflection = tuple[str, str]
"""A form or a lemma, with the letter of a part of speech, or with the letters of several."""
WordLists = tuple[dict[str, dict[str, int]], list[str], list[Any]]
"""What a `Morphology` is made from."""
ANY_POS = "nvar"
"""The letters of all parts of speech."""

# A form that is also a noun, as "meeting" is, seldom means its verb, so those uses count for more.
_NOUN_WEIGHT = 10
_PARTICLES = ("down", "up", "off", "out", "away", "over", "back", "around")
_OBJECTS = ("me", "us", "you", "him", "her", "it", "them")
_INFLECTED = re.compile(r"(.{2,})(s|ed|ing|er|est)")
_SPELT_LIKE_A_WORD = re.compile(r"[a-z]{3}$")
_ONE_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiou]")


class _Candidate(NamedTuple):
    """A lemma that can make a form. Of several, the greatest wins, field by field."""

    is_listed: bool
    tag_count: int
    length: int
    lemma: str
    parts: str


def regular_forms(lemma: str, pos: str) -> list[str]:
    """Add the regular English endings of a part of speech.

    >>> regular_forms("worry", "v")
    ['worries', 'worried', 'worrying']
    """
    y_becomes_i = lemma.endswith("y") and lemma[-2:-1] not in "aeiou"
    before_ending = lemma[:-1] + "i" if y_becomes_i else lemma
    stem = before_ending.removesuffix("e")
    if pos == "a":
        return [stem + "er", stem + "est"]
    if lemma.endswith(("ch", "o")):  # "matches" and "monarchs", "heroes" and "pianos"
        plurals = [lemma + "es", lemma + "s"]
    elif y_becomes_i or lemma.endswith(("s", "x", "z", "sh")):
        plurals = [before_ending + "es"]
    else:
        plurals = [lemma + "s"]
    if pos == "n":
        return [*plurals, lemma[:-2] + "en"] if lemma.endswith("man") else plurals
    if pos != "v":
        return []
    drops_e = lemma.endswith("e") and not lemma.endswith(("ee", "oe", "ye"))
    return [*plurals, stem + "ed", (lemma[:-1] if drops_e else lemma) + "ing"]


def lemma_in(language: str, word: str) -> str:
    """Undo inflection in a language other than English, if there is a dictionary for it."""
    import simplemma

    try:
        return simplemma.lemmatize(word, language.partition("-")[0]).lower()
    except ValueError:
        return word


def find_lemma(
    term: str, lemmas: Container[str], undo_inflection: Callable[[str], Inflection | None]
) -> Inflection | None:
    """Find a normalised term among some lemmas: in any of its spellings, or else as a form."""
    variants = spellings(term)
    for spelling in variants:
        if spelling in lemmas:
            return spelling, ANY_POS
    return next(filter(None, map(undo_inflection, variants)), None)


class Morphology:
    """English inflection. A form belongs to one word: the one that a wordnet's counts favour."""

    def __init__(
        self,
        counts: Mapping[str, Mapping[str, int]],
        names: Iterable[str],
        irregular: Iterable[tuple[str, str, str]],
    ) -> None:
        """Take the tag counts of lemmas by part of speech, and rows of form, lemma and part."""
        self._counts = counts
        self._names = frozenset(names)
        self._listed_parts: dict[str, str] = {}
        for pos in sorted(counts):
            shared = self._listed_parts.keys() & counts[pos].keys()
            earlier = {lemma: self._listed_parts[lemma] + pos for lemma in shared}
            self._listed_parts |= dict.fromkeys(counts[pos], pos)
            self._listed_parts |= earlier
        self._group_names = frozenset(bundled.word_list("group-names.txt"))
        self._irregular_forms: dict[Inflection, list[str]] = defaultdict(list)
        self._irregular_lemmas: dict[str, list[str]] = defaultdict(list)
        for form, lemma, pos in irregular:
            self._irregular_forms[lemma, pos].append(form)
            self._irregular_lemmas[form].append(lemma)

    def __contains__(self, term: object) -> bool:
        """Tell whether the wordnet has a lemma or name."""
        return term in self._listed_parts or term in self._names

    def lemma(self, form: str, terms: Container[str] = ()) -> Inflection | None:
        """Find the word that a form belongs to, and the parts of speech that the form can be.

        That is a lemma of the wordnet or, failing that, one of a lexicon's own `terms`.
        """
        candidates = []
        for lemma in self._possible_lemmas(form):
            is_listed = lemma in self._listed_parts
            if not (is_listed or lemma in self._names or lemma in terms):
                continue
            parts = "".join(
                [pos for pos in self._parts(lemma) if form in self._inflect(lemma, pos)]
            )
            if parts:
                count = sum(self._counts[pos].get(lemma, 0) for pos in parts)
                candidates.append(_Candidate(is_listed, count, len(lemma), lemma, parts))
        if not candidates:
            return None
        best = max(candidates)
        if form in self._group_names and best.lemma not in self._group_names:
            return None  # "disabled" names people, and takes no value from "disable"
        if self._is_word_of_its_own(form, best.tag_count):
            return None
        return best.lemma, best.parts

    def forms(self, term: str, terms: Container[str] = ()) -> list[Inflection]:
        """List the forms that `lemma` gives to a term, which is one of `terms` if any are given."""
        made = {form for pos in self._parts(term) for form in self._inflect(term, pos)}
        known_terms = terms or {term}
        forms = []
        for form in sorted(made):
            found = self.lemma(form, known_terms)
            if found and found[0] == term:
                forms.append((form, found[1]))
        return forms

    def is_irregular(self, form: str, lemma: str) -> bool:
        """Tell whether the wordnet lists a form under a lemma, whichever word it belongs to."""
        return lemma in self._irregular_lemmas.get(form, ())

    def _parts(self, lemma: str) -> str:
        """Give a word's parts of speech. One that the wordnet lacks may be a noun or a verb."""
        if lemma in self._listed_parts:
            return self._listed_parts[lemma]
        if lemma in self._names:
            return "n"
        return "nv" if _SPELT_LIKE_A_WORD.search(lemma) else ""

    def _is_word_of_its_own(self, form: str, count_of_lemma: int) -> bool:
        """Tell "news", which is no plural of "new", from "disappointed", which is of its verb."""
        if form not in self._listed_parts:
            return False
        # A participle that is listed as an adjective still belongs to its verb.
        parts = "nrv" if form.endswith(("ed", "ing")) else "anrv"
        own_counts = [
            self._counts[pos][form] * (_NOUN_WEIGHT if pos == "n" else 1)
            for pos in parts
            if form in self._counts[pos]
        ]
        return bool(own_counts) and sum(own_counts) >= count_of_lemma

    def _inflect(self, lemma: str, pos: str) -> list[str]:
        """Make all forms of a lemma, also those that `lemma` gives to another word."""
        irregular = self._irregular_forms.get((lemma, pos), [])
        head, _, rest = lemma.partition(" ")
        if rest and pos == "v":
            return self._inflect_verb_phrase(head, rest)
        regular = regular_forms(lemma, pos)
        if pos == "n" and rest.startswith("of "):
            regular += [f"{plural} {rest}" for plural in self._inflect(head, pos)]
        if irregular and f"{lemma}{lemma[-1]}ing" in irregular and _ONE_SYLLABLE.fullmatch(lemma):
            # "Tap" has "tapped", so "taped" is left to "tape".
            regular = [form for form in regular if form.endswith("s")]
        return [*irregular, *regular]

    def _inflect_verb_phrase(self, verb: str, rest: str) -> list[str]:
        """Inflect the first word, and let a pronoun come before a particle: "lets us down"."""
        heads = self._inflect(verb, "v") if verb in self._counts["v"] else []
        forms = [f"{head} {rest}" for head in heads]
        if rest in _PARTICLES:
            forms += [f"{head} {pronoun} {rest}" for head in [verb, *heads] for pronoun in _OBJECTS]
        return forms

    def _possible_lemmas(self, form: str) -> set[str]:
        """Guess widely. `_inflect` then tells which guesses can make the form."""
        lemmas = set(self._without_ending(form))
        head, _, rest = form.partition(" ")
        if rest:
            pronoun, _, particle = rest.partition(" ")
            tails = [rest, particle] if pronoun in _OBJECTS and particle else [rest]
            heads = [head, *self._without_ending(head)]
            lemmas.update(f"{first} {tail}" for first in heads for tail in tails)
        return lemmas - {form}

    def _without_ending(self, form: str) -> Iterator[str]:
        yield from self._irregular_lemmas.get(form, ())
        if form.endswith("men"):
            yield form[:-2] + "an"
        if inflected := _INFLECTED.fullmatch(form):
            stem, ending = inflected.groups()
            yield stem
            yield stem.removesuffix("e") if ending == "s" else stem + "e"
            if stem.endswith(("i", "ie")):
                yield stem.removesuffix("e")[:-1] + "y"
