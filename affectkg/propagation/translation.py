"""Carrying a lexicon's senses to another wordnet, through the Interlingual Index (ILI)."""

from dataclasses import replace

import polars as pl

from affectkg._version import __version__
from affectkg.core.lexicon import DECIMALS, Lexicon
from affectkg.core.provenance import IMPORT, UNSTATED_LICENCE, ResourceRecord, Run
from affectkg.errors import InputError, warn
from affectkg.knowledge.given_entries import given_entries
from affectkg.knowledge.inventory import Inventory
from affectkg.lexicons.stored import StoredLexicon
from affectkg.propagation.labels import abridged
from affectkg.sources.wikidata import shipped
from affectkg.sources.wordnet.tables import WordNet, load_wordnet

_MAIN_SENSE_WEIGHT = 0.3  # a word's heaviest sense is a main one even below this
_MOST_LISTED = 10


def translated(lexicon: StoredLexicon, target: WordNet) -> Lexicon:
    """Give each sense of the target wordnet the lexicon's scores for the same concept."""
    scores = _scores_by_ili(lexicon)
    senses = _senses(target)
    lacking = scores.join(senses, on="ili", how="anti")["ili"].unique().sort().to_list()
    if lacking:
        warn(
            f"{target.record.title} has no word for {len(lacking):,} of "
            f"{scores['ili'].n_unique():,} concepts: {abridged(lacking, _MOST_LISTED)}"
        )
    # A word's other senses are listed as neutral, so that they weigh in its value.
    is_scored = pl.col("ili").is_in(scores["ili"].implode())
    table = (
        senses.filter(is_scored.any().over("term"))
        .join(scores, on="ili", how="left")
        .select(
            "term",
            "synset",
            pl.col("dimension").fill_null(lexicon.version.dimensions[0]),
            pl.col("score").fill_null(0),
            pos=pl.lit(""),
            original=pl.format("{} at {}", "score", "ili"),
        )
    )
    entries = given_entries(table, target, sparse=True)
    if not entries:
        raise InputError(f"{target.record.title} has none of the concepts of {lexicon}.")
    return Lexicon(lexicon.model, _record_run(lexicon, target), entries, target.language)


def _record_run(lexicon: StoredLexicon, target: WordNet) -> Run:
    # The links to Wikidata are not carried over, so their licence says nothing of the scores.
    carried = {one.licence for one in lexicon.resources if one.name != shipped.RECORD_NAME}
    licences = sorted(carried.intersection(lexicon.licences))
    share_alike = [licence for licence in licences if "-sa/" in licence]
    if stated := lexicon.graph.attribution.licence:
        licences = [stated]
    strictest = (share_alike or licences or [UNSTATED_LICENCE])[0]
    source = ResourceRecord(
        "source",
        str(lexicon),
        f"sha256:{lexicon.graph.as_given_out(private=False).content_hash}",
        strictest,
    )
    source_wordnets = [
        replace(record, name="source wordnet")
        for record in lexicon.resources
        if record.name == "wordnet"
    ]
    return Run(
        method=IMPORT,
        software_version=__version__,
        random_seed=0,
        parameters={"format": "ili"},
        resources=(source, *source_wordnets, shipped.shipped_record(), target.record),
        seeds={},
    )


def _senses(wordnet: WordNet) -> pl.DataFrame:
    """List the senses that are not names."""
    inventory = Inventory.of(wordnet)
    senses = pl.DataFrame(
        {
            "term": pl.Series(inventory.terms).gather(inventory.sense_word),
            "synset": wordnet.synset_keys.gather(inventory.sense_concept),
            "ili": wordnet.synsets["ili"].gather(inventory.sense_concept),
            "weight": inventory.sense_weight,
        }
    )
    return senses.filter(~inventory.is_name)


def _scores_by_ili(lexicon: StoredLexicon) -> pl.DataFrame:
    """List the mean `score` of the senses of each `ili` id, on each `dimension`.

    An English word that has no rated sense lends its scores to its main senses.
    """
    ratings = lexicon.ratings()
    rated = ratings.senses.join(lexicon.ili_ids(), on="concept")
    if lexicon.language == "en":
        weight = pl.col("weight")
        is_main = weight >= weight.max().over("term").clip(upper_bound=_MAIN_SENSE_WEIGHT)
        words = ratings.words.join(rated, on="term", how="anti")
        main_senses = words.join(_senses(load_wordnet()).filter(is_main), on="term")
        rated = pl.concat([part.select("ili", *ratings.columns) for part in (rated, main_senses)])
    dimension_of_column = dict(zip(ratings.columns, lexicon.version.dimensions, strict=True))
    return (
        rated.unpivot(ratings.columns, index="ili", variable_name="dimension", value_name="score")
        .drop_nulls()
        .group_by("ili", pl.col("dimension").replace(dimension_of_column))
        .agg(pl.col("score").mean().round(DECIMALS))
        .sort("ili", "dimension")
    )
