"""Small RDF files, in the syntax that a file ending names."""

from collections.abc import Iterable
from typing import NamedTuple

from affectkg.rdf import iris, triples
from affectkg.rdf.syntaxes import SYNTAXES, serialised
from affectkg.rdf.vocabulary import RDF, SD

_SYNTAX_BY_ENDING = {syntax.file_extension: syntax for syntax in SYNTAXES.values()}
_RESULT_FORMATS = [
    "SPARQL_Results_JSON",
    "SPARQL_Results_XML",
    "SPARQL_Results_CSV",
    "SPARQL_Results_TSV",
    "Turtle",
    "JSON-LD",
    "N-Triples",
    "RDF_XML",
]


class RdfFile(NamedTuple):
    """Serialised triples."""

    media_type: str
    content: bytes


def rdf_file(lines: Iterable[str], ending: str, base: str = iris.BASE) -> RdfFile:
    """Serialise lines of N-Triples, with the store's IRIs under a base."""
    syntax = _SYNTAX_BY_ENDING[ending]
    return RdfFile(syntax.media_type, serialised(lines, syntax, base))


def service_description(endpoint: str) -> list[str]:
    """Describe the SPARQL endpoint at an address, in lines of N-Triples."""
    service = f"<{endpoint}#service>"
    dataset = f"<{endpoint}#dataset>"
    graph = f"<{endpoint}#graph>"
    formats = [f"<http://www.w3.org/ns/formats/{name}>" for name in _RESULT_FORMATS]
    return triples.lines(
        [
            (service, RDF.type, SD.Service),
            (service, SD.endpoint, f"<{endpoint}>"),
            (service, SD.supportedLanguage, SD.SPARQL11Query),
            *((service, SD.resultFormat, one) for one in formats),
            (service, SD.defaultDataset, dataset),
            (dataset, RDF.type, SD.Dataset),
            (dataset, SD.defaultGraph, graph),
            (graph, RDF.type, SD.Graph),
        ]
    )
