"""A rating as a file writes it, and the checked table that all readers' ratings become."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

import polars as pl

from affectkg.core.scales import SCHEMA
from affectkg.core.terms import normalise, synset_id
from affectkg.errors import InputError, unknown
from affectkg.formats.cells import (
    MAX_NAME_LENGTH,
    MAX_TERM_LENGTH,
    dimension_name,
    parse_number,
    part_of_speech,
    without_bullet,
)
from affectkg.formats.columns import POLES
from affectkg.formats.seeds.records import SeedRecord, with_opposites_as_poles

VAD = ("valence", "arousal", "dominance")
EMOTIONS = ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust")
VALENCE_NAMES = ("polarity", "sentiment")
USUAL_DIMENSIONS = frozenset([*VAD, *EMOTIONS, *VALENCE_NAMES, "desirability", "subjectivity"])
"""Names that are dimensions wherever they stand, which tells a file's layout."""
_MOST_ODD_TERMS = 0.2
_CODE_OR_PROSE = re.compile(r'[=<>{}\[\]|;:/\\@$"\t]|\w\(|[.!?]$|(?:\S+ +){5}')


class Rating(NamedTuple):
    """The cells of one rating. Empty text means that one is not given."""

    term: str
    dimension: str
    value: str
    place: str
    pos: str = ""
    synset: str = ""


def ratings_of_seeds(seeds: Iterable[SeedRecord]) -> list[Rating]:
    """Take what a reader of seed files found. A term under a category has the value 1.

    Words that only name a topic have no value, and are left out.
    """
    ratings = []
    rated = [seed for seed in seeds if not seed.is_about]
    for seed in with_opposites_as_poles(rated):
        value = seed.value
        if value is None:
            value = seed.category if seed.dimension and seed.category else "1"
        term = without_bullet(seed.term) if seed.value is None else seed.term
        dimension = seed.dimension or seed.category
        ratings.append(Rating(term, dimension, value, seed.place, seed.pos, seed.synset))
    return ratings


def are_terms(texts: Collection[str]) -> bool:
    """Tell words and short phrases from prose, code and markup, allowing a few odd ones."""
    odd = [text for text in texts if not any(map(str.isalpha, text)) or _CODE_OR_PROSE.search(text)]
    return len(odd) < _MOST_ODD_TERMS * len(texts)


def rates_terms(ratings: Iterable[Rating]) -> bool:
    """Tell whether ratings are of words and phrases, or else of synsets alone."""
    terms = [rating.term for rating in ratings if rating.term]
    return not terms or are_terms(terms)


def rating_number(written: str) -> float | None:
    """Read a number, or a word such as "negative" that stands for one."""
    name = normalise(written)
    if name in POLES:
        return float(POLES[name][1])
    return 0.0 if name == "neutral" else parse_number(written)


def rating_table(
    ratings: Iterable[Rating], columns: Mapping[str, str], *, language: str | None
) -> pl.DataFrame:
    """Check and normalise ratings. A pole such as "negative" gives its sign to its dimension.

    `columns` picks and names dimensions: it has the file's name for each.
    """
    names = ["term", "dimension", "original", "place", "pos", "synset"]
    table = pl.DataFrame(list(map(tuple, ratings)), dict.fromkeys(names, pl.String), orient="row")
    if table.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    table = _with_keys(table, language or "")
    too_long = f"is longer than {MAX_NAME_LENGTH} characters"
    table = table.with_columns(dimension=_read_column(table, "dimension", _dimension, too_long))
    meanings = _meanings(table["dimension"].unique(maintain_order=True).to_list(), columns)
    table = table.filter(pl.col("dimension").is_in(meanings))
    number = _read_column(
        table, "original", rating_number, "is not a number. Give one such as -0.5", pl.Float64
    )
    written = table["dimension"]
    signs = {own: sign for own, (_, sign) in meanings.items()}
    sign = written.replace_strict(signs, return_dtype=pl.Float64)
    table = table.with_columns(
        dimension=written.replace_strict({own: name for own, (name, _) in meanings.items()}),
        number=(number.abs() * sign).zip_with(sign < 1, number),
    )
    # Under a pole, a zero is a box that was not ticked.
    return table.filter((number != 0) | ~written.is_in(POLES)).select(list(SCHEMA))


def _with_keys(table: pl.DataFrame, language: str) -> pl.DataFrame:
    """Normalise what each row rates: a term, a synset or both, and a part of speech."""
    too_long = f"is longer than {MAX_TERM_LENGTH} characters"
    terms = _read_column(table, "term", lambda term: _term(term, language), too_long)
    is_id = terms.str.contains(r"^\d{6,8}-[nvasr]$") & (table["synset"] == "")
    table = table.with_columns(
        term=terms.set(is_id, ""), synset=terms.zip_with(is_id, table["synset"])
    )
    for (place,) in table.filter(term="", synset="").select("place").head(1).rows():
        raise InputError(f"{place}: the row has no term. Add one, or delete the row.")
    return table.with_columns(
        synset=_read_column(table, "synset", _synset, "is not a synset id such as 01148283-a"),
        pos=_read_column(table, "pos", part_of_speech, "is not a part of speech"),
    )


def _meanings(names: list[str], columns: Mapping[str, str]) -> dict[str, tuple[str, int]]:
    """Give the dimension and sign of each of a file's categories that is to be read."""
    if columns:
        picked = {dimension_name(own): (dimension_name(name), 1) for name, own in columns.items()}
        if strays := picked.keys() - names:
            raise unknown("dimension or column", min(strays), names[:40])
        return picked
    named = {POLES[name][0] if name in POLES else name for name in names} - {"", "neutral"}
    default = "desirability" if named == {"desirability"} else "valence"
    special = POLES | {"": (default, 1), "neutral": (default, 0)}
    return {name: special.get(name, (name, 1)) for name in names}


def _read_column(
    table: pl.DataFrame,
    name: str,
    read: Callable[[str], str | float | None],
    fault: str,
    kind: type[pl.DataType] = pl.String,
) -> pl.Series:
    """Read each distinct cell once. `read` gives None for a cell that has the `fault`."""
    written = table[name].unique()
    values = pl.Series(list(map(read, written)), dtype=kind)
    column = table[name].replace_strict(written, values, return_dtype=kind)
    for cell, place in table.filter(column.is_null()).select(name, "place").head(1).rows():
        raise InputError(f"{place}: {cell[:60]!r} {fault}.")
    return column


def _term(written: str, language: str) -> str | None:
    return normalise(written, language) if len(written) <= MAX_TERM_LENGTH else None


def _synset(written: str) -> str | None:
    return written and synset_id(written)


def _dimension(written: str) -> str | None:
    return dimension_name(written) if len(written) <= MAX_NAME_LENGTH else None
