"""A document's triples as HTML tables. A site has very many, so no template is in the loop."""

import functools
from collections import defaultdict
from collections.abc import Callable
from html import escape

from markupsafe import Markup

from affectkg.publishing.site import Site
from affectkg.rdf.documents import Document, language_of, value_of
from affectkg.rdf.vocabulary import DCT, RDFS

_CELLS_REMEMBERED = 5000  # most are terms of vocabularies, which every page has


class TripleTables:
    """What a page shows of its IRI's triples."""

    def __init__(self, site: Site, document: Document) -> None:
        self._site = site
        self._document = document
        self._link = _links_of(site) if site.is_static else functools.partial(_link, site)

    @property
    def title(self) -> str:
        """The IRI's label, or else its short form."""
        own = f"<{self._document.iri}>"
        for subject, predicate, value in self._document.statements:
            if subject == own and predicate in (RDFS.label, DCT.title):
                return value_of(value)
        return self._site.abbreviated(self._document.iri)

    def statements(self, *, anchors: bool = True) -> Markup:
        """Give a table for the IRI and for each of its fragments."""
        rows = defaultdict(list)
        for subject, predicate, value in self._document.statements:
            cells = f'<th scope="row">{self._link(predicate)}</th><td>{self._cell(value)}</td>'
            rows[value_of(subject)].append(f"<tr>{cells}</tr>\n")
        tables = []
        for iri in sorted(rows):
            fragment = iri.partition("#")[2]
            anchor = f' id="{escape(fragment)}"' if fragment and anchors else ""
            caption = f"<caption>{escape(self._site.abbreviated(iri))}</caption>\n"
            tables.append(f'<table class="triples"{anchor}>{caption}{"".join(rows[iri])}</table>\n')
        return Markup("".join(tables))

    def inbound(self) -> Markup:
        """Give a table of what links to the IRI."""
        rows = "".join(
            f"<tr><td>{self._link(subject)}</td><td>{self._link(predicate)}</td></tr>\n"
            for subject, predicate, _ in self._document.inbound
        )
        return Markup(f'<table class="triples">{rows}</table>')

    def _cell(self, term: str) -> str:
        if term.startswith("<"):
            return self._link(term)
        text = escape(self._site.rebased(value_of(term)))
        language = language_of(term)
        return f"{text} <small>@{escape(language)}</small>" if language else text


@functools.lru_cache(maxsize=8)
def _links_of(site: Site) -> Callable[[str], str]:
    """Remember the links of a static site, whose pages differ only in their depth."""
    return functools.lru_cache(_CELLS_REMEMBERED)(functools.partial(_link, site))


def _link(site: Site, term: str) -> str:
    iri = value_of(term)
    if address := site.href(iri):
        return f'<a href="{escape(address)}">{escape(site.abbreviated(iri))}</a>'
    return escape(iri)
