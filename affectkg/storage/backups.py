"""A whole store as N-Quads: every graph as it is, and a record of the catalog."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import pyoxigraph as ox

from affectkg.errors import InputError
from affectkg.rdf.vocabulary import text
from affectkg.storage import hashing
from affectkg.storage.catalog import STORE_TERMS, Catalog, check_name
from affectkg.storage.snapshot import Snapshot, named, serialise

_CATALOG = f"<{STORE_TERMS}catalog>"


def write_backup(snapshot: Snapshot, stream: BinaryIO) -> None:
    """Write graph by graph. The record comes last, so a file that was cut short lacks it."""
    catalog, hashes = replace(snapshot.catalog, generation=None), {}
    for graph in catalog.graphs:
        ntriples = serialise(snapshot.store, named([graph]))
        hashes[graph] = hashing.content_hash(hashing.split(ntriples))
        stream.write(ntriples.replace(b" .\n", f" <{graph}> .\n".encode()))
    for name, record in (("record", catalog.written().decode()), ("hashes", json.dumps(hashes))):
        stream.write(f"{_CATALOG} <{STORE_TERMS}{name}> {text(record)} {_CATALOG} .\n".encode())


def load_backup(path: Path, store: ox.Store) -> Catalog:
    """Fill an empty database from a backup, and check that all of it is there."""
    try:
        store.bulk_load(path=path, format=ox.RdfFormat.N_QUADS)
    except SyntaxError as error:
        raise InputError(f"{path} is not a whole backup in N-Quads: {error.msg}") from error
    node = ox.NamedNode(_CATALOG[1:-1])
    quads: Any = store.quads_for_pattern(node, None, None, node)
    records = {quad.predicate.value.removeprefix(STORE_TERMS): quad.object.value for quad in quads}
    if records.keys() != {"record", "hashes"}:
        raise InputError(f"{path} was cut short, or is no backup. For an export, use `import`.")
    catalog = Catalog.parse(records["record"].encode(), path)
    for name in catalog.current:
        check_name(name)
    store.remove_graph(node)
    if {str(graph)[1:-1] for graph in store.named_graphs()} - set(catalog.graphs):
        raise InputError(f"{path} is damaged: it has graphs that it does not list.")
    for graph in catalog.graphs:
        found = hashing.content_hash(hashing.split(serialise(store, named([graph]))))
        if f'{json.dumps(graph)}: "{found}"' not in records["hashes"]:
            raise InputError(f"{path} is damaged: <{graph}> is not as it was written.")
    store.flush()
    return catalog
