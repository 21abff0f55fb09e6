"""Reading where all of a version's values come from.

Each property is read alone and joined afterwards, so a node that lacks one still has its row.
"""

import re

import polars as pl

from affectkg.core.lexicon import DECIMALS, Origin
from affectkg.core.ratings import ProvenanceTables
from affectkg.core.version import Version
from affectkg.rdf import iris, share_lists
from affectkg.rdf.vocabulary import AKG, DCT, PROV, RDFS, VARTRANS
from affectkg.storage.frames import SENSE_OR_VALUE, of_classes, select_each, with_iri_parts
from affectkg.storage.snapshot import Snapshot

_Frames = dict[str, pl.DataFrame]

_NUMBERS = {
    "score": AKG.score,
    "raw": AKG.rawScore,
    "remainder": AKG.remainder,
    "baseline": AKG.baseline,
    "relevance": AKG.relevance,
    "weight": AKG.weight,
}
_LINKS = {
    "source": PROV.wasDerivedFrom,
    "start": VARTRANS.source,
    "end": VARTRANS.target,
    "relation": VARTRANS.category,
}
_GROUNDS = of_classes({kind: kind for kind in ("Seed", "Example", "Resource", "Label", "Review")})
_PATTERNS = {
    **{name: f"?node {predicate} ?{name}" for name, predicate in (_NUMBERS | _LINKS).items()},
    "origin": of_classes({origin: origin for origin in Origin}),
    "key": f"?entity {AKG.key} ?key",
    "main": f"?value {AKG.mainShares} ?list",
    "raw split": f"?value {AKG.split} ?list",
    "relevance split": f"?value {AKG.relevanceSplit} ?list",
    "resource": f"?node a {VARTRANS.ConceptualRelation} ; {DCT.source} ?resource",
    "review": f"?node a {AKG.ReviewedValue} ; {PROV.wasGeneratedBy} ?source",
    "near": f"?concept {AKG.nearLabel} ?source",
    "ground": f"{{ {_GROUNDS} }} OPTIONAL {{ ?node {RDFS.label} ?label }}",
}


def read_provenance(snapshot: Snapshot, version: Version) -> ProvenanceTables:
    """Read where every value comes from."""
    found = select_each(snapshot, version, **_PATTERNS)
    for name in _NUMBERS:  # a damaged number becomes null, for the audit to report
        found[name] = found[name].cast({name: pl.Float64}, strict=False)
    values = _values(found)
    main = _main_shares(found)
    return ProvenanceTables(
        values=values,
        shares=pl.concat([main.drop("head"), _sense_shares(found, values)]),
        splits=pl.concat(part for of in ("raw", "relevance") for part in _split_sides(found, of)),
        steps=_steps(found, main),
        sources=_sources(found),
        grounds=found["ground"].select("node", "label", kind="origin"),
    )


def _joined(found: _Frames, first: str, *others: str) -> pl.DataFrame:
    frame = found[first]
    for name in others:
        frame = frame.join(found[name], on="node", how="left")
    return frame


def _values(found: _Frames) -> pl.DataFrame:
    values = _joined(found, "origin", "score", "raw", "remainder", "baseline", "relevance")
    is_mean = pl.col("origin") == Origin.SENSES.value
    values = values.with_columns(raw=pl.when(is_mean).then("score").otherwise("raw"))
    weights = with_iri_parts(found["weight"], SENSE_OR_VALUE).select("term", "concept", "weight")
    owners = with_iri_parts(values.select("node"), SENSE_OR_VALUE)
    owners = owners.join(weights, on=["term", "concept"], how="left")
    return values.join(owners.unique("node"), on="node", how="left")


def _records(lists: pl.DataFrame) -> pl.DataFrame:
    """Unpack each `value`'s `list` of shares. A damaged amount becomes null."""
    record = pl.col("list").str.strip_suffix(";").str.split(";")
    records = lists.filter(pl.col("list") != "").select("value", record).explode("list")
    parts = pl.col("list").str.strip_chars_start().str.split_exact("=", 1)
    return records.select(
        "value",
        head=parts.struct[0],
        key=parts.struct[0].str.split(" ").list.last(),
        share=parts.struct[1].cast(pl.Float64, strict=False),
    )


def _with_entities(records: pl.DataFrame, found: _Frames) -> pl.DataFrame:
    """Name the giver of each record. An unknown key gives null."""
    return records.join(found["key"], on="key", how="left", maintain_order="left")


def _main_shares(found: _Frames) -> pl.DataFrame:
    rank = pl.int_range(1, pl.len() + 1).over("value")
    shares = _with_entities(_records(found["main"]), found).with_columns(rank=rank)
    node = pl.format("{}/{}", "value", "rank").alias("node")
    return shares.select(node, "value", "entity", "share", "head")


def _sense_shares(found: _Frames, values: pl.DataFrame) -> pl.DataFrame:
    means = (
        values.filter(origin=Origin.SENSES.value).select("node").join(found["source"], on="node")
    )
    return means.join(values, left_on="source", right_on="node").select(
        node=pl.format("{}/{}", "node", "concept"),
        value="node",
        entity="source",
        share=(pl.col("score") * pl.col("weight")).round(DECIMALS),
    )


def _split_sides(found: _Frames, of: str) -> list[pl.DataFrame]:
    splits = found[f"{of} split"]
    lists = pl.col("list").str.split_exact(share_lists.SIDES, 1)
    givers, sources = (_records(splits.with_columns(list=lists.struct[side])) for side in (0, 1))
    sides = {"givers": _with_entities(givers, found), "sources": sources.rename({"key": "entity"})}
    return [
        parts.select("value", "entity", "share", of=pl.lit(of), side=pl.lit(side))
        for side, parts in sides.items()
    ]


def _steps(found: _Frames, main: pl.DataFrame) -> pl.DataFrame:
    local_names = pl.exclude("node").str.extract("([^/#]*)$")
    edges = _joined(found, "start", "relation", "end", "resource").select(local_names, edge="node")
    named = main.select("node", name=pl.col("head").str.extract_all(share_lists.EDGE))
    named = named.filter(pl.col("name").list.len() > 0).explode("name")
    lexicon = pl.col("node").str.extract(f"^({re.escape(iris.BASE)}[^/]*)")
    edge = pl.format("{}/concept/{}", lexicon, pl.col("name").str.strip_chars("[]"))
    return named.select("node", edge=edge).join(edges, on="edge", how="left")


def _sources(found: _Frames) -> pl.DataFrame:
    """A value comes from what it is derived from, its review, or the labels near its concept."""
    propagated = found["origin"].filter(origin=Origin.PROPAGATED.value)
    on_concepts = propagated.select("node", concept=pl.col("node").str.extract("^([^#]*)"))
    near_labels = on_concepts.join(found["near"], on="concept")
    return pl.concat(
        frame.select("node", "source") for frame in (found["source"], found["review"], near_labels)
    )
