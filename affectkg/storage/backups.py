"""A whole store as N-Quads: every graph as it is, and one more with the catalog and the hashes."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import pyoxigraph as ox

from affectkg.errors import InputError
from affectkg.rdf import triples
from affectkg.rdf.syntaxes import as_nquads
from affectkg.rdf.vocabulary import text
from affectkg.storage.catalog import FORMAT, STORE_TERMS, Catalog, check_name
from affectkg.storage.hashing import EMPTY_HASH, changed_hash, format_1_hash, summed_hash
from affectkg.storage.snapshot import Snapshot, named, serialise

_CATALOG_GRAPH = f"{STORE_TERMS}catalog"


def write_backup(snapshot: Snapshot, stream: BinaryIO) -> None:
    """Write piece by piece. The catalog comes last, so a file that was cut short lacks it."""
    catalog = replace(snapshot.catalog, generation=None)
    hashes = {}
    for graph in catalog.graphs:
        hashes[graph] = EMPTY_HASH
        for piece in serialise(snapshot.store, named([graph])):
            hashes[graph] = changed_hash(hashes[graph], removed=(), added=triples.split(piece))
            stream.write(as_nquads(piece, graph))
    records = [
        (f"<{STORE_TERMS}record>", text(catalog.written().decode())),
        (f"<{STORE_TERMS}hashes>", text(json.dumps(hashes))),
    ]
    ntriples = "".join(triples.about(f"<{_CATALOG_GRAPH}>", records)).encode()
    stream.write(as_nquads(ntriples, _CATALOG_GRAPH))


def load_backup(path: Path, store: ox.Store) -> Catalog:
    """Fill an empty database from a backup, and check that all of it is there."""
    try:
        store.bulk_load(path=path, format=ox.RdfFormat.N_QUADS)
    except SyntaxError as error:
        raise InputError(f"{path} is not a whole backup in N-Quads: {error.msg}") from error
    records = _take_records(store)
    if records.keys() != {"record", "hashes"}:
        raise InputError(f"{path} was cut short, or is no backup. For an export, use `import`.")
    catalog = Catalog.parse(records["record"].encode(), path)
    for name in catalog.current:
        check_name(name)
    if set(store.named_graphs()) - set(named(catalog.graphs)):
        raise InputError(f"{path} is damaged: it has graphs that it does not list.")
    hash_of = summed_hash if catalog.format == FORMAT else format_1_hash
    for graph in catalog.graphs:
        pieces = serialise(store, named([graph]))
        found = hash_of(line for piece in pieces for line in triples.split(piece))
        # The record is searched and not parsed, since it may be damaged itself.
        if f'{json.dumps(graph)}: "{found}"' not in records["hashes"]:
            raise InputError(f"{path} is damaged: <{graph}> is not as it was written.")
    store.flush()
    return catalog


def _take_records(store: ox.Store) -> dict[str, str]:
    """Read the catalog's graph, and remove it."""
    node = ox.NamedNode(_CATALOG_GRAPH)
    quads: Any = store.quads_for_pattern(node, None, None, node)
    records = {quad.predicate.value.removeprefix(STORE_TERMS): quad.object.value for quad in quads}
    store.remove_graph(node)
    return records
