"""Decisions as triples, and back."""

import re
from collections.abc import Iterable, Iterator, Mapping

import pyoxigraph as ox

from affectkg.core.reviews import Decision, Verdict
from affectkg.rdf.iris import Iris, dimension_name, segment
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import Property, about, line
from affectkg.rdf.vocabulary import AKG, PROV, RDF, XSD, exact_number, number, text, typed

_NUMBER = re.compile(r"/review/([0-9]+)$")


def review_triples(name: str, decisions: Iterable[Decision]) -> list[str]:
    """List the triples of some decisions, with their place in the lexicon."""
    names = Iris(name)
    lines = []
    for decision in decisions:
        node = f"<{names.review(decision.number)}>"
        lines.append(line(f"<{names.lexicon}>", AKG.review, node))
        lines += about(node, _properties(decision, names))
        lines += fixed_score_triples(names, decision.number, decision.scores)
    return lines


def fixed_score_triples(names: Iris, review: int, scores: Mapping[str, float]) -> Iterator[str]:
    """Describe the scores that a review fixed, in the order in which they were given."""
    iri = names.review(review)
    for position, (dimension, score) in enumerate(scores.items(), 1):
        node = f"<{iri}#{segment(dimension)}>"
        yield line(f"<{iri}>", AKG.rating, node)
        properties = [
            (RDF.type, AKG.Rating),
            (AKG.dimension, f"<{names.dimension(dimension)}>"),
            (AKG.score, exact_number(score)),
            (AKG.position, number(position, XSD.integer)),
        ]
        yield from about(node, properties)


def _properties(decision: Decision, names: Iris) -> list[Property]:
    optional_texts = {
        AKG.term: decision.term,
        AKG.synset: decision.synset,
        AKG.otherEnd: decision.other,
        AKG.reviewer: decision.author,
        AKG.reason: decision.reason,
    }
    properties = [
        (RDF.type, AKG.Review),
        (RDF.type, PROV.Activity),
        (AKG.verdict, text(decision.verdict)),
        (AKG.position, number(decision.number, XSD.integer)),
        (PROV.endedAtTime, typed(decision.time, XSD.dateTime)),
        *((predicate, text(value)) for predicate, value in optional_texts.items() if value),
    ]
    if decision.undoes:
        properties.append((AKG.undoes, f"<{names.review(decision.undoes)}>"))
    return properties


def read_decisions(lexicon: Node, known: Iterable[Decision] = ()) -> list[Decision]:
    """Read all of a lexicon's reviews, oldest first. Those that are `known` are not read again."""
    by_number = {decision.number: decision for decision in known}
    iris = {review_number(iri): iri for iri in lexicon.texts(AKG.review)}
    return [by_number.get(one) or read_decision(lexicon.at(iris[one])) for one in sorted(iris)]


def read_decisions_on(lexicon: Node, term: str) -> list[Decision]:
    """Read the reviews of one term, oldest first."""
    nodes = lexicon.subjects(AKG.term, ox.Literal(term))
    decisions = (read_decision(node) for node in nodes if node.has(RDF.type, AKG.Review))
    return sorted(decisions, key=lambda decision: decision.number)


def read_decision(node: Node) -> Decision:
    """Read one review."""
    ratings = sorted(node.nodes(AKG.rating), key=lambda rating: rating.number(AKG.position))
    return Decision(
        verdict=Verdict(node.text(AKG.verdict)),
        term=node.optional(AKG.term) or "",
        synset=node.optional(AKG.synset) or "",
        scores=read_scores(ratings),
        other=node.optional(AKG.otherEnd) or "",
        undoes=review_number(node.optional(AKG.undoes)),
        author=node.optional(AKG.reviewer) or "",
        reason=node.optional(AKG.reason) or "",
        number=review_number(node.iri),
        time=node.text(PROV.endedAtTime),
    )


def read_scores(ratings: Iterable[Node]) -> dict[str, float]:
    """Read the score of each of some nodes, by the name of its dimension."""
    return {dimension_name(node.text(AKG.dimension)): node.number(AKG.score) for node in ratings}


def review_number(iri: str | None) -> int:
    """Give the number of a review, or 0 for any other node or none."""
    found = _NUMBER.search(iri or "")
    return int(found[1]) if found else 0
