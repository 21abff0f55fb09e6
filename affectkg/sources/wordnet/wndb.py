"""Reading a wordnet in Princeton's database format into tables."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from affectkg.core.terms import normalise

# In this order, and then by offset, a WordNet 3.0 synset's rank is its ILI number.
_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_SENSE_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "s"}
# Hyponym pointers mirror the hypernym ones, so they are not read.
_RELATIONS = {
    "!": "antonym",
    "&": "similar",
    "$": "similar",
    "^": "also",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
    "@": "hypernym",
    "*": "entails",
    ">": "causes",
    "=": "attribute",
}
_POSITION_MARKER = re.compile(r"\((a|p|ip)\)$")
_FIRST_EXAMPLE = re.compile(r'[;:,]\s*(?:e\.g\.,? )?"')


class _Pointer(NamedTuple):
    relation: str
    target: str
    own_lemma: int
    """Counted from 1. Here and in `target_lemma`, 0 stands for the whole synset."""
    target_lemma: int


class _Synset(NamedTuple):
    id: str
    key: str
    """Its id as pointers give it, where a satellite (`-s`) is an adjective (`-a`)."""
    lemmas: list[str]
    definition: str
    examples: list[str]
    pointers: list[_Pointer]


def read_tables(folder: Path) -> dict[str, pl.DataFrame]:
    """Read the synsets, words, senses, relations and irregular forms of a database folder."""
    synsets = [
        _parse_synset(line, pos)
        for pos, name in _FILES.items()
        for line in _lines(folder / f"data.{name}")
    ]
    rows = {synset.key: row for row, synset in enumerate(synsets)}
    senses = _senses(folder, synsets, rows)
    words = senses.select(pl.col("term").unique().sort())
    return {
        "synsets": pl.DataFrame(
            {
                "id": [synset.id for synset in synsets],
                "label": [", ".join(synset.lemmas) for synset in synsets],
                "definition": [synset.definition for synset in synsets],
                "pos": [synset.key[-1] for synset in synsets],
                "ili": [f"i{row + 1}" for row in range(len(synsets))],
                "examples": pl.Series(
                    [synset.examples for synset in synsets], dtype=pl.List(pl.String)
                ),
            }
        ),
        "words": words,
        "senses": senses.join(words.with_row_index("word"), on="term")
        .drop("term")
        .sort("word", "concept"),
        "relations": pl.DataFrame(
            list(_relations(synsets, rows)),
            schema=["start", "relation", "end", "start_term", "end_term"],
            orient="row",
        ),
        "irregular": pl.DataFrame(
            list(_irregular_forms(folder)), schema=["form", "term", "pos"], orient="row"
        ),
    }


def read_sense_index(folder: Path) -> dict[str, str]:
    """Give the synset id of each sense key. The keys stay the same between releases."""
    return {key: synset for key, synset, _, _ in _sense_index(folder)}


def _sense_index(folder: Path) -> Iterator[tuple[str, str, int, int]]:
    """List each sense's key, synset id, rank and tag count."""
    for line in _lines(folder / "index.sense"):
        key, offset, rank, count = line.split()
        pos = _SENSE_KEY_POS[key.partition("%")[2][0]]  # a key is like happy%3:00:00::
        yield key, f"{offset}-{pos}", int(rank), int(count)


def _lines(path: Path) -> list[str]:
    """List the records of a file, without the indented licence header."""
    return [line for line in path.read_text("utf-8").splitlines() if line[:1].strip()]


def _parse_synset(line: str, pos: str) -> _Synset:
    """Parse a line of a data file, whose fields are these.

    offset, file, type, lemma count (hex), 2 for each lemma, pointer count, 4 for each | gloss
    """
    head, _, gloss = line.partition("|")
    offset, _, kind, lemma_count, *fields = head.split()
    lemmas_end = 2 * int(lemma_count, 16)
    lemmas = [_POSITION_MARKER.sub("", word).replace("_", " ") for word in fields[:lemmas_end:2]]
    pointer_count, *pointer_fields = fields[lemmas_end:]
    pointers = []
    for start in range(0, 4 * int(pointer_count), 4):
        symbol, target, target_pos, lemma_numbers = pointer_fields[start : start + 4]
        if symbol in _RELATIONS:
            key = f"{target}-{target_pos.replace('s', 'a')}"
            own_lemma, target_lemma = int(lemma_numbers[:2], 16), int(lemma_numbers[2:], 16)
            pointers.append(_Pointer(_RELATIONS[symbol], key, own_lemma, target_lemma))
    definition = _FIRST_EXAMPLE.split(gloss, maxsplit=1)[0]
    examples = re.findall(r'"([^"]+)"', gloss[len(definition) :])
    return _Synset(
        f"{offset}-{kind}", f"{offset}-{pos}", lemmas, definition.strip(" ;"), examples, pointers
    )


def _senses(folder: Path, synsets: list[_Synset], rows: dict[str, int]) -> pl.DataFrame:
    senses = []
    for key, synset, rank, count in _sense_index(folder):
        term = key.partition("%")[0].replace("_", " ")
        row = rows[synset.replace("-s", "-a")]
        is_name = term not in synsets[row].lemmas  # the index is lower case; names are not
        senses.append((term, row, rank, count, is_name))
    return pl.DataFrame(
        senses, schema=["term", "concept", "rank", "count", "is_name"], orient="row"
    )


def _relations(
    synsets: list[_Synset], rows: dict[str, int]
) -> Iterator[tuple[int, str, int, str, str]]:
    for row, synset in enumerate(synsets):
        for pointer in synset.pointers:
            target = rows[pointer.target]
            # For a whole synset, take its first lemma.
            own_term = synset.lemmas[max(pointer.own_lemma - 1, 0)]
            target_term = synsets[target].lemmas[max(pointer.target_lemma - 1, 0)]
            yield row, pointer.relation, target, own_term.lower(), target_term.lower()


def _irregular_forms(folder: Path) -> Iterator[tuple[str, str, str]]:
    for pos, name in _FILES.items():
        for line in _lines(folder / f"{name}.exc"):
            form, *terms = map(normalise, line.split())
            yield from ((form, term, pos) for term in terms if term != form)
