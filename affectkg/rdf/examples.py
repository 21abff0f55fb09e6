"""A run's labelled texts as triples, and back."""

import functools
from collections.abc import Sequence
from typing import Any

from affectkg.core.examples import Example
from affectkg.rdf.iris import Iris, example_number, segment, unsegment
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import about
from affectkg.rdf.vocabulary import AKG, RDF, RDFS, local_name, number, text


def example_triples(names: Iris, example: Example, language: str) -> list[str]:
    """Describe an example. Its text is the only private triple."""
    iri = names.example(example.number)
    properties = [(RDF.type, AKG.Example), (RDFS.label, text(f"example {example.number}"))]
    if example.is_class:
        properties.append((RDF.type, AKG.ClassExample))
    if example.text:
        properties.append((AKG.exampleText, text(example.text, language)))
    lines: list[str] = []
    for name, score in example.scores.items():
        node = f"<{iri}#{segment(name)}>"
        properties.append((AKG.exampleScore, node))
        dimension = f"<{names.dimension(name)}>"
        lines += about(node, [(AKG.dimension, dimension), (AKG.score, number(score))])
    return [*about(f"<{iri}>", properties), *lines]


def read_example(node: Node) -> Example:
    """Read an example. Its text is empty where private data was left out."""
    return Example(
        number=example_number(node.iri),
        text=node.optional(AKG.exampleText) or "",
        scores={
            unsegment(local_name(score.text(AKG.dimension))): score.number(AKG.score)
            for score in node.nodes(AKG.exampleScore)
        },
        is_class=node.has(RDF.type, AKG.ClassExample),
    )


class StoredExamples(Sequence[Example]):
    """A run's examples in their order. They may be thousands, so they are read at first use."""

    def __init__(self, run: Node) -> None:
        self._run = run

    def __bool__(self) -> bool:
        return any(self._run.instances(AKG.Example))

    def __len__(self) -> int:
        return len(self._iris)

    def __getitem__(self, index: Any) -> Any:
        return self._examples[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._examples == tuple(other)

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        """Go to another process as plain data, since an open store cannot."""
        return tuple, (self._examples,)

    @functools.cached_property
    def _examples(self) -> tuple[Example, ...]:
        return tuple(read_example(self._run.at(iri)) for iri in self._iris)

    @functools.cached_property
    def _iris(self) -> list[str]:
        return sorted(self._run.instances(AKG.Example), key=example_number)
