"""The lexicons that a site shows: their list, their dumps, and a document for each IRI."""

import gzip
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, BinaryIO, cast

from affectkg.core.explanation import Basis, Explanation
from affectkg.core.version import Version
from affectkg.explaining.stored import explain_stored
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing import vocabulary
from affectkg.publishing.addresses import DataAddress
from affectkg.publishing.lexicon_page import LexiconPage
from affectkg.publishing.rdf_files import RdfFile, rdf_file
from affectkg.publishing.rendering import render
from affectkg.publishing.site import Site
from affectkg.publishing.site_files import site_file
from affectkg.publishing.triple_tables import TripleTables
from affectkg.publishing.word_page import WordPage
from affectkg.rdf import iris, triples, void
from affectkg.rdf.documents import Document
from affectkg.rdf.vocabulary import DCAT, DCT, RDF, RDFS, local_name, text

DUMP_NAMES = tuple(void.DUMPS)
GZIP_LEVEL = 3  # higher ones take much longer, and save little
_CUT_SHORT = "More things link here. The dumps have them all."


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
        return site_file(self.site, path)

    def vocabulary(self, term: str, ending: str) -> RdfFile | None:
        """Give what the ontology says of one of its terms or, for no term, all of it."""
        if not term:
            return rdf_file(vocabulary.ontology_lines(), ending)
        found = vocabulary.terms().get(term)
        return rdf_file(found.lines, ending) if found else None

    def write_dump(self, lexicon: StoredLexicon, name: str, stream: BinaryIO) -> None:
        """Write one of the `DUMP_NAMES`."""
        with gzip.GzipFile(name, "wb", GZIP_LEVEL, stream, mtime=0) as packed:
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
        document = document.spelled()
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

    def word_page(self, lexicon: StoredLexicon, explanation: Explanation) -> str:
        """Lay out the explanation of any word, stored or not."""
        iri = iris.Iris(lexicon.name).entry(explanation.entry.term)
        if explanation.basis is Basis.STORED and (entry := self.find(lexicon, iri)):
            return entry.word_page(explanation)
        word = WordPage(self.site_showing(lexicon), lexicon, explanation)
        return self.page(lexicon, "entry.html", word=word, iri=None)

    def page(self, lexicon: StoredLexicon, template: str, /, **variables: Any) -> str:
        """Fill in the template of a page on one lexicon."""
        return render(template, self.site, **self.lexicon_variables(lexicon), **variables)

    def site_showing(self, lexicon: StoredLexicon) -> Site:
        """Give the links for a page on one version. A static site has no other version."""
        if self.site.is_static:
            return self.site
        return self.site.showing(lexicon.version, is_current=lexicon.is_current)

    def lexicon_variables(self, lexicon: StoredLexicon) -> dict[str, Any]:
        """Give what the template of every page on one lexicon needs."""
        site = self.site_showing(lexicon)
        return {
            "site": site,
            "version": lexicon.version,
            # Not `lexicon.reference`: a static site of an earlier version has no other.
            "reference": str(lexicon.version) if site.earlier else lexicon.name,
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
        """Lay it out as a page. Lexicons, their versions and entries have layouts of their own."""
        iri = self.document.iri
        names = iris.Iris(self.lexicon.name)
        if iri in (names.lexicon, names.graph(self.lexicon.version.number)):
            return self._lexicon_page()
        if iri.startswith(names.entry("")):
            term = iris.unsegment(local_name(iri))
            private = self.publication.private_in_pages
            if explanation := explain_stored(self.lexicon, term, private=private):
                return self.word_page(explanation)
        return self._render("resource.html")

    def word_page(self, explanation: Explanation) -> str:
        """Lay an entry out as a page, with an explanation of it."""
        fragments = self.document.fragments
        word = WordPage(self._site, self.lexicon, explanation, fragments=fragments)
        return self._render("entry.html", word=word)

    def _lexicon_page(self) -> str:
        publication = self.publication
        return self._render(
            "lexicon.html",
            page=LexiconPage(overview_of(self.lexicon)),
            history=publication.history(self.lexicon),
            dumped=publication.dumped(self.lexicon),
            shows_private=publication.private_in_pages,
            withheld=[] if publication.private_in_dumps else self.lexicon.graph.count_private(),
        )

    @property
    def _site(self) -> Site:
        return self.publication.site_showing(self.lexicon)

    def _render(self, template: str, **variables: Any) -> str:
        return self.publication.page(
            self.lexicon,
            template,
            resource=self,
            iri=self.document.iri,
            tables=TripleTables(self._site, self.document),
            **variables,
        )
