"""Bringing the versions of a format 1 database to today's format, in another database."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pyoxigraph as ox

from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import InputError, StoreError, ValidationError, warn
from affectkg.rdf.batches import Batch, Parts
from affectkg.rdf.iris import Iris
from affectkg.rdf.triples import subject_of
from affectkg.rdf.upgrading import upgraded_lines
from affectkg.rdf.validation import require_valid
from affectkg.storage import hashing
from affectkg.storage.amending import apply_change
from affectkg.storage.catalog import Catalog
from affectkg.storage.loading import finish_loading, load_version
from affectkg.storage.patches import Change, change_between
from affectkg.storage.snapshot import Snapshot


def migrate(old: Snapshot, target: ox.Store) -> Catalog:
    """Fill an empty, unpublished database with every version, and give its catalog."""
    migration = _Migration(old, target)
    with progress("Upgrading each version", len(old.catalog.versions)) as advance:
        for former in sorted(old.catalog.versions, key=lambda one: (one.name, one.number)):
            with upgrading(former):
                migration.add(former)
            advance(1)
    catalog = migration.catalog
    finish_loading(target, new_triples=catalog.size, old_triples=0)
    upgraded = {str(version): version for version in catalog.versions}
    versions = [
        replace(upgraded[str(former)], former_hash=former.content_hash)
        for former in old.catalog.versions
    ]
    return replace(catalog, versions=versions)


@contextmanager
def upgrading(former: Version) -> Iterator[None]:
    """Name the version, and the way on, if the block finds that it is unsound."""
    try:
        yield
    except (InputError, StoreError, ValidationError) as error:
        raise StoreError(
            f"{former} cannot be upgraded, so nothing was changed. Repair or remove it with the "
            f"release that wrote it. {error}"
        ) from error


def upgraded_batches(name: str, lines: list[str]) -> Iterator[Batch]:
    """Bring all lines of a format 1 version, less its stamp, to today's data model."""
    return Parts(name, upgraded_lines(name, lines)).batches()


class _Migration:
    """Takes the versions of each name in order. One that was a patch becomes a patch again."""

    def __init__(self, old: Snapshot, target: ox.Store) -> None:
        self.catalog = Catalog(last_numbers=old.catalog.last_numbers)
        self._old = old
        self._target = target
        self._latest: tuple[Version, Parts] | None = None
        """The version that was added last, and its triples in format 1."""

    def add(self, former: Version) -> None:
        if self._latest and self._latest[0].graphs[0] == former.graphs[0]:
            self._add_patch(former, *self._latest)
        else:
            self._add_whole(former)

    def _add_whole(self, former: Version) -> None:
        self._latest = None  # to spare memory
        lines = self._old.lines(former)
        if not former.base_hash:
            _check_hash(former, hashing.format_1_hash(lines))
        self._latest = former, Parts(former.name, lines)
        version = load_version(
            self._target,
            former.name,
            upgraded_batches(former.name, lines),
            number=former.number,
            created=former.created,
            dimensions=former.dimensions,
        )
        self.catalog = self.catalog.with_version(version)

    def _add_patch(self, former: Version, before: Version, parts: Parts) -> None:
        change = change_between(self._old, before, former)
        _check_hash(former, hashing.changed_hash(before.content_hash, change.removed, change.added))
        self.catalog = apply_change(
            self._target,
            self.catalog,
            self.catalog.find(str(before)),
            _upgraded_change(former.name, parts, change),
            number=former.number,
            created=former.created,
        )
        self._latest = former, parts


def _upgraded_change(name: str, parts: Parts, change: Change) -> Change:
    """Make a change to format 1 parts, and give what it changes of their upgraded lines.

    Only the parts around the change are upgraded, so it costs by its own size.
    """
    touched = set(map(parts.name_of, change.removed | change.added))
    parts.add(change.added)  # for a moment it has the links of both versions
    concerned = parts.around(touched)
    both = parts.lines(concerned)
    parts.remove(change.removed)
    before = upgraded_lines(name, [line for line in both if line not in change.added])
    after = upgraded_lines(name, [line for line in both if line not in change.removed])
    # The lexicon's own node may lack entries here, so it is not checked.
    require_valid(name, "".join(after), nodes=set(map(subject_of, after)) - {Iris(name).lexicon})
    return Change.between(set(before), set(after))


def _check_hash(version: Version, found: str) -> None:
    """The upgrade gives a new hash, after which an audit could no longer tell."""
    if found != version.content_hash:
        warn(
            f"The triples of {version} do not have the hash that was recorded for them, so another "
            "tool may have changed them. They were upgraded as they are."
        )
