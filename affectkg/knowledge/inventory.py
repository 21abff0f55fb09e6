"""All the words, senses and concepts that a run rates, as arrays."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Flags, Floats, Ints, averaging
from affectkg.core.provenance import Concept
from affectkg.sources.wikidata.shipped import with_shipped_items
from affectkg.sources.wordnet.tables import WordNet

_CONCEPT_COLUMNS = ("id", "label", "definition", "pos", "ili", "items", "link")
_LANGUAGE_COLUMNS = "^(label|definition)_language$"


def outside_concept_id(term: str, sense: int = 0) -> str:
    """Name the concept behind a sense of a term that WordNet lacks."""
    return f"term{sense + 1}-{term}" if sense else f"term-{term}"


@dataclass(frozen=True)
class Inventory:
    """A word, a sense or a concept is known by its row here.

    WordNet's rows come first, so they mean the same as in its tables. Senses are sorted by word.
    """

    terms: list[str]
    """The text of each word."""
    concepts: pl.DataFrame
    """The fields of each `Concept`."""
    sense_word: Ints
    sense_concept: Ints
    sense_weight: Floats
    """The part of its word's use that each sense has."""
    is_name: Flags
    """Which senses are proper names."""

    @classmethod
    def of(cls, wordnet: WordNet) -> "Inventory":
        """List WordNet's senses, weighted by how often and how early it lists them."""
        # The root flattens counts that come from one small corpus.
        use = ((pl.col("count") + 1) / pl.col("rank")).sqrt()
        senses = wordnet.senses.with_columns(weight=use / use.sum().over("word"))
        return cls(
            terms=wordnet.words["term"].to_list(),
            concepts=wordnet.synsets.with_columns(items=pl.lit(None, pl.List(pl.String))).select(
                *_CONCEPT_COLUMNS, _LANGUAGE_COLUMNS
            ),
            sense_word=senses["word"].to_numpy().astype(np.int64),
            sense_concept=senses["concept"].to_numpy(),
            sense_weight=senses["weight"].to_numpy().astype(np.float32),
            is_name=senses["is_name"].to_numpy(),
        )

    def extended(self, terms: Sequence[str], sense_term: Ints, weights: Floats) -> "Inventory":
        """Add terms that WordNet lacks. Each of their senses has a concept of its own."""
        labels = [terms[term] for term in sense_term.tolist()]
        first_senses = np.searchsorted(sense_term, sense_term)
        numbers = np.arange(len(labels)) - first_senses
        ids = map(outside_concept_id, labels, numbers.tolist())
        concepts = pl.DataFrame({"id": list(ids), "label": labels})
        return replace(
            self,
            terms=[*self.terms, *terms],
            concepts=pl.concat([self.concepts, concepts], how="diagonal"),
            sense_word=np.r_[self.sense_word, len(self.terms) + sense_term],
            sense_concept=np.r_[self.sense_concept, len(self.concepts) + np.arange(len(labels))],
            sense_weight=np.r_[self.sense_weight, weights],
            is_name=np.r_[self.is_name, np.zeros(len(labels), bool)],
        )

    def senses_of_word(self, word: int) -> Ints:
        """List the rows of a word's senses."""
        return np.arange(self.first_sense[word], self.first_sense[word + 1])

    def senses_of_concept(self, concept: int) -> Ints:
        """List the rows of the senses that express a concept."""
        first, last = self.concept_means.indptr[concept : concept + 2]
        senses: Ints = self.concept_means.indices[first:last]
        return np.sort(senses)

    def describe(self, concepts: Ints) -> dict[int, Concept]:
        """Look up concepts by their rows, with their links to Wikidata."""
        rows = np.unique(concepts)
        described = {}
        for row, about in zip(
            rows.tolist(), self.concepts[rows].iter_rows(named=True), strict=True
        ):
            about["items"] = tuple(about["items"] or ())
            described[row] = with_shipped_items(Concept(**about))
        return described

    @functools.cached_property
    def term_column(self) -> pl.Series:
        """The terms, for use in data frames."""
        return pl.Series(self.terms)

    @functools.cached_property
    def first_sense(self) -> Ints:
        """Where each word's senses start, and then the number of senses."""
        return np.cumsum(np.bincount(self.sense_word + 1))

    @functools.cached_property
    def name_share(self) -> Floats:
        """The part of each word's use that is as a proper name."""
        share: Floats = self.word_means @ self.is_name
        return share

    @functools.cached_property
    def concept_pos(self) -> list[str | None]:
        """Each concept's part of speech."""
        return self.concepts["pos"].to_list()

    @functools.cached_property
    def word_means(self) -> sparse.csr_array:
        """Turns numbers on senses into their weighted mean for each word."""
        senses = np.arange(len(self.sense_word))
        return sparse.csr_array((self.sense_weight, (self.sense_word, senses)))

    @functools.cached_property
    def concept_means(self) -> sparse.csr_array:
        """Turns numbers on senses into their mean for each concept."""
        senses = np.arange(len(self.sense_word))
        return averaging(
            sparse.csr_array(
                (np.ones(len(senses)), (self.sense_concept, senses)),
                (len(self.concepts), len(senses)),
            )
        )

    @functools.cached_property
    def lemma_means(self) -> sparse.csr_array:
        """Turns numbers on words into their mean for each concept."""
        ones = np.ones(len(self.sense_word))
        return averaging(
            sparse.csr_array(
                (ones, (self.sense_concept, self.sense_word)), (len(self.concepts), len(self.terms))
            )
        )
