"""Where things are on a site: the links that its pages make."""

import functools
import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar, NamedTuple, Self
from urllib.parse import quote, unquote, urlencode, urlsplit

from affectkg._support.digests import short_digest
from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.vocabulary import AKG, PREFIXES

_UNFIT_FILE_NAME = re.compile(
    r"""
    [\x00-\x1f<>:"/\\|?*%]              # characters that some file system or web host refuses
    | ^\. | [. ]$                       # hidden, or shortened by Windows
    | ^(con|prn|aux|nul|com\d|lpt\d)$   # Windows' devices
    | \.(html|ttl|jsonld)$              # could be a file of another IRI
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MAX_FILE_NAME_BYTES = 200
_LOCAL_HOSTS = ("127.0.0.1", "localhost", "::1")
_ONLY_DOTS = ("/%2E", "/%2E%2E")  # browsers read these as "here" and "one level up"
_VERSION_IN_ADDRESS = re.compile(r"@\d+(?=\?)|(?<=[?&])version=\d+&?")


class RdfSyntax(NamedTuple):
    """A syntax in which documents are offered."""

    label: str
    ending: str
    media_type: str


TURTLE = RdfSyntax("Turtle", "ttl", "text/turtle")
JSON_LD = RdfSyntax("JSON-LD", "jsonld", "application/ld+json")
N_TRIPLES = RdfSyntax("N-Triples", "nt", "application/n-triples")
RDF_XML = RdfSyntax("RDF/XML", "rdf", "application/rdf+xml")


@dataclass(frozen=True)
class Site:
    """The links of a running server. A `path` is what follows the base in an IRI."""

    base: str
    """The address under which the store's IRIs are shown."""
    _: KW_ONLY
    root: str = "/"
    """The way from a page to the top of the site."""
    earlier: Version | None = None
    """An earlier version that the page shows. Links into its lexicon keep its number."""
    can_change: bool = False
    """Whether pages have forms that change the store. Only those use the fields below."""
    form_token: str = ""
    reviewer: str = ""
    page_address: str = "/"
    """Where a form comes back to."""
    notice: str = ""
    """What the last form did."""

    is_static: ClassVar[bool] = False
    syntaxes: ClassVar[tuple[RdfSyntax, ...]] = (TURTLE, JSON_LD, N_TRIPLES, RDF_XML)

    @staticmethod
    def chosen_base(base: str | None) -> str | None:
        """Check the base that was given, else that in `AFFECTKG_BASE`, if there is either."""
        return iris.chosen_base(base)

    @property
    def has_lasting_base(self) -> bool:
        """Whether the base means anything on another computer, so that it can be cited."""
        return urlsplit(self.base).hostname not in _LOCAL_HOSTS

    def showing(self, version: Version, *, is_current: bool) -> Self:
        """Give the links for a page on one version."""
        if not is_current:
            return replace(self, earlier=version)
        # A decision makes this version an earlier one, and its form must come back to the new one.
        return replace(self, page_address=_VERSION_IN_ADDRESS.sub("", self.page_address))

    def page(self, path: str) -> str:
        """Link to an IRI's page."""
        ending = ".html" if path.endswith(_ONLY_DOTS) else ""
        return self.file(path + ending) + self._version_query(path)

    def file(self, path: str) -> str:
        """Link to a file under the base."""
        return f"/lexicon/{path}"

    def rdf_file(self, iri: str, syntax: RdfSyntax) -> str:
        """Link to an IRI's RDF."""
        path = iri.removeprefix(iris.BASE)
        return self.file(f"{path}.{syntax.ending}") + self._version_query(path)

    def overview(self, lexicon: str) -> str:
        """Link to the first page of a lexicon or a version."""
        name, _, number = lexicon.partition("@")
        page = self.file(iris.segment(name))
        return f"{page}?version={number}" if number else page

    def word(self, lexicon: str, term: str) -> str:
        """Link to the page of any word, whether a lexicon or a version stores it or not."""
        return f"{self.workbench('word', lexicon)}?{urlencode({'term': term})}"

    def word_list(self, lexicon: str) -> str:
        """Link to the list of a lexicon's words."""
        return self.workbench("browse", lexicon)

    def workbench(self, page: str, lexicon: str) -> str:
        """Link to a page of the workbench for a lexicon or a version."""
        return f"/-/{page}/{quote(lexicon, safe='@')}"

    def href(self, iri: str) -> str | None:
        """Link to any IRI, if a browser can safely follow it."""
        if iri.startswith(iris.BASE):
            path, mark, fragment = iri.removeprefix(iris.BASE).partition("#")
            return self.file(path) if path.endswith(".gz") else self.page(path) + mark + fragment
        if iri.startswith(AKG.iri):
            return f"{self.root}-/ontology.html#{iri.removeprefix(AKG.iri)}"
        if model := re.fullmatch(rf"{re.escape(iris.MODELS)}([a-z-]+)#.*", iri):
            return f"{self.root}-/models/{model[1]}.ttl"
        return iri if iri.startswith(("http://", "https://")) else None

    def iris_of(self, name: str) -> iris.Iris:
        """Give the IRIs within the lexicon of some name, as they are stored."""
        return iris.Iris(name)

    def rebased(self, iri: str) -> str:
        """Put a stored IRI under the site's base."""
        return iri.replace(iris.BASE, self.base)

    def abbreviated(self, iri: str) -> str:
        """Shorten an IRI by its usual prefix, or by the base."""
        for prefix, namespace in PREFIXES.items():
            if iri.startswith(namespace):
                return f"{prefix}:{iri.removeprefix(namespace)}"
        return unquote(iri.removeprefix(iris.BASE))

    def _version_query(self, path: str) -> str:
        name, _, rest = path.partition("/")
        if self.earlier and name == iris.segment(self.earlier.name):
            return "" if rest.startswith("version/") else f"?version={self.earlier.number}"
        return ""


class StaticSite(Site):
    """The links of files on any web host. They are relative, so they also work from a folder."""

    is_static = True
    syntaxes = (TURTLE, JSON_LD)

    def page(self, path: str) -> str:
        """Link to an IRI's page."""
        return f"{self.root}{static_path(path)}/index.html"

    def file(self, path: str) -> str:
        """Link to a file under the base."""
        return self.root + path

    def rdf_file(self, iri: str, syntax: RdfSyntax) -> str:
        """Link to an IRI's RDF."""
        return self.file(f"{static_path(iri.removeprefix(iris.BASE))}.{syntax.ending}")

    def overview(self, lexicon: str) -> str:
        """Link to the first page of a lexicon."""
        return self.page(iris.segment(lexicon))

    def word(self, lexicon: str, term: str) -> str:
        """Link to the page of a word that a lexicon stores."""
        return self.page(f"{iris.segment(lexicon)}/entry/{iris.segment(term)}")

    def word_list(self, lexicon: str, page: int = 1) -> str:
        """Link to a page of the list of a lexicon's words."""
        return self.file(f"{static_path(iris.segment(lexicon))}/words/{page}.html")

    def word_table(self, lexicon: str) -> str:
        """Link to the spreadsheet of a lexicon's words."""
        return self.file(f"{static_path(iris.segment(lexicon))}/words/words.csv")

    def search_index(self, lexicon: str) -> str:
        """Link to the folder in which the search script finds a lexicon's words."""
        return self.file(f"{static_path(iris.segment(lexicon))}/search/")


def static_path(path: str) -> str:
    """Give a path's place on a static site: itself, with a hash for each unfit part."""
    parts = path.split("/")
    return "/".join(part if _can_name_a_file(part) else f"~{short_digest(part)}" for part in parts)


@functools.lru_cache(maxsize=4096)
def _can_name_a_file(part: str) -> bool:
    name = unquote(part)
    return 0 < len(name.encode()) <= _MAX_FILE_NAME_BYTES and not _UNFIT_FILE_NAME.search(name)
