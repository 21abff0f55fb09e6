"""The deterministic IRIs of a lexicon's nodes, and of the things that they link to."""

import os
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from affectkg.core.model import Seed
from affectkg.core.provenance import CORPUS, WORDNET, Concept, Edge, Share
from affectkg.core.splits import Giver, GiverKind
from affectkg.core.terms import Key
from affectkg.errors import InputError
from affectkg.rdf.vocabulary import exact_digits, local_name

BASE = "https://w3id.org/affectkg/lexicon/"
"""Where data IRIs are in the store. An export can move them."""
MODELS = "https://w3id.org/affectkg/ontology/models/"
CONCEPTNET = "http://api.conceptnet.io/c/en/"
ILI = "http://ili.globalwordnet.org/ili/"
WIKIDATA = "http://www.wikidata.org/entity/"
CILI_NAMESPACES = {
    ILI: "http://globalwordnet.org/ili/",
    WORDNET: "http://wordnet-rdf.princeton.edu/wn30/",
}
"""How the interlingual index's own RDF spells ILI ids and WordNet 3.0 synsets."""

_SIGNS = {1: "positive", -1: "negative", 0: "neutral"}
_PLAIN = re.compile(r"[A-Za-z0-9-]+")
_EXAMPLE = re.compile(rf"^{re.escape(BASE)}[^/]+/example/([0-9]+)$")
_NOT_IN_BASE = r"\s<>\"{}|\\^`#?&'"  # these would need escaping in an IRI, XML or a page
_USABLE_BASE = re.compile(rf"https?://[^/{_NOT_IN_BASE}]+(/[^{_NOT_IN_BASE}]*)?")


def segment(name: str) -> str:
    """Spell any text as one part of an IRI. Different texts give different parts."""
    if _PLAIN.fullmatch(name):
        return name
    return quote(name, safe=" ").replace("_", "%5F").replace(" ", "_").replace(".", "%2E")


def unsegment(part: str) -> str:
    """Undo `segment`."""
    return unquote(part.replace("_", " "))


class Iris:
    """Names within one lexicon. All that belongs to an entry is a fragment of its IRI."""

    def __init__(self, lexicon: str) -> None:
        self.lexicon = BASE + segment(lexicon)
        self.model = f"{self.lexicon}/model"

    @classmethod
    def around(cls, node: str) -> "Iris":
        """Give the names of the lexicon that a node is in."""
        return cls(unsegment(node.removeprefix(BASE).partition("/")[0]))

    def graph(self, version: int) -> str:
        """Name the graph that a version's write adds."""
        return f"{self.lexicon}/version/{version}"

    def dimension(self, name: str) -> str:
        """Name a dimension."""
        return f"{self.model}#{segment(name)}"

    def pole(self, dimension: str, *, negative: bool) -> str:
        """Name a pole of a dimension."""
        return f"{self.dimension(dimension)}/{'negative' if negative else 'positive'}"

    def level(self, dimension: str, name: str) -> str:
        """Name a level of a dimension."""
        return f"{self.dimension(dimension)}/level/{segment(name)}"

    def entry(self, term: str) -> str:
        """Name an entry."""
        return f"{self.lexicon}/entry/{segment(term)}"

    def sense(self, term: str, concept: str) -> str:
        """Name a sense by its term and its concept's id."""
        return f"{self.entry(term)}#{segment(concept)}"

    def concept(self, concept: Concept) -> str:
        """Name this lexicon's node for a concept."""
        return self.concept_by_id(concept.id)

    def concept_by_id(self, concept: str) -> str:
        """Name this lexicon's node for the concept that has an id."""
        return f"{self.lexicon}/concept/{segment(concept)}"

    def word(self, term: str) -> str:
        """Give the stem of the IRIs of an entry's own values."""
        return f"{self.entry(term)}#word"

    def synset(self, concept: str) -> str:
        """Give the stem of the IRIs of the values that a concept, by its id, has for all senses."""
        return f"{self.concept_by_id(concept)}#synset"

    def value(self, stem: str, dimension: str) -> str:
        """Name a value. The stem is a `word`, a `sense` or a `synset`."""
        return f"{stem}/value/{segment(dimension)}"

    def edge(self, edge: Edge) -> str:
        """Name an edge."""
        return f"{self.concept(edge.start)}#{edge.relation}/{segment(edge.end.id)}"

    def edge_name(self, iri: str) -> str:
        """Give the end of an edge's IRI, by which a list of shares names it."""
        return iri.removeprefix(self.concept_by_id(""))

    def seed(self, seed: Seed) -> str:
        """Name a seed, with any part of speech or synset that it is pinned to."""
        parts = filter(None, seed.sort_key())
        return f"{self.lexicon}/seed/{'/'.join(map(segment, parts))}"

    def label(self, key: Key) -> str:
        """Name a label by its synset, its term or both."""
        term, synset = key
        iri = f"{self.lexicon}/label/{segment(synset) or 'word'}"
        return f"{iri}/{segment(term)}" if term else iri

    def example(self, number: int) -> str:
        """Name a labelled text."""
        return f"{self.lexicon}/example/{number}"

    def rating(self, dimension: str, score: float) -> str:
        """Name a score on a dimension, for all labels that give it."""
        return f"{self.lexicon}/rating/{segment(dimension)}/{exact_digits(score).replace('.', '_')}"

    def giver(self, giver: Giver | Share) -> str:
        """Name the seed, the example, the corpus or the group that a share came from."""
        if giver.seed:
            return self.seed(giver.seed)
        if giver.example:
            return self.example(giver.example)
        if isinstance(giver, Share) or giver.kind is GiverKind.CORPUS:
            return self.resource(CORPUS)
        group = f"{self.lexicon}/group/{giver.kind}"
        if giver.kind is GiverKind.SMALL_SEEDS:
            return f"{group}/{segment(giver.dimension)}/{_SIGNS[giver.sign]}"
        return group

    def review(self, number: int) -> str:
        """Name a decision."""
        return f"{self.lexicon}/review/{number}"

    def run(self, digest: str) -> str:
        """Name a run by the hash of its inputs."""
        return f"{self.lexicon}/run/{digest}"

    def resource(self, name: str) -> str:
        """Name a resource that a run used."""
        return f"{self.lexicon}/resource/{segment(name)}"


def dimension_name(iri: str) -> str:
    """Undo `Iris.dimension`."""
    return unsegment(local_name(iri))


def label_key(iri: str) -> Key:
    """Undo `Iris.label`."""
    synset, _, term = iri.partition("/label/")[2].partition("/")
    return unsegment(term), "" if synset == "word" else unsegment(synset)


def example_number(iri: str) -> int:
    """Undo `Iris.example`. Any other IRI of a lexicon gives 0."""
    found = _EXAMPLE.search(iri)
    return int(found[1]) if found else 0


def cili_spelling(link: str) -> str | None:
    """Spell a link to an ILI id or a WordNet 3.0 synset as CILI does. Others give None."""
    for usual, other in CILI_NAMESPACES.items():
        if link.startswith(usual):
            return other + link.removeprefix(usual)
    return None


def chosen_base(base: str | None) -> str | None:
    """Check the address to put IRIs under, else `AFFECTKG_BASE`, and end it with a slash."""
    base = base or os.environ.get("AFFECTKG_BASE")
    if not base:
        return None
    if not _USABLE_BASE.fullmatch(base):
        raise InputError(f"The base {base!r} is not an address such as https://example.org/data/.")
    return base.removesuffix("/") + "/"


def to_stored(text: str, base: str, lexicons: Iterable[str]) -> str:
    """Put some lexicons' IRIs, and a prefix that is the base itself, back as they are stored."""
    names = "|".join(re.escape(segment(name)) for name in lexicons)
    whole_name = rf"(?:{names})(?![\w%-])"
    return re.sub(rf"{re.escape(base)}(?={whole_name}|>)", BASE, text)
