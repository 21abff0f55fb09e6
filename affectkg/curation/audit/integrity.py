"""Checks that a lexicon is what its store recorded, and that its provenance is sound."""

import graphlib
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import polars as pl

from affectkg.core.lexicon import Lexicon, Origin
from affectkg.core.model import Model
from affectkg.core.provenance import PROPAGATIONS
from affectkg.core.ratings import ProvenanceTables
from affectkg.curation.audit.findings import Finding
from affectkg.expansion.expanding import repeat
from affectkg.expansion.rater import calibrate
from affectkg.lexicons.applying_reviews import with_decisions
from affectkg.lexicons.stored import StoredLexicon
from affectkg.sources.wordnet.tables import WordNet

_TOLERANCE = 2e-6  # stored numbers are rounded
_SUM_TOLERANCE = 1e-4  # and so is each of the many parts of a sum
_REPLAY_TOLERANCE = 1e-4  # processors differ in the last decimals


def invalid_content(lexicon: StoredLexicon) -> Iterator[Finding]:
    """Check the triples against the shapes, and against the hash that the store recorded."""
    found = lexicon.graph.verify()
    for violation in found.violations:
        yield Finding("E101", violation.node, violation.message)
    recorded = lexicon.version.content_hash
    if found.content_hash != recorded:
        message = f"Its triples hash to {found.content_hash}, and the store recorded {recorded}."
        yield Finding("E105", lexicon.graph.iri, message)


def unfounded_values(provenance: ProvenanceTables) -> Iterator[Finding]:
    """Follow every value's sources to their end."""
    pending = provenance.values.select("node").join(provenance.sources, on="node", how="left")
    founded = provenance.grounds["node"]
    while True:  # each round clears the values whose sources have all been cleared
        is_founded = pl.col("source").is_in(founded.implode()).fill_null(False).all().over("node")
        cleared = pending.filter(is_founded)["node"]
        if cleared.is_empty():
            break
        pending = pending.filter(~is_founded)
        founded = pl.concat([founded, cleared])
    sources = defaultdict(list)
    for node, source in pending.sort("node").iter_rows():
        sources[node].append(source)
    try:
        graphlib.TopologicalSorter(sources).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]  # it ends with its first node
        yield Finding("E103", cycle[0], f"It is derived from itself, in {len(cycle) - 1} steps.")
    listed = [shares.select("value", "entity") for shares in (provenance.shares, provenance.splits)]
    for node in pl.concat(listed).filter(pl.col("entity").is_null())["value"].unique().sort():
        yield Finding("E102", node, "One of its shares has a key that no giver has.")
    for node in sources:
        yield Finding("E102", node, "Its sources do not all end at a seed, an import or a review.")


def wrong_sums(provenance: ProvenanceTables, model: Model) -> Iterator[Finding]:
    """Redo the arithmetic from shares to raw scores to scores, and from senses to words."""
    values = provenance.values.drop_nulls("raw")
    raw_splits = provenance.splits.filter(of="raw")
    unsplit = values.join(raw_splits, left_on="node", right_on="value", how="anti")
    main_totals = provenance.shares.group_by(node="value").agg(pl.col("share").sum())
    split_totals = provenance.splits.group_by("of", "side", node="value").agg(pl.col("share").sum())
    whole = pl.sum_horizontal("share", "remainder", "baseline")
    for totalled in (
        unsplit.join(main_totals, on="node", how="left"),
        values.join(split_totals.filter(of="raw"), on="node"),
    ):
        message = "Its parts add up to {}, and its raw score is {}."
        yield from _mismatches(totalled, whole, "raw", message, _SUM_TOLERANCE)
    relevant = provenance.values.join(split_totals.filter(of="relevance"), on="node")
    message = "The parts of its relevance add up to {}, and that is {}."
    yield from _mismatches(relevant, pl.col("share"), "relevance", message, _SUM_TOLERANCE)

    for dimension in model.dimensions:
        own = values.filter(dimension=dimension.name)
        raw = own["raw"].to_numpy()
        is_expanded = (own["origin"] == Origin.EXPANDED.value).to_numpy()
        score = pl.lit(np.where(is_expanded, calibrate(raw, dimension), raw))
        yield from _mismatches(own, score, "score", "Its raw score gives {}, and its score is {}.")


def unknown_edges(provenance: ProvenanceTables, wordnet: WordNet) -> Iterator[Finding]:
    """Look up each edge that is cited from the wordnet."""
    ids = wordnet.synsets["id"]
    relations = wordnet.relations
    real = relations.select(
        "relation", start=ids.gather(relations["start"]), end=ids.gather(relations["end"])
    )
    # An IRI spells some marks of an id otherwise, so those are left out of both.
    without_marks = pl.col("start", "end").str.replace_all("%[0-9A-F]{2}|[^A-Za-z0-9-]", "")
    cited = provenance.steps.filter(resource="wordnet").unique("edge").with_columns(without_marks)
    unknown = cited.join(real.with_columns(without_marks), on=real.columns, how="anti").sort("edge")
    for edge, start, relation, end in unknown.select("edge", "start", "relation", "end").rows():
        message = f"{wordnet.record.title} has no {relation} from {start} to {end}."
        yield Finding("E106", edge, message)


def replay_differences(lexicon: StoredLexicon) -> Iterator[Finding]:
    """Repeat the recorded run, apply the reviews, and compare the result with what is stored."""
    replayed = with_decisions(_repeat_run(lexicon), lexicon.decisions)
    for found in lexicon.graph.discrepancies(replayed, tolerance=_REPLAY_TOLERANCE):
        yield Finding(
            "E107",
            found.node,
            f"For {found.predicate} the store has {found.stored}, "
            f"and the replay gives {found.replayed}.",
        )


def _repeat_run(lexicon: StoredLexicon) -> Lexicon:
    if lexicon.method in PROPAGATIONS:
        from affectkg.propagation.stored import repeat_propagation  # defers SciPy

        return repeat_propagation(lexicon)
    return repeat(lexicon.model, lexicon.run)


def _mismatches(
    table: pl.DataFrame, expected: pl.Expr, column: str, message: str, tolerance: float = _TOLERANCE
) -> Iterator[Finding]:
    """Find the rows whose column is not as expected. The message has places for both numbers."""
    compared = table.with_columns(expected=expected).select("node", "expected", stored=column)
    wrong = compared.filter((pl.col("expected") - pl.col("stored")).abs() > tolerance)
    once = wrong.sort("node", "expected").unique("node", keep="first", maintain_order=True)
    for node, due, stored in once.iter_rows():
        yield Finding("E104", node, message.format(f"{due:.6g}", f"{stored:.6g}"))
