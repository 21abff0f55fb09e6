"""The one rule for what leaves the store.

Corpus sentences, examples' texts, reviewers and reasons reach an export, a published site or a
public server only with `--with-private`. A backup keeps them.
"""

from collections.abc import Collection, Iterator

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf.triples import named_node
from affectkg.rdf.vocabulary import PRIVATE
from affectkg.storage.snapshot import Snapshot


def private_quads(store: ox.Store) -> Iterator[ox.Quad]:
    """Find the private statements of all graphs."""
    for predicate in PRIVATE:
        yield from store.quads_for_pattern(None, named_node(predicate), None)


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
