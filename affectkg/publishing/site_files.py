"""The files that every site has under `-/`: the vocabulary, the shapes and the style sheet."""

import functools

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg.publishing.rendering import STYLE_SHEET, render
from affectkg.publishing.site import Site
from affectkg.rdf.vocabulary import AKG, RDFS, local_name

_ONTOLOGY = bundled.ONTOLOGY / "affectkg.ttl"


def site_files(site: Site) -> dict[str, bytes]:
    """Give the content of each file, by its path under `-/`."""
    paths = {"style.css": STYLE_SHEET, "ontology.ttl": _ONTOLOGY, "shapes.ttl": bundled.SHAPES}
    for model in (bundled.ONTOLOGY / "models").glob("*.ttl"):
        paths[f"models/{model.name}"] = model
    files = {name: path.read_bytes() for name, path in paths.items()}
    page = render("ontology.html", site, terms=_comments_by_term(), namespace=AKG.iri)
    files["ontology.html"] = page.encode()
    return files


@functools.cache
def _comments_by_term() -> dict[str, str]:
    comments = {}
    for subject, predicate, value, _graph in ox.parse(path=_ONTOLOGY):
        if str(predicate) == RDFS.comment:
            comments[local_name(subject.value)] = value.value
    return comments
