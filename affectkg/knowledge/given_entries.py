"""Building a lexicon from ratings that somebody else stated."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from math import fsum
from typing import NamedTuple

import polars as pl

from affectkg.core.lexicon import DECIMALS, Entry, Origin, Sense, Value, sum_of_shares
from affectkg.core.provenance import Concept
from affectkg.errors import warn
from affectkg.knowledge.inventory import Inventory, outside_concept_id
from affectkg.sources.wordnet.tables import WordNet

_REPORTED = 5
_UNLISTED_SENSE_WEIGHT = 0.1  # for a term that is rated in a synset where WordNet lacks it


class _Rated(NamedTuple):
    """The part of a term that a row rates."""

    synset: str
    pos: str
    weight: float


_WHOLE_WORD = _Rated("", "", 1.0)
_Values = dict[str, Value]


def given_entries(
    table: pl.DataFrame, wordnet: WordNet | None, *, sparse: bool
) -> tuple[Entry, ...]:
    """Make an entry for each term, from rows with a `score` and an `original`.

    With `sparse`, a score of zero is no value.
    """
    if wordnet and table["synset"].ne("").any():
        table, concepts = _with_senses(table, wordnet)
    else:
        table = table.with_columns(weight=1.0)
        concepts = {}
    rated: dict[str, dict[_Rated, _Values]] = defaultdict(lambda: defaultdict(dict))
    columns = "term", "synset", "pos", "weight", "dimension", "score", "original"
    for term, synset, pos, weight, dimension, score, original in table.select(columns).iter_rows():
        values = rated[term][_Rated(synset, pos, weight)]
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
    rated: dict[_Rated, _Values],
    concepts: Mapping[str, Concept],
    link: str | None,
) -> Entry:
    word_values = rated.pop(_WHOLE_WORD, {})
    if not rated:  # the word's values are those of its one sense
        only_sense = Sense(Concept(outside_concept_id(term), term), 1.0, word_values)
        return Entry(term, (only_sense,), word_values, (), link)
    total = fsum(part.weight for part in rated)
    senses = []
    for index, part in enumerate(sorted(rated)):
        concept = concepts.get(part.synset)
        if concept is None:
            concept = Concept(outside_concept_id(term, index), term, pos=part.pos or None)
        senses.append(Sense(concept, round(part.weight / total, DECIMALS), rated[part]))
    values = _word_means(senses) | word_values
    senses.sort(key=lambda sense: -sense.weight)
    return Entry(term, tuple(senses), values, (), link)


def _word_means(senses: list[Sense]) -> _Values:
    """Give a word the mean of its senses, on each dimension where any of them has a value."""
    means = {}
    for name in dict.fromkeys(name for sense in senses for name in sense.values):
        total = round(sum_of_shares(senses, name), DECIMALS)
        score = max(-1.0, min(total, 1.0))  # rounded weights can add up to more than 1
        remainder = round(score - total, DECIMALS)
        means[name] = Value(Origin.SENSES, score, 1.0, score, remainder=remainder)
    return means


def _with_senses(table: pl.DataFrame, wordnet: WordNet) -> tuple[pl.DataFrame, dict[str, Concept]]:
    """Give each sense its weight, and a synset with no term all of its words."""
    inventory = Inventory.of(wordnet)
    senses = pl.DataFrame(
        {
            "term": inventory.term_column.gather(inventory.sense_word),
            "synset": wordnet.synset_keys.gather(inventory.sense_concept),
            "weight": inventory.sense_weight.astype(float),
        }
    )
    table = _known_synsets(table, wordnet)
    # A synset has its own part of speech.
    table = table.with_columns(pos=pl.when(synset="").then("pos").otherwise(pl.lit("")))
    synset_words = table.filter(term="").drop("term").join(senses.drop("weight"), on="synset")
    table = pl.concat([synset_words, table.filter(pl.col("term") != "")], how="diagonal")
    table = table.join(senses, on=["term", "synset"], how="left", maintain_order="left")
    default_weight = pl.when(synset="").then(1.0).otherwise(_UNLISTED_SENSE_WEIGHT)
    rows = wordnet.synset_keys.is_in(table["synset"].implode()).arg_true().to_numpy()
    concepts = {wordnet.synset_keys[row]: one for row, one in inventory.describe(rows).items()}
    return table.with_columns(pl.col("weight").fill_null(default_weight)), concepts


def _known_synsets(table: pl.DataFrame, wordnet: WordNet) -> pl.DataFrame:
    """Spell synsets as the wordnet does, and leave out the rows of those that it lacks."""
    spellings = {
        given: wordnet.synset_keys[wordnet.synset_rows[given]]
        for given in table["synset"].unique()
        if given in wordnet.synset_rows
    }
    table = table.with_columns(pl.col("synset").replace(spellings))
    is_known = pl.col("synset").is_in([*spellings.values(), ""])
    if lacking := table.filter(~is_known)["synset"].unique(maintain_order=True).to_list():
        warn(
            f"Left out {len(lacking):,} synsets that WordNet 3.0 lacks: "
            f"{', '.join(lacking[:_REPORTED])}."
        )
    return table.filter(is_known)


class BlankEntries:
    """Entries with no values yet, for the words that a review adds to a lexicon."""

    def __init__(self, wordnet: WordNet | None) -> None:
        self._wordnet = wordnet

    def lemma(self, term: str) -> str:
        """Undo a term's inflection, if the wordnet knows it."""
        if self._wordnet is None:
            return term
        found = self._wordnet.lemma(term)
        return self._wordnet.words["term"][found[0]] if found else term

    def knows(self, term: str) -> bool:
        """Tell whether a term is a lemma of the wordnet."""
        return self._wordnet is not None and term in self._wordnet.word_rows

    def entry(self, term: str) -> Entry:
        """List a term's senses."""
        if self._wordnet is None or not self.knows(term):
            return Entry(term, (Sense(Concept(outside_concept_id(term), term), 1.0),), {})
        word = self._wordnet.word_rows[term]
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
