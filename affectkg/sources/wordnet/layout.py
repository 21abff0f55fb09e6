"""Laying any wordnet out in the tables that the default one has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from affectkg.sources.wordnet.morphology import ANY_POS
from affectkg.sources.wordnet.tables import load_wordnet, with_conceptnet_names


@dataclass(frozen=True, kw_only=True)
class ParsedWordnet:
    """What the reader of each format gives."""

    tables: dict[str, pl.DataFrame]
    """By the names of the fields of `WordNet`."""
    title: str
    """With its release."""
    licence: str
    language: str


class SynsetRow(NamedTuple):
    """A synset as its file states it."""

    id: str
    definition: str | None
    pos: str | None
    ili: str | None
    link: str | None


class SenseRow(NamedTuple):
    """A term in one synset."""

    term: str
    synset: str
    rank: int = 1
    tag_count: int = 0
    is_name: bool = False


_SYNSETS = dict.fromkeys(SynsetRow._fields, pl.String)
_SENSES = {
    "term": pl.String,
    "id": pl.String,
    "rank": pl.Int64,
    "count": pl.Int64,
    "is_name": pl.Boolean,
}
_RELATIONS = dict.fromkeys(["start", "relation", "end"], pl.String)
_FORMS = dict.fromkeys(["form", "term", "pos"], pl.String)


def lay_out(
    senses: Sequence[SenseRow],
    *,
    language: str,
    synsets: Sequence[SynsetRow] = (),
    relations: Sequence[tuple[str, str, str]] = (),
    forms: Sequence[tuple[str, str, str]] = (),
) -> dict[str, pl.DataFrame]:
    """Make a wordnet's tables. One in another language, or with no relations, borrows from English.

    A relation is a synset's id, a name and another id. A form comes with its term and its part of
    speech.
    """
    synset_table = (
        pl.DataFrame(synsets, _SYNSETS, orient="row")
        .unique("id", keep="first", maintain_order=True)
        .with_columns(definition_language=pl.lit(None, pl.String))
    )
    sense_table = pl.DataFrame(senses, _SENSES, orient="row")
    relation_table = pl.DataFrame(relations, _RELATIONS, orient="row")
    if language != "en" or not relations:
        synset_table = _with_english_synsets(synset_table)
        relation_table = pl.concat([relation_table, _english_relations(synset_table)])
        if not sense_table["count"].sum():
            sense_table = _with_english_counts(sense_table, synset_table)

    rows = synset_table.select("id").with_row_index("concept").cast({"concept": pl.Int64})
    sense_table = (
        sense_table.filter(pl.col("term") != "")
        .unique(["term", "id"], keep="first", maintain_order=True)
        .join(rows, on="id", maintain_order="left")
    )
    words = sense_table.select(pl.col("term").unique().sort())
    ends_as_rows = pl.col("start", "end").replace_strict(
        dict(rows.select("id", "concept").iter_rows()), default=None, return_dtype=pl.Int64
    )
    is_inflected = pl.col("pos").is_in(list(ANY_POS)) & (pl.col("form") != pl.col("term"))
    return {
        "synsets": _labelled(synset_table, sense_table),
        "words": with_conceptnet_names(words, language),
        "senses": sense_table.join(words.with_row_index("word"), on="term")
        .drop("term", "id")
        .sort("word", "concept"),
        "relations": relation_table.with_columns(ends_as_rows).drop_nulls(),
        "irregular": pl.DataFrame(forms, _FORMS, orient="row").filter(is_inflected),
    }


def _labelled(synsets: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Label each synset by its own words, else by the English ones, else by its id."""
    own_labels = senses.group_by("id").agg(own_label=pl.col("term").str.join(", "))
    english_label = ["label"] if "label" in synsets.columns else []
    return synsets.join(own_labels, on="id", how="left", maintain_order="left").select(
        *SynsetRow._fields,
        "definition_language",
        label=pl.coalesce("own_label", *english_label, "id"),
        label_language=pl.when(pl.col("own_label").is_null()).then(pl.lit("en")),
        examples=pl.lit([], pl.List(pl.String)),
    )


def _with_english_synsets(own: pl.DataFrame) -> pl.DataFrame:
    """Borrow, by ILI id, the definitions and synsets that are lacking, and each `english_count`."""
    wordnet = load_wordnet()
    counts = wordnet.senses.group_by("concept").agg(pl.col("count").sum()).sort("concept")["count"]
    english = wordnet.synsets.drop("examples").with_columns(
        definition_language=pl.lit("en"), english_count=counts
    )
    borrowed = english.select("ili", "english_count", english_definition="definition")
    filled = (
        own.join(borrowed, on="ili", how="left", maintain_order="left")
        .with_columns(
            definition=pl.coalesce("definition", "english_definition"),
            definition_language=pl.when(pl.col("definition").is_null()).then(pl.lit("en")),
        )
        .drop("english_definition")
    )
    lacking = english.join(own, on="ili", how="anti", maintain_order="left")
    return pl.concat([filled, lacking], how="diagonal")


def _english_relations(synsets: pl.DataFrame) -> pl.DataFrame:
    """Restate the English relations between synsets that have all the English ILI ids."""
    english = load_wordnet()
    by_ili = synsets.drop_nulls("ili").unique("ili", keep="first")
    own_ids = english.synsets["ili"].replace_strict(by_ili["ili"], by_ili["id"])
    return english.relations.select(
        start=own_ids.gather(english.relations["start"]),
        relation="relation",
        end=own_ids.gather(english.relations["end"]),
    )


def _with_english_counts(senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """Count a sense as often as English uses its synset, which is better than no counts."""
    counts = senses["id"].replace_strict(synsets["id"], synsets["english_count"], default=0)
    return senses.with_columns(count=counts.fill_null(0))
