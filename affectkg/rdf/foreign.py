"""Ratings in other people's RDF: OntoLex or lemon with MARL or Onyx, and SenticNet's own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

import pyoxigraph as ox

from affectkg.core.provenance import UNSTATED_LICENCE
from affectkg.core.scales import FileRatings, Scale
from affectkg.core.terms import PARTS_OF_SPEECH
from affectkg.formats.lexicons.ratings import Rating, rating_table
from affectkg.formats.lexicons.registry import unknown_format
from affectkg.formats.lexicons.senticnet import SENTICNET_TO_HOURGLASS
from affectkg.rdf.vocabulary import local_name

_SYNSET = re.compile(r"(?:pwn30|wn30|wordnet/3\.0)/(\d{8}-[nvasr])$")
_LILA = "//lila-erc.eu/data/id/"  # its lemmas' labels list their spellings, with spaces between
_CATEGORY_PREFIX = re.compile(r"^(big6_?|negative-|positive-)(?=.)")


class _Graph:
    """Properties go by their local names, since MARL, Onyx and lemon each have several hosts."""

    def __init__(self, ntriples: bytes) -> None:
        self.objects: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.language_tags: Counter[str] = Counter()
        for triple in ox.parse(ntriples, ox.RdfFormat.N_TRIPLES, lenient=True):
            name, value = local_name(triple.predicate.value), triple.object
            if not isinstance(value, ox.Triple) and not isinstance(triple.subject, ox.Triple):
                self.objects[name][triple.subject.value].append(value.value)
            if name == "writtenRep" and isinstance(value, ox.Literal) and value.language:
                self.language_tags[value.language] += 1

    def along(self, node: str, *names: str) -> list[str]:
        """Follow a path of properties from a node."""
        nodes = [node]
        for name in names:
            nodes = [found for one in nodes for found in self.objects[name].get(one, ())]
        return nodes

    def first(self, name: str) -> str | None:
        """Give one value of a property, whatever it is said of."""
        return next((values[0] for values in self.objects[name].values()), None)


def read_foreign(
    ntriples: bytes, source: str, *, columns: Mapping[str, str], language: str | None
) -> FileRatings:
    """Find the ratings in N-Triples."""
    graph = _Graph(ntriples)
    licence = graph.first("license") or UNSTATED_LICENCE
    if graph.objects["aptitude"]:
        table = rating_table(
            _senticnet(graph, source), columns or SENTICNET_TO_HOURGLASS, language="en"
        )
        return FileRatings(
            table, "ontosenticnet", title="OntoSenticNet", licence=licence, sparse=True
        )
    ratings = list(_ontolex(graph, source))
    if not ratings:
        raise unknown_format(source, "Its RDF has no OntoLex entries with MARL or Onyx values.")
    low = graph.first("minPolarityValue")
    high = graph.first("maxPolarityValue")
    scales = {"valence": Scale.parse(f"{low}..{high}", "valence")} if low and high else {}
    language = language or _language(graph)
    table = rating_table(ratings, columns, language=language)
    return FileRatings(
        table, "ontolex", scales, title=graph.first("title"), licence=licence, language=language
    )


def _language(graph: _Graph) -> str:
    """Take the tag that most spellings have, else the language that the lexicon states."""
    if graph.language_tags:
        return graph.language_tags.most_common(1)[0][0]
    stated = local_name(graph.first("language") or "")
    return stated if re.fullmatch(r"[a-z]{2,3}", stated) else "und"


def _senticnet(graph: _Graph, source: str) -> Iterator[Rating]:
    for name in (*SENTICNET_TO_HOURGLASS.values(), "polarity"):
        for node, values in graph.objects[name].items():
            term = next(iter(graph.along(node, "text")), local_name(node))
            yield Rating(term, name, values[0], f"{source}, <{node}>")


def _ontolex(graph: _Graph, source: str) -> Iterator[Rating]:
    senses = defaultdict(list, graph.objects["sense"])
    for sense, (entry, *_) in graph.objects["isSenseOf"].items():
        if sense not in senses[entry]:
            senses[entry].append(sense)
    for entry in dict.fromkeys([*senses, *graph.objects["canonicalForm"]]):
        terms = _terms(graph, entry)
        pos = _part_of_speech(graph, entry)
        for node in [entry, *senses[entry]]:
            concepts = graph.along(node, "isLexicalizedSenseOf") + graph.along(node, "reference")
            synset = next((found[1] for found in map(_SYNSET.search, concepts) if found), "")
            values = list(_values(graph, node))
            if not values:
                values = [value for concept in concepts for value in _values(graph, concept)]
            for term, (name, value) in product(terms, values):
                yield Rating(term, name, value, f"{source}, <{node}>", pos, synset)


def _terms(graph: _Graph, entry: str) -> list[str]:
    spellings = graph.along(entry, "canonicalForm", "writtenRep") or graph.along(entry, "label")
    if spellings and any(_LILA in form for form in graph.along(entry, "canonicalForm")):
        return spellings[0].split()
    return spellings[:1]


def _part_of_speech(graph: _Graph, entry: str) -> str:
    stated = " ".join(graph.along(entry, "partOfSpeech")).lower()
    # Backwards, so that "adverb" is found before the "verb" in it.
    return next((pos for pos, name in reversed(PARTS_OF_SPEECH.items()) if name in stated), "")


def _values(graph: _Graph, node: str) -> Iterator[tuple[str, str]]:
    """Give the dimension and value of each of a node's MARL opinions and Onyx emotions."""
    for opinion in [node, *graph.along(node, "hasOpinion")]:
        stated = graph.along(opinion, "polarityValue")
        for value in stated or map(local_name, graph.along(opinion, "hasPolarity")):
            yield "valence", value
    in_sets = graph.along(node, "hasEmotionSet", "hasEmotion")
    for emotion in in_sets + graph.along(node, "hasEmotion"):
        for category in graph.along(emotion, "hasEmotionCategory")[:1]:
            name = next(iter(graph.along(category, "label")), local_name(category))
            strength = next(iter(graph.along(emotion, "hasEmotionIntensity")), "1")
            yield _CATEGORY_PREFIX.sub("", name), strength
