"""The files that every site has under `-/`: the vocabulary, the shapes, styles and the search."""

from pathlib import Path

from affectkg._support import bundled
from affectkg.core.pictures import word_picture
from affectkg.publishing import vocabulary
from affectkg.publishing.rendering import STYLE_SHEET, render
from affectkg.publishing.site import Site
from affectkg.rdf.vocabulary import AKG

_VOCABULARY_PAGE = "ontology.html"
_MODELS = sorted((bundled.ONTOLOGY / "models").glob("*.ttl"))
_COPIED: dict[str, Path] = {
    "style.css": STYLE_SHEET,
    "explanation.css": word_picture.STYLE_SHEET,
    "search.js": STYLE_SHEET.with_name("search.js"),
    "ontology.ttl": vocabulary.ONTOLOGY,
    "shapes.ttl": bundled.SHAPES,
    **{f"models/{model.name}": model for model in _MODELS},
}
SITE_FILES = (_VOCABULARY_PAGE, *_COPIED)
"""Their paths under `-/`."""


def site_file(site: Site, path: str) -> bytes | None:
    """Give the content of one of the `SITE_FILES`."""
    if path == _VOCABULARY_PAGE:
        terms = vocabulary.terms().values()
        return render(_VOCABULARY_PAGE, site, terms=terms, namespace=AKG.iri).encode()
    return _COPIED[path].read_bytes() if path in _COPIED else None
