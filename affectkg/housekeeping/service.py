"""Listing, validating, removing and backing up lexicons: this feature's part of `Store`."""

import builtins
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from affectkg._support.atomic_files import replacing
from affectkg.core.version import Version
from affectkg.housekeeping import backups, lexicons
from affectkg.lexicons.service import Service
from affectkg.rdf.validation import Report

if TYPE_CHECKING:
    pass


class HousekeepingService(Service):
    """Listing, validating, removing and backing up lexicons."""

    def validate(self, target: str | Version | Path, *, engine: str = "fast") -> Report:
        """Check a lexicon or an RDF file against the shapes, with `fast` or `pyshacl`."""
        return lexicons.validate(
            self._database, str(target) if isinstance(target, Version) else target, engine
        )

    def backup(self, path: str | PathLike[str]) -> builtins.list[Version]:
        """Write every version of every lexicon to a .nq or .nq.gz file. Returns the versions."""
        with replacing(Path(path)) as stream:
            return backups.back_up(self._database, stream, Path(path))

    def restore(self, path: str | PathLike[str]) -> builtins.list[Version]:
        """Add the lexicons of a backup. Returns the versions that were new to the store."""
        return backups.restore(self._database, Path(path))

    def list(self, *, versions: bool = False) -> pl.DataFrame:
        """List the lexicons, or with `versions` every version of them."""
        return lexicons.listing(self._database, versions=versions).to_frame()

    def remove(self, lexicon: str | Version) -> builtins.list[Version]:
        """Delete a lexicon with all of its versions, or one version. Returns what went."""
        return lexicons.remove(self._database, str(lexicon))
