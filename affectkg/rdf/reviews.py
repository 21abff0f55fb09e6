"""Decisions as triples, and back."""

import json
import re
from collections.abc import Iterable

from affectkg.core.reviews import Decision, Verdict
from affectkg.rdf.iris import Iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.vocabulary import AKG, PROV, RDF, XSD, number, text

_NUMBER = re.compile(r"/review/([0-9]+)$")
_TEXTS = {
    "term": AKG.term,
    "synset": AKG.synset,
    "other": AKG.otherEnd,
    "author": AKG.reviewer,
    "reason": AKG.reason,
}


def review_triples(name: str, decisions: Iterable[Decision]) -> list[str]:
    """List the triples of some decisions, with their place in the lexicon."""
    names, lines = Iris(name), []
    for decision in decisions:
        node = f"<{names.review(decision.number)}>"
        said = [
            (RDF.type, AKG.Review),
            (RDF.type, PROV.Activity),
            (AKG.verdict, text(decision.verdict)),
            (AKG.position, number(decision.number, XSD.integer)),
            (PROV.endedAtTime, f"{text(decision.time)}^^{XSD.dateTime}"),
            *((p, text(value)) for f, p in _TEXTS.items() if (value := getattr(decision, f))),
        ]
        if decision.scores:
            said.append((AKG.scores, text(json.dumps(decision.scores, ensure_ascii=False))))
        if decision.undoes:
            said.append((AKG.undoes, f"<{names.review(decision.undoes)}>"))
        lines.append(f"<{names.lexicon}> {AKG.review} {node} .\n")
        lines += [f"{node} {predicate} {value} .\n" for predicate, value in said]
    return lines


def read_decision(node: Node) -> Decision:
    """Read one review."""
    term, synset, other, author, reason = (node.optional(p) or "" for p in _TEXTS.values())
    return Decision(
        Verdict(node.text(AKG.verdict)),
        term,
        synset,
        json.loads(node.optional(AKG.scores) or "{}"),
        other,
        review_number(node.optional(AKG.undoes)),
        author,
        reason,
        review_number(node.iri),
        node.text(PROV.endedAtTime),
    )


def review_number(iri: str | None) -> int:
    """Give the number of a review, or 0 for any other node or none."""
    return int(found[1]) if iri and (found := _NUMBER.search(iri)) else 0
