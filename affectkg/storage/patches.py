"""Working out which triples a review or a rollback changes, without reading the whole lexicon."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import pyoxigraph as ox

from affectkg.core.lexicon import Entry
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.rdf import triples
from affectkg.rdf.entry_writer import EntryWriter
from affectkg.rdf.iris import Iris
from affectkg.rdf.reviews import review_number, review_triples
from affectkg.rdf.stamps import without_stamp
from affectkg.rdf.triples import Statement, named_node, subject_of
from affectkg.rdf.validation import require_valid
from affectkg.rdf.vocabulary import AKG, LIME, RDF
from affectkg.storage.documents import describe
from affectkg.storage.snapshot import Snapshot, serialise

_READ_OF_NEIGHBOURS = [named_node(term) for term in (RDF.type, AKG.dimension, AKG.minimum)]
"""All that the shapes read of a node that the checked node links to."""


@dataclass(frozen=True)
class Change:
    """Lines of N-Triples that a version has and the next lacks, and the other way round."""

    removed: set[str]
    added: set[str]

    @classmethod
    def between(cls, old: set[str], new: set[str]) -> "Change":
        """Compare two sets of lines."""
        return cls(removed=old - new, added=new - old)

    @property
    def last_review(self) -> int:
        """The highest number of a review that it adds, or 0."""
        reviews = (line for line in self.added if _predicate_of(line) == AKG.verdict)
        return max((review_number(subject_of(line)) for line in reviews), default=0)


def review_change(
    snapshot: Snapshot,
    version: Version,
    entries: Mapping[str, tuple[Entry | None, Entry | None]],
    decisions: Sequence[Decision],
) -> Change:
    """Work out and validate the change that new decisions make.

    Args:
        snapshot: The state of the store.
        version: The version that is changed.
        entries: For each term, its entry before and after the decisions, if it has one.
        decisions: The decisions to record.
    """
    old_entries = [old for old, _ in entries.values() if old]
    new_entries = [new for _, new in entries.values() if new]
    root = snapshot.root(version)
    # Entries share their concepts, so a change adds the missing ones and never takes one out.
    of_concept = f"<{Iris(version.name).concept_by_id('')}"
    stored = {
        line
        for line in _stored_lines(snapshot, version, old_entries)
        if not line.startswith(of_concept)
    }
    written = {
        line
        for line in _written_lines(snapshot, version, new_entries)
        if not (line.startswith(of_concept) and root.at(subject_of(line)))
    }
    written.update(review_triples(version.name, decisions))
    _require_valid_in_place(snapshot, version, written)
    return Change.between(stored, written)


def change_between(snapshot: Snapshot, old: Version, new: Version) -> Change:
    """Compare two versions, reading only the graphs that they do not share."""
    store = snapshot.holding([old, new])
    old_graphs = set(snapshot.graphs([old]))
    new_graphs = set(snapshot.graphs([new]))

    def lines_in(graphs: set[ox.NamedNode]) -> set[str]:
        return set(without_stamp(old.name, serialise(store, list(graphs))))

    return Change.between(lines_in(old_graphs - new_graphs), lines_in(new_graphs - old_graphs))


def _written_lines(snapshot: Snapshot, version: Version, entries: list[Entry]) -> list[str]:
    """Spell entries as they would be in a version."""
    root = snapshot.root(version)
    writer = EntryWriter(
        version.name,
        snapshot.model(version),
        language=root.text(LIME.language),
        key_of=lambda giver: root.at(giver).text(AKG.key),
    )
    for entry in entries:
        writer.write_entry(entry)
    return writer.lines


def _stored_lines(snapshot: Snapshot, version: Version, entries: list[Entry]) -> Iterator[str]:
    """Read what the store has of some entries, but not what another tool has said of them."""
    our_predicates = set(map(_predicate_of, _written_lines(snapshot, version, entries)))
    names = Iris(version.name)
    for entry in entries:
        if document := describe(snapshot, version, names.entry(entry.term)):
            yield from (line for line in document.lines() if _predicate_of(line) in our_predicates)


def _predicate_of(line: str) -> str:
    return triples.terms_of(line)[1]


def _require_valid_in_place(snapshot: Snapshot, version: Version, lines: set[str]) -> None:
    """Check whole entries and reviews, beside as much of their neighbours as the shapes read."""
    lexicon = Iris(version.name).lexicon
    subjects = set(map(subject_of, lines))
    objects = (triples.terms_of(line)[2] for line in lines)
    linked = {term[1:-1] for term in objects if term.startswith(f"<{lexicon}")}
    context = triples.lines(_neighbour_statements(snapshot, version, linked - subjects))
    # The lexicon's own node is not whole here, so it is not checked.
    require_valid(version.name, "".join([*lines, *context]), nodes=subjects - {lexicon})


def _neighbour_statements(
    snapshot: Snapshot, version: Version, neighbours: set[str]
) -> Iterator[Statement]:
    store = snapshot.holding([version])
    graphs = snapshot.graphs([version])
    for neighbour in map(ox.NamedNode, neighbours):
        for predicate in _READ_OF_NEIGHBOURS:
            for graph in graphs:
                for quad in store.quads_for_pattern(neighbour, predicate, None, graph):
                    yield neighbour, predicate, quad.object
