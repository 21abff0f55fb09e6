"""Listing, validating, renaming, removing and backing up: this feature's part of `Store`."""

import os
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from affectkg._support.progress import progress
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError, warn
from affectkg.lexicons.service import Service
from affectkg.lexicons.state import FIRST_STEPS, StoreState
from affectkg.rdf import rdflib_graphs, validation
from affectkg.storage.backups import write_backup
from affectkg.storage.renaming import Renaming

if TYPE_CHECKING:
    import polars as pl
    import rdflib


class HousekeepingService(Service):
    """Listing, validating, renaming, removing and backing up lexicons."""

    def validate(
        self, target: "str | Version | PathLike[str] | rdflib.Graph", *, engine: str = "fast"
    ) -> validation.Report:
        """Check a lexicon, an RDF file or an rdflib graph against the SHACL shapes.

        Args:
            target: What to check. Of an rdflib `Dataset`, all graphs are checked as one.
            engine: `fast`, or `pyshacl` for the reference.
        """
        from affectkg.formats.packed import unpacked
        from affectkg.rdf.files import read_rdf

        if rdflib_graphs.is_graph(target):
            return validation.validate(rdflib_graphs.as_ntriples(target).decode(), engine)
        name = os.fspath(target) if isinstance(target, PathLike) else str(target)
        if isinstance(target, PathLike) or Path(name).is_file():
            with unpacked(Path(name)) as path:
                return validation.validate(read_rdf(path).decode(), engine)
        state = self.state(name)
        if Path(name).suffix and name.partition("@")[0] not in state.current:
            raise InputError(f"{name} is neither a file nor a lexicon in the store.")
        return state.open(name).graph.validate(engine)

    def backup(self, path: str | PathLike[str] | BinaryIO) -> list[Version]:
        """Write every version of every lexicon to a .nq or .nq.gz file, or to a binary stream.

        Args:
            path: The file, which appears only when it is whole, or the stream.

        Returns:
            The versions.
        """
        from affectkg.housekeeping.backup_files import backup_stream

        state = self.state()
        if not state.versions:
            raise InputError(
                f"The store in {self.location} has no lexicon to back up. {FIRST_STEPS}"
            )
        with backup_stream(path) as stream, progress("Writing the backup"):
            write_backup(state.snapshot, stream)
        return state.versions

    def restore(self, path: str | PathLike[str]) -> list[Version]:
        """Add the lexicons of a backup, all or none.

        Args:
            path: A file that `backup` wrote.

        Returns:
            The versions that were new here.
        """
        from affectkg.formats.packed import unpacked

        file = Path(path)
        if not file.is_file():
            raise InputError(f"There is no file {file}.")
        with progress("Restoring and checking the backup"), unpacked(file, largest=None) as plain:
            return self._database.restore(plain)

    def rename(self, lexicon: str, new_name: str, *, dry_run: bool = False) -> Version:
        """Give a lexicon another name, whole or not at all.

        Every version keeps its number, date, reviews and content hash. The lexicon's IRIs contain
        its name, so they all change. A lexicon that cites it keeps citing the old name.

        Args:
            lexicon: The present name, without a version number.
            new_name: A name that no lexicon in the store has.
            dry_run: Only check that the names will do.

        Returns:
            The current version, under its new name.
        """
        state = self.state()
        state.open(lexicon)  # which says what to do if there is no such lexicon
        if dry_run:
            renaming = Renaming(lexicon, new_name)
            renaming.check(state.snapshot.catalog)
            return renaming.version(state.current[lexicon])
        with progress(f"Renaming {lexicon}"):
            version = self._database.rename(str(lexicon), new_name)
        for name, cited in self.citing(new_name).items():
            warn(
                f"{name} still cites {cited} as its source. The content hash that it records "
                f"now leads to {new_name}."
            )
        return version

    def citing(self, lexicon: str) -> dict[str, str]:
        """Find the lexicons that were translated from one, each with the version that it cites.

        Args:
            lexicon: A name.
        """
        state = self.state()
        history = state.open(lexicon).history
        sources = (
            (name, record)
            for name in state.current
            for record in state.open(name).resources
            if record.name == "source" and name != lexicon
        )
        # The name in a citation may be a former one, so its number and its hash decide.
        return {
            name: record.title
            for name, record in sources
            for version in history
            if record.title.endswith(f"@{version.number}")
            and record.version.endswith(_public_hash(state, version))
        }

    def remove(self, lexicon: str | Version) -> list[Version]:
        """Delete a lexicon with all of its versions, or one version.

        Args:
            lexicon: A name for all versions. `name@number` or a `Version` for one.

        Returns:
            The versions that were deleted.
        """
        from affectkg.lexicons import caches

        removed = self._database.remove(str(lexicon))
        for version in removed:
            caches.forget(version)
        return removed

    def list_table(self, *, versions: bool = False) -> Table:
        """Do as `list` does, but give plain rows, without loading polars.

        Args:
            versions: List every version.
        """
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
        """List the lexicons, or with `versions` every version of them.

        Args:
            versions: List every version, with its content hash.
        """
        return self.list_table(versions=versions).to_frame()


def _public_hash(state: StoreState, version: Version) -> str:
    return state.open(version).graph.as_given_out(private=False).content_hash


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
