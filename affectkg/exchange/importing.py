"""Storing other people's lexicons, with where they came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pyoxigraph as ox

from affectkg import resources
from affectkg._support.progress import note, progress
from affectkg._version import __version__
from affectkg.core.lexicon import Lexicon
from affectkg.core.provenance import IMPORT, UNSTATED_LICENCE, ResourceRecord, Run
from affectkg.core.scales import Listing, merge_repeats
from affectkg.core.terms import language_tag
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown, warn
from affectkg.formats import word_lists
from affectkg.formats.packed import unpacked
from affectkg.formats.rating_tables import read_table
from affectkg.formats.seeds import model_for
from affectkg.formats.text import read_text
from affectkg.knowledge.given_entries import given_entries
from affectkg.lexicons.saving import store_export, store_reviewed
from affectkg.rdf import own_exports
from affectkg.rdf.files import rdf_format, read_rdf
from affectkg.rdf.foreign import read_foreign
from affectkg.rdf.models import built_in_models
from affectkg.sources.wordnet.tables import load_wordnet
from affectkg.storage.catalog import check_name
from affectkg.storage.database import Database

INPUT_FORMATS = ("table", "rdf", *word_lists.FORMATS)


@dataclass(frozen=True)
class Source:
    """A file of ratings, and what it does not say itself. docs/import-export.md explains each."""

    path: Path
    format: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    scales: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    title: str | None = None
    licence: str | None = None
    member: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def read(self) -> Listing | bytes:
        """Give the ratings, or the N-Triples of a lexicon that affectkg exported."""
        if self.format not in (None, *INPUT_FORMATS):
            raise unknown("input format", str(self.format), INPUT_FORMATS)
        if not self.path.is_file():
            raise InputError(f"There is no file {self.path}.")
        with unpacked(self.path, self.member) as path:
            found = self._read(path)
        if isinstance(found, Listing) and found.table.is_empty():
            raise InputError(f"{self.path} has no ratings.")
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
        title = self.title or listing.title or self.path.name
        return ResourceRecord("source", title, resources.fingerprint([self.path]), licence)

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


def import_lexicon(database: Database, source: Source, name: str) -> Version:
    """Store a file's lexicon as the next version of a name."""
    check_name(name)
    database.snapshot()  # an unusable store should fail before the long steps
    with progress(f"Reading {source.path.name}"):
        listing = source.read()
    if isinstance(listing, bytes):
        lines, dimensions = own_exports.adopted(listing, name, str(source.path))
        del listing
        return store_export(database, name, lines, dimensions)
    table, scales = listing.scaled(source.scales)
    read = ", ".join(f"{dimension} on {scale}" for dimension, scale in scales.items())
    note(f"Read as {listing.format}: {read}")
    language = language_tag(source.language or listing.language)
    if language == "und":
        warn(f"{source.path} does not state its language. Give it with --language.")
    wordnet = load_wordnet() if language == "en" or table["synset"].ne("").any() else None
    if not (entries := given_entries(merge_repeats(table), wordnet, sparse=listing.sparse)):
        raise InputError(f"{source.path} has no ratings other than zero.")
    used = [source.record(listing), *([resources.resource("wordnet").record] if wordnet else [])]
    parameters: dict[str, float | str] = {"format": listing.format}
    parameters |= {f"scale of {name}": str(scale) for name, scale in scales.items()}
    model = model_for({name: scale.bipolar for name, scale in scales.items()}, built_in_models())
    run = Run(IMPORT, __version__, 0, parameters, tuple(used), {})
    return store_reviewed(database, name, Lexicon(model, run, entries, language))
