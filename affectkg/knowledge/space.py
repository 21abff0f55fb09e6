"""Centred vectors for every word and concept, and the similarities learned from WordNet."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from itertools import compress
from pathlib import Path

import numpy as np
from scipy import sparse

from affectkg._support import bundled
from affectkg._support.arrays import Flags, Floats, Ints, Product, Rows
from affectkg._support.memo import Memo
from affectkg.embeddings import TextEncoder, WordVectors
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.term_features import frequencies, term_vectors

_WORD_VECTOR_WEIGHT = 2.0  # against the encoder's unit vectors
_MOST_COLUMNS_KEPT = 2  # as many as rating one dimension needs; each takes 1 MB


class Metric(IntEnum):
    """A way of comparing vectors."""

    PLAIN = 0
    """The dot product."""
    BIPOLAR = 1
    """Learned to put synonyms together and antonyms apart."""
    ONE_SIDED = 2
    """Learned to put a word near its hypernym."""


@dataclass(frozen=True)
class NewTerms:
    """Terms from outside WordNet, placed in the space. Each has one or more senses in a row."""

    terms: list[str]
    word_vectors: Floats
    frequency: Floats
    sense_term: Ints
    """The index in `terms` of each sense's term."""
    sense_weight: Floats
    sense_vectors: Floats

    @classmethod
    def load(cls, folder: Path) -> "NewTerms":
        """Read what `save` wrote."""
        terms = json.loads((folder / "terms.json").read_bytes())
        arrays = {name: np.load(folder / f"{name}.npy") for name in cls._array_names()}
        return cls(terms, **arrays)

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        (folder / "terms.json").write_text(json.dumps(self.terms))
        for name in self._array_names():
            np.save(folder / f"{name}.npy", getattr(self, name))

    @classmethod
    def _array_names(cls) -> list[str]:
        return [field.name for field in fields(cls) if field.name != "terms"]

    def only(self, kept: Sequence[bool]) -> "NewTerms":
        """Keep some of the terms."""
        words = np.array(kept, bool)
        senses = words[self.sense_term]
        new_indices = np.cumsum(words) - 1
        return NewTerms(
            terms=list(compress(self.terms, kept)),
            word_vectors=self.word_vectors[words],
            frequency=self.frequency[words],
            sense_term=new_indices[self.sense_term[senses]],
            sense_weight=self.sense_weight[senses],
            sense_vectors=self.sense_vectors[senses],
        )


@dataclass(frozen=True)
class Space:
    """Rows match an inventory's. Vectors are centred on the mean common word."""

    word_vectors: Rows
    concept_vectors: Rows
    frequency: Floats
    """Of each word, on the Zipf scale."""
    common_words: Ints
    """The rows of the everyday words, which are the yardstick for all scores."""
    word_centre: Floats
    bare_term_centre: Floats
    """The encoder's mean for words without a definition, which lies apart from glosses."""
    bases: Floats
    """For each metric, the map of features under which a dot product is the similarity."""
    gauges: Floats
    """Like `bases`, for measuring length. These stress the directions that most words use."""
    lengths: Floats
    """Each word's length under each metric. The mean common word has length 1."""

    def features(self, inventory: Inventory, senses: sparse.csr_array) -> Floats:
        """Describe weighted sets of senses by their mean word vector and mean gloss vector."""
        used = np.unique(senses.indices)
        words = self.word_vectors[inventory.sense_word[used]]
        glosses = self.concept_vectors[inventory.sense_concept[used]]
        means: Floats = senses[:, used] @ np.hstack([words, glosses])
        return means

    def measure(self, features: Floats, *, multiply: Product = np.matmul) -> Floats:
        """Give the length of features under each metric."""
        lengths = [np.linalg.norm(multiply(features, gauge), axis=1) for gauge in self.gauges]
        return np.column_stack(lengths)

    def place(
        self, terms: Sequence[str], vectors: WordVectors, encoder: TextEncoder, language: str
    ) -> NewTerms:
        """Give terms that WordNet lacks one sense each. "Not X" is placed opposite X."""
        negators = "|".join(bundled.word_list("grammar/phrase-negators.txt"))
        negated = re.compile(rf"^({negators})[ -](?=\w)")
        plain = [negated.sub("", term) for term in terms]
        signs = np.array([-1 if negated.match(term) else 1 for term in terms], np.float32)[:, None]
        word_vectors, listed = self.word_vectors_of(plain, vectors)
        return NewTerms(
            terms=list(terms),
            word_vectors=signs * word_vectors,
            frequency=frequencies(plain, listed, np.ones(len(terms), bool), language),
            sense_term=np.arange(len(terms)),
            sense_weight=np.ones(len(terms), np.float32),
            sense_vectors=signs * (encoder.encode(plain) - self.bare_term_centre),
        )

    def word_vectors_of(self, terms: Sequence[str], vectors: WordVectors) -> tuple[Floats, Flags]:
        """Give terms' centred vectors, and tell which are listed whole."""
        found, listed = term_vectors(terms, vectors)
        return centred(found, self.word_centre), listed

    def extended(self, new: NewTerms, multiply: Product) -> "Space":
        """Add rows for new terms and their senses."""
        means = sparse.csr_array(
            (new.sense_weight, (new.sense_term, np.arange(len(new.sense_term))))
        )
        features = np.hstack([new.word_vectors, means @ new.sense_vectors])
        lengths = self.measure(features, multiply=multiply)
        return replace(
            self,
            word_vectors=self.word_vectors.extended(new.word_vectors, multiply),
            concept_vectors=self.concept_vectors.extended(new.sense_vectors, multiply),
            frequency=np.r_[self.frequency, new.frequency],
            lengths=np.r_[self.lengths, lengths],
        )

    def with_memo(self, memo: Memo) -> "Space":
        """Take products with the wordnet's vectors from a memo, which spares reading them all."""
        return replace(
            self,
            word_vectors=_with_memo(self.word_vectors, memo, "words"),
            concept_vectors=_with_memo(self.concept_vectors, memo, "concepts"),
        )


def _with_memo(vectors: Rows, memo: Memo, name: str) -> Rows:
    def multiply(block: Floats, columns: Floats) -> Floats:
        if columns.shape[1] > _MOST_COLUMNS_KEPT:
            return block @ columns
        return memo.array(name, lambda: block @ columns, inputs=[columns])

    return replace(vectors, products=(multiply, *vectors.products[1:]))


def centred(vectors: Floats, centre: Floats) -> Floats:
    """Centre and weigh word vectors. A missing one stays at zero, where it says nothing."""
    moved: Floats = (vectors - centre) * vectors.any(axis=1, keepdims=True)
    return moved * _WORD_VECTOR_WEIGHT
