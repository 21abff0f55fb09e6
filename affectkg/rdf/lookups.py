"""Small questions to a lexicon's graph, answered without reading whole entries."""

import re
from collections import defaultdict
from statistics import fmean

import pyoxigraph as ox

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.terms import Key
from affectkg.rdf.givers import node_with_key
from affectkg.rdf.iris import Iris, dimension_name, unsegment
from affectkg.rdf.nodes import Node
from affectkg.rdf.reviews import read_scores
from affectkg.rdf.share_lists import read_amounts
from affectkg.rdf.vocabulary import AKG, LIME, ONTOLEX, PROV, RDF, RDFS, SKOS, local_name

_SCORES_IN_LABEL_TEXT = 3


def terms(lexicon: Node) -> list[str]:
    """List the terms of all entries."""
    return [unsegment(local_name(entry)) for entry in lexicon.texts(LIME.entry)]


def terms_derived_from(lexicon: Node, names: Iris, seed: Seed) -> list[str]:
    """List the term of each value that has one of its main shares from a seed."""
    values = lexicon.at(names.seed(seed)).subjects(PROV.wasDerivedFrom)
    entries = (value.iri.partition("#")[0] for value in values)
    return [unsegment(iri.removeprefix(names.entry(""))) for iri in entries]


def term_read_as(lexicon: Node, names: Iris, seed: Seed) -> str | None:
    """Name the entry in whose senses a seed was read: "delay", perhaps, for "delayed"."""
    seed_node = lexicon.at(names.seed(seed))
    # Its own entry comes first, since thousands of values can be derived from one seed.
    for sense in lexicon.at(names.entry(seed.term)).nodes(ONTOLEX.sense):
        for value in sense.nodes(AKG.value):
            sources = [source.iri for source in value.nodes(PROV.wasDerivedFrom)]
            if value.has(RDF.type, AKG.SeedValue) and seed_node.iri in sources:
                return seed.term
    for value in seed_node.subjects(PROV.wasDerivedFrom):
        entry, _, fragment = value.iri.partition("#")
        if not fragment.startswith("word/") and value.has(RDF.type, AKG.SeedValue):
            return unsegment(entry.removeprefix(names.entry("")))
    return None


def word_scores(lexicon: Node, names: Iris, term: str) -> dict[str, float]:
    """Read the stored scores of exactly this term, by dimension."""
    return _scores(lexicon.at(names.entry(term)))


def word_relevances(lexicon: Node, names: Iris, term: str) -> dict[str, float]:
    """Read how far exactly this term is about each topical dimension, where that is stored."""
    values = lexicon.at(names.entry(term)).nodes(AKG.value)
    return {
        dimension_name(value.text(AKG.dimension)): value.number(AKG.relevance)
        for value in values
        if value.optional(AKG.relevance)
    }


def sense_scores(lexicon: Node, names: Iris, term: str, synset: str) -> dict[str, float]:
    """Read the scores of a term in one synset or, with no term, the mean of the synset's senses."""
    ids = {synset, re.sub("-a$", "-s", synset)}  # WordNet's satellite adjectives end in "-s"
    scores = defaultdict(list)
    for synset_id in ids:
        for concept in lexicon.subjects(SKOS.notation, ox.Literal(synset_id)):
            for sense in concept.subjects(ONTOLEX.isLexicalizedSenseOf):
                if not term or sense.iri.startswith(f"{names.entry(term)}#"):
                    for dimension, score in _scores(sense).items():
                        scores[dimension].append(score)
    return {dimension: round(fmean(found), DECIMALS) for dimension, found in scores.items()}


def leading_seed(lexicon: Node, names: Iris, term: str, dimension: str) -> str | None:
    """Name the seed with the largest share in the sense that counts most for a word."""
    word_value = lexicon.at(names.value(names.word(term), dimension))
    sources = word_value.nodes(PROV.wasDerivedFrom)
    if not word_value.has(RDF.type, AKG.WordValue) or not sources:
        return None
    leading = max(sources, key=_size_in_word)
    shares = sorted(
        read_amounts(leading.optional(AKG.mainShares) or ""), key=lambda one: -abs(one[1])
    )
    givers = (node_with_key(lexicon, key) for key, _ in shares)
    seed = next((giver for giver in givers if giver.has(RDF.type, AKG.Seed)), None)
    return seed.optional(RDFS.label) if seed is not None else None


def label_text(lexicon: Node, names: Iris, key: Key) -> str:
    """Say what a label rates, and its strongest scores."""
    term, synset = key
    words = term or lexicon.at(names.concept_by_id(synset)).optional(RDFS.label)
    rated = f'"{words}" {synset}'.rstrip() if words else synset
    scores = read_scores(lexicon.at(names.label(key)).nodes(AKG.rating))
    strongest = sorted(scores, key=lambda name: -abs(scores[name]))[:_SCORES_IN_LABEL_TEXT]
    return f"{rated}: " + ", ".join(f"{name} {scores[name]:+.2f}" for name in strongest)


def _scores(owner: Node) -> dict[str, float]:
    return read_scores(owner.nodes(AKG.value))


def _size_in_word(sense_value: Node) -> float:
    """Tell how much a sense's value adds to its word's, in either direction."""
    sense = sense_value.at(sense_value.iri.rpartition("/value/")[0])
    return abs(sense.number(AKG.weight) * sense_value.number(AKG.score))
