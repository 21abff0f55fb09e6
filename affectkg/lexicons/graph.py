"""One stored version as RDF: what publishing, exporting and auditing need beyond plain data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import BinaryIO

from affectkg.core.lexicon import Lexicon
from affectkg.core.version import Version
from affectkg.rdf import iris, validation, writer
from affectkg.rdf.attribution import Attribution, read_attribution
from affectkg.rdf.comparing import Discrepancy, discrepancies
from affectkg.rdf.documents import Document
from affectkg.rdf.nif import NifWriter
from affectkg.rdf.stamps import without_stamp
from affectkg.rdf.syntaxes import SYNTAXES
from affectkg.rdf.vocabulary import PRIVATE
from affectkg.storage import documents, dumps, hashing, links, privacy
from affectkg.storage.snapshot import Snapshot


@dataclass(frozen=True)
class Verification:
    """What a version's triples are found to be, as they lie in the store."""

    violations: tuple[validation.Violation, ...]
    content_hash: str
    """It is the version's recorded hash, unless they have been changed."""


class LexiconGraph:
    """The triples of one version. `StoredLexicon.graph` gives it."""

    def __init__(self, snapshot: Snapshot, version: Version) -> None:
        self._snapshot = snapshot
        self._version = version
        self.iri = iris.Iris(version.name).lexicon
        """The IRI of the lexicon itself."""

    # Publishing and exporting

    @property
    def attribution(self) -> Attribution:
        """Its creator and its licence."""
        return read_attribution(self._snapshot.root(self._version))

    def describe(self, iri: str, *, page: int = 1, private: bool) -> Document | None:
        """Gather what the version says of an IRI that has no fragment."""
        document = documents.describe(self._snapshot, self._version, iri, page)
        if document is None:
            return None
        statements = document.statements
        if not private:
            statements = [one for one in statements if str(one[1]) not in PRIVATE]
        return replace(document, statements=statements)

    def mentions(self, iri: str) -> bool:
        """Tell whether the version says anything of an IRI."""
        return documents.mentions(self._snapshot, self._version, iri)

    def document_iris(self) -> list[str]:
        """List every IRI that `describe` knows, sorted."""
        from affectkg.storage import tables  # defers polars

        return tables.read_documents(self._snapshot, self._version)

    def dump(self, stream: BinaryIO, syntax: str, *, base: str | None, private: bool) -> None:
        """Write all triples in one of `SYNTAXES`, with their IRIs under a base if one is given."""
        base = base or iris.BASE
        dumps.dump(self._snapshot, self._version, stream, SYNTAXES[syntax], base, private=private)

    def count_links(self) -> dict[str, int]:
        """Count the links to each outside dataset that has any."""
        return links.count_links(self._snapshot, self._version)

    def count_private(self) -> dict[str, int]:
        """Count the private triples, for each kind that it has."""
        return privacy.count_private(self._snapshot, [self._version])

    def as_given_out(self, *, private: bool) -> Version:
        """Describe it with the content hash and the number of triples that a `dump` has."""
        if private:
            return self._version
        return privacy.public_versions(self._snapshot, [self._version])[0]

    def omission_notice(self) -> str | None:
        """Say which kinds of private data it has, that are left out by default."""
        return privacy.omission_notice(self._snapshot, [self._version])

    def nif_writer(self, settings: Mapping[str, object]) -> NifWriter:
        """Give a writer of the texts that this version scored under some settings."""
        return NifWriter(self._version, self._snapshot.model(self._version), settings)

    # Checking

    def ntriples(self) -> bytes:
        """Give all triples exactly as they are stored, the private ones too."""
        return self._snapshot.ntriples(self._version)

    def validate(self, engine: str = "fast") -> validation.Report:
        """Check it against the SHACL shapes."""
        return validation.validate(self.ntriples().decode(), engine)

    def verify(self) -> Verification:
        """Check the shapes and work the content hash out afresh, from one reading."""
        ntriples = self.ntriples()
        violations = validation.violations(ntriples.decode())
        lines = without_stamp(self._version.name, [ntriples])
        return Verification(violations, hashing.content_hash(self._version.name, lines))

    def discrepancies(self, replayed: Lexicon, *, tolerance: float) -> Iterator[Discrepancy]:
        """Compare its values, shares and edges with a replay's. Give one finding for each node."""
        stored = set(self._snapshot.lines(self._version))
        return discrepancies(stored, set(writer.triples(self._version.name, replayed)), tolerance)
