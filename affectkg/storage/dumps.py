"""Writing a whole version out, in today's data model and under any base."""

from collections.abc import Iterable
from typing import BinaryIO

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf import iris, triples, upgrading
from affectkg.rdf.syntaxes import rebased_lines, write_graph
from affectkg.rdf.triples import Statement
from affectkg.rdf.vocabulary import PRIVATE
from affectkg.storage.snapshot import Snapshot


def dump(
    snapshot: Snapshot,
    version: Version,
    stream: BinaryIO,
    syntax: ox.RdfFormat,
    base: str,
    *,
    private: bool,
) -> None:
    """Write a version. N-Quads and TriG put it in the graph that names it."""
    lines = rebased_lines(snapshot.ntriples(version, without=() if private else PRIVATE), base)
    outdated, added = _upgrade_of(snapshot, version)
    if outdated:
        dropped = set(_as_lines(outdated, base))
        lines = [line for line in lines if line not in dropped]
    lines += _as_lines(added, base)
    lines.sort()  # which puts all that belongs to an entry together
    graph = iris.Iris(version.name).graph(version.number).replace(iris.BASE, base)
    write_graph(lines, graph, stream, syntax)


def _upgrade_of(snapshot: Snapshot, version: Version) -> tuple[set[Statement], set[Statement]]:
    """Find the statements that a version loses by an upgrade, and those that it gains."""
    stored: set[Statement] = set()
    for pattern in upgrading.PERHAPS_OUTDATED:
        stored.update(map(tuple, snapshot.query([version], f"SELECT ?s ?p ?o {{ {pattern} }}")))
    current = set(upgrading.upgraded(stored))
    return stored - current, current - stored


def _as_lines(statements: Iterable[Statement], base: str) -> list[bytes]:
    return rebased_lines("".join(triples.lines(statements)).encode(), base)
