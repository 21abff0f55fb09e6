"""The seeds that a run could not use, as triples and back."""

from collections.abc import Iterator, Sequence

from affectkg.core.model import Seed
from affectkg.core.provenance import LeftOutSeed
from affectkg.rdf.iris import Iris, dimension_name
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import about
from affectkg.rdf.vocabulary import AKG, RDF, RDFS, SKOS, number, text


def left_out_triples(
    names: Iris, run: str, left_out: Sequence[LeftOutSeed], language: str
) -> Iterator[str]:
    """Describe the left-out seeds of the run with some IRI."""
    for position, one in enumerate(left_out, 1):
        node = f"<{run}#left-out/{position}>"
        properties = [
            (RDF.type, AKG.LeftOutSeed),
            (RDFS.label, text(one.seed.term, language)),
            (AKG.dimension, f"<{names.dimension(one.seed.dimension)}>"),
            (RDFS.comment, text(one.problem)),
        ]
        if not one.seed.about:
            properties.append((AKG.score, number(one.seed.value)))
        if one.spelling:
            properties.append((SKOS.altLabel, text(one.spelling, language)))
        yield from about(f"<{run}>", [(AKG.leftOut, node)])
        yield from about(node, properties)


def read_left_out(run: Node) -> tuple[LeftOutSeed, ...]:
    """Read the left-out seeds of a run."""
    return tuple(sorted(map(_read_one, run.nodes(AKG.leftOut)), key=LeftOutSeed.sort_key))


def _read_one(node: Node) -> LeftOutSeed:
    score = node.optional(AKG.score)
    dimension = dimension_name(node.text(AKG.dimension))
    seed = Seed(node.text(RDFS.label), dimension, float(score or 0), about=score is None)
    return LeftOutSeed(seed, node.text(RDFS.comment), node.optional(SKOS.altLabel) or "")
