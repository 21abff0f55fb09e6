"""A store in a folder. docs/store.md gives its layout and guarantees."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyoxigraph as ox

from affectkg._support.progress import note
from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.rdf import stamps, triples
from affectkg.rdf.batches import BATCH_TRIPLES, Batch
from affectkg.rdf.syntaxes import as_nquads
from affectkg.storage.amending import apply_change
from affectkg.storage.backend import Backend
from affectkg.storage.backups import load_backup
from affectkg.storage.catalog import FORMAT, Basis, Catalog, check_name, size_of
from affectkg.storage.generations import Generations, UnwritableStoreError
from affectkg.storage.loading import finish_loading, load_lines, load_version, sliced
from affectkg.storage.migration import migrate
from affectkg.storage.patches import Change
from affectkg.storage.renaming import Renaming
from affectkg.storage.snapshot import LoadedSnapshot, Snapshot, named, serialise

_DELETE_COST = 6  # deleting a triple takes about as long as loading this many
_BYTES_PER_TRIPLE = 320  # on disk


class Database(Backend):
    """Each write fills a draft, closes it, and publishes it as the next generation."""

    def __init__(self, folder: Path) -> None:
        self.location = str(folder)
        self._generations = Generations(folder)

    def snapshot(self) -> Snapshot:
        """Open the current state. Unless it must be migrated, this neither waits nor writes."""
        if self._generations.snapshot().catalog.format != FORMAT:
            self._migrate()
        return self._generations.snapshot()

    def signature(self) -> object | None:
        """Give a value that changes with each write."""
        return self._generations.signature()

    def add_batches(
        self, name: str, batches: Iterable[Batch], dimensions: list[str], basis: Basis | None = None
    ) -> Version:
        """Load the batches into a draft as they come, while the next ones are validated."""
        check_name(name)
        with self._writing() as catalog:
            catalog.require_unchanged(name, basis)
            draft = self._generations.new_draft()
            store = self._generations.clone(draft)
            number = catalog.next_number(name)
            version = load_version(
                store, name, batches, number=number, created=stamps.now(), dimensions=dimensions
            )
            finish_loading(store, new_triples=version.triples, old_triples=catalog.size)
            del store  # which closes it
            self._generations.publish(draft, catalog.with_version(version))
        return version

    def amend(self, version: Version, change: Change, basis: Basis) -> Version:
        """Store only what changes, in a small graph."""
        with self._writing() as catalog:
            catalog.require_unchanged(version.name, basis)
            draft = self._generations.new_draft()
            store = self._generations.clone(draft)
            number = catalog.next_number(version.name)
            amended = apply_change(
                store, catalog, version, change, number=number, created=stamps.now()
            )
            last_review = max(self.snapshot().last_review(version.name), change.last_review)
            amended = amended.with_noted_review(version.name, last_review)
            store.flush()
            del store
            self._generations.publish(draft, amended)
        return amended.current[version.name]

    def put(self, version: Version, lines: list[str]) -> None:
        """Store a version of one graph as it is, unless the store has it. Mirrors use this."""
        with self._writing() as catalog:
            if version in catalog.versions:
                return
            [graph] = version.graphs
            draft = self._generations.new_draft()
            store = self._generations.clone(draft)
            load_lines(store, graph, sliced(lines, BATCH_TRIPLES))
            finish_loading(store, new_triples=len(lines), old_triples=catalog.size)
            del store
            self._generations.publish(draft, catalog.with_version(version))

    def remove(self, reference: str) -> list[Version]:
        """Publish a draft that lacks the versions' graphs."""
        self.snapshot().catalog.find(reference)  # a wrong name must not create the folder
        with self._writing() as catalog:
            removed = catalog.matching(reference)
            name = removed[0].name
            last_review = self.snapshot().last_review(name)
            kept = catalog.without(removed).with_removed_review(name, last_review)
            draft = self._generations.new_draft()
            self._draft_without(removed, draft).flush()
            self._generations.publish(draft, kept)
        return removed

    def rename(self, name: str, new_name: str) -> Version:
        """Load each of the lexicon's graphs anew, into a draft that lacks the old ones."""
        renaming = Renaming(name, new_name)
        renaming.check(self.snapshot().catalog)  # a wrong name must not create the folder
        with self._writing() as catalog:
            renaming.check(catalog)
            others = catalog.without(catalog.history(name))
            own = catalog.without(others.versions)
            draft = self._generations.new_draft()
            store = self._draft_without(own.versions, draft)
            load_lines(store, None, _renamed_quads(self.snapshot().store, own.graphs, renaming))
            finish_loading(store, new_triples=own.size, old_triples=others.size)
            del store
            renamed = others.joined(renaming.catalog(own))
            self._generations.publish(draft, renamed)
        return renamed.current[new_name]

    def restore(self, backup: Path) -> list[Version]:
        """Load the backup into a draft of its own, which an empty store takes over as it is."""
        with self._writing() as catalog:
            draft = self._generations.new_draft()
            loaded = ox.Store(draft)
            listed = load_backup(backup, loaded)
            if listed.format != FORMAT:
                note(f"The backup has store format {listed.format}, so its versions are upgraded.")
                draft = self._generations.new_draft()
                former = LoadedSnapshot(listed, loaded)
                loaded = ox.Store(draft)
                listed = migrate(former, loaded)
                del former
            new = catalog.lacking(listed)
            if not new.versions:
                return []
            if catalog.versions:
                draft = self._generations.new_draft()
                _copy(loaded, self._generations.clone(draft), new.graphs)
            else:
                loaded.optimize()
            del loaded
            self._generations.publish(draft, catalog.joined(new))
        return new.versions

    def _draft_without(self, versions: list[Version], draft: Path) -> ox.Store:
        """Delete some versions' graphs from a clone, or copy all others, whichever is quicker."""
        snapshot = self.snapshot()
        kept = snapshot.catalog.without(versions)
        if _DELETE_COST * size_of(versions) < kept.size:
            store = self._generations.clone(draft)
            for graph in named(set(snapshot.catalog.graphs) - set(kept.graphs)):
                store.remove_graph(graph)
        else:
            store = ox.Store(draft)
            _copy(snapshot.store, store, kept.graphs)
        return store

    @contextmanager
    def _writing(self) -> Iterator[Catalog]:
        """Take this writer's turn, in a store of today's format."""
        while True:
            self.snapshot()
            with self._generations.writing() as catalog:
                if catalog.format == FORMAT:  # else an earlier release has just made the store
                    yield catalog
                    return

    def _migrate(self) -> None:
        """Write all versions anew into one draft, unless another process does so first."""
        former = self._generations.snapshot().catalog
        note(
            f"The store in {self.location} has format {former.format}, and is upgraded to format "
            f"{FORMAT} once. Earlier releases cannot open it afterwards. It is safe to interrupt."
        )
        try:
            with self._generations.writing() as catalog:
                if catalog.format == FORMAT:
                    return
                draft = self._generations.new_draft()
                migrated = migrate(self._generations.snapshot(), ox.Store(draft))
                self._generations.publish(draft, migrated)
        except UnwritableStoreError as error:
            megabytes = former.size * _BYTES_PER_TRIPLE // 10**6 + 1
            raise StoreError(
                f"{error}. It has format {former.format} and must be upgraded before it can be "
                f"read, which takes the right to write there and up to {megabytes:,} MB. It is "
                "unchanged. Run `affectkg list` once as its owner, or after making room. Or copy "
                "the folder to another disk, and name the copy with --store."
            ) from error
        note(
            f"Upgraded {len(migrated.versions):,} versions. Their content hashes are new, and "
            "`affectkg list --versions` shows the former ones too."
        )


def _renamed_quads(store: ox.Store, graphs: list[str], renaming: Renaming) -> Iterator[list[str]]:
    for graph in graphs:
        for piece in serialise(store, named([graph])):
            ntriples = renaming.ntriples(piece.decode()).encode()
            yield triples.split(as_nquads(ntriples, renaming.graph(graph)))


def _copy(source: ox.Store, target: ox.Store, graphs: list[str]) -> None:
    for graph in named(graphs):
        target.bulk_extend(source.quads_for_pattern(None, None, None, graph))
    target.flush()
