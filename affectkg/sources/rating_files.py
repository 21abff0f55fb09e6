"""The files of ratings that `import` and `propagate` read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

import pyoxigraph as ox

from affectkg import resources
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.core.scales import Listing
from affectkg.errors import InputError, unknown
from affectkg.formats import word_lists
from affectkg.formats.packed import unpacked
from affectkg.formats.rating_tables import read_table
from affectkg.formats.text import read_text
from affectkg.rdf import own_exports
from affectkg.rdf.files import rdf_format, read_rdf
from affectkg.rdf.foreign import read_foreign

INPUT_FORMATS = ("table", "rdf", *word_lists.FORMATS)


@dataclass(frozen=True)
class RatingSource:
    """A file of ratings, and what it does not say itself. docs/import-export.md explains each."""

    paths: Sequence[Path]
    _: KW_ONLY
    format: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    scales: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    title: str | None = None
    licence: str | None = None
    member: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __str__(self) -> str:
        return ", ".join(map(str, self.paths))

    def read(self) -> Listing | bytes:
        """Give the ratings, or the N-Triples of a lexicon that affectkg exported."""
        if self.format not in (None, *INPUT_FORMATS):
            raise unknown("input format", str(self.format), INPUT_FORMATS)
        if not self.paths[0].is_file():
            raise InputError(f"There is no file {self.paths[0]}.")
        with unpacked(self.paths[0], self.member) as path:
            found = self._read(path)
        if isinstance(found, Listing) and found.table.is_empty():
            raise InputError(f"{self.paths[0]} has no ratings.")
        return found

    def record(self, listing: Listing) -> ResourceRecord:
        """Say what the file is, without the folder that it is in."""
        licence = self.licence or listing.licence
        try:
            ox.NamedNode(licence)
        except ValueError:
            if self.licence:
                raise InputError(f"Give the licence by its address, not as {licence!r}.") from None
            licence = UNSTATED_LICENCE
        title = self.title or listing.title or self.paths[0].name
        return ResourceRecord("source", title, resources.fingerprint([self.paths[0]]), licence)

    def _read(self, path: Path) -> Listing | bytes:
        kind = self.format or ("rdf" if rdf_format(path) else None)
        if kind not in ("rdf", "table") and path.suffix.lower() not in (".xlsx", ".xls"):
            text = read_text(path, self.encoding)
            kind = kind or word_lists.recognise(text)
            if kind == "json" and re.search(r'"@(id|graph)"', text[:100_000]):
                kind = "rdf"
            elif kind:
                return word_lists.read_word_list(text, str(path), kind, self.columns)
        if kind != "rdf":
            return read_table(path, self.columns, encoding=self.encoding, sheet=self.sheet)
        ntriples = read_rdf(path)
        return (
            ntriples
            if own_exports.is_own(ntriples)
            else read_foreign(ntriples, str(path), self.columns)
        )
