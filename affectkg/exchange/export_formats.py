"""The export formats. The command's help, the web's downloads and the tests are made from these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

from affectkg.errors import InputError, unknown
from affectkg.exchange import export_writers as writers


@dataclass(frozen=True)
class ExportFormat:
    """A format that a lexicon can be written in."""

    name: str
    ending: str
    label: str
    """What people call it."""
    kind: Literal["rdf", "table", "word list"]
    """RDF takes a base and private data, a table takes `words`, and all but RDF a dimension."""
    write: Callable[[writers.Export, BinaryIO], None]
    has_one_dimension: bool = False
    other_names: tuple[str, ...] = ()


def _rdf(syntax: str, ending: str, label: str) -> ExportFormat:
    return ExportFormat(syntax, ending, label, "rdf", partial(writers.write_rdf, syntax=syntax))


_FORMATS = (
    _rdf("turtle", ".ttl", "RDF (Turtle)"),
    _rdf("ntriples", ".nt", "RDF (N-Triples)"),
    _rdf("nquads", ".nq", "RDF (N-Quads)"),
    _rdf("trig", ".trig", "RDF (TriG)"),
    _rdf("jsonld", ".jsonld", "RDF (JSON-LD)"),
    _rdf("rdfxml", ".rdf", "RDF (XML)"),
    ExportFormat("csv", ".csv", "CSV", "table", writers.write_csv),
    ExportFormat("xlsx", ".xlsx", "Excel", "table", writers.write_workbook),
    ExportFormat("parquet", ".parquet", "Parquet", "table", writers.write_parquet),
    ExportFormat(
        "vader", ".txt", "VADER", "word list", writers.write_vader, has_one_dimension=True
    ),
    ExportFormat("dic", ".dic", "LIWC", "word list", writers.write_dic, other_names=("liwc",)),
)
EXPORT_FORMATS = {one.name: one for one in _FORMATS}


def format_named(name: str) -> ExportFormat:
    """Find a format by its name or its ending, however that is typed.

    >>> format_named("RDF/XML").name, format_named("ttl").name
    ('rdfxml', 'turtle')
    """
    plain = name.lower().replace("-", "").replace("/", "")
    for one in _FORMATS:
        if plain in (one.name, one.ending.removeprefix("."), *one.other_names):
            return one
    raise unknown("export format", plain, EXPORT_FORMATS)


def format_of_file(path: Path) -> ExportFormat:
    """Find the format that a file's ending stands for."""
    by_ending = {one.ending: one for one in _FORMATS}
    if path.suffix.lower() not in by_ending:
        raise InputError(f"{path}: give a format, or end the name in {', '.join(by_ending)}.")
    return by_ending[path.suffix.lower()]
