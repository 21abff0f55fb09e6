"""The resources of a run, loaded and lined up with each other."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version

import numpy as np
import polars as pl
from scipy import sparse

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.arrays import Flags, Floats, Ints, Product, exact_product
from affectkg._support.memo import Memo
from affectkg.core.lessons import Lessons
from affectkg.core.provenance import ResourceRecord
from affectkg.core.relations import RELATION_WEIGHTS
from affectkg.core.terms import spellings
from affectkg.embeddings import Encoder, TextEncoder, WordVectors
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.vectors import default_vectors
from affectkg.errors import InputError
from affectkg.knowledge import sense_ratings
from affectkg.knowledge.corpus_evidence import CorpusEvidence
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.space import NewTerms, Space
from affectkg.knowledge.space_builder import load_space, space_key
from affectkg.sources.wikidata.shipped import shipped_record
from affectkg.sources.wordnet.morphology import ANY_POS
from affectkg.sources.wordnet.tables import WordNet, load_wordnet

_SAMPLE_WORDS = 3000


@dataclass(frozen=True)
class Knowledge:
    """WordNet and the embeddings, with all that other sources have added to them."""

    wordnet: WordNet
    vectors: WordVectors
    encoder: TextEncoder
    inventory: Inventory
    space: Space
    edges: pl.DataFrame
    """Concept rows `start` and `end`, `relation`, signed `weight`, `resource`, `id`, `licence`."""
    records: tuple[ResourceRecord, ...]
    ratings: Floats | None
    """The shipped ratings of the wordnet's synsets, NaN for one that has none."""
    in_conceptnet: frozenset[str] = frozenset()
    """The terms that ConceptNet is known to have."""
    corpus: CorpusEvidence | None = None
    """What the affect encoder made of the domain corpus."""
    corpus_rows: Ints | None = None
    """The rows of the words that the domain corpus has."""
    attestations: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    """Corpus sentences, by term and concept id."""
    context_offsets: Floats | None = None
    """For each sense of the corpus's new terms, how far its passages move its vector."""
    lessons: Lessons = field(default_factory=dict)
    """What the corpus has changed about the inventory and the space."""
    places_terms: bool = True
    """Whether the embeddings know words of the wordnet's language."""
    memo: Memo = field(default_factory=Memo)
    """What an earlier replay of the same run has worked out."""

    @property
    def key(self) -> str:
        """Names the embeddings and wordnet in the cache."""
        return space_key(self.wordnet, self.vectors, self.encoder)

    def word(self, term: str) -> tuple[int, str] | None:
        """Find a normalised term's row in the inventory, and its possible parts of speech."""
        if term not in self._added_rows and (lemma := self.wordnet.lemma(term)):
            return lemma
        for spelling in spellings(term):
            if spelling in self._added_rows:
                return self._added_rows[spelling], ANY_POS
        return None

    def row_of(self, term: str) -> int | None:
        """Find exactly this term in the inventory."""
        return self._added_rows.get(term, self.wordnet.word_rows.get(term))

    def on_senses(self, rows: Mapping[str, Sequence[float]], *, others: Floats) -> Floats:
        """Lay out numbers for each sense of some terms, among those of the other senses."""
        numbers = others.copy()
        for term, own in rows.items():
            word = self.row_of(term)
            if word is None or len(senses := self.inventory.senses_of_word(word)) != len(own):
                raise InputError(
                    f"The lexicon's record does not fit the senses of {term!r}. Expand it again."
                )
            numbers[senses] = own
        return numbers

    def with_terms(self, terms: Iterable[str]) -> "Knowledge":
        """Add those of the terms that are not yet known, so that none affects another's scores."""
        new = sorted({term for term in terms if self.word(term) is None})
        if not new or not self.places_terms:
            return self
        return self.extended(self.place(new), multiply=exact_product)

    def place(self, terms: list[str]) -> NewTerms:
        """Find vectors for terms that WordNet lacks."""
        return self.space.place(terms, self.vectors, self.encoder, self.wordnet.language)

    def extended(self, new: NewTerms, *, multiply: Product = np.matmul) -> "Knowledge":
        """Add placed terms, except those that an earlier source added."""
        new = new.only([term not in self._added_rows for term in new.terms])
        if not new.terms:
            return self
        inventory = self.inventory.extended(new.terms, new.sense_term, new.sense_weight)
        return replace(self, inventory=inventory, space=self.space.extended(new, multiply))

    def with_memo(self, memo: Memo) -> "Knowledge":
        """Take from a memo what it has, such as products with all of the wordnet's vectors."""
        return replace(self, memo=memo, space=self.space.with_memo(memo))

    def without_ratings(self) -> "Knowledge":
        """Leave out the shipped ratings, for a run that did not use them."""
        records = tuple(one for one in self.records if one.name != sense_ratings.RECORD_NAME)
        return replace(self, records=records, ratings=None)

    @property
    def concept_ratings(self) -> Floats:
        """A row of ratings for each concept of the inventory, NaN for one that has none."""
        rows = np.full((len(self.inventory.concepts), len(sense_ratings.Scale)), np.nan, np.float32)
        if self.ratings is not None:
            rows[: len(self.ratings)] = self.ratings
        return rows

    @property
    def in_corpus(self) -> Flags:
        """Which words the domain corpus has; none, if there is no corpus."""
        flags = np.zeros(len(self.inventory.terms), bool)
        if self.corpus_rows is not None:
            flags[self.corpus_rows] = True
        return flags

    @functools.cached_property
    def group_words(self) -> Flags:
        """Which words are neutral names for groups of people."""
        names = bundled.word_list("group-names.txt")
        if self.wordnet.language != "en":
            return self._translations(names)
        flags = np.zeros(len(self.inventory.terms), bool)
        for name in names:
            if found := self.word(name):
                flags[found[0]] = True
        return flags

    @functools.cached_property
    def common_sample(self) -> tuple[sparse.csr_array, Floats]:
        """The weight of each sense in some common words (rows), and those words' features."""
        stride = len(self.space.common_words) // _SAMPLE_WORDS + 1
        senses = self.inventory.word_means[self.space.common_words[::stride]]
        return senses, self.space.features(self.inventory, senses)

    def _translations(self, english_terms: Iterable[str]) -> Flags:
        """Find the words that are mostly used for the first sense of one of some English terms."""
        english = load_wordnet()
        words = [english.word_rows[term] for term in english_terms if term in english.word_rows]
        first_senses = english.senses.filter(pl.col("word").is_in(words), rank=1)
        ili_ids = english.synsets["ili"].gather(first_senses["concept"])
        is_meant = self.inventory.concepts["ili"].is_in(ili_ids.implode()).fill_null(False)
        share: Floats = (
            self.inventory.word_means @ is_meant.to_numpy()[self.inventory.sense_concept]
        )
        return share > 0.5

    @functools.cached_property
    def _added_rows(self) -> dict[str, int]:
        """The row of each term that the wordnet lacks."""
        first = len(self.wordnet.words)
        return {term: row for row, term in enumerate(self.inventory.terms[first:], first)}


def load_knowledge(vectors: WordVectors | None = None, encoder: Encoder | None = None) -> Knowledge:
    """Load WordNet with the default embeddings, or with others."""
    if vectors is None and encoder is None:
        return _default_knowledge()
    return _load(vectors or default_vectors(), encoder or MiniLM())


@functools.cache
def _default_knowledge() -> Knowledge:
    return _load(default_vectors(), MiniLM())


def _load(vectors: WordVectors, encoder: Encoder) -> Knowledge:
    wordnet = load_wordnet()
    inventory = Inventory.of(wordnet)
    frequencies = ResourceRecord(
        "frequencies",
        "wordfreq word frequencies",
        version("wordfreq"),
        "https://creativecommons.org/licenses/by-sa/4.0/",
    )
    records = (
        encoder.record,
        frequencies,
        sense_ratings.ratings_record(),
        vectors.record,
        shipped_record(),
        resources.resource("wordnet").record,
    )
    space = load_space(wordnet, inventory, vectors, encoder)
    edges, ratings = wordnet_edges(wordnet), sense_ratings.english_ratings()
    return Knowledge(wordnet, vectors, encoder, inventory, space, edges, records, ratings)


def wordnet_edges(wordnet: WordNet) -> pl.DataFrame:
    """List a wordnet's relations as `Knowledge.edges` has them."""
    return wordnet.relations.select(
        "start",
        "relation",
        "end",
        weight=pl.col("relation").replace_strict(RELATION_WEIGHTS),
        resource=pl.lit("wordnet"),
        id=pl.lit(None, pl.String),
        licence=pl.lit(None, pl.String),
    )
