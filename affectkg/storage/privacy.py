"""The one rule for what leaves the store.

Corpus sentences, examples' texts, reviewers and reasons reach an export, a published site or a
public server only with `--with-private`. A backup keeps them.
"""

import functools
from collections.abc import Collection, Iterator
from dataclasses import replace

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf.triples import line, named_node
from affectkg.rdf.vocabulary import PRIVATE
from affectkg.storage.hashing import content_hash, hash_without
from affectkg.storage.snapshot import Snapshot


def private_quads(store: ox.Store, graph: ox.NamedNode | None = None) -> Iterator[ox.Quad]:
    """Find the private statements of one graph, or of all."""
    for predicate in PRIVATE:
        yield from store.quads_for_pattern(None, named_node(predicate), None, graph)


def public_versions(snapshot: Snapshot, versions: Collection[Version]) -> list[Version]:
    """Give some versions the content hash and the number of their public triples alone."""
    store = snapshot.holding(versions)

    @functools.cache  # versions share most of their graphs
    def private_part(name: str, graph: str) -> tuple[str, int]:
        lines = [line(*quad.triple) for quad in private_quads(store, ox.NamedNode(graph))]
        return content_hash(name, lines), len(lines)

    def public(version: Version) -> Version:
        graphs = snapshot.catalog.graphs_of([version])
        hashes, counts = zip(*(private_part(version.name, graph) for graph in graphs), strict=True)
        if not any(counts):
            return version
        return replace(
            version,
            content_hash=hash_without(version.content_hash, hashes),
            triples=version.triples - sum(counts),
            base_hash=version.first_hash,  # so that it shares the caches of its whole twin
        )

    return [public(version) for version in versions]


def count_private(snapshot: Snapshot, versions: Collection[Version]) -> dict[str, int]:
    """Count the private triples of some versions, for each kind that they have."""
    counts = {
        kind: snapshot.count(list(versions), f"?s {predicate} ?o")
        for predicate, kind in PRIVATE.items()
    }
    return {kind: count for kind, count in counts.items() if count}


def omission_notice(snapshot: Snapshot, versions: Collection[Version]) -> str | None:
    """Say what some versions lose by the rule, if anything."""
    if kinds := count_private(snapshot, versions):
        return f"Left out as private: {', '.join(kinds)}. --with-private includes them."
    return None
