"""The files of ratings that `import` and `propagate` read."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from affectkg import resources
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.core.scales import FileRatings
from affectkg.core.terms import language_tag
from affectkg.errors import InputError, unknown
from affectkg.formats import packed
from affectkg.formats.lexicons.file import LexiconFile
from affectkg.formats.lexicons.registry import INPUT_FORMATS, read_lexicon
from affectkg.rdf import own_exports
from affectkg.rdf.attribution import is_iri
from affectkg.rdf.files import rdf_format, read_rdf
from affectkg.rdf.foreign import read_foreign

_RDF_MARKS = {".xml": re.compile(rb"rdf-syntax-ns#"), ".json": re.compile(rb'"@(id|graph)"')}
_OPENING_BYTES = 100_000
_MOST_SHARED = 0.5
"""Files that share more of their ratings are editions of one lexicon, and not its parts."""


class _Part(NamedTuple):
    """A file and, if it is a zip, one of its members."""

    path: Path
    member: str | None = None

    def __str__(self) -> str:
        return f"{self.path} [{self.member}]" if self.member else str(self.path)


@dataclass(frozen=True)
class RatingSource:
    """The files, folders or zips that hold one lexicon, and what they do not say themselves.

    docs/import-export.md explains each option.
    """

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
    graph: bytes | None = None
    """In the place of files, the N-Triples of a graph that was given in Python."""

    def __str__(self) -> str:
        return ", ".join(map(str, self.paths)) if self.graph is None else "The graph"

    @property
    def file_names(self) -> str:
        """Its names, without the folders that they are in."""
        if self.graph is not None:
            return "an rdflib graph"
        return ", ".join(path.absolute().name for path in self.paths)

    def read(self) -> FileRatings | bytes:
        """Give the ratings, or the N-Triples of a lexicon that affectkg exported."""
        if self.format not in (None, *INPUT_FORMATS):
            raise unknown("input format", str(self.format), INPUT_FORMATS)
        if self.graph is not None:
            found = self._read_rdf(self.graph, str(self))
        elif len(parts := self._parts()) == 1:
            found = self._read_part(parts[0])
        else:
            found = self._read_together(parts)
        if isinstance(found, FileRatings) and found.table.is_empty():
            raise InputError(f"{self} has no ratings.")
        return found

    def record(self, listing: FileRatings) -> ResourceRecord:
        """Say what the source is: its title, checksum and licence."""
        licence = self.licence or listing.licence
        return ResourceRecord(
            "source",
            self.title or listing.title or self.file_names,
            self._checksum(),
            licence if is_iri(licence) else UNSTATED_LICENCE,
        )

    def records(self, listing: FileRatings) -> list[ResourceRecord]:
        """Give the `record` and, if the source has several files, one for each of them."""
        whole = self.record(listing)
        files = self._files()
        if len(files) <= 1:
            return [whole]
        return [whole] + [
            replace(
                whole,
                name=f"source {number}",
                title=file.name,
                version=resources.fingerprint([file]),
            )
            for number, file in enumerate(files, 1)
        ]

    def _checksum(self) -> str:
        if self.graph is not None:
            return f"sha256:{hashlib.sha256(self.graph).hexdigest()}"
        return resources.fingerprint(self._files())

    def _files(self) -> list[Path]:
        if self.graph is not None:
            return []
        return list(dict.fromkeys(part.path for part in self._parts()))

    def _parts(self) -> list[_Part]:
        if not self.paths:
            raise InputError("Name a file to read.")
        parts: list[_Part] = []
        for path in self.paths:
            if not path.is_file() and not path.is_dir():
                raise InputError(f"There is no file {path}.")
            members = packed.members(path, self.member)
            if path.is_dir():
                parts += [_Part(path / member) for member in members]
            else:
                parts += [_Part(path, member) for member in members] or [_Part(path)]
        return parts

    def _read_together(self, parts: list[_Part]) -> FileRatings:
        try:
            whole = self._read_listing(parts[0])
            for part in parts[1:]:
                listing = self._read_listing(part)
                _check_same_lexicon(whole, listing, f"{parts[0]} and {part}")
                whole = whole.joined(listing)
        except InputError as error:
            members = packed.members(self.paths[0]) if len(self.paths) == 1 else []
            if not members:
                raise
            raise InputError(f"{error} {packed.choose_member(members)}") from error
        return whole

    def _read_listing(self, part: _Part) -> FileRatings:
        found = self._read_part(part)
        if isinstance(found, bytes):
            raise InputError(f"{part} is a whole lexicon that affectkg exported. Import it alone.")
        return found

    def _read_rdf(self, ntriples: bytes, name: str) -> FileRatings | bytes:
        if own_exports.is_own(ntriples):
            return ntriples
        return read_foreign(ntriples, name, columns=self.columns, language=self._language_tag)

    @property
    def _language_tag(self) -> str | None:
        return language_tag(self.language) if self.language else None

    def _read_part(self, part: _Part) -> FileRatings | bytes:
        with packed.unpacked(part.path, part.member) as path:
            if self.format == "rdf" or (self.format is None and _is_rdf(path)):
                return self._read_rdf(read_rdf(path), str(path))
            file = LexiconFile(
                path,
                format=self.format,
                columns=self.columns,
                encoding=self.encoding,
                sheet=self.sheet,
                language=self._language_tag,
            )
            return read_lexicon(file)


def _check_same_lexicon(whole: FileRatings, part: FileRatings, names: str) -> None:
    if whole.format != part.format:
        raise InputError(f"{names} are in different formats, {whole.format} and {part.format}.")
    if (whole.language, whole.scales) != (part.language, part.scales):
        raise InputError(f"{names} differ in their language or scale.")
    if part.share_rated_in(whole) > _MOST_SHARED:
        raise InputError(f"{names} rate mostly the same terms, so they are not one lexicon.")


def _is_rdf(path: Path) -> bool:
    """Tell RDF by a file's ending or, as XML and JSON hold other things too, by its first bytes."""
    mark = _RDF_MARKS.get(path.suffix.lower())
    if mark is None:
        return rdf_format(path) is not None
    try:
        with path.open("rb") as stream:
            return mark.search(stream.read(_OPENING_BYTES)) is not None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
