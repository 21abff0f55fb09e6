"""Graph patterns as polars frames. A node's IRI tells what it belongs to, which spares joins."""

import os
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import AKG
from affectkg.storage.snapshot import Snapshot

# The IRIs that `rdf.iris` makes, as patterns for `with_iri_parts`.
SENSE_OR_VALUE = r"/entry/(?<term>[^#/]*)#(?<concept>[^/]*)(?:/value/(?<dimension>[^/]*))?$"
"""A sense, or a value of a sense or an entry. For an entry's own value, `concept` is "word"."""
OTHER_FORM = "/entry/(?<term>[^#/]*)#form/(?<form>.*)$"
CONCEPT = "/concept/(?<concept>[^/#]*)$"
CONCEPT_VALUE = "/concept/(?<concept>[^/#]*)#synset/value/(?<dimension>[^/]*)$"

_LITERAL_UNDERSCORE = "\0"  # stands in for one, while all other underscores become spaces


def select(snapshot: Snapshot, version: Version, pattern: str) -> pl.DataFrame:
    """Find all solutions of a graph pattern in a version, as columns of text."""
    solutions = snapshot.query([version], f"SELECT * {{ {pattern} }}")
    return pl.read_csv(solutions.serialize(format=ox.QueryResultsFormat.CSV), infer_schema=False)


def select_each(snapshot: Snapshot, version: Version, **patterns: str) -> dict[str, pl.DataFrame]:
    """Run some named patterns side by side."""
    snapshot.holding([version])  # a version on a server is fetched once, and not by each thread
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        frames = pool.map(lambda pattern: select(snapshot, version, pattern), patterns.values())
    return dict(zip(patterns, frames, strict=True))


def of_classes(origins: dict[str, str]) -> str:
    """Make a pattern for each `?node` of some of affectkg's classes, with its class's `?origin`."""
    return " UNION ".join(
        f'{{ ?node a {AKG[kind]} BIND ("{origin}" AS ?origin) }}'
        for kind, origin in origins.items()
    )


def with_iri_parts(frame: pl.DataFrame, pattern: str) -> pl.DataFrame:
    """Keep the rows whose `node` fits a pattern, with each named group as a column of text."""
    parts = frame["node"].str.extract_groups(pattern).struct.unnest()
    return frame.with_columns(_unsegmented(part) for part in parts).drop_nulls(parts.columns[0])


def _unsegmented(segments: pl.Series) -> pl.Series:
    """Apply `iris.unsegment`. Only the few segments with a percent sign go through Python."""
    escaped = segments.filter(segments.str.contains("%")).unique()
    unescaped = [iris.unsegment(one).replace("_", _LITERAL_UNDERSCORE) for one in escaped]
    return segments.replace(escaped, unescaped).str.replace_many(
        ["_", _LITERAL_UNDERSCORE], [" ", "_"]
    )
