"""Lexicons."""

from pathlib import Path
from typing import TYPE_CHECKING

from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf import validation
from affectkg.storage.database import Database

if TYPE_CHECKING:
    pass


def remove(database: Database, lexicon: str) -> list[Version]:
    """Delete a lexicon or one version, with what the cache holds of it."""
    from affectkg.scoring.compiling import forget

    removed = database.remove(lexicon)
    for version in removed:
        forget(version)
    return removed


def validate(database: Database, target: str | Path, engine: str) -> validation.Report:
    """Check an RDF file or a stored lexicon against the shapes."""
    if isinstance(target, Path) or Path(target).is_file():
        from affectkg.formats.packed import unpacked
        from affectkg.rdf.files import read_rdf

        with unpacked(Path(target)) as path:
            return validation.validate(read_rdf(path).decode(), engine)
    snapshot = database.snapshot()
    if Path(target).suffix and target.partition("@")[0] not in snapshot.catalog.current:
        raise InputError(f"{target} is neither a file nor a lexicon in the store.")
    triples = snapshot.ntriples(snapshot.catalog.find(target))
    return validation.validate(triples.decode(), engine)


def listing(database: Database, *, versions: bool = False) -> Table:
    """List the current version of each lexicon, or all versions."""
    catalog = database.snapshot().catalog
    shown = catalog.versions if versions else catalog.current.values()
    table = Table(["name", "version", "dimensions", "entries", "triples", "created"], [])
    table.columns.extend(["content_hash"] if versions else [])
    for v in sorted(shown, key=lambda version: version.name):
        row = v.name, v.number, ", ".join(v.dimensions), v.entries, v.triples, v.created
        table.rows.append((*row, v.content_hash) if versions else row)
    return table
