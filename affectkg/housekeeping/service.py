"""Listing, validating, removing and backing up lexicons: this feature's part of `Store`."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from affectkg._support.progress import progress
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.service import Service
from affectkg.rdf import validation
from affectkg.storage.backups import write_backup

if TYPE_CHECKING:
    import polars as pl


class HousekeepingService(Service):
    """Listing, validating, removing and backing up lexicons."""

    def validate(self, target: str | Version | Path, *, engine: str = "fast") -> validation.Report:
        """Check a lexicon or an RDF file against the shapes, with `fast` or `pyshacl`."""
        from affectkg.formats.packed import unpacked
        from affectkg.rdf.files import read_rdf

        name = str(target)
        if isinstance(target, Path) or Path(name).is_file():
            with unpacked(Path(name)) as path:
                return validation.validate(read_rdf(path).decode(), engine)
        state = self.state()
        if Path(name).suffix and name.partition("@")[0] not in state.current:
            raise InputError(f"{name} is neither a file nor a lexicon in the store.")
        return state.open(name).graph.validate(engine)

    def backup(self, path: str | PathLike[str] | BinaryIO) -> list[Version]:
        """Write every version of every lexicon to a .nq or .nq.gz file, or to a binary stream.

        Returns the versions. A file appears only when it is whole.
        """
        from affectkg.housekeeping.backup_files import backup_stream

        state = self.state()
        if not state.versions:
            raise InputError(f"The store in {self.location} has no lexicon to back up.")
        with backup_stream(path) as stream, progress("Writing the backup"):
            write_backup(state.snapshot, stream)
        return state.versions

    def restore(self, path: str | PathLike[str]) -> list[Version]:
        """Add the lexicons of a backup, all or none. Returns the versions that were new here."""
        from affectkg.formats.packed import unpacked

        file = Path(path)
        if not file.is_file():
            raise InputError(f"There is no file {file}.")
        with progress("Restoring and checking the backup"), unpacked(file, largest=None) as plain:
            return self._database.restore(plain)

    def remove(self, lexicon: str | Version) -> list[Version]:
        """Delete a lexicon with all of its versions, or one version. Returns what went."""
        from affectkg.lexicons import caches

        removed = self._database.remove(str(lexicon))
        for version in removed:
            caches.forget(version)
        return removed

    def list_table(self, *, versions: bool = False) -> Table:
        """Do as `list` does, but give plain rows, without loading polars."""
        state = self.state()
        listed = state.versions if versions else state.current.values()
        columns = ["name", "version", "dimensions", "entries", "triples", "created"]
        if versions:
            columns.append("content_hash")
            if any(version.former_hash for version in listed):
                columns.append("former_hash")
        records = map(_record, sorted(listed, key=lambda version: version.name))
        return Table(columns, [tuple(record[column] for column in columns) for record in records])

    # It comes last, since it hides the built-in `list` from the annotations after it.
    def list(self, *, versions: bool = False) -> "pl.DataFrame":
        """List the lexicons, or with `versions` every version of them."""
        return self.list_table(versions=versions).to_frame()


def _record(version: Version) -> dict[str, str | int | None]:
    return {
        "name": version.name,
        "version": version.number,
        "dimensions": ", ".join(version.dimensions),
        "entries": version.entries,
        "triples": version.triples,
        "created": version.created,
        "content_hash": version.content_hash,
        "former_hash": version.former_hash,
    }
