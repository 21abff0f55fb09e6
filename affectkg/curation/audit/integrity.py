"""Checks that a lexicon's provenance is sound."""

import graphlib
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import polars as pl

from affectkg.core.lexicon import Origin
from affectkg.core.model import Model
from affectkg.core.ratings import ProvenanceTables
from affectkg.curation.audit.findings import Finding
from affectkg.expansion.rater import calibrate
from affectkg.sources.wordnet.tables import WordNet

_ROUNDING = 2e-6


def ungrounded(ledger: ProvenanceTables) -> Iterator[Finding]:
    """Follow every value's sources to their end."""
    pending = ledger.values.select("node").join(ledger.sources, on="node", how="left")
    grounded = ledger.grounds["node"]
    while True:
        is_sound = pl.col("source").is_in(grounded.implode()).fill_null(False).all().over("node")
        if (sound := pending.filter(is_sound)["node"]).is_empty():
            break
        pending, grounded = pending.filter(~is_sound), pl.concat([grounded, sound])
    sources = defaultdict(list)
    for node, source in pending.sort("node").iter_rows():
        sources[node].append(source)
    try:
        graphlib.TopologicalSorter(sources).prepare()
    except graphlib.CycleError as error:
        yield Finding(
            "E103",
            error.args[1][0],
            f"It is derived from itself, in {len(error.args[1]) - 1} steps.",
        )
    for node in sources:
        yield Finding("E102", node, "Its sources do not all end at a seed, an import or a review.")


def unbalanced(ledger: ProvenanceTables, model: Model) -> Iterator[Finding]:
    """Redo the arithmetic from shares to raw scores to scores, and from senses to words."""
    totals = ledger.shares.group_by(node="value").agg(pl.col("share").sum())
    values = ledger.values.drop_nulls("raw").join(totals, on="node", how="left")
    total = pl.sum_horizontal("share", "remainder", "baseline")
    yield from _gaps(values, total, "raw", "Its parts add up to {}, and its raw score is {}.")

    for dimension in model.dimensions:
        own = values.filter(dimension=dimension.name)
        raw, is_expanded = (
            own["raw"].to_numpy(),
            (own["origin"] == Origin.EXPANDED.value).to_numpy(),
        )
        due = pl.lit(np.where(is_expanded, calibrate(raw, dimension), raw))
        yield from _gaps(own, due, "score", "Its raw score gives {}, and its score is {}.")

    of_senses = ledger.shares.join(ledger.values, left_on="entity", right_on="node")
    due = pl.col("score") * pl.col("weight")
    yield from _gaps(of_senses, due, "share", "Its sense gives {}, and its share is {}.")


def unknown_edges(ledger: ProvenanceTables, wordnet: WordNet) -> Iterator[Finding]:
    """Look each cited edge up."""
    ids, relations = wordnet.synsets["id"], wordnet.relations
    real = relations.select(
        "relation", start=ids.gather(relations["start"]), end=ids.gather(relations["end"])
    )
    # An IRI spells some marks of an id otherwise, so those are left out of both.
    bare = pl.col("start", "end").str.replace_all("%[0-9A-F]{2}|[^A-Za-z0-9-]", "")
    cited = ledger.steps.filter(resource="wordnet").unique("edge").with_columns(bare)
    invented = cited.join(real.with_columns(bare), on=real.columns, how="anti").sort("edge")
    for edge, start, relation, end in invented.select(
        "edge", "start", "relation", "end"
    ).iter_rows():
        yield Finding(
            "E106", edge, f"{wordnet.record.title} has no {relation} from {start} to {end}."
        )


def _gaps(table: pl.DataFrame, due: pl.Expr, stored: str, message: str) -> Iterator[Finding]:
    wrong = table.with_columns(due=due).filter((pl.col("due") - pl.col(stored)).abs() > _ROUNDING)
    for node, *numbers in wrong.select("node", "due", stored).sort("node").iter_rows():
        yield Finding("E104", node, message.format(*(f"{number:.6g}" for number in numbers)))
