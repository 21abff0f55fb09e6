"""The built-in models, as `ontology/models` defines them."""

import functools

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg.core.model import Model, Wheel
from affectkg.rdf import iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.reader import read_model
from affectkg.rdf.vocabulary import AKG, RDFS


@functools.cache
def built_in_models() -> dict[str, Model]:
    """Read every built-in model, by name."""
    paths = sorted((bundled.ONTOLOGY / "models").glob("*.ttl"))
    return {path.stem: read_model(_model_node(path.stem)) for path in paths}


def wheel_of(model: Model) -> Wheel | None:
    """Read the compound emotions and polarities of the built-in model that a model follows."""
    node = _model_node(model.built_in) if model.built_in else None
    if not node or not (compounds := node.nodes(AKG.hasCompound)):
        return None
    return Wheel(
        {
            frozenset(pole.text(RDFS.label) for pole in one.nodes(AKG.combines)): one.text(
                RDFS.label
            )
            for one in compounds
        },
        {d.text(RDFS.label): d.number(AKG.polarity) for d in node.nodes(AKG.hasDimension)},
    )


def _model_node(name: str) -> Node:
    store = ox.Store()
    if (path := bundled.ONTOLOGY / "models" / f"{iris.segment(name)}.ttl").is_file():
        store.load(path=path)
    return Node(store, [ox.DefaultGraph()], f"{iris.MODELS}{name}#model")
