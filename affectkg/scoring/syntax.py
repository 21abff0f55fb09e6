"""The syntactic mode: a dependency parse says what acts on what, and tags pick the senses."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.grammar import Role
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.matching import Tokens, Units, windows
from affectkg.scoring.rules import MODIFIERS, Scope

_WINDOW = 150  # tokens; a longer sentence is parsed in parts
_BATCH_SIZE = 128
_NEGATION_DEPTH = 6  # how far up the tree a negator is looked for
_VIEW_BY_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_PROPER_NOUN = "NNP"
_PLAIN_QUOTES = {"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'"}
# A negator above one of these says nothing about it.
_OWN_CLAUSE = ("advcl", "appos", "dep", "intj", "parataxis", "relcl", "ROOT")
_SUBJECT = ("nsubj", "nsubjpass")
_ONE_PARSE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Parse:
    """A tree over units. A unit that heads its sentence, or is no word, is its own head."""

    head: Ints
    relation: Ints
    """To its head, as spaCy numbers them."""
    view: Ints
    """By its part of speech, or 0."""
    is_name: Flags

    def has(self, *relations: str) -> Flags:
        """Tell which units stand in any of some relations to their heads."""
        strings = _pipeline().vocab.strings
        return np.isin(self.relation, np.array([strings[name] for name in relations], np.uint64))


def parse(units: Units, tokens: Tokens, texts: Sequence[str]) -> Parse:
    """Parse each sentence by itself, on the tokens that were matched."""
    token_unit = units.unit_of_each_token()
    parsed = np.flatnonzero(~units.having(Role.PARAGRAPH_END)[token_unit])
    sentence = units.sentence[token_unit[parsed]]
    parts = [slice(*edges) for edges in pairwise(windows(sentence, _WINDOW).tolist())]
    forms = [tokens.forms[token] for token in parsed.tolist()]
    places = zip(units.sentence_text[sentence].tolist(), tokens.start[parsed].tolist(), strict=True)
    first_letters = [texts[text][start : start + 2] for text, start in places]
    capitals = [flag for part in parts for flag in _telling_capitals(first_letters[part])]

    has_capital = np.zeros(len(token_unit), bool)
    has_capital[parsed] = capitals
    annotations = np.zeros((len(token_unit), 3), np.uint64)
    if parts:
        annotations[parsed] = _annotate([_cased(forms[part], capitals[part]) for part in parts])
    head_offset, relation, tag = annotations.T
    head_unit = token_unit[np.arange(len(token_unit)) + head_offset.astype(np.int64)]

    # A phrase is represented by its first token whose head lies outside it.
    main_token = units.first_token[:-1].copy()
    last_first = np.flatnonzero(head_unit != token_unit)[::-1]
    main_token[token_unit[last_first]] = last_first

    tags, tag_of_unit = np.unique(tag[main_token], return_inverse=True)
    tag_names = [_pipeline().vocab.strings[number] for number in tags.tolist()]
    views = np.array([VIEWS.index(_VIEW_BY_TAG.get(name[:2], "")) for name in tag_names])
    is_proper_noun = np.array([name.startswith(_PROPER_NOUN) for name in tag_names])
    return Parse(
        head=head_unit[main_token],
        relation=relation[main_token],
        view=views[tag_of_unit],
        is_name=is_proper_noun[tag_of_unit] & has_capital[main_token],
    )


def scope_by_parse(units: Units, matches: Ints, lexicon: CompiledLexicon, tree: Parse) -> Scope:
    """A negator reaches what follows it under the word that it attaches to.

    Parses have faults, so a negator or modifier also reaches a match that is right after it.
    """
    negated, negators = _negation(units, matches, tree)
    factors, modifiers = _modification(units, matches, lexicon, tree)
    return Scope(negated, factors, np.concatenate([negators, modifiers]))


def _negation(units: Units, matches: Ints, tree: Parse) -> tuple[Flags, Ints]:
    """Climb from each match to the top of its clause. Give which are negated, and by what."""
    negator_of, is_cancelled = _attached_negators(units, tree)
    tops_clause = _tops_clause(units, tree)
    negated = np.zeros(len(matches), bool)
    last_negator = np.full(len(matches), -1)
    acting = []
    node = matches
    is_climbing = np.ones(len(matches), bool)
    for _ in range(_NEGATION_DEPTH):
        negator = negator_of[node]
        acts = is_climbing & (negator < matches) & (negator != last_negator)
        negated ^= acts & ~is_cancelled[node]
        last_negator[acts] = negator[acts]
        acting.append(negator[acts])
        is_climbing &= ~tops_clause[node]
        node = tree.head[node]

    follows_negator = units.having_at(matches - 1, Role.NEGATOR)
    follows_nor = follows_negator & units.having_at(matches - 1, Role.BREAK)
    negated |= follows_nor | (follows_negator & (last_negator < 0))
    return negated, np.concatenate(acting)


def _tops_clause(units: Units, tree: Parse) -> Flags:
    """Tell which units are out of reach for a negator above them."""
    head = tree.head
    has_break = np.zeros(len(head), bool)  # "and" or "but" hangs from it, and not just "or"
    has_break[head[tree.has("cc") & units.having(Role.BREAK | Role.CONTRAST)]] = True
    has_subject = np.zeros(len(head), bool)
    has_subject[head[tree.has(*_SUBJECT)]] = True
    is_joined_clause = tree.has("conj") & (has_break[head] | has_subject)
    is_root: Flags = head == np.arange(len(head))
    return tree.has(*_OWN_CLAUSE) | is_joined_clause | is_root


def _attached_negators(units: Units, tree: Parse) -> tuple[Ints, Flags]:
    """Give each unit the last negator that attaches to it, and tell where two cancel out.

    A unit with none gets a number past all units.
    """
    head = tree.head
    count = len(head)
    is_subject = tree.has(*_SUBJECT)
    is_particle = tree.has("neg")
    negators = np.flatnonzero(units.having(Role.NEGATOR))
    stands_alone = units.having_at(negators + 1, Role.BREAK)  # "No, it is good"
    negators = negators[is_particle[negators] | ~stands_alone]

    # "Without" and "fails to" negate what hangs from them; "not" and "nobody" what they hang from.
    heads_later_unit = np.zeros(count, bool)
    heads_later_unit[head[head < np.arange(count)]] = True
    negates_below = heads_later_unit & ~is_subject & ~is_particle
    targets = np.where(negates_below[negators], negators, head[negators])
    # A negated subject negates its verb too: "No guest was happy".
    on_subject = is_subject[targets]
    negators = np.append(negators[on_subject], negators)
    targets = np.append(head[targets[on_subject]], targets)

    negator_of = np.full(count, count)
    negator_of[targets] = negators
    counts = ~units.having_at(negators, Role.BREAK)  # "nor" only repeats a negation
    return negator_of, np.bincount(targets, counts, count) == 2


def _modification(
    units: Units, matches: Ints, lexicon: CompiledLexicon, tree: Parse
) -> tuple[Floats, Ints]:
    """Give what each match is multiplied by, and the modifiers that act on some match."""
    modifiers = np.flatnonzero(units.having(MODIFIERS))
    heads = tree.head[modifiers]
    target_of = np.arange(len(tree.head))
    target_of[modifiers] = np.where(np.isin(heads, matches), heads, modifiers + 1)
    targets = target_of[target_of[modifiers]]  # twice, for "really very good"
    acts = np.isin(targets, matches) & (targets != modifiers)
    factors = np.ones(len(tree.head))
    np.multiply.at(factors, targets[acts], lexicon.key_factor[units.keys[modifiers[acts]]])
    return factors[matches], modifiers[acts]


def _telling_capitals(first_letters: list[str]) -> list[bool]:
    """Tell which words have a capital that suggests a name: not the first, nor in a headline."""
    capitals = [
        index > 0 and letters.istitle() and len(letters) > 1
        for index, letters in enumerate(first_letters)
    ]
    is_headline = sum(capitals) > sum(letters.islower() for letters in first_letters)
    return [False] * len(capitals) if is_headline else capitals


def _cased(forms: list[str], capitals: list[bool]) -> list[str]:
    """Spell a sentence as the parser's training texts do."""
    words = []
    for index, (form, has_capital) in enumerate(zip(forms, capitals, strict=True)):
        if has_capital or index == 0 or form == "i":
            words.append(form.capitalize())
        else:
            words.append(_PLAIN_QUOTES.get(form, form))
    return words


def _annotate(sentences: list[list[str]]) -> Ints:
    """Give a row for each word: the offset of its head, its relation and its tag."""
    from spacy.tokens import Doc

    with _ONE_PARSE_AT_A_TIME:
        nlp = _pipeline()
        docs = nlp.pipe((Doc(nlp.vocab, words) for words in sentences), batch_size=_BATCH_SIZE)
        return np.concatenate([doc.to_array(["HEAD", "DEP", "TAG"]) for doc in docs])


@functools.cache
def _pipeline() -> Any:
    import spacy

    folder = resources.folder(resources.resource("parser"))
    return spacy.load(folder, exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])
