"""What a knowledge graph says about terms, kept in the cache in one form for all sources."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from affectkg import resources
from affectkg.core.provenance import ResourceRecord
from affectkg.errors import ResourceError

# An end of an edge is a term, perhaps with a part of speech, or a synset's ILI id.
_ENDS = ["start", "start_pos", "start_ili", "end", "end_pos", "end_ili"]
EDGES = pl.Schema(
    dict.fromkeys(["id", "relation", *_ENDS, "language", "licence"], pl.String)
    | {"weight": pl.Float32}
)
LINKS = pl.Schema({"ili": pl.String, "item": pl.String})


@dataclass(frozen=True)
class GraphFacts:
    """Edges between terms, and links from synsets to Wikidata items."""

    record: ResourceRecord

    def edges(self, language: str = "en") -> pl.DataFrame:
        """Read the edges within one language."""
        return self._scan("edges", EDGES).filter(language=language).collect()

    def links(self) -> pl.DataFrame:
        """Read the links."""
        return self._scan("links", LINKS).collect()

    def _scan(self, kind: str, schema: pl.Schema) -> pl.LazyFrame:
        parts = sorted(resources.recorded(self.record).glob(f"{kind}*.parquet"))
        return pl.scan_parquet(parts, glob=False) if parts else pl.LazyFrame(schema=schema)


def cache_facts(
    name: str,
    *,
    title: str,
    licence: str,
    edges: Iterable[Mapping[str, Any]] = (),
    links: Iterable[tuple[str, str]] = (),
) -> GraphFacts:
    """Put facts that fit in memory into the cache, with a hash of them as their version."""
    tables = {
        "edges": pl.DataFrame(list(edges), schema=EDGES).unique().sort(pl.all()),
        "links": pl.DataFrame(list(links), schema=LINKS, orient="row").unique().sort(pl.all()),
    }
    if all(table.is_empty() for table in tables.values()):
        raise ResourceError(
            f"{title} gave nothing for these terms. Check that it is the right one."
        )
    digest = hashlib.sha256("".join(table.write_csv() for table in tables.values()).encode())
    record = ResourceRecord(name, title, f"sha256:{digest.hexdigest()}", licence)

    def save(target: Path) -> None:
        for kind, table in tables.items():
            table.write_parquet(target / f"{kind}.parquet")

    resources.cached(record.key, save)
    return GraphFacts(record)
