"""Where things are on a site, and filling in its templates."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import jinja2

from affectkg.rdf import iris
from affectkg.rdf.vocabulary import AKG, PREFIXES

TEMPLATES = Path(__file__).parent / "templates"
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)
_ENVIRONMENT.filters["signed"] = lambda score: f"{score:+.2f}".replace("-", "\u2212")
_ENVIRONMENT.filters["segment"] = iris.segment
_ENVIRONMENT.filters["count"] = "{:,}".format
_NO_FILE_NAME = re.compile(
    r'[\x00-\x1f<>:"/\\|?*%]|^\.|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)$|\.(html|ttl|jsonld)$', re.I
)
_LONGEST_FILE_NAME = 200  # bytes


@dataclass(frozen=True)
class Site:
    """A running server. IRIs of the store are shown under `base`."""

    base: str
    root: str = "/"
    """The way from a page to the site's own files."""
    can_change: bool = False
    token: str = ""
    author: str = ""
    here: str = "/"
    """The address of the page, for forms to come back to."""
    notice: str = ""
    is_static = False

    def data(self, path: str) -> str:
        """Link to the page of what follows the base in an IRI."""
        return f"/lexicon/{path}"

    def file(self, path: str) -> str:
        """Link to a file under the base."""
        return f"/lexicon/{path}"

    def twins(self, iri: str) -> dict[str, str]:
        """Link to an IRI's RDF, by the names of the syntaxes."""
        endings = {"Turtle": "ttl", "JSON-LD": "jsonld", "N-Triples": "nt", "RDF/XML": "rdf"}
        return {
            name: self.file(f"{iri.removeprefix(iris.BASE)}.{end}") for name, end in endings.items()
        }

    def browse(self, name: str) -> str:
        """Link to the list of a lexicon's words."""
        return self.tool("browse", name)

    def tool(self, page: str, lexicon: str) -> str:
        """Link to a page of the workbench for a lexicon or a version."""
        return f"/-/{page}/{quote(lexicon, safe='@')}"

    def href(self, iri: str) -> str | None:
        """Link to any IRI, if a browser can safely follow it."""
        if iri.startswith(iris.BASE):
            path, mark, fragment = iri.removeprefix(iris.BASE).partition("#")
            return self.file(path) if path.endswith(".gz") else self.data(path) + mark + fragment
        if iri.startswith(AKG.iri):
            return f"{self.root}-/ontology.html#{iri.removeprefix(AKG.iri)}"
        if model := re.fullmatch(rf"{re.escape(iris.MODELS)}([a-z-]+)#.*", iri):
            return f"{self.root}-/models/{model[1]}.ttl"
        return iri if iri.startswith(("http://", "https://")) else None

    def shown(self, iri: str) -> str:
        """Spell an IRI as the site has it."""
        return iri.replace(iris.BASE, self.base)

    def short(self, iri: str) -> str:
        """Spell an IRI briefly."""
        for prefix, namespace in PREFIXES.items():
            if iri.startswith(namespace):
                return f"{prefix}:{iri.removeprefix(namespace)}"
        return unquote(iri.removeprefix(iris.BASE))

    def render(self, template: str, **context: Any) -> str:
        """Fill in a template."""
        return _ENVIRONMENT.get_template(template).render(site=self, **context)


class StaticSite(Site):
    """Files on any web host. Links are relative, so they also work from a folder."""

    is_static = True

    def data(self, path: str) -> str:
        """Link to the page of what follows the base in an IRI."""
        return f"{self.root}{static_path(path)}/index.html"

    def file(self, path: str) -> str:
        """Link to a file under the base."""
        return self.root + path

    def twins(self, iri: str) -> dict[str, str]:
        """Link to an IRI's RDF, by the names of the syntaxes."""
        path = static_path(iri.removeprefix(iris.BASE))
        return {"Turtle": self.file(f"{path}.ttl"), "JSON-LD": self.file(f"{path}.jsonld")}

    def browse(self, name: str, page: int = 1) -> str:
        """Link to a page of the list of a lexicon's words."""
        return self.file(f"{static_path(iris.segment(name))}/words/{page}.html")


def static_path(path: str) -> str:
    """Give a path's place on a static site: itself, except for parts that cannot name a file."""

    def usable(part: str) -> str:
        name = unquote(part)
        fits = name and len(name.encode()) <= _LONGEST_FILE_NAME and not _NO_FILE_NAME.search(name)
        return part if fits else f"~{iris.digest(part)}"

    return "/".join(map(usable, path.split("/")))
