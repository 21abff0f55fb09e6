"""Ratings in other people's RDF: OntoLex or lemon with MARL or Onyx, and SenticNet's own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

import pyoxigraph as ox

from affectkg.core.provenance import UNSTATED_LICENCE
from affectkg.core.scales import Listing, Scale
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.errors import InputError
from affectkg.formats.rating_tables import Rating, listed
from affectkg.formats.word_lists import SENTICNET_TO_HOURGLASS
from affectkg.rdf.vocabulary import local_name

_SYNSET = re.compile(r"(?:pwn30|wn30|wordnet/3\.0)/(\d{8}-[nvasr])$")
_LILA = "//lila-erc.eu/data/id/"  # its lemmas' labels list their spellings, with spaces between
_CATEGORY_PREFIX = re.compile(r"^(big6_?|negative-|positive-)(?=.)")


class _Graph:
    """Properties go by their local names, since MARL, Onyx and lemon each have several hosts."""

    def __init__(self, ntriples: bytes) -> None:
        self.objects: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.tags: list[str] = []
        for triple in ox.parse(ntriples, ox.RdfFormat.N_TRIPLES, lenient=True):
            name, value = local_name(triple.predicate.value), triple.object
            if not isinstance(value, ox.Triple) and not isinstance(triple.subject, ox.Triple):
                self.objects[name][triple.subject.value].append(value.value)
            if name == "writtenRep" and isinstance(value, ox.Literal) and value.language:
                self.tags.append(value.language)

    def along(self, node: str, *names: str) -> list[str]:
        nodes = [node]
        for name in names:
            nodes = [found for one in nodes for found in self.objects[name].get(one, ())]
        return nodes

    def any(self, *names: str) -> str | None:
        return next((found[0] for name in names for found in self.objects[name].values()), None)


def read_foreign(ntriples: bytes, source: str, columns: Mapping[str, str]) -> Listing:
    """Find the ratings in N-Triples."""
    graph = _Graph(ntriples)
    licence = graph.any("license") or UNSTATED_LICENCE
    if graph.objects["aptitude"]:
        table = listed(_senticnet(graph, source), columns or SENTICNET_TO_HOURGLASS)
        return Listing(table, "ontosenticnet", title="OntoSenticNet", licence=licence, sparse=True)
    if not (ratings := list(_ontolex(graph, source))):
        raise InputError(f"{source} has no OntoLex entries with MARL or Onyx values.")
    scales = {}
    if (low := graph.any("minPolarityValue")) and (high := graph.any("maxPolarityValue")):
        scales["valence"] = Scale.parse(f"{low}..{high}", "valence")
    stated = re.fullmatch(r"[a-z]{2,3}", local_name(graph.any("language") or ""))
    language = max(set(graph.tags), key=graph.tags.count, default=stated[0] if stated else "und")
    return Listing(
        listed(ratings, columns), "ontolex", scales, graph.any("title"), licence, language
    )


def _senticnet(graph: _Graph, source: str) -> Iterator[Rating]:
    for name in (*SENTICNET_TO_HOURGLASS.values(), "polarity"):
        for node, values in graph.objects[name].items():
            term = next(iter(graph.along(node, "text")), local_name(node))
            yield term, "", "", name, values[0], f"{source}, <{node}>"


def _ontolex(graph: _Graph, source: str) -> Iterator[Rating]:
    owners = defaultdict(list, graph.objects["sense"])
    for sense, entries in graph.objects["isSenseOf"].items():
        owners[entries[0]] = list(dict.fromkeys([*owners[entries[0]], sense]))
    for entry in dict.fromkeys([*owners, *graph.objects["canonicalForm"]]):
        spellings = graph.along(entry, "canonicalForm", "writtenRep") or graph.along(entry, "label")
        terms = spellings[:1]
        if terms and any(_LILA in form for form in graph.along(entry, "canonicalForm")):
            terms = terms[0].split()
        kinds = " ".join(graph.along(entry, "partOfSpeech")).lower()
        pos = next((p for p, name in reversed(PARTS_OF_SPEECH.items()) if name in kinds), "")
        for node in [entry, *owners[entry]] if terms else ():
            links = graph.along(node, "isLexicalizedSenseOf") + graph.along(node, "reference")
            synset = next((found[1] for link in links if (found := _SYNSET.search(link))), "")
            values = [*_values(graph, node)] or [v for link in links for v in _values(graph, link)]
            for term, (name, value) in product(terms, values):
                yield term, synset, pos, name, value, f"{source}, <{node}>"


def _values(graph: _Graph, node: str) -> Iterator[tuple[str, str]]:
    for opinion in [node, *graph.along(node, "hasOpinion")]:
        stated = graph.along(opinion, "polarityValue")
        for value in stated or map(local_name, graph.along(opinion, "hasPolarity")):
            yield "valence", value
    for emotion in graph.along(node, "hasEmotionSet", "hasEmotion") + graph.along(
        node, "hasEmotion"
    ):
        for category in graph.along(emotion, "hasEmotionCategory")[:1]:
            name = next(iter(graph.along(category, "label")), local_name(category))
            strength = next(iter(graph.along(emotion, "hasEmotionIntensity")), "1")
            yield _CATEGORY_PREFIX.sub("", name), strength
