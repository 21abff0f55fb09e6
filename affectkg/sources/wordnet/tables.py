"""WordNet as tables, and finding the word behind a term as people type it."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg._support.progress import progress
from affectkg.core.provenance import WORDNET, ResourceRecord
from affectkg.core.terms import PARTS_OF_SPEECH, TermIndex, synset_key
from affectkg.sources.conceptnet.assertions import concept_name
from affectkg.sources.wordnet.morphology import (
    ANY_POS,
    Inflection,
    Morphology,
    WordLists,
    find_lemma,
    lemma_in,
)
from affectkg.sources.wordnet.morphology_cache import cached_morphology
from affectkg.sources.wordnet.wndb import read_sense_index, read_tables

# What comes before a synset's id in its IRI, in two other releases.
OEWN = "https://en-word.net/id/oewn-"
WORDNET_31 = "http://wordnet-rdf.princeton.edu/id/"

_TABLES_FORMAT = 2
_TABLES = ("synsets", "words", "senses", "relations", "irregular")


@dataclass(frozen=True)
class WordNet:
    """Words and synsets are referred to by their row. Senses are sorted by word."""

    synsets: pl.DataFrame
    """`id`, `label`, `definition`, `pos`, `ili`, `examples`, and its IRI as `link`."""
    words: pl.DataFrame
    """`term`, and its name in `conceptnet`."""
    senses: pl.DataFrame
    """The rows of a `word` and of a synset (`concept`), `rank`, tag `count` and `is_name`."""
    relations: pl.DataFrame
    """The rows of two synsets (`start`, `end`), and their `relation`."""
    irregular: pl.DataFrame
    """An inflected `form`, its `term` and its `pos`."""
    record: ResourceRecord
    language: str

    @functools.cached_property
    def word_rows(self) -> dict[str, int]:
        """The row of each lemma."""
        return dict(zip(self.words["term"].to_list(), range(len(self.words)), strict=True))

    @functools.cached_property
    def synset_rows(self) -> dict[str, int]:
        """The row of each synset by its key or ILI id, and by WordNet 3.0's where that is clear."""
        rows: dict[str, int] = {}
        for row, ili in enumerate(self.synsets["ili"].to_list()):
            if ili:
                rows.setdefault(ili, row)
        # An id that looks like WordNet 3.0's may mean another synset in this release.
        has_other_kind_of_ids = not synset_key(self.synset_keys[0])
        if has_other_kind_of_ids:
            english = load_wordnet()
            keys, ili_ids = english.synset_keys.to_list(), english.synsets["ili"].to_list()
            rows |= {key: rows[ili] for key, ili in zip(keys, ili_ids, strict=True) if ili in rows}
        return rows | {key: row for row, key in enumerate(self.synset_keys.to_list())}

    @functools.cached_property
    def synset_keys(self) -> pl.Series:
        """Each synset's id, with satellites as `-a`."""
        return self.synsets["id"].str.replace(r"^(\d+)-s$", "${1}-a")

    @functools.cached_property
    def irregular_forms(self) -> dict[str, list[str]]:
        """The inflected forms of each lemma that no rule gives."""
        return dict(self.irregular.group_by("term").agg(pl.col("form").unique().sort()).rows())

    def lemma(self, term: str) -> tuple[int, str] | None:
        """Find the row of a normalised term's lemma, and the parts of speech it can have.

        Inflection is undone, and hyphens and spaces are interchangeable.
        """
        if term in self.word_rows:  # most are, and then the morphology need not be loaded
            return self.word_rows[term], ANY_POS
        undo_inflection = self.morphology.lemma if self.language == "en" else self._foreign_lemma
        found = find_lemma(term, self.word_rows, undo_inflection)
        return (self.word_rows[found[0]], found[1]) if found else None

    @functools.cached_property
    def morphology(self) -> Morphology:
        """Inflection as this wordnet's words and counts decide it, if they are English."""
        default = resources.resource("wordnet")
        if self.record == default.record:
            return cached_morphology(default.key, self.word_lists)
        return Morphology(*self.word_lists())

    def word_lists(self) -> WordLists:
        """List the lemmas' tag counts by part of speech, the names and the irregular forms."""
        senses = self.senses.with_columns(
            term=self.words["term"].gather(self.senses["word"]),
            pos=self.synsets["pos"].gather(self.senses["concept"]),
        )
        totals = senses.filter(~pl.col("is_name")).group_by("term", "pos").agg(pl.sum("count"))
        counts = {}
        for pos in PARTS_OF_SPEECH:
            own = totals.filter(pos=pos)
            counts[pos] = dict(zip(own["term"].to_list(), own["count"].to_list(), strict=True))
        names = senses.filter("is_name")["term"].unique().to_list()
        return counts, names, self.irregular.select("form", "term", "pos").rows()

    def inflected_forms(self, terms: Iterable[str]) -> pl.DataFrame:
        """List each `form` of some English terms, with its `term` and parts of speech (`pos`)."""
        distinct = dict.fromkeys(terms)
        rows = [
            (form, term, pos)
            for term in distinct
            for form, pos in self.morphology.forms(term, distinct)
        ]
        return pl.DataFrame(rows, dict.fromkeys(("form", "term", "pos"), pl.String), orient="row")

    def _foreign_lemma(self, term: str) -> Inflection | None:
        """Try other spellings, then the wordnet's own forms, then the language's dictionary."""
        if spelling := self._index.find(term):
            return spelling, ANY_POS
        if listed := self._listed_lemmas.get(term):
            lemma = max(listed, key=lambda one: self._tag_counts[self.word_rows[one]])
            return lemma, listed[lemma]
        spelling = self._index.find(lemma_in(self.language, term))
        return (spelling, ANY_POS) if spelling else None

    @functools.cached_property
    def _tag_counts(self) -> dict[int, int]:
        return dict(self.senses.group_by("word").agg(pl.sum("count")).rows())

    @functools.cached_property
    def _index(self) -> TermIndex:
        return TermIndex(self.word_rows, self.language)

    @functools.cached_property
    def _listed_lemmas(self) -> dict[str, dict[str, str]]:
        """The lemmas that list each form, with their parts of speech."""
        lemmas: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
        for form, term, pos in self.irregular.unique(maintain_order=True).rows():
            if term in self.word_rows:
                lemmas[form][term] += pos
        return lemmas


@functools.cache
def load_wordnet() -> WordNet:
    """Load the default wordnet once, downloading and compiling it on first use."""
    resource = resources.resource("wordnet")

    def compile_tables(target: Path) -> None:
        source = resources.folder(resource)
        with progress(f"Reading {resource.title}"):
            tables = read_tables(source)
            tables["words"] = with_conceptnet_names(tables["words"], "en")
            write_tables(tables, target)

    folder = resources.cached(f"tables{_TABLES_FORMAT}+{resource.key}", compile_tables)
    wordnet = read_wordnet(folder, resource.record, "en")
    return replace(wordnet, synsets=wordnet.synsets.with_columns(link=WORDNET + pl.col("id")))


def with_conceptnet_names(words: pl.DataFrame, language: str) -> pl.DataFrame:
    """Add what ConceptNet calls each word, which is known for English alone."""
    names = [concept_name(term) if language == "en" else None for term in words["term"]]
    return words.with_columns(conceptnet=pl.Series(names, dtype=pl.String))


def write_tables(tables: Mapping[str, pl.DataFrame], folder: Path) -> None:
    """Write a wordnet's tables into the cache."""
    for name, table in tables.items():
        table.write_parquet(folder / f"{name}.parquet")


def read_wordnet(folder: Path, record: ResourceRecord, language: str) -> WordNet:
    """Read a wordnet's tables from the cache."""
    tables = {name: pl.read_parquet(folder / f"{name}.parquet", glob=False) for name in _TABLES}
    return WordNet(**tables, record=record, language=language)


def wordnet31_ids(wordnet: WordNet, terms: Iterable[str]) -> dict[str, str | None]:
    """Give the ILI id of each synset of some terms, with its WordNet 3.1 id where it has one."""
    in_30 = read_sense_index(resources.folder(resources.resource("wordnet")))
    in_31 = read_sense_index(resources.folder(resources.resource("wordnet31")))
    lemmas = {term.replace(" ", "_") for term in terms}
    ili_ids = wordnet.synsets["ili"].to_list()
    ids: dict[str, str | None] = {}
    for sense_key, synset in in_30.items():
        if sense_key.partition("%")[0] in lemmas:
            ili = ili_ids[wordnet.synset_rows[synset.replace("-s", "-a")]]
            ids[ili] = ids.get(ili) or in_31.get(sense_key)
    return ids
