"""Indexing ConceptNet's assertions dump in one pass, a block at a time."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import polars as pl

from affectkg import resources
from affectkg._support.progress import progress
from affectkg.core.provenance import ResourceRecord
from affectkg.core.relations import CONCEPTNET_RELATIONS
from affectkg.errors import InputError
from affectkg.sources.conceptnet.assertions import concept_name, edge_table
from affectkg.sources.graph_facts import GraphFacts

_BLOCK = 1 << 24  # bytes
_GZIP_SIGNATURE = b"\x1f\x8b"


def index_dump(path: Path, languages: Sequence[str] = ()) -> GraphFacts:
    """Index English and other languages of a dump, packed with gzip or not, once.

    A file of `head<TAB>relation<TAB>tail` rows, as slices of ConceptNet often come, is read too.
    """
    resource = resources.resource("conceptnet")
    version = resources.fingerprint([path])
    record = resource.record
    if version != f"sha256:{resource.sha256}":
        record = ResourceRecord(
            record.name, f"{record.title}, from a file", version, record.licence
        )
    chosen = sorted({"en", *languages})

    def build(target: Path) -> None:
        edge_count = lines_before = 0
        with progress(f"Indexing {path.name}", path.stat().st_size) as advance:
            for number, block in enumerate(_blocks(path, advance)):
                edges = edge_table(_assertions(block, path, lines_before, chosen), chosen)
                if len(edges):
                    edges.write_parquet(target / f"edges{number:06}.parquet")
                edge_count += len(edges)
                lines_before += block.count(b"\n")
        if not edge_count:
            raise InputError(f"{path} has no usable ConceptNet edge in: {', '.join(chosen)}.")

    resources.cached(record.key, build, rebuild=bool(languages))
    return GraphFacts(record)


def _blocks(path: Path, advance: Callable[[float], None]) -> Iterator[bytes]:
    """Read blocks of whole lines."""
    with path.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_SIGNATURE) else raw
        done = 0
        try:
            while block := stream.read(_BLOCK):
                yield block + stream.readline(_BLOCK)
                advance(raw.tell() - done)
                done = raw.tell()
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{path} is cut off or damaged ({error}). Get it again.") from error


def _assertions(block: bytes, path: Path, lines_before: int, languages: list[str]) -> pl.DataFrame:
    """Parse a block into the columns that `edge_table` takes."""
    text = block.decode("utf-8-sig", "replace")
    line = pl.col("line")
    lines = (
        pl.DataFrame({"line": [text]})
        .select(line.str.split("\n").explode())
        .with_row_index("number", lines_before + 1)
        .with_columns(line.str.strip_chars_end())
        .filter(line != "")
    )
    field_count = line.str.count_matches("\t", literal=True) + 1
    if text.lstrip().startswith("/a/"):
        _check_lines(lines, (field_count == 5) & line.str.ends_with("}"), path)
        return _from_full_rows(lines, languages)
    _check_lines(lines, field_count == 3, path)
    return _from_triples(lines["line"].str.split("\t").to_list())


def _check_lines(lines: pl.DataFrame, is_valid: pl.Expr, path: Path) -> None:
    faulty = lines.filter(~is_valid)
    if len(faulty):
        number, found = faulty.row(0)
        raise InputError(
            f"{path}, line {number}: {found[:60]!r} is not a ConceptNet assertion. A row has five "
            "fields separated by tabs, or the three fields head, relation and tail."
        )


def _from_full_rows(lines: pl.DataFrame, languages: list[str]) -> pl.DataFrame:
    # Most lines are in other languages. Dropping them first spares parsing their JSON.
    line = pl.col("line")
    wanted = "|".join(map(re.escape, languages))
    lines = lines.filter(line.str.contains(rf"\t/c/(?:{wanted})/[^\t]*\t/c/(?:{wanted})/"))
    fields = line.str.splitn("\t", 5).struct.rename_fields(["id", "rel", "start", "end", "json"])
    from_json = {
        key: pl.col("json").str.json_path_match(f"$.{key}")
        for key in ("dataset", "license", "weight")
    }
    return (
        lines.select(fields.struct.unnest())
        .with_columns(**from_json)
        .cast({"weight": pl.Float32}, strict=False)
    )


def _from_triples(triples: list[list[str]]) -> pl.DataFrame:
    relations = {name.lower(): f"/r/{name}" for name in CONCEPTNET_RELATIONS}
    rows = []
    for head, relation, tail in triples:
        if rel := relations.get(relation.lower()):
            start, end = f"/c/en/{concept_name(head)}", f"/c/en/{concept_name(tail)}"
            rows.append((f"/a/[{rel}/,{start}/,{end}/]", rel, start, end))
    schema = dict.fromkeys(["id", "rel", "start", "end"], pl.String)
    return pl.DataFrame(rows, schema, orient="row").with_columns(
        dataset=pl.lit(""), license=pl.lit(""), weight=1.0
    )
