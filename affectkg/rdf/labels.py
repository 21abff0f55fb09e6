"""A propagation's labels and its report, as triples and back."""

from collections.abc import Iterable, Iterator, Sequence

from affectkg.core.provenance import Label, ReportRow
from affectkg.rdf.iris import Iris, dimension_name
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import about, line
from affectkg.rdf.vocabulary import AKG, PROV, RDF, RDFS, XSD, exact_number, number, text

_COUNTS = {"labels": AKG.labelCount, "members": AKG.memberCount}
_FIGURES = {name: AKG[name] for name in ("threshold", "precision", "recall", "f1", "pearson")}


def label_triples(names: Iris, labels: Sequence[Label]) -> Iterator[str]:
    """Describe labels."""
    for label in labels:
        properties = [
            (RDF.type, AKG.Label),
            (RDFS.label, text(" ".join(label.key).strip())),
            (PROV.wasDerivedFrom, f"<{names.resource('source')}>"),
        ]
        yield from about(f"<{names.label(label.key)}>", properties)
    yield from rating_triples(names, labels)


def rating_triples(names: Iris, labels: Iterable[Label]) -> Iterator[str]:
    """Say what labels rate, and how. Those with the same score share a node for it."""
    ratings: dict[tuple[str, float], str] = {}
    for label in labels:
        rated = [(AKG.term, label.term), (AKG.synset, label.synset)]
        properties = [(predicate, text(value)) for predicate, value in rated if value]
        for dimension, score in label.scores.items():
            if (dimension, score) not in ratings:
                node = ratings[dimension, score] = f"<{names.rating(dimension, score)}>"
                yield line(node, RDF.type, AKG.Rating)
                yield line(node, AKG.dimension, f"<{names.dimension(dimension)}>")
                yield line(node, AKG.score, exact_number(score))
            properties.append((AKG.rating, ratings[dimension, score]))
        yield from about(f"<{names.label(label.key)}>", properties)


def report_triples(names: Iris, run: str, report: Iterable[ReportRow]) -> Iterator[str]:
    """Describe the cross-validation of a run, given by its IRI, with one node for each pole."""
    for position, row in enumerate(report, 1):
        node = f"<{run}#report/{position}>"
        yield line(f"<{run}>", AKG.reportRow, node)
        properties = [
            (RDF.type, AKG.ReportRow),
            (AKG.position, number(position, XSD.integer)),
            (AKG.dimension, f"<{names.dimension(row.dimension)}>"),
            (RDFS.label, text(row.pole)),
            *((term, number(getattr(row, name), XSD.integer)) for name, term in _COUNTS.items()),
            *((term, exact_number(getattr(row, name))) for name, term in _FIGURES.items()),
        ]
        yield from about(node, properties)


def read_report(run: Node) -> tuple[ReportRow, ...]:
    """Read the cross-validation of a run. Only a propagation has one."""
    rows = sorted(run.nodes(AKG.reportRow), key=lambda row: row.number(AKG.position))
    return tuple(map(_read_row, rows))


def _read_row(node: Node) -> ReportRow:
    counts = [int(node.text(term)) for term in _COUNTS.values()]
    figures = map(node.number, _FIGURES.values())
    dimension = dimension_name(node.text(AKG.dimension))
    return ReportRow._make([dimension, node.text(RDFS.label), *counts, *figures])
