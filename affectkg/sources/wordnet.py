"""WordNet as tables, and finding the word behind a term as people type it."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg.arrays import Ints
from affectkg.evidence import WORDNET, ResourceRecord
from affectkg.progress import progress
from affectkg.sources.conceptnet import concept_name
from affectkg.sources.wndb import read_sense_index, read_tables
from affectkg.terms import PARTS_OF_SPEECH, base_forms, lemma_in, spellings, synset_key

_TABLES_FORMAT = 2
_TABLES = ("synsets", "words", "senses", "relations", "irregular")


@dataclass(frozen=True)
class WordNet:
    """Words and synsets are referred to by their row. Senses are sorted by word."""

    synsets: pl.DataFrame
    words: pl.DataFrame
    senses: pl.DataFrame
    relations: pl.DataFrame
    irregular: pl.DataFrame
    record: ResourceRecord
    language: str

    @functools.cached_property
    def word_rows(self) -> dict[str, int]:
        """The row of each lemma."""
        return dict(zip(self.words["term"].to_list(), range(len(self.words)), strict=True))

    @functools.cached_property
    def synset_rows(self) -> dict[str, int]:
        """The row of each synset by its key or ILI id, and by WordNet 3.0's where that is clear."""
        rows = {
            ili: row for row, ili in reversed(list(enumerate(self.synsets["ili"].to_list()))) if ili
        }
        if not synset_key(self.synset_keys[0]):
            english = load_wordnet()
            pairs = zip(
                english.synset_keys.to_list(), english.synsets["ili"].to_list(), strict=True
            )
            rows |= {key: rows[ili] for key, ili in pairs if ili in rows}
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

        Inflection is undone, and hyphens and spaces are interchangeable. Of several
        lemmas, the one most often tagged in WordNet's corpus is taken.
        """
        for spelling in spellings(term):
            if spelling in self.word_rows:
                return self.word_rows[spelling], "nvar"
        found: dict[int, str] = defaultdict(str)
        for spelling in spellings(term):
            for base, pos in self._uninflected(spelling):
                if (row := self.word_rows.get(base)) is not None and self._counts[pos][row] >= 0:
                    found[row] += "" if pos in found[row] else pos
        return max(
            found.items(),
            key=lambda lemma: sum(self._counts[pos][lemma[0]] for pos in lemma[1]),
            default=None,
        )

    def _uninflected(self, term: str) -> Iterator[tuple[str, str]]:
        yield from self._irregular_bases.get(term, [])
        if self.language != "en":
            yield from ((lemma_in(self.language, term), pos) for pos in PARTS_OF_SPEECH)
            return
        yield from base_forms(term)
        head, space, rest = term.partition(" ")
        if space:  # "lets down"
            yield from ((f"{base} {rest}", pos) for base, pos in self._uninflected(head))

    @functools.cached_property
    def _irregular_bases(self) -> dict[str, list[tuple[str, str]]]:
        bases = defaultdict(list)
        for form, term, pos in self.irregular.rows():
            bases[form].append((term, pos))
        return bases

    @functools.cached_property
    def _counts(self) -> dict[str, Ints]:
        """For each part of speech, each word's tag count; -1 if it has no such sense."""
        senses = self.senses.with_columns(self.synsets["pos"].gather(self.senses["concept"]))
        counts = {pos: np.full(len(self.words), -1) for pos in PARTS_OF_SPEECH}
        for (pos,), group in senses.drop_nulls("pos").group_by("pos"):
            totals = group.group_by("word").agg(pl.col("count").sum())
            counts[str(pos)][totals["word"].to_numpy()] = totals["count"].to_numpy()
        return counts


@functools.cache
def load_wordnet() -> WordNet:
    """Load the default wordnet once, downloading and compiling it on first use."""
    resource = resources.resource("wordnet")

    def compile_tables(target: Path) -> None:
        source = resources.folder(resource)
        with progress(f"Reading {resource.title}"):
            tables = read_tables(source)
            names = pl.Series("conceptnet", map(concept_name, tables["words"]["term"]))
            tables["words"] = tables["words"].with_columns(names)
            for name, table in tables.items():
                table.write_parquet(target / f"{name}.parquet")

    folder = resources.cached(f"tables{_TABLES_FORMAT}+{resource.key}", compile_tables)
    wordnet = read_wordnet(folder, resource.record, "en")
    return replace(wordnet, synsets=wordnet.synsets.with_columns(link=WORDNET + pl.col("id")))


def read_wordnet(folder: Path, record: ResourceRecord, language: str) -> WordNet:
    """Read a wordnet's tables from the cache."""
    tables = {name: pl.read_parquet(folder / f"{name}.parquet", glob=False) for name in _TABLES}
    return WordNet(**tables, record=record, language=language)


def wordnet31_ids(wordnet: WordNet, terms: Iterable[str]) -> dict[str, str | None]:
    """Give the ILI id of each synset of some terms, with its WordNet 3.1 id where it has one."""
    old, new = (
        read_sense_index(resources.folder(resources.resource(name)))
        for name in ("wordnet", "wordnet31")
    )
    wanted = {term.replace(" ", "_") for term in terms}
    ilis = wordnet.synsets["ili"].to_list()
    ids: dict[str, str | None] = {}
    for key, synset in old.items():
        if key.partition("%")[0] in wanted:
            ili = ilis[wordnet.synset_rows[synset.replace("-s", "-a")]]
            ids[ili] = ids.get(ili) or new.get(key)
    return ids
