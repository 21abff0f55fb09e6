"""The built-in models, as `ontology/models` defines them."""

import functools

import pyoxigraph as ox

from affectkg._support import bundled
from affectkg.core.model import Model, Wheel
from affectkg.rdf import iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.reader import read_model
from affectkg.rdf.vocabulary import AKG, RDFS

_FOLDER = bundled.ONTOLOGY / "models"


@functools.cache
def built_in_names() -> tuple[str, ...]:
    """List the names of the built-in models, without reading them."""
    return tuple(path.stem for path in sorted(_FOLDER.glob("*.ttl")))


@functools.cache
def built_in_models() -> dict[str, Model]:
    """Read every built-in model, by name."""
    return {name: read_model(_model_node(name)) for name in built_in_names()}


def wheel_of(model: Model) -> Wheel | None:
    """Read the compound emotions and polarities of the built-in model that a model follows."""
    if not model.built_in:
        return None
    node = _model_node(model.built_in)
    compounds: dict[frozenset[str | None], str] = {}
    for compound in node.nodes(AKG.hasCompound):
        poles = frozenset(pole.text(RDFS.label) for pole in compound.nodes(AKG.combines))
        compounds[poles] = compound.text(RDFS.label)
    if not compounds:
        return None
    polarities = {
        dimension.text(RDFS.label): dimension.number(AKG.polarity)
        for dimension in node.nodes(AKG.hasDimension)
    }
    return Wheel(compounds, polarities)


def _model_node(name: str) -> Node:
    """Load a model's file. The node is empty if this release has no such model."""
    store = ox.Store()
    path = _FOLDER / f"{iris.segment(name)}.ttl"
    if path.is_file():
        store.load(path=path)
    return Node(store, [ox.DefaultGraph()], f"{iris.MODELS}{name}#model")
