"""Writing the files of a static site."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast
from urllib.parse import unquote

import pyoxigraph as ox

from affectkg._support.parallel import in_order
from affectkg._support.progress import progress
from affectkg.core.table import table_of
from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.formats.output import spreadsheet_csv
from affectkg.lexicons.document_index import DocumentIndex, IndexedLexicon, write_index
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.state import StoreState
from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing import word_index
from affectkg.publishing.publication import GZIP_LEVEL, Publication, PublishedIri
from affectkg.publishing.site import StaticSite, static_path
from affectkg.publishing.site_files import SITE_FILES, site_file
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import PREFIXES

_PAGES_PER_JOB = 200


def top_level_names(lexicons: Sequence[StoredLexicon]) -> list[str]:
    """List the files and folders at the top of a site."""
    names = ["-", "index.html"]
    for lexicon in lexicons:
        folder = _folder_name(lexicon)
        names.append(folder)
        names += [f"{folder}.{syntax.ending}" for syntax in StaticSite.syntaxes]
    return names


def write_site(publication: Publication, folder: Path, reopen: Callable[[], StoreState]) -> int:
    """Write a site into a folder, and count its pages. Scratch files go beside the folder.

    `reopen` is pickled, and called in each process that helps to write pages.
    """
    pages = 0
    index_file = folder.with_name("documents.sqlite")
    for lexicon in publication.lexicons:
        write_index(lexicon, index_file, private=publication.private_in_dumps)
        # Open lexicons cannot be pickled, and the page of an IRI does not list them.
        bare = replace(publication, lexicons=[])
        with closing(_IriWriter(bare, lexicon.version, folder, index_file, reopen)) as writer:
            pages += _write_iri_pages(lexicon, writer)
        pages += _write_word_lists(publication, lexicon, folder / _folder_name(lexicon))
        with closing(DocumentIndex(index_file)) as index:
            _write_dumps(publication, lexicon, index, folder / _folder_name(lexicon))
        index_file.unlink()
    _write(folder / "index.html", publication.home_page().encode())
    _write(folder / "-" / "void.ttl", publication.catalog("ttl").content)
    site = StaticSite(publication.site.base, root="../")
    for name in SITE_FILES:
        _write(folder / "-" / name, site_file(site, name) or b"")
    return pages


@dataclass
class _IriWriter:
    """Writes the page and the RDF files of some IRIs, in any process."""

    publication: Publication
    version: Version
    folder: Path
    index_file: Path
    reopen: Callable[[], StoreState]
    _opened: tuple[StoredLexicon, DocumentIndex] | None = field(default=None, init=False)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_opened": None}

    def __call__(self, some_iris: list[str]) -> None:
        lexicon, index = self._open()
        for iri in some_iris:
            self.write(PublishedIri(self.publication_at(iri), lexicon, index.document(iri)))

    def publication_at(self, iri: str) -> Publication:
        """Give the site with its links as they lead from an IRI's page."""
        depth = iri.removeprefix(iris.BASE).count("/") + 1
        site = StaticSite(self.publication.site.base, root="../" * depth)
        return replace(self.publication, site=site)

    def write(self, published: PublishedIri) -> None:
        """Write the files of one IRI."""
        path = static_path(published.document.iri.removeprefix(iris.BASE))
        place = f"{self.folder}/{unquote(path)}"
        _write(Path(f"{place}/index.html"), published.html().encode())
        for syntax in StaticSite.syntaxes:
            Path(f"{place}.{syntax.ending}").write_bytes(published.rdf(syntax.ending).content)

    def close(self) -> None:
        """Let go of the index."""
        if self._opened:
            self._opened[1].close()

    def _open(self) -> tuple[StoredLexicon, DocumentIndex]:
        if self._opened is None:
            state = self.reopen()
            if self.version not in state.versions:
                raise StoreError(f"{self.version} was removed while it was being published.")
            index = DocumentIndex(self.index_file)
            self._opened = IndexedLexicon(state.open(self.version), index), index
        return self._opened


def _write_iri_pages(lexicon: StoredLexicon, writer: _IriWriter) -> int:
    # These two have more than the stored triples: they describe the dataset.
    overviews = lexicon.graph.iri, iris.Iris(lexicon.name).graph(lexicon.version.number)
    others = [iri for iri in lexicon.graph.document_iris() if iri not in overviews]
    batches = (others[at : at + _PAGES_PER_JOB] for at in range(0, len(others), _PAGES_PER_JOB))
    jobs = ((len(batch), batch) for batch in batches)
    count = len(overviews) + len(others)
    with progress(f"Writing {count:,} pages for {lexicon}", count) as advance:
        for iri in overviews:
            if published := writer.publication_at(iri).find(lexicon, iri):
                writer.write(published)
            advance(1)
        for written, _ in in_order(writer, jobs, spread=True):
            advance(written)
    return count


def _write_dumps(
    publication: Publication, lexicon: StoredLexicon, index: DocumentIndex, folder: Path
) -> None:
    folder = folder / "version" / str(lexicon.version.number)
    stored_base, base = f"<{iris.BASE}", f"<{publication.site.base}"
    with (
        progress(f"Writing the dumps of {lexicon}", publication.dumped(lexicon).triples) as advance,
        gzip.GzipFile(folder / "dump.nt.gz", "wb", GZIP_LEVEL, mtime=0) as ntriples,
        gzip.GzipFile(folder / "dump.ttl.gz", "wb", GZIP_LEVEL, mtime=0) as turtle,
    ):

        def written_as_ntriples() -> Iterator[Iterable[ox.Quad]]:
            for piece in index.ntriples():
                content = piece.replace(stored_base, base).encode()
                ntriples.write(content)
                yield ox.parse(content, ox.RdfFormat.N_TRIPLES, lenient=True)
                advance(piece.count("\n"))

        quads = chain.from_iterable(written_as_ntriples())
        ox.serialize(quads, cast(BinaryIO, turtle), ox.RdfFormat.TURTLE, prefixes=PREFIXES)


def _write_word_lists(publication: Publication, lexicon: StoredLexicon, folder: Path) -> int:
    """Write the pages from A to Z, the search index and the spreadsheet. Count the pages."""
    publication = replace(publication, site=StaticSite(publication.site.base, root="../../"))
    overview = overview_of(lexicon)
    words = word_index.listed_words(overview.model, overview.words)
    pages = word_index.index_pages(words)
    first_pages = {page.letter: page.number for page in reversed(pages)}
    with progress(f"Listing the words of {lexicon}", len(pages)) as advance:
        for page in pages:
            html = publication.page(
                lexicon,
                "a_to_z.html",
                page=page,
                last=len(pages),
                first_pages=dict(reversed(first_pages.items())),
                same_letter=[other for other in pages if other.letter == page.letter],
            )
            _write(folder / "words" / f"{page.number}.html", html.encode())
            advance(1)
        for name, script in word_index.search_files(lexicon.name, words):
            _write(folder / "search" / name, script.encode())
    values = overview.words.select("term", "dimension", "score", "pole", "confidence", "origin")
    table = table_of(values.sort("term", "dimension"))
    _write(folder / "words" / "words.csv", spreadsheet_csv(table))
    return len(pages)


def _folder_name(lexicon: StoredLexicon) -> str:
    return unquote(static_path(iris.segment(lexicon.name)))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
