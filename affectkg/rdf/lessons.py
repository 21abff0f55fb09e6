"""A run's lessons as triples, and back."""

from collections.abc import Iterator

from affectkg.core.lessons import Lessons
from affectkg.rdf.iris import segment
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import about
from affectkg.rdf.vocabulary import AKG, RDF, RDFS, text


def lesson_triples(run: str, lessons: Lessons) -> Iterator[str]:
    """Describe the lessons of the run with some IRI."""
    for name, numbers in sorted(lessons.items()):
        node = f"<{run}#lesson/{'/'.join(map(segment, name.split('/')))}>"
        yield from about(f"<{run}>", [(AKG.lesson, node)])
        yield from about(
            node, [(RDF.type, AKG.Lesson), (RDFS.label, text(name)), (AKG.numbers, text(numbers))]
        )


def read_lessons(run: Node) -> Lessons:
    """Read the lessons of a run."""
    return {node.text(RDFS.label): node.text(AKG.numbers) for node in run.nodes(AKG.lesson)}
