"""Each IRI of a lexicon as RDF and as a page."""

import functools
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.core.version import Version
from affectkg.lexicons.overview import overview_of
from affectkg.publishing import drawings
from affectkg.publishing.site import TEMPLATES, Site
from affectkg.rating import explaining
from affectkg.rdf import iris
from affectkg.rdf.upgrading import upgraded
from affectkg.rdf.vocabulary import AKG, DCAT, DCT, RDF, RDFS, local_name, text
from affectkg.storage import dumps, privacy, void
from affectkg.storage.documents import Document, describe
from affectkg.storage.snapshot import Snapshot

_CUT_SHORT = "More things link here. The dumps have them all."


@dataclass(frozen=True)
class PublishedLexicons:
    """The lexicons that a site shows, and how."""

    snapshot: Snapshot
    site: Site
    versions: list[Version]
    endpoint: str | None = None
    private: bool = False
    """Whether sentences of a corpus, and who reviewed and why, are shown."""
    private_dumps: bool = False
    """Whether the dumps have those too."""

    def find(self, version: Version, iri: str, page: int = 1) -> "Resource | None":
        """Look up an IRI that has no fragment."""
        names = iris.Iris(version.name)
        history = [one for one in self.versions if one.name == version.name]
        if iri == names.graph(version.number):
            return Resource(self, version, _parsed(iri, void.version_lines(version, history)))
        if (document := describe(self.snapshot, version, iri, page)) is None:
            return None
        statements = [
            s for s in document.statements if self.private or str(s[1]) not in privacy.PRIVATE
        ]
        if iri == names.lexicon:
            statements += _parsed(iri, self._dataset_lines(version)).statements
        shown = Document(iri, upgraded(statements), upgraded(document.inbound), document.has_more)
        return Resource(self, version, shown, page)

    @property
    def current(self) -> list[Version]:
        """The newest version of each lexicon, by name."""
        return sorted({v.name: v for v in self.versions}.values(), key=lambda version: version.name)

    def is_editable(self, version: Version) -> bool:
        """Tell whether a version can be reviewed here."""
        return self.site.can_change and version == self.snapshot.catalog.current[version.name]

    def catalog(self, syntax: ox.RdfFormat) -> bytes:
        """Describe every lexicon in VoID and DCAT."""
        node = f"<{iris.BASE}#catalog>"
        lines = [
            f"{node} {RDF.type} {DCAT.Catalog} .\n",
            f"{node} {DCT.title} {text('Lexicons')} .\n",
        ]
        for version in self.current:
            lines.append(f"{node} {DCAT.dataset} <{iris.Iris(version.name).lexicon}> .\n")
            lines += self._dataset_lines(version)
        return dumps.serialised(lines, syntax, self.site.base)

    def home(self, **context: Any) -> str:
        """List the lexicons."""
        listed = [(version, iris.Iris(version.name).lexicon) for version in self.current]
        return self.site.render("home.html", lexicons=listed, **context)

    def _dataset_lines(self, version: Version) -> list[str]:
        history = [one for one in self.versions if one.name == version.name]
        facts = overview_of(self.snapshot, version).facts
        triples = version.triples
        if not self.private_dumps:
            triples -= sum(privacy.count_private(self.snapshot, [version]).values())
        return void.dataset_lines(version, history, facts, triples=triples, endpoint=self.endpoint)


@dataclass(frozen=True)
class Resource:
    """An IRI that was found."""

    shelf: PublishedLexicons
    version: Version
    document: Document
    page: int = 1

    def rdf(self, syntax: ox.RdfFormat) -> bytes:
        """Serialise it. If links are left over, it says where they are."""
        lines, iri = self.document.lines(), self.document.iri
        if self.document.has_more and self.shelf.site.is_static:
            lines.append(f"<{iri}> {RDFS.comment} {text(_CUT_SHORT, 'en')} .\n")
        elif self.document.has_more:
            lines.append(f"<{iri}> {RDFS.seeAlso} <{iri}{self.next_page}> .\n")
        return dumps.serialised(lines, syntax, self.shelf.site.base)

    @property
    def next_page(self) -> str:
        """The query that asks for more of its links."""
        return f"?version={self.version.number}&page={self.page + 1}"

    def html(self, **context: Any) -> str:
        """Lay it out as a page."""
        snapshot, version, iri = self.shelf.snapshot, self.version, self.document.iri
        names, render = iris.Iris(version.name), self.shelf.site.render
        by_subject = defaultdict(list)
        for subject, predicate, value in self.document.statements:
            by_subject[subject.value].append((predicate.value, value))
        context |= {
            "resource": self,
            "iri": iri,
            "names": names,
            "version": version,
            "subjects": by_subject,
            "editable": self.shelf.is_editable(version),
        }
        if iri == names.lexicon:
            overview = overview_of(snapshot, version)
            history = [one for one in self.shelf.versions if one.name == version.name]
            return render(
                "lexicon.html",
                overview=overview,
                draw=drawings,
                history=history,
                dumps=void.DUMPS,
                private_kinds=list(privacy.count_private(snapshot, [version])),
                **context,
            )
        if iri.startswith(f"{names.lexicon}/entry/"):
            explanation = explaining.explanation(
                snapshot, version, iris.unsegment(local_name(iri)), private=self.shelf.private
            )
            outside = {"ili": iris.ILI, "wikidata": iris.WIKIDATA, "conceptnet": iris.CONCEPTNET}
            return render(
                "entry.html",
                explanation=explanation,
                draw=drawings,
                outside=outside,
                kinds=PARTS_OF_SPEECH,
                **context,
            )
        labels = (v.value for p, v in by_subject[iri] if f"<{p}>" in (RDFS.label, DCT.title))
        return render("resource.html", title=next(labels, self.shelf.site.short(iri)), **context)


def own_files(site: Site) -> dict[str, bytes]:
    """Give the files that every site has under `-/`: the vocabulary, the shapes and the style."""
    models = {f"models/{path.name}": path for path in (bundled.ONTOLOGY / "models").glob("*.ttl")}
    paths = {
        "style.css": TEMPLATES / "style.css",
        "ontology.ttl": bundled.ONTOLOGY / "affectkg.ttl",
        "shapes.ttl": bundled.SHAPES,
    }
    page = site.render("ontology.html", terms=_ontology_terms(), namespace=AKG.iri)
    return {name: path.read_bytes() for name, path in (paths | models).items()} | {
        "ontology.html": page.encode()
    }


@functools.cache
def _ontology_terms() -> dict[str, str]:
    quads: Any = ox.parse(path=bundled.ONTOLOGY / "affectkg.ttl")
    return {
        local_name(q.subject.value): q.object.value
        for q in quads
        if str(q.predicate) == RDFS.comment
    }


def _parsed(iri: str, lines: list[str]) -> Document:
    triples = ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES, lenient=True)
    return Document(iri, [(t.subject, t.predicate, t.object) for t in triples], [], has_more=False)
