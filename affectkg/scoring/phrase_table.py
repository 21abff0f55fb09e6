"""Deciding what each written word or phrase stands for, where grammar and entries compete."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse

from affectkg.core.grammar import BEGINS_CLAUSE, FACTORS, Role, Rule
from affectkg.core.ratings import Standing
from affectkg.scoring.tokens import MARKS, Tokenizer, is_symbolic

Phrase = tuple[str, ...]
"""One word or more, as the tokenizer spells them."""

# Roles are plain numbers here, since arithmetic on flags is slow.
_BEGINS_CLAUSE = int(BEGINS_CLAUSE)
_STRUCTURAL = _BEGINS_CLAUSE | int(Role.FUNCTION_WORD | Role.IDIOM | Role.MUTED)
_ACTS_ON_OTHERS = int(Role.NEGATOR | Role.INTENSIFIER | Role.DOWNTONER | Role.CONTRAST | Role.MUTED)
_SHORTEST_WORD = 3  # unless it is given; shorter ones are mostly abbreviations


@dataclass(slots=True)
class Meaning:
    """The reading that a phrase matches, if any, and what it does in a sentence."""

    reading: int = -1
    roles: int = 0
    factor: float = 1.0


class PhraseTable:
    """Starts with punctuation and a grammar. Then a lexicon's forms are added."""

    def __init__(self, rules: Sequence[Rule], language: str) -> None:
        self.abbreviations = sorted(
            {rule.term.strip(".") for rule in rules if rule.role is Role.ABBREVIATION}
        )
        suffixes = {_as_suffix(rule.term) for rule in rules if rule.role is Role.SUFFIX_NEGATOR}
        self._tokenizer = Tokenizer(suffixes, self.abbreviations, language)
        self._negators = {
            rule.term for rule in rules if rule.role in (Role.NEGATOR, Role.PREFIX_NEGATOR)
        }
        self._stored: set[Phrase] = set()
        self._split_parts: dict[str, Phrase] = {}  # the same words come up in many phrases
        self.meanings: dict[Phrase, Meaning] = defaultdict(Meaning)
        for mark, roles in MARKS.items():
            self.meanings[(mark,)].roles = int(roles)
        for rule in rules:
            self._add_rule(rule)

    def mute_with_plurals(self, nouns: Iterable[str]) -> None:
        """Keep English nouns from counting, unless they are given."""
        for noun in nouns:
            for form in (noun, f"{noun}s", noun.removesuffix("y") + "ies"):
                self.meanings[self._phrase(form)].roles |= Role.MUTED

    def add_form(self, form: str, *, term: str, reading: int, standing: int) -> None:
        """Let a form of a term match a reading, in place of any that it matched before."""
        phrase = self._phrase(form)
        if not phrase or (len(phrase) == 1 and phrase[0] in MARKS):
            return
        if standing < Standing.GIVEN:
            if "-" in form and " " not in form and any(self._word_roles(phrase)):
                phrase = (form,)  # "with-it" and "know-how" mean something else without hyphens
            is_negator = form == term and form in self._negators
            if is_negator or self._needs_to_be_given(phrase, standing):
                return
        meaning = self._meaning(phrase)
        if standing > Standing.REASONED:
            self._stored.add(phrase)
        if standing == Standing.REJECTED:  # it matches nothing, and is hidden from the encoder
            meaning.reading = -1
            meaning.roles |= int(Role.MUTED)
        else:
            meaning.reading = reading
            meaning.roles &= ~int(Role.MUTED)

    def add_paraphrases(self, paraphrases: Mapping[str, Sequence[str]]) -> None:
        """Let each term match as the first of its plain words does that has a reading."""
        for term, plain_words in paraphrases.items():
            plain = (self.meanings.get((word,), Meaning()) for word in plain_words)
            readings = [meaning.reading for meaning in plain if meaning.reading >= 0]
            phrase = self._phrase(term)
            if readings and phrase not in self._stored:
                self._meaning(phrase).reading = readings[0]

    def keep_from_paraphrases(self, terms: Iterable[str]) -> None:
        """Note stored terms that match nothing, since the lexicon says that they are neutral."""
        self._stored.update(map(self._phrase, terms))

    def mark_foreign(self, words: Container[str]) -> None:
        """Mark the listed words that are far commoner in another language, such as "die"."""
        for phrase, meaning in self.meanings.items():
            if len(phrase) == 1 and phrase[0] in words:
                meaning.roles |= int(Role.FOREIGN_WORD)

    def add_neutral_phrases(self, terms: Iterable[str]) -> None:
        """List those terms that hold a match, such as "great britain", so that they hide it."""
        matching_words = {
            phrase[0]
            for phrase, meaning in self.meanings.items()
            if len(phrase) == 1 and meaning.reading >= 0
        }
        longer_terms = filterfalse(self._tokenizer.is_surely_one_token, terms)
        for phrase in map(self._phrase, longer_terms):
            if len(phrase) < 2 or matching_words.isdisjoint(phrase) or phrase in self.meanings:
                continue
            if not self._roles(phrase[:1]) and not self._holds_grammar(phrase):
                self.meanings[phrase] = Meaning()

    def let_negators_match(self) -> None:
        """Give "fails to" the reading of "fails", which counts where it negates nothing."""
        for phrase, meaning in self.meanings.items():
            if meaning.roles & Role.NEGATOR and meaning.reading < 0 and phrase[:1] in self.meanings:
                meaning.reading = self.meanings[phrase[:1]].reading

    def _add_rule(self, rule: Rule) -> None:
        phrase: Phrase
        if rule.role is Role.SUFFIX_NEGATOR:
            phrase = (_as_suffix(rule.term),)
        elif rule.term.startswith("'"):  # by itself, "'s" would be split as a quotation
            phrase = (rule.term,)
        else:
            phrase = self._phrase(rule.term)
        if phrase:
            self.meanings[phrase].roles |= int(rule.role)
            if rule.role in FACTORS:
                self.meanings[phrase].factor = rule.factor

    def _phrase(self, term: str) -> Phrase:
        phrase: Phrase = ()
        for part in term.split():
            if part not in self._split_parts:
                self._split_parts[part] = self._split(part)
            phrase += self._split_parts[part]
        return phrase

    def _split(self, part: str) -> Phrase:
        if not part.isalpha() and is_symbolic(part):
            return (part,)
        return tuple([word for word, _, _ in self._tokenizer.split(part)])

    def _meaning(self, phrase: Phrase) -> Meaning:
        """List a phrase that is to match."""
        meaning = self.meanings[phrase]
        if len(phrase) == 1 and _is_symbol(phrase[0]):
            meaning.roles |= int(Role.SYMBOL | Role.BREAK)
        return meaning

    def _word_roles(self, phrase: Phrase) -> list[int]:
        return [self._roles((word,)) for word in phrase]

    def _roles(self, phrase: Phrase) -> int:
        return self.meanings[phrase].roles if phrase in self.meanings else 0

    def _needs_to_be_given(self, phrase: Phrase, standing: int) -> bool:
        """Tell whether a phrase is too short, or too much grammar, for a computed entry."""
        roles = self._roles(phrase)
        is_short = len(phrase) == 1 and len(phrase[0]) < _SHORTEST_WORD
        if roles & _STRUCTURAL or (is_short and not _is_symbol(phrase[0])):
            return True
        if standing == Standing.REASONED and (roles != 0 or self._holds_grammar(phrase)):
            return True
        word_roles = self._word_roles(phrase)  # as of "up to", and of "good and"
        return len(phrase) > 1 and (all(word_roles) or bool(word_roles[-1] & _BEGINS_CLAUSE))

    def _holds_grammar(self, phrase: Phrase) -> bool:
        """Tell whether a phrase would swallow a word that acts on others, or is all grammar."""
        roles = self._word_roles(phrase)
        return all(roles) or any(role & _ACTS_ON_OTHERS for role in roles)


def _as_suffix(term: str) -> str:
    return "-" + term.lstrip("-")


def _is_symbol(word: str) -> bool:
    """Tell an emoji or a face from a word, which may end in the wildcard `*`."""
    ends_like_a_word = word[-1].isalnum() or word[-1] == "*"
    return is_symbolic(word.rstrip("*")) or not ends_like_a_word
