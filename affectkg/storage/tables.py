"""Reading all of a version's scores at once."""

import polars as pl

from affectkg.core.lexicon import DECIMALS, Origin
from affectkg.core.model import Model
from affectkg.core.provenance import Label
from affectkg.core.ratings import Ratings, Standing, relevance_column, score_columns
from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import AKG, ONTOLEX, POS_LETTERS, WN
from affectkg.storage.frames import (
    CONCEPT,
    CONCEPT_VALUE,
    OTHER_FORM,
    SENSE_OR_VALUE,
    of_classes,
    select,
    select_each,
    with_iri_parts,
)
from affectkg.storage.snapshot import Snapshot

_SENSE = ["term", "concept"]
_VALUE = ["term", "concept", "dimension"]


def read_ratings(snapshot: Snapshot, version: Version) -> Ratings:
    """Read the scores of every word and sense, and their relevance to each topic."""
    found = select_each(
        snapshot,
        version,
        scores=f"?node {AKG.score} ?score",
        relevances=f"?node {AKG.relevance} ?relevance",
        given=f"{{ ?node a {AKG.SeedValue} }} UNION {{ ?node a {AKG.ImportedValue} }}",
        reviewed=f"?node a {AKG.ReviewedValue}",
        weights=f"?node {AKG.weight} ?weight",
        pos=f"?node {WN.partOfSpeech} ?pos",
        forms=f"?entry {ONTOLEX.otherForm} ?node",
    )
    weights = _sense_weights(found["weights"])
    numbers = found["scores"].join(found["relevances"], on="node", how="left")
    numbers = numbers.cast({"score": pl.Float64, "relevance": pl.Float64})
    values = _word_and_sense_values(numbers, weights)
    rated = values.group_by(_SENSE).agg(
        _standing(found["given"]["node"], found["reviewed"]["node"], len(version.dimensions)),
        *_numbers_by_dimension(snapshot.model(version)),
    )
    pos_letter = pl.col("pos").replace_strict(POS_LETTERS, default=None, return_dtype=pl.String)
    senses = (
        weights.join(with_iri_parts(found["pos"], CONCEPT), on="concept", how="left")
        .select("term", "concept", pos_letter, "weight")
        .join(rated, on=_SENSE, how="left")
        .with_columns(pl.col("standing").fill_null(Standing.DERIVED))
    )
    return Ratings(
        words=rated.filter(concept="word").drop("concept").sort("term"),
        senses=senses.sort(_SENSE),
        forms=with_iri_parts(found["forms"], OTHER_FORM).select("form", "term"),
    )


def _standing(given: pl.Series, reviewed: pl.Series, dimensions: int) -> pl.Expr:
    """Judge the values of one word or sense, by the nodes that were given and reviewed."""
    is_given = pl.col("node").is_in(given.implode())
    is_reviewed = pl.col("node").is_in(reviewed.implode())
    zeroed_by_review = (is_reviewed & (pl.col("score") == 0)).sum()
    return (
        pl.when(zeroed_by_review == dimensions)
        .then(Standing.REJECTED)
        .when((is_given | is_reviewed).any())
        .then(Standing.GIVEN)
        .otherwise(Standing.DERIVED)
        .cast(pl.Int8)
        .alias("standing")
    )


def _numbers_by_dimension(model: Model) -> list[pl.Expr]:
    """Spread the values of one word or sense over the columns of `Ratings`."""
    scores, relevances = [], []
    for index, column in enumerate(score_columns(len(model.dimensions))):
        dimension = model.dimensions[index]
        is_own = pl.col("dimension") == dimension.name
        scores.append(pl.col("score").filter(is_own).first().alias(column))
        if dimension.is_topical:
            relevance = pl.col("relevance").filter(is_own).first()
            relevances.append(relevance.alias(relevance_column(index)))
    return scores + relevances


def read_word_values(snapshot: Snapshot, version: Version) -> pl.DataFrame:
    """List each word's `score`, `confidence` and `origin` on each `dimension` that it has."""
    # Only senses have values of the class EXPANDED, and leaving those out saves time.
    origins = {origin.value: origin.label for origin in Origin if origin is not Origin.EXPANDED}
    found = select_each(
        snapshot,
        version,
        origins=of_classes(origins),
        scores=f"?node {AKG.score} ?score",
        confidences=f"?node {AKG.confidence} ?confidence",
        weights=f"?node {AKG.weight} ?weight",
    )
    stored = (
        found["origins"]
        .join(found["scores"], on="node")
        .join(found["confidences"], on="node")
        .cast({"score": pl.Float64, "confidence": pl.Float64})
    )
    values = _word_and_sense_values(stored, _sense_weights(found["weights"]))
    words = values.filter(concept="word")
    return words.select("term", "dimension", "score", "confidence", "origin")


def _sense_weights(weights: pl.DataFrame) -> pl.DataFrame:
    return with_iri_parts(weights, SENSE_OR_VALUE).select(
        *_SENSE, pl.col("weight").cast(pl.Float64)
    )


def _word_and_sense_values(stored: pl.DataFrame, weights: pl.DataFrame) -> pl.DataFrame:
    """Give each stored value its `term`, `concept` and `dimension`.

    A propagation stores values on concepts alone. Each sense inherits those of its concept, and
    each word gets the mean of its senses, except where they have a value of their own.
    """
    own = with_iri_parts(stored, SENSE_OR_VALUE)
    near_concepts = stored.filter(pl.col("node").str.contains("/concept/"))  # a quick first sieve
    on_concepts = with_iri_parts(near_concepts, CONCEPT_VALUE)
    if on_concepts.is_empty():
        return own
    inherited = weights.join(on_concepts, on="concept").join(own, on=_VALUE, how="anti")
    senses = pl.concat([inherited, own.join(weights, on=_SENSE)], how="diagonal")
    means = _word_means(senses).join(own, on=_VALUE, how="anti")
    return pl.concat([own, inherited, means], how="diagonal")


def _word_means(senses: pl.DataFrame) -> pl.DataFrame:
    """Work out each word's values from its senses', as `Entry.word_values` does for one entry."""
    totals = [(pl.col("score") * pl.col("weight")).sum()]
    if "confidence" in senses.columns:
        totals.append(pl.col("confidence").max())
    means = senses.group_by("term", "dimension").agg(total.round(DECIMALS) for total in totals)
    return means.with_columns(concept=pl.lit("word"), origin=pl.lit(Origin.PROPAGATED.label))


def read_documents(snapshot: Snapshot, version: Version) -> list[str]:
    """List the IRIs that have no fragment. Each of them has a class."""
    nodes = select(snapshot, version, '?node a ?class FILTER (!CONTAINS(STR(?node), "#"))')["node"]
    return nodes.unique().sort().to_list()


def read_ili(snapshot: Snapshot, version: Version) -> pl.DataFrame:
    """List each `concept` that has an `ili`."""
    linked = with_iri_parts(select(snapshot, version, f"?node {WN.ili} ?ili"), CONCEPT)
    return linked.select("concept", pl.col("ili").str.strip_prefix(iris.ILI))


def read_labels(snapshot: Snapshot, version: Version) -> list[Label]:
    """Read what a propagation learned from."""
    found = select_each(
        snapshot,
        version,
        links=f"?label a {AKG.Label} ; {AKG.rating} ?node",
        ratings=f"?node a {AKG.Rating} ; {AKG.dimension} ?dimension ; {AKG.score} ?score",
    )
    ratings = {
        node: (iris.dimension_name(dimension), float(score))
        for node, dimension, score in found["ratings"].select("node", "dimension", "score").rows()
    }
    labels = [
        Label(*iris.label_key(label), scores=dict(sorted(ratings[node] for node in nodes)))
        for label, nodes in found["links"].group_by("label").agg("node").rows()
    ]
    return sorted(labels, key=lambda label: label.key)
