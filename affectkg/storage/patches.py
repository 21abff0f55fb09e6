"""Small changes to a lexicon, at the cost of their own size. docs/store.md gives the scheme."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import pyoxigraph as ox

from affectkg.core.lexicon import Entry
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.rdf.entry_writer import EntryWriter
from affectkg.rdf.iris import Iris
from affectkg.rdf.reviews import review_triples
from affectkg.rdf.vocabulary import AKG, LIME, PROV, RDF
from affectkg.storage import hashing
from affectkg.storage.catalog import Catalog
from affectkg.storage.documents import describe
from affectkg.storage.snapshot import Snapshot, named, serialise

_LARGEST_MERGED = 10_000  # triples; it bounds the time that one change can take


@dataclass(frozen=True)
class Change:
    """Lines of N-Triples that a version has and the next lacks, and the other way round."""

    removed: set[str]
    added: set[str]


def review_change(
    snapshot: Snapshot,
    version: Version,
    entries: Mapping[str, tuple[Entry | None, Entry | None]],
    decisions: Sequence[Decision],
) -> Change:
    """Work out and validate what new decisions, and entries before and after them, come to."""
    root, names = snapshot.root(version), Iris(version.name)
    about = snapshot.model(version), root.text(LIME.language), root.text(PROV.wasGeneratedBy)
    before, after = EntryWriter(version.name, *about), EntryWriter(version.name, *about)
    stored: set[str] = set()
    for term, (old, new) in entries.items():
        if old and (document := describe(snapshot, version, names.entry(term))):
            before.write_entry(old)
            stored.update(document.lines())
        if new:
            after.write_entry(new)
    concepts = f"<{names.lexicon}/concept/"
    # What another tool has said of an entry is left alone.
    ours = {_predicate(line) for line in before.lines}
    stored = {line for line in stored if _predicate(line) in ours and not line.startswith(concepts)}
    written = {
        line
        for line in after.lines + review_triples(version.name, decisions)
        if not (line.startswith(concepts) and root.at(_subject(line)))
    }
    _require_valid(snapshot, version, written)
    return Change(stored - written, written - stored)


def change_between(snapshot: Snapshot, old: Version, new: Version) -> Change:
    """Compare two versions, reading only the graphs that they do not share."""
    store = snapshot.holding([old, new])
    first, second = (set(snapshot.catalog.graphs_of([version])) for version in (old, new))
    had, has = (
        set(hashing.without_stamp(old.name, serialise(store, named(graphs))))
        for graphs in (first - second, second - first)
    )
    return Change(had - has, has - had)


def amended(store: ox.Store, catalog: Catalog, version: Version, change: Change) -> Catalog:
    """Make a change in an unpublished database, and give the catalog with the new version."""
    name, number = version.name, catalog.last_numbers[version.name] + 1
    created, stamp = hashing.stamp(name, number)
    graphs, patch = catalog.graphs_of([version]), set(_triples([*change.added, *stamp]))
    removed = set(_triples(change.removed))
    for prefix in hashing.stamp_prefixes(name):
        subject, predicate = (ox.NamedNode(term[1:-1]) for term in prefix.split())
        removed |= {
            q.triple
            for g in named(graphs)
            for q in store.quads_for_pattern(subject, predicate, None, g)
        }

    # Graphs merge as the digits of a counter carry, so a version never has many.
    while len(graphs) > 1:
        room = min(2 * len(patch), _LARGEST_MERGED)
        last = store.quads_for_pattern(None, None, None, ox.NamedNode(graphs[-1]))
        if len(found := list(islice(last, room + 1))) > room:
            break
        patch |= {quad.triple for quad in found} - removed
        graphs.pop()

    retired, added = defaultdict(list, catalog.retired), list[ox.Quad]()
    for graph in graphs:
        if moved := [q for q in _quads(removed, graph) if q in store]:
            part = f"{Iris(name).graph(number)}/replaced/{graphs.index(graph)}"
            retired[graph] = [*retired[graph], (part, number - 1)]
            added += _quads((quad.triple for quad in moved), part)
            for quad in moved:
                store.remove(quad)
    store.extend([*added, *_quads(patch, Iris(name).graph(number))])
    store.flush()
    new = replace(
        version,
        number=number,
        created=created,
        entries=version.entries
        + hashing.count_entries(name, change.added)
        - hashing.count_entries(name, change.removed),
        triples=version.triples + len(change.added) - len(change.removed),
        content_hash=hashing.changed_hash(version.content_hash, change.removed, change.added),
        graphs=[*graphs, Iris(name).graph(number)],
        base_hash=version.base_hash or version.content_hash,
    )
    return replace(catalog, retired=dict(retired)).with_version(new)


def _require_valid(snapshot: Snapshot, version: Version, lines: set[str]) -> None:
    """Check whole entries and reviews, beside as much of their neighbours as the shapes read."""
    root, subjects = snapshot.root(version), set(map(_subject, lines))
    targets = {line[line.rindex("<") + 1 : -4] for line in lines if line.endswith("> .\n")}
    store, graphs = snapshot.holding([version]), snapshot.graphs([version])
    neighbours = [
        f"{quad.triple} .\n"
        for iri in targets - subjects
        if iri.startswith(root.iri)
        for predicate in (RDF.type, AKG.dimension, AKG.minimum)
        for graph in graphs
        for quad in store.quads_for_pattern(
            ox.NamedNode(iri), ox.NamedNode(predicate[1:-1]), None, graph
        )
    ]
    hashing.require_valid(version.name, "".join([*lines, *neighbours]), subjects - {root.iri})


def _subject(line: str) -> str:
    return line[1 : line.index(">")]


def _predicate(line: str) -> str:
    return line.split(" ", 2)[1]


def _triples(lines: Iterable[str]) -> Iterator[ox.Triple]:
    return (quad.triple for quad in ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES, lenient=True))


def _quads(triples: Iterable[ox.Triple], graph: str) -> Iterator[ox.Quad]:
    name = ox.NamedNode(graph)
    return (ox.Quad(triple.subject, triple.predicate, triple.object, name) for triple in triples)
