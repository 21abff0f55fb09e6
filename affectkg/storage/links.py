"""Counting a version's links to other datasets."""

from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import SKOS
from affectkg.rdf.void import LINKSETS
from affectkg.storage.snapshot import Snapshot


def count_links(snapshot: Snapshot, version: Version) -> dict[str, int]:
    """Count the links to each outside dataset that has any."""
    counts = {}
    for name, (predicate, _) in LINKSETS.items():
        pattern = f"?s {predicate} ?o"
        if predicate == SKOS.exactMatch:  # CILI's spellings repeat links that are counted already
            spellings = iris.CILI_NAMESPACES.values()
            pattern += "".join(f' FILTER (!STRSTARTS(STR(?o), "{one}"))' for one in spellings)
        counts[name] = snapshot.count([version], pattern)
    return {name: count for name, count in counts.items() if count}
