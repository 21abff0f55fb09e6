"""The kinds of edge that values spread over."""

from dataclasses import dataclass

_WORDNET = "https://globalwordnet.github.io/schemas/wn#"
_CONCEPTNET = "http://api.conceptnet.io/r/"
_WIKIDATA = "http://www.wikidata.org/prop/direct/"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_OPPOSITE = "is the opposite of"
_SYNONYM = "is a synonym of"


@dataclass(frozen=True)
class Relation:
    """A kind of edge, with how much it carries and how it reads."""

    namespace: str
    weight: float
    """Negative if it reverses the sign."""
    forwards: str
    """How it reads from its start."""
    backwards: str = ""
    """How it reads from its end, unless it is symmetric."""


RELATIONS = {
    "antonym": Relation(_WORDNET, -2.0, _OPPOSITE),
    "similar": Relation(_WORDNET, 1.0, "is similar to"),
    "also": Relation(_WORDNET, 1.0, "is related to"),
    "pertainym": Relation(_WORDNET, 1.0, "pertains to", "is the base of"),
    "participle": Relation(_WORDNET, 1.0, "is a participle of", "has the participle"),
    "derivation": Relation(_WORDNET, 0.8, "shares its root with"),
    "hypernym": Relation(_WORDNET, 0.3, "is a kind of", "has as one kind"),
    "attribute": Relation(_WORDNET, 0.3, "goes with the quality"),
    "causes": Relation(_WORDNET, 0.3, "causes", "is caused by"),
    "entails": Relation(_WORDNET, 0.3, "entails", "is entailed by"),
    "Synonym": Relation(_CONCEPTNET, 0.7, _SYNONYM),
    "Antonym": Relation(_CONCEPTNET, -0.7, _OPPOSITE),
    "SimilarTo": Relation(_CONCEPTNET, 0.5, "is similar to"),
    "MannerOf": Relation(_CONCEPTNET, 0.2, "is a way to", "is done by"),
    "IsA": Relation(_CONCEPTNET, 0.1, "is a kind of", "has as one kind"),
    "Causes": Relation(_CONCEPTNET, 0.1, "causes", "is caused by"),
    "HasProperty": Relation(_CONCEPTNET, 0.1, "can be", "can describe"),
    "RelatedTo": Relation(_CONCEPTNET, 0.05, "is related to"),
    "altLabel": Relation(_SKOS, 0.7, "is also called", "is another name for"),
    "P461": Relation(_WIKIDATA, -0.7, _OPPOSITE),
    "P5973": Relation(_WIKIDATA, 0.7, _SYNONYM),
    "P5974": Relation(_WIKIDATA, -0.7, _OPPOSITE),
}
"""By the last part of each relation's IRI."""
CONCEPTNET_RELATIONS = [
    name for name, relation in RELATIONS.items() if relation.namespace == _CONCEPTNET
]
WORDNET_RELATIONS = [name for name, relation in RELATIONS.items() if relation.namespace == _WORDNET]
RELATION_WEIGHTS = {name: relation.weight for name, relation in RELATIONS.items()}
