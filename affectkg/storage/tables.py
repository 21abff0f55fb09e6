"""Reading all of a version's numbers at once. IRIs tell what a node is, which spares joins."""

import functools
import json
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import polars as pl
import pyoxigraph as ox

from affectkg.core.lexicon import DECIMALS, Origin
from affectkg.core.provenance import Label
from affectkg.core.ratings import ProvenanceTables, Ratings, Standing, score_columns
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import AKG, DCT, ONTOLEX, PROV, RDFS, VARTRANS, WN
from affectkg.storage.snapshot import Snapshot

_OWNER = r"/entry/(?<term>[^#/]*)#(?<concept>[^/]*)(?:/value/(?<dimension>[^/]*))?$"
_CONCEPT = "/concept/(?<concept>[^/#]*)$"
_CONCEPT_VALUE = "/concept/(?<concept>[^/#]*)#synset/value/(?<dimension>[^/]*)$"


def select(snapshot: Snapshot, version: Version, pattern: str) -> pl.DataFrame:
    """Find all solutions of a graph pattern in a version, as columns of text."""
    store, graphs = snapshot.holding([version]), snapshot.graphs([version])
    found: Any = store.query(f"SELECT * {{ {pattern} }}", default_graph=graphs)
    return pl.read_csv(found.serialize(format=ox.QueryResultsFormat.CSV), infer_schema=False)


def read_ratings(snapshot: Snapshot, version: Version) -> Ratings:
    """Read the scores of every word and sense."""
    patterns = [
        f"?node {AKG.score} ?score",
        f"{{ ?node a {AKG.SeedValue} }} UNION {{ ?node a {AKG.ImportedValue} }}",
        f"?node a {AKG.ReviewedValue}",
        f"?node {AKG.weight} ?weight",
        f"?node {WN.partOfSpeech} ?pos",
        f"?entry {ONTOLEX.otherForm} ?node",
    ]
    snapshot.holding([version])
    with ThreadPoolExecutor() as pool:
        scores, given, reviewed, weights, kinds, forms = pool.map(
            lambda pattern: select(snapshot, version, pattern), patterns
        )
    score, dimension = pl.col("score"), pl.col("dimension")
    is_given, is_reviewed = (pl.col("node").is_in(t["node"].implode()) for t in (given, reviewed))
    standing = (
        pl.when((is_reviewed & (score == 0)).sum() == len(version.dimensions))
        .then(Standing.REJECTED)
        .when((is_given | is_reviewed).any())
        .then(Standing.GIVEN)
    )
    columns = zip(score_columns(len(version.dimensions)), version.dimensions, strict=True)
    scores = scores.cast({"score": pl.Float64})
    values = (
        _with_concept_values(_parts(scores, _OWNER), scores, weights)
        .group_by("term", "concept")
        .agg(
            standing.otherwise(Standing.DERIVED).cast(pl.Int8).alias("standing"),
            **{column: score.filter(dimension == name).first() for column, name in columns},
        )
    )
    letters = {WN.iri + name: letter for letter, name in PARTS_OF_SPEECH.items()}
    kinds = _parts(kinds, _CONCEPT)
    senses = (
        _parts(weights, _OWNER)
        .join(kinds, on="concept", how="left")
        .select(
            "term",
            "concept",
            pl.col("pos").replace_strict(letters, default=None, return_dtype=pl.String),
            pl.col("weight").cast(pl.Float64),
        )
        .join(values, on=["term", "concept"], how="left")
        .with_columns(pl.col("standing").fill_null(Standing.DERIVED))
    )
    return Ratings(
        values.filter(concept="word").drop("concept").sort("term"),
        senses.sort("term", "concept"),
        _parts(forms, "/entry/(?<term>[^#/]*)#form/(?<form>.*)$").select("form", "term"),
    )


def _parts(table: pl.DataFrame, pattern: str) -> pl.DataFrame:
    """Keep the rows whose node fits a pattern, with each named group as a column of plain text."""
    parts = table["node"].str.extract_groups(pattern).struct.unnest()
    for part in parts:
        escaped = part.filter(part.str.contains("%")).unique()
        plain = part.replace(escaped, [iris.unsegment(one).replace("_", "\0") for one in escaped])
        table = table.with_columns(plain.str.replace_many(["_", "\0"], [" ", "_"]))
    return table.drop_nulls(parts.columns[0])


def read_word_values(snapshot: Snapshot, version: Version) -> pl.DataFrame:
    """List each word's `score`, `confidence` and `origin` on each `dimension` that it has."""
    origins = " UNION ".join(
        f'{{ ?node a {AKG[o]} BIND ("{o.label}" AS ?origin) }}'
        for o in Origin
        if o is not Origin.EXPANDED
    )
    with ThreadPoolExecutor() as pool:
        weights, kinds, *numbers = pool.map(
            lambda pattern: select(snapshot, version, pattern),
            [
                f"?node {AKG.weight} ?weight",
                origins,
                f"?node {AKG.score} ?score",
                f"?node {AKG.confidence} ?confidence",
            ],
        )
    for table in numbers:
        kinds = kinds.join(table, on="node")
    kinds = kinds.cast({"score": pl.Float64, "confidence": pl.Float64})
    values = _with_concept_values(_parts(kinds, _OWNER), kinds, weights)
    return values.filter(concept="word").select(
        "term", "dimension", "score", "confidence", "origin"
    )


def read_documents(snapshot: Snapshot, version: Version) -> list[str]:
    """List the IRIs that have no fragment. Each of them has a class."""
    nodes = select(snapshot, version, '?node a ?class FILTER (!CONTAINS(STR(?node), "#"))')["node"]
    return nodes.unique().sort().to_list()


def read_ili(snapshot: Snapshot, version: Version) -> pl.DataFrame:
    """List each `concept` that has an `ili`."""
    linked = _parts(select(snapshot, version, f"?node {WN.ili} ?ili"), _CONCEPT)
    return linked.select("concept", pl.col("ili").str.strip_prefix(iris.ILI))


def read_labels(snapshot: Snapshot, version: Version) -> list[Label]:
    """Read what a propagation learned from."""
    written = select(snapshot, version, f"?node {AKG.ratings} ?ratings")["ratings"]
    return sorted((Label(**json.loads(one)) for one in written), key=lambda label: label.key)


def _with_concept_values(
    own: pl.DataFrame, scores: pl.DataFrame, weights: pl.DataFrame
) -> pl.DataFrame:
    """Add the values that sit on concepts: for their senses, and as means for their words."""
    shared = _parts(scores.filter(pl.col("node").str.contains("/concept/")), _CONCEPT_VALUE)
    if shared.is_empty():
        return own
    keys = ["term", "concept", "dimension"]
    senses = _parts(weights, _OWNER).select("term", "concept", pl.col("weight").cast(pl.Float64))
    inherited = senses.join(shared, on="concept").join(own, on=keys, how="anti")
    weighed = pl.concat([inherited, own.join(senses, on=["term", "concept"])], how="diagonal")
    numbers = [name for name in ("score", "confidence") if name in own.columns]
    totals = {
        "score": (pl.col("score") * pl.col("weight")).sum(),
        "confidence": pl.col("confidence").max(),
    }
    words = weighed.group_by("term", "dimension").agg(
        **{name: totals[name].round(DECIMALS) for name in numbers}
    )
    words = words.with_columns(concept=pl.lit("word"), origin=pl.lit(Origin.PROPAGATED.label))
    return pl.concat([own, inherited, words.join(own, on=keys, how="anti")], how="diagonal")


def read_provenance(snapshot: Snapshot, version: Version) -> ProvenanceTables:
    """Read where every value comes from."""

    def of_class(*names: str) -> str:
        return " UNION ".join(f'{{ ?node a {AKG[n]} BIND ("{n}" AS ?origin) }}' for n in names)

    numbers = {"score": AKG.score, "raw": AKG.rawScore, "remainder": AKG.remainder}
    numbers |= {"baseline": AKG.baseline, "share": AKG.share, "weight": AKG.weight}
    links = {"entity": PROV.entity, "edge": AKG.via, "source": PROV.wasDerivedFrom}
    links |= {"start": VARTRANS.source, "end": VARTRANS.target, "relation": VARTRANS.category}
    patterns = {name: f"?node {predicate} ?{name}" for name, predicate in (numbers | links).items()}
    grounds = of_class("Seed", "Resource", "Label", "Review")
    patterns |= {
        "origin": of_class(*Origin),
        "value": f"?value {PROV.qualifiedDerivation} ?node",
        "resource": f"?node a {VARTRANS.ConceptualRelation} ; {DCT.source} ?resource",
        "review": f"?node a {AKG.ReviewedValue} ; {PROV.wasGeneratedBy} ?source",
        "near": f"?concept {AKG.nearLabel} ?source",
        "ground": f"{{ {grounds} }} OPTIONAL {{ ?node {RDFS.label} ?label }}",
    }
    snapshot.holding([version])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tables = pool.map(lambda pattern: select(snapshot, version, pattern), patterns.values())
    found = dict(zip(patterns, tables, strict=True))
    found |= {name: found[name].cast({name: pl.Float64}, strict=False) for name in numbers}

    def joined(first: str, *others: str) -> pl.DataFrame:
        return functools.reduce(
            lambda t, n: t.join(found[n], on="node", how="left"), others, found[first]
        )

    values = joined("origin", "score", "raw", "remainder", "baseline")
    places = _parts(values.select("node"), _OWNER).join(
        _parts(found["weight"], _OWNER).select("term", "concept", "weight"),
        on=["term", "concept"],
        how="left",
    )
    edges = joined("start", "relation", "end", "resource").select(
        pl.exclude("node").str.extract("([^/#]*)$"), edge="node"
    )
    propagated = values.filter(origin=Origin.PROPAGATED.value).select(
        "node", concept=pl.col("node").str.extract("^([^#]*)")
    )
    sources = found["source"], found["review"], propagated.join(found["near"], on="concept")
    return ProvenanceTables(
        values.join(places.unique("node"), on="node", how="left"),
        joined("value", "entity", "share"),
        found["edge"].join(edges, on="edge", how="left"),
        pl.concat(table.select("node", "source") for table in sources),
        found["ground"].select("node", "label"),
    )
