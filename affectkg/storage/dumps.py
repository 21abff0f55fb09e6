"""Writing a whole version out, under any base."""

from typing import BinaryIO

import pyoxigraph as ox

from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.syntaxes import rebased_lines, write_graph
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
    pieces = snapshot.pieces(version, without=() if private else PRIVATE)
    lines = [line for piece in pieces for line in rebased_lines(piece, base)]
    lines.sort()  # which puts all that belongs to an entry together
    graph = iris.Iris(version.name).graph(version.number).replace(iris.BASE, base)
    write_graph(lines, graph, stream, syntax)
