"""Writing the files of a static site."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from affectkg._support.parallel import in_order
from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import StoreError
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.state import StoreState
from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing.publication import DUMP_NAMES, Publication
from affectkg.publishing.rendering import render
from affectkg.publishing.site import StaticSite, static_path
from affectkg.publishing.site_files import site_files
from affectkg.rdf import iris

_PAGES_PER_JOB = 200
_WORDS_PER_PAGE = 1000
_PAGE_LABEL_LENGTH = 12


def top_level_names(lexicons: Sequence[StoredLexicon]) -> list[str]:
    """List the files and folders at the top of a site."""
    names = ["-", "index.html"]
    for lexicon in lexicons:
        folder = _folder_name(lexicon)
        names.append(folder)
        names += [f"{folder}.{syntax.ending}" for syntax in StaticSite.syntaxes]
    return names


def write_site(publication: Publication, folder: Path, reopen: Callable[[], StoreState]) -> int:
    """Write a site into a folder, and count its pages.

    `reopen` is pickled, and called in each process that helps to write pages.
    """
    pages = 0
    for lexicon in publication.lexicons:
        pages += _write_iri_pages(publication, lexicon, folder, reopen)
        _write_dumps(publication, lexicon, folder)
        pages += _write_word_list(publication, lexicon, folder)
    _write(folder / "index.html", publication.home_page().encode())
    _write(folder / "-" / "void.ttl", publication.catalog("ttl").content)
    for name, content in site_files(StaticSite(publication.site.base, root="../")).items():
        _write(folder / "-" / name, content)
    return pages


def _write_iri_pages(
    publication: Publication, lexicon: StoredLexicon, folder: Path, reopen: Callable[[], StoreState]
) -> int:
    version_iri = iris.Iris(lexicon.name).graph(lexicon.version.number)
    all_iris = [*lexicon.graph.document_iris(), version_iri]
    # Open lexicons cannot be pickled, and the page of an IRI does not list them.
    writer = _IriWriter(replace(publication, lexicons=[]), lexicon.version, folder, reopen)
    starts = range(0, len(all_iris), _PAGES_PER_JOB)
    jobs = ((None, all_iris[start : start + _PAGES_PER_JOB]) for start in starts)
    with progress(f"Writing {len(all_iris):,} pages for {lexicon}", len(all_iris)) as advance:
        for _ in in_order(writer, jobs, scheduler=None, spread=True):
            advance(_PAGES_PER_JOB)
    return len(all_iris)


@dataclass
class _IriWriter:
    """Writes the page and the RDF files of some IRIs, in any process."""

    publication: Publication
    version: Version
    folder: Path
    reopen: Callable[[], StoreState]
    _lexicon: StoredLexicon | None = field(default=None, init=False)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_lexicon": None}

    def __call__(self, some_iris: list[str]) -> None:
        lexicon = self._open_lexicon()
        for iri in some_iris:
            path = static_path(iri.removeprefix(iris.BASE))
            depth = path.count("/") + 1
            site = StaticSite(self.publication.site.base, root="../" * depth)
            if found := replace(self.publication, site=site).find(lexicon, iri):
                place = self.folder / unquote(path)
                _write(place / "index.html", found.html().encode())
                for syntax in site.syntaxes:
                    Path(f"{place}.{syntax.ending}").write_bytes(found.rdf(syntax.ending).content)

    def _open_lexicon(self) -> StoredLexicon:
        if self._lexicon is None:
            state = self.reopen()
            if self.version not in state.versions:
                raise StoreError(f"{self.version} was removed while it was being published.")
            self._lexicon = state.open(self.version)
        return self._lexicon


def _write_dumps(publication: Publication, lexicon: StoredLexicon, folder: Path) -> None:
    version_folder = folder / _folder_name(lexicon) / "version" / str(lexicon.version.number)
    with progress("Writing the dumps"):
        for name in DUMP_NAMES:
            with (version_folder / name).open("wb") as stream:
                publication.write_dump(lexicon, name, stream)


def _write_word_list(publication: Publication, lexicon: StoredLexicon, folder: Path) -> int:
    site = StaticSite(publication.site.base, root="../../")
    words = overview_of(lexicon).words.sort("term", "dimension")
    pages = list(words.iter_slices(_WORDS_PER_PAGE))
    links = [
        (page["term"][0][:_PAGE_LABEL_LENGTH], site.word_list(lexicon.name, number))
        for number, page in enumerate(pages, 1)
    ]
    for number, page in enumerate(pages, 1):
        own_link = site.word_list(lexicon.name, number)
        html = render(
            "words.html",
            site,
            rows=page.to_dicts(),
            page_links=[(label, None if link == own_link else link) for label, link in links],
            **publication.lexicon_variables(lexicon),
        )
        _write(folder / _folder_name(lexicon) / "words" / f"{number}.html", html.encode())
    return len(pages)


def _folder_name(lexicon: StoredLexicon) -> str:
    return unquote(static_path(iris.segment(lexicon.name)))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
