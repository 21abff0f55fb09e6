"""The senses that a written form can have in WordNet, as a word or as a form of other words."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from affectkg.sources.wordnet.morphology import regular_forms
from affectkg.sources.wordnet.tables import WordNet

_ENDINGS = ("s", "ed", "ing", "er", "est")
_LONGEST_ENDING = 4  # letters, as in "happ-iest"
_MOST_FORMS = 50_000  # remembered at a time


class WordNetSense(NamedTuple):
    """A lemma in one of its synsets, which is given by its row."""

    term: str
    synset: int
    pos: str
    tag_count: int
    rank: int

    @property
    def use(self) -> float:
        """What a lexicon's weight for the sense is proportional to."""
        return float(((self.tag_count + 1) / self.rank) ** 0.5)


class FormSenses:
    """A lexicon gives "wanted" to one entry, the adjective. In a text it is mostly the verb."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        senses = wordnet.senses
        self._first_sense = (
            senses["word"].to_numpy().searchsorted(np.arange(len(wordnet.words) + 1))
        )
        self._senses = senses.select(
            "concept", wordnet.synsets["pos"].gather(senses["concept"]), "count", "rank"
        )
        self._irregular = wordnet.irregular.select("form", "term", "pos").rows_by_key("form")
        self.of_other_lemmas = functools.lru_cache(_MOST_FORMS)(self._of_other_lemmas)

    def of_lemma(self, term: str) -> list[WordNetSense]:
        """List a lemma's senses. A term that WordNet lacks has none."""
        word = self._wordnet.word_rows.get(term)
        if word is None:
            return []
        rows = self._senses[self._first_sense[word] : self._first_sense[word + 1]].rows()
        return [WordNetSense(term, *row) for row in rows]

    def _of_other_lemmas(self, form: str, term: str) -> list[WordNetSense]:
        """List the senses that a form has as an inflection of any lemma but `term`."""
        others = [sense for sense in self._as_inflection(form) if sense.term != term]
        if not others:
            return []
        own = {sense.synset for sense in self.of_lemma(term)}
        return list({sense.synset: sense for sense in others if sense.synset not in own}.values())

    def _as_inflection(self, form: str) -> Iterator[WordNetSense]:
        for lemma, pos in self._irregular.get(form, ()):
            yield from (sense for sense in self.of_lemma(lemma) if sense.pos == pos)
        if not form.endswith(_ENDINGS):
            return
        is_verb = any(sense.pos == "v" for sense in self.of_lemma(form))
        stems = [form[:-length] for length in range(1, _LONGEST_ENDING + 1)]
        for lemma in dict.fromkeys(stem + end for stem in stems if stem for end in ("", "e", "y")):
            for sense in self.of_lemma(lemma):
                if is_verb and sense.pos == "v":  # "seed" is no form of "see"
                    continue
                if form in regular_forms(lemma, sense.pos):
                    yield sense
