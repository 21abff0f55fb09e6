"""A version's stamp: the two triples with its number and its time. Its hash leaves them out."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from affectkg.core.version import Version
from affectkg.rdf import triples
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import DCAT, PROV, XSD, text, typed

PREDICATES = DCAT.version, PROV.generatedAtTime


def now() -> str:
    """Give the time as a version records it."""
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


def stamp_lines(name: str, number: int, created: str) -> list[str]:
    """List the triples that tell which version of a lexicon a graph holds."""
    values = text(str(number)), typed(created, XSD.dateTime)
    return triples.about(f"<{Iris(name).lexicon}>", zip(PREDICATES, values, strict=True))


def with_stamp(version: Version, lines: list[str]) -> list[str]:
    """Add a version's stamp to its other lines."""
    return lines + stamp_lines(version.name, version.number, version.created)


def stamp_prefixes(name: str) -> tuple[str, ...]:
    """Give how the lines of a stamp start."""
    return tuple(f"<{Iris(name).lexicon}> {predicate} " for predicate in PREDICATES)


def without_stamp(name: str, pieces: Iterable[bytes]) -> Iterator[str]:
    """Cut the pieces of a version's N-Triples into lines, and leave its stamp out."""
    prefixes = stamp_prefixes(name)
    for piece in pieces:
        yield from (line for line in triples.split(piece) if not line.startswith(prefixes))
