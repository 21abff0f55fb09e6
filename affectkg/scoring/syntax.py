"""The syntactic mode: a dependency parse says what acts on what, and tags pick the senses."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from affectkg import resources
from affectkg._support.arrays import Flags, Ints
from affectkg.core.grammar import Role
from affectkg.scoring.compiled_lexicon import VIEWS, CompiledLexicon
from affectkg.scoring.context import windows
from affectkg.scoring.matching import Tokens, Units
from affectkg.scoring.rules import MODIFIERS, Scope

_WINDOW = 150  # tokens; a longer sentence is parsed in parts
_DEPTH = 6
_TAGS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_PLAIN_QUOTES = {"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'"}
# A negator above one of these says nothing about it.
_OWN_CLAUSE = ("advcl", "appos", "dep", "intj", "parataxis", "relcl", "ROOT")
_SUBJECT = ("nsubj", "nsubjpass")
_PARSING = threading.Lock()


@dataclass(frozen=True)
class Parse:
    """A tree over units. A unit that heads its sentence, or is no word, is its own head."""

    head: Ints
    relation: Ints
    view: Ints
    is_name: Flags

    def has(self, *relations: str) -> Flags:
        """Tell which units stand in any of some relations to their heads."""
        strings = _pipeline().vocab.strings
        return np.isin(self.relation, np.array([strings[name] for name in relations], np.uint64))


def parse(units: Units, tokens: Tokens, texts: Sequence[str]) -> Parse:
    """Parse each sentence by itself, on the tokens that were matched."""
    from spacy.tokens import Doc

    token_unit = np.repeat(np.arange(len(units.keys)), np.diff(units.first_token))
    rows = np.flatnonzero(~units.having(Role.PARAGRAPH_END)[token_unit])
    sentence = units.sentence[token_unit[rows]]
    edges = windows(sentence, _WINDOW)
    starts, owners = tokens.start[rows].tolist(), units.sentence_text[sentence].tolist()
    forms = [tokens.forms[row] for row in rows.tolist()]
    # The start of the sentence, and a capital there, tell nothing.
    written = [texts[text][at : at + 2] for text, at in zip(owners, starts, strict=True)]
    table = np.zeros((len(token_unit), 3), np.uint64)
    with _PARSING:
        nlp = _pipeline()
        docs = (
            Doc(nlp.vocab, _cased(forms[first:last], written[first:last]))
            for first, last in pairwise(edges.tolist())
        )
        parsed = [doc.to_array(["HEAD", "DEP", "TAG"]) for doc in nlp.pipe(docs, batch_size=128)]
    if parsed:
        table[rows] = np.concatenate(parsed)
    heads = token_unit[np.arange(len(table)) + table[:, 0].view(np.int64)]
    top = units.first_token[:-1].copy()
    outward = np.flatnonzero(heads != token_unit)[::-1]
    top[token_unit[outward]] = outward
    tags, tag_of = np.unique(table[top, 2], return_inverse=True)
    names = [nlp.vocab.strings[tag] for tag in tags.tolist()]
    capital = np.zeros(len(table), bool)
    capital[rows] = np.concatenate([[], *(_names(written[a:b]) for a, b in pairwise(edges))])
    return Parse(
        head=heads[top],
        relation=table[top, 1],
        view=np.array([VIEWS.index(_TAGS.get(name[:2], "")) for name in names])[tag_of],
        is_name=np.array([name.startswith("NNP") for name in names])[tag_of] & capital[top],
    )


def scope_by_parse(units: Units, matches: Ints, glossary: CompiledLexicon, tree: Parse) -> Scope:
    """A negator reaches what follows it under the word that it attaches to.

    Parses have faults, so a negator or modifier also reaches a match that is right after it.
    """
    head, count = tree.head, len(tree.head)
    cue_at, stands = _negators(units, tree)
    is_subject, new_clause, has_subject = tree.has(*_SUBJECT), *np.zeros((2, count), bool)
    new_clause[head[tree.has("cc") & units.having(Role.BREAK | Role.CONTRAST)]] = True  # not "or"
    has_subject[head[is_subject]] = True
    closed = tree.has(*_OWN_CLAUSE) | (tree.has("conj") & (new_clause[head] | has_subject))
    closed |= head == np.arange(count)

    node, climbing = matches, np.ones(len(matches), bool)
    negated, last_cue, operators = np.zeros(len(matches), bool), np.full(len(matches), -1), []
    for _ in range(_DEPTH):
        acts = climbing & (cue_at[node] < matches) & (cue_at[node] != last_cue)
        negated ^= acts & stands[node]
        last_cue[acts] = cue_at[node[acts]]
        operators.append(last_cue[acts])
        climbing &= ~closed[node]
        node = head[node]
    before = units.roles[matches - 1]
    negated |= ((before & int(Role.NEGATOR)) > 0) & (
        (last_cue < 0) | ((before & int(Role.BREAK)) > 0)
    )

    modifiers = np.flatnonzero(units.having(MODIFIERS))
    reached = np.arange(count)
    reached[modifiers] = np.where(np.isin(head[modifiers], matches), head[modifiers], modifiers + 1)
    modified = reached[reached[modifiers]]  # twice, for "really very good"
    acting = np.isin(modified, matches) & (modified != modifiers)
    factors = np.ones(count)
    np.multiply.at(factors, modified[acting], glossary.key_factor[units.keys[modifiers[acting]]])
    return Scope(negated, factors[matches], np.concatenate([*operators, modifiers[acting]]))


def _negators(units: Units, tree: Parse) -> tuple[Ints, Flags]:
    """Give each unit the last negator that attaches to it, and tell unless two cancel out."""
    head, count = tree.head, len(tree.head)
    cues, is_subject, is_particle = (
        np.flatnonzero(units.having(Role.NEGATOR)),
        tree.has(*_SUBJECT),
        tree.has("neg"),
    )
    cues = cues[is_particle[cues] | ~units.having(Role.BREAK)[cues + 1]]  # "No, it is good"
    governs = np.zeros(count, bool)
    governs[head[head < np.arange(count)]] = True
    # "Without" and "fails to" negate what hangs from them; "not" and "nobody" what they hang from.
    targets = np.where((governs & ~is_subject & ~is_particle)[cues], cues, head[cues])
    lifted = is_subject[targets]  # "No guest was happy"
    cues, targets = np.append(cues[lifted], cues), np.append(head[targets[lifted]], targets)
    cue_at = np.full(count, count)
    cue_at[targets] = cues
    counted = ~units.having(Role.BREAK)[cues]  # "nor" repeats a negation
    return cue_at, np.bincount(targets, counted, count) != 2


def _names(written: list[str]) -> list[bool]:
    """Tell which words have a capital that means something: not in a headline, nor the first."""
    capitals = [
        index > 0 and word.istitle() and len(word) > 1 for index, word in enumerate(written)
    ]
    lower = sum(word.islower() for word in written)
    return capitals if sum(capitals) <= lower else [False] * len(written)


def _cased(forms: list[str], written: list[str]) -> list[str]:
    return [
        form.capitalize() if named or not index or form == "i" else _PLAIN_QUOTES.get(form, form)
        for index, (form, named) in enumerate(zip(forms, _names(written), strict=True))
    ]


@functools.cache
def _pipeline() -> Any:
    import spacy

    folder = resources.folder(resources.resource("parser"))
    return spacy.load(folder, exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])
