"""The lexicons that a site shows: their list, their dumps, and a document for each IRI."""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, BinaryIO, cast

from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.core.version import Version
from affectkg.explaining.stored import explain_stored
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing.addresses import DataAddress
from affectkg.publishing.drawings import lexicon as lexicon_drawings
from affectkg.publishing.drawings.provenance import provenance_graph
from affectkg.publishing.rdf_files import RdfFile, rdf_file
from affectkg.publishing.rendering import render
from affectkg.publishing.site import Site
from affectkg.publishing.site_files import site_files
from affectkg.rdf import iris, triples, void
from affectkg.rdf.documents import Document
from affectkg.rdf.vocabulary import DCAT, DCT, RDF, RDFS, local_name, text

DUMP_NAMES = tuple(void.DUMPS)
_GZIP_LEVEL = 3  # higher ones take much longer, and save little
_CUT_SHORT = "More things link here. The dumps have them all."
_OUTSIDE_NAMESPACES = {"ili": iris.ILI, "wikidata": iris.WIKIDATA, "conceptnet": iris.CONCEPTNET}


@dataclass(frozen=True)
class Publication:
    """Some lexicons, as one site shows them."""

    site: Site
    lexicons: list[StoredLexicon]
    """Those that the site lists, in one version each."""
    _: KW_ONLY
    endpoint: str | None = None
    """The address of the site's SPARQL endpoint."""
    private_in_pages: bool = False
    """Whether pages and documents have sentences of a corpus, and who reviewed and why."""
    private_in_dumps: bool = False
    download_formats: Sequence[str] = ()
    """What a lexicon's page offers besides the dumps."""

    def home_page(self) -> str:
        """List the lexicons, in HTML."""
        return render("home.html", self.site, versions=[one.version for one in self.lexicons])

    def catalog(self, ending: str) -> RdfFile:
        """Describe the lexicons in VoID and DCAT."""
        catalog = f"<{iris.BASE}#catalog>"
        lines = [
            triples.line(catalog, RDF.type, DCAT.Catalog),
            triples.line(catalog, DCT.title, text("Lexicons")),
        ]
        for lexicon in self.lexicons:
            lines.append(triples.line(catalog, DCAT.dataset, f"<{lexicon.graph.iri}>"))
            lines += self._dataset_lines(lexicon)
        return rdf_file(lines, ending, self.site.base)

    def site_file(self, path: str) -> bytes | None:
        """Give one of the files under `-/` that are the same on every site."""
        return site_files(self.site).get(path)

    def write_dump(self, lexicon: StoredLexicon, name: str, stream: BinaryIO) -> None:
        """Write one of the `DUMP_NAMES`."""
        with gzip.GzipFile(name, "wb", _GZIP_LEVEL, stream, mtime=0) as packed:
            lexicon.graph.dump(
                cast(BinaryIO, packed),
                void.DUMPS[name],
                base=self.site.base,
                private=self.private_in_dumps,
            )

    def find(self, lexicon: StoredLexicon, iri: str, *, page: int = 1) -> "PublishedIri | None":
        """Look up a stored IRI that has no fragment."""
        version = lexicon.version
        if iri == iris.Iris(version.name).graph(version.number):
            lines = void.version_lines(
                self.dumped(lexicon), self.history(lexicon), lexicon.graph.attribution
            )
            return PublishedIri(self, lexicon, Document.parse(iri, lines))
        document = lexicon.graph.describe(iri, page=page, private=self.private_in_pages)
        if document is None:
            return None
        if iri == lexicon.graph.iri:
            dataset = Document.parse(iri, self._dataset_lines(lexicon))
            distinct = dict.fromkeys(document.statements + dataset.statements)  # both have a title
            document = replace(document, statements=list(distinct))
        return PublishedIri(self, lexicon, document, page)

    def find_address(
        self, lexicon: StoredLexicon, address: DataAddress, *, page: int
    ) -> "tuple[PublishedIri, str | None] | None":
        """Look up what a request asks for, with the ending that names its format, if any."""
        for iri, ending in address.readings():
            if found := self.find(lexicon, iri, page=page):
                return found, ending
        return None

    def history(self, lexicon: StoredLexicon) -> list[Version]:
        """List the versions of a lexicon that the site has."""
        return [lexicon.version] if self.site.is_static else lexicon.history

    def dumped(self, lexicon: StoredLexicon) -> Version:
        """Describe a version as an import of its dumps will: with their hash and their triples."""
        return lexicon.graph.as_given_out(private=self.private_in_dumps)

    def lexicon_variables(self, lexicon: StoredLexicon) -> dict[str, Any]:
        """Give what the template of every page on one lexicon needs."""
        is_shown_as_current = lexicon.is_current or self.site.is_static
        return {
            "version": lexicon.version,
            # What links call it: only an earlier version needs its number.
            "reference": lexicon.name if is_shown_as_current else str(lexicon.version),
            "iris": iris.Iris(lexicon.name),
            "editable": self.site.can_change and lexicon.is_current,
        }

    def _dataset_lines(self, lexicon: StoredLexicon) -> list[str]:
        return void.dataset_lines(
            self.dumped(lexicon),
            self.history(lexicon),
            overview_of(lexicon).facts,
            endpoint=self.endpoint,
        )


@dataclass(frozen=True)
class PublishedIri:
    """What a site says of one IRI, as RDF and as a page."""

    publication: Publication
    lexicon: StoredLexicon
    document: Document
    page: int = 1

    @property
    def next_page(self) -> str | None:
        """The query string that asks for more of its links, if there are more."""
        if not self.document.has_more:
            return None
        return f"?version={self.lexicon.version.number}&page={self.page + 1}"

    def rdf(self, ending: str) -> RdfFile:
        """Serialise it. If links are left over, it says where they are."""
        site = self.publication.site
        iri = self.document.iri
        lines = self.document.lines()
        if self.next_page and site.is_static:
            lines.append(triples.line(f"<{iri}>", RDFS.comment, text(_CUT_SHORT, "en")))
        elif self.next_page:
            lines.append(triples.line(f"<{iri}>", RDFS.seeAlso, f"<{iri}{self.next_page}>"))
        return rdf_file(lines, ending, site.base)

    def html(self) -> str:
        """Lay it out as a page. Lexicons and entries have layouts of their own."""
        iri = self.document.iri
        if iri == self.lexicon.graph.iri:
            return self._lexicon_page()
        if iri.startswith(f"{self.lexicon.graph.iri}/entry/"):
            return self._entry_page()
        return self._render("resource.html", title=self._title())

    def _lexicon_page(self) -> str:
        return self._render(
            "lexicon.html",
            publication=self.publication,
            overview=overview_of(self.lexicon),
            draw=lexicon_drawings,
            history=self.publication.history(self.lexicon),
            dumps=DUMP_NAMES,
            dumped=self.publication.dumped(self.lexicon),
            private_kinds=list(self.lexicon.graph.count_private()),
        )

    def _entry_page(self) -> str:
        term = iris.unsegment(local_name(self.document.iri))
        return self._render(
            "entry.html",
            explanation=explain_stored(
                self.lexicon, term, private=self.publication.private_in_pages
            ),
            provenance_graph=provenance_graph,
            outside=_OUTSIDE_NAMESPACES,
            parts_of_speech=PARTS_OF_SPEECH,
        )

    def _title(self) -> str:
        for subject, predicate, value in self.document.statements:
            if subject.value == self.document.iri and str(predicate) in (RDFS.label, DCT.title):
                return str(value.value)
        return self.publication.site.abbreviated(self.document.iri)

    def _render(self, template: str, **variables: Any) -> str:
        by_subject = defaultdict(list)
        for subject, predicate, value in self.document.statements:
            by_subject[subject.value].append((predicate.value, value))
        return render(
            template,
            self.publication.site,
            resource=self,
            iri=self.document.iri,
            subjects=by_subject,
            **self.publication.lexicon_variables(self.lexicon),
            **variables,
        )
