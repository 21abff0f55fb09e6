"""Decisions as triples, and back."""

import json
import re
from collections.abc import Iterable

from affectkg.core.reviews import Decision, Verdict
from affectkg.rdf.iris import Iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import Property, about, line
from affectkg.rdf.vocabulary import AKG, PROV, RDF, XSD, number, text, typed

_NUMBER = re.compile(r"/review/([0-9]+)$")


def review_triples(name: str, decisions: Iterable[Decision]) -> list[str]:
    """List the triples of some decisions, with their place in the lexicon."""
    names = Iris(name)
    lines = []
    for decision in decisions:
        node = f"<{names.review(decision.number)}>"
        lines.append(line(f"<{names.lexicon}>", AKG.review, node))
        lines += about(node, _properties(decision, names))
    return lines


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
    if decision.scores:
        properties.append((AKG.scores, text(json.dumps(decision.scores, ensure_ascii=False))))
    if decision.undoes:
        properties.append((AKG.undoes, f"<{names.review(decision.undoes)}>"))
    return properties


def read_decisions(lexicon: Node) -> list[Decision]:
    """Read all of a lexicon's reviews, oldest first."""
    decisions = map(read_decision, lexicon.nodes(AKG.review))
    return sorted(decisions, key=lambda decision: decision.number)


def read_decision(node: Node) -> Decision:
    """Read one review."""
    return Decision(
        verdict=Verdict(node.text(AKG.verdict)),
        term=node.optional(AKG.term) or "",
        synset=node.optional(AKG.synset) or "",
        scores=json.loads(node.optional(AKG.scores) or "{}"),
        other=node.optional(AKG.otherEnd) or "",
        undoes=review_number(node.optional(AKG.undoes)),
        author=node.optional(AKG.reviewer) or "",
        reason=node.optional(AKG.reason) or "",
        number=review_number(node.iri),
        time=node.text(PROV.endedAtTime),
    )


def review_number(iri: str | None) -> int:
    """Give the number of a review, or 0 for any other node or none."""
    found = _NUMBER.search(iri or "")
    return int(found[1]) if found else 0
