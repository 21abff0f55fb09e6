"""Building a lexicon from ratings that somebody else stated."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from math import fsum

import polars as pl

from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value
from affectkg.core.provenance import Concept
from affectkg.errors import warn
from affectkg.knowledge.inventory import Inventory, outside_concept_id
from affectkg.sources.wordnet.tables import WordNet

Values = dict[str, Value]
_REPORTED = 5


def given_entries(
    table: pl.DataFrame, wordnet: WordNet | None, *, sparse: bool
) -> tuple[Entry, ...]:
    """Make an entry for each term, from rows with a `score` and an `original`."""
    if wordnet and table["synset"].ne("").any():
        table, concepts = _with_senses(table, wordnet)
    else:
        table, concepts = table.with_columns(weight=1.0), {}
    rated: dict[str, dict[tuple[str, str, float], Values]] = defaultdict(lambda: defaultdict(dict))
    columns = "term", "synset", "pos", "weight", "dimension", "score", "original"
    for term, synset, pos, weight, dimension, score, original in table.select(columns).iter_rows():
        values = rated[term][synset, pos, weight]
        if score or not sparse:
            values[dimension] = given_value(score, original)
    links = dict(wordnet.words.select("term", "conceptnet").iter_rows()) if wordnet else {}
    entries = (
        _entry(term, rated[term], concepts, links.get(term)) for term in sorted(rated) if term
    )
    return tuple(entry for entry in entries if entry.values)


def given_value(score: float, original: str) -> Value:
    """Make the value for a rating."""
    return Value(Origin.IMPORTED, score, 1.0, score, original=original)


def _entry(
    term: str,
    rated: dict[tuple[str, str, float], Values],
    concepts: Mapping[str, Concept],
    link: str | None,
) -> Entry:
    whole = rated.pop(("", "", 1.0), {})
    if not rated:  # the word's values are those of its one sense
        return Entry(
            term, (Sense(Concept(outside_concept_id(term), term), 1.0, whole),), whole, (), link
        )
    total = fsum(weight for _, _, weight in rated)
    senses = [
        Sense(
            concepts.get(synset) or Concept(outside_concept_id(term, index), term, pos=pos or None),
            round(weight / total, DECIMALS),
            values,
        )
        for index, ((synset, pos, weight), values) in enumerate(
            sorted(rated.items(), key=lambda item: item[0])
        )
    ]
    means = {}
    for name in dict.fromkeys(name for sense in senses for name in sense.values):
        score = round(fsum(sense.share(name) for sense in senses if name in sense.values), DECIMALS)
        bounded = max(-1.0, min(score, 1.0))
        means[name] = Value(
            Origin.SENSES, bounded, 1.0, bounded, remainder=round(bounded - score, DECIMALS)
        )
    return Entry(
        term, tuple(sorted(senses, key=lambda sense: -sense.weight)), means | whole, (), link
    )


def _with_senses(table: pl.DataFrame, wordnet: WordNet) -> tuple[pl.DataFrame, dict[str, Concept]]:
    """Give each sense its weight, and a synset with no term all of its words."""
    inventory = Inventory.of(wordnet)
    senses = pl.DataFrame(
        {
            "term": pl.Series(inventory.terms).gather(inventory.sense_word),
            "synset": wordnet.synset_keys.gather(inventory.sense_concept),
            "weight": inventory.sense_weight.astype(float),
        }
    )
    keys = {
        key: wordnet.synset_keys[row]
        for key in table["synset"].unique()
        if (row := wordnet.synset_rows.get(key)) is not None
    }
    table = table.with_columns(pl.col("synset").replace(keys))
    is_known = pl.col("synset").is_in([*keys.values(), ""])
    if lacking := table.filter(~is_known)["synset"].unique(maintain_order=True).to_list():
        warn(
            f"Left out {len(lacking):,} synsets that WordNet 3.0 lacks: "
            f"{', '.join(lacking[:_REPORTED])}."
        )
    table = table.filter(is_known).with_columns(
        pos=pl.when(synset="").then("pos").otherwise(pl.lit(""))
    )
    spread = table.filter(term="").drop("term").join(senses.drop("weight"), on="synset")
    table = pl.concat([spread, table.filter(pl.col("term") != "")], how="diagonal")
    usual = pl.when(synset="").then(1.0).otherwise(0.1)
    table = table.join(senses, on=["term", "synset"], how="left", maintain_order="left")
    rows = wordnet.synset_keys.is_in(table["synset"].implode()).arg_true().to_numpy()
    concepts = {wordnet.synset_keys[row]: one for row, one in inventory.describe(rows).items()}
    return table.with_columns(pl.col("weight").fill_null(usual)), concepts


class BlankEntries:
    """Entries with no values yet, for the words that a review adds to a lexicon."""

    def __init__(self, wordnet: WordNet | None) -> None:
        self._wordnet = wordnet

    def lemma(self, term: str) -> str:
        """Undo a term's inflection, if the wordnet knows it."""
        found = self._wordnet and self._wordnet.lemma(term)
        return self._wordnet.words["term"][found[0]] if self._wordnet and found else term

    def knows(self, term: str) -> bool:
        """Tell whether a term is a lemma of the wordnet."""
        return self._wordnet is not None and term in self._wordnet.word_rows

    def entry(self, term: str) -> Entry:
        """List a term's senses."""
        if not self._wordnet or (word := self._wordnet.word_rows.get(term)) is None:
            return Entry(term, (Sense(Concept(outside_concept_id(term), term), 1.0),), {})
        inventory = self._inventory
        rows = inventory.senses_of_word(word)
        concepts = inventory.describe(inventory.sense_concept[rows])
        senses = [
            Sense(
                concepts[inventory.sense_concept[row]],
                round(float(inventory.sense_weight[row]), DECIMALS),
            )
            for row in rows
        ]
        senses.sort(key=lambda sense: -sense.weight)
        return Entry(term, tuple(senses), {}, (), self._wordnet.words["conceptnet"][word])

    @functools.cached_property
    def _inventory(self) -> Inventory:
        return Inventory.of(self._wordnet)  # type: ignore[arg-type]
