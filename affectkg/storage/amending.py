"""Storing a small change at the cost of its own size. docs/store.md gives the scheme.

The new version lists the graphs of the old one, and one more: the patch, with the added triples.
Removed triples are retired: they move to graphs that only the older versions see.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf import stamps
from affectkg.rdf.iris import Iris
from affectkg.rdf.triples import named_node
from affectkg.storage.catalog import Catalog
from affectkg.storage.hashing import changed_content_hash, count_entries
from affectkg.storage.patches import Change
from affectkg.storage.snapshot import named

_LARGEST_MERGED = 10_000  # triples; it bounds the time that one change can take


def apply_change(
    store: ox.Store,
    catalog: Catalog,
    version: Version,
    change: Change,
    *,
    number: int,
    created: str,
) -> Catalog:
    """Make a change in an unpublished database, and give the catalog with the new version.

    The database still has to be flushed.
    """
    name = version.name
    patch_graph = Iris(name).graph(number)
    old_graphs = catalog.graphs_of([version])
    removed = _parse(change.removed) | _stored_stamp(store, name, old_graphs)
    added = _parse([*change.added, *stamps.stamp_lines(name, number, created)])

    shared_graphs, patch = _merge_small_graphs(store, old_graphs, added, removed)
    new_quads = _in_graph(patch, patch_graph)
    for position, graph in enumerate(shared_graphs):
        if retired := _take_out(store, graph, removed):
            retired_graph = f"{patch_graph}/replaced/{position}"
            new_quads += _in_graph(retired, retired_graph)
            catalog = catalog.with_retirement(graph, retired_graph, last_version=number - 1)
    store.extend(new_quads)

    entries_gained = count_entries(name, change.added) - count_entries(name, change.removed)
    amended = replace(
        version,
        number=number,
        created=created,
        entries=version.entries + entries_gained,
        triples=version.triples + len(change.added) - len(change.removed),
        content_hash=changed_content_hash(
            name, version.content_hash, removed=change.removed, added=change.added
        ),
        graphs=[*shared_graphs, patch_graph],
        base_hash=version.first_hash,
        former_hash=None,
    )
    return catalog.with_version(amended)


def _merge_small_graphs(
    store: ox.Store, graphs: list[str], added: set[ox.Triple], removed: set[ox.Triple]
) -> tuple[list[str], set[ox.Triple]]:
    """Copy the newest graphs into the patch, while each is at most twice as large as the patch.

    So a version's graphs at least halve in size from one to the next, and it never has many.

    Returns:
        The graphs that were not copied, and the triples of the patch.
    """
    kept = list(graphs)
    patch = set(added)
    while len(kept) > 1:
        limit = min(2 * len(patch), _LARGEST_MERGED)
        newest = store.quads_for_pattern(None, None, None, ox.NamedNode(kept[-1]))
        quads = list(islice(newest, limit + 1))
        if len(quads) > limit:
            break
        patch |= {quad.triple for quad in quads} - removed
        kept.pop()
    return kept, patch


def _take_out(store: ox.Store, graph: str, triples: set[ox.Triple]) -> list[ox.Triple]:
    """Remove those of some triples that a graph has, and give them."""
    present = [quad for quad in _in_graph(triples, graph) if quad in store]
    for quad in present:
        store.remove(quad)
    return [quad.triple for quad in present]


def _stored_stamp(store: ox.Store, name: str, graphs: list[str]) -> set[ox.Triple]:
    lexicon = ox.NamedNode(Iris(name).lexicon)
    return {
        quad.triple
        for predicate in map(named_node, stamps.PREDICATES)
        for graph in named(graphs)
        for quad in store.quads_for_pattern(lexicon, predicate, None, graph)
    }


def _parse(lines: Iterable[str]) -> set[ox.Triple]:
    return {quad.triple for quad in ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES, lenient=True)}


def _in_graph(triples: Iterable[ox.Triple], graph: str) -> list[ox.Quad]:
    name = ox.NamedNode(graph)
    return [ox.Quad(triple.subject, triple.predicate, triple.object, name) for triple in triples]
