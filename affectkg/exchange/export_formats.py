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
    purpose: str
    """What it is for, in the words of somebody who has never heard of it."""
    has_one_dimension: bool = False
    other_names: tuple[str, ...] = ()


def _rdf(syntax: str, ending: str, label: str, purpose: str) -> ExportFormat:
    write = partial(writers.write_rdf, syntax=syntax)
    return ExportFormat(syntax, ending, f"RDF ({label})", "rdf", write, purpose)


_FORMATS = (
    _rdf("turtle", ".ttl", "Turtle", "To hand the lexicon to a colleague, or to keep a copy."),
    _rdf("jsonld", ".jsonld", "JSON-LD", "For web developers."),
    _rdf("ntriples", ".nt", "N-Triples", "A statement on each line, to load into a database."),
    _rdf("nquads", ".nq", "N-Quads", "The same, with each line naming its version."),
    _rdf("trig", ".trig", "TriG", "Turtle that names its version."),
    _rdf("rdfxml", ".rdf", "XML", "For older tools that read nothing else."),
    ExportFormat(
        "xlsx",
        ".xlsx",
        "Excel",
        "table",
        writers.write_workbook,
        "To read, sort and filter in Excel, LibreOffice or Google Sheets.",
    ),
    ExportFormat(
        "csv",
        ".csv",
        "CSV",
        "table",
        writers.write_csv,
        "Plain text with commas, for R, SPSS or any other program.",
    ),
    ExportFormat(
        "parquet",
        ".parquet",
        "Parquet",
        "table",
        writers.write_parquet,
        "A compact table for Python, Spark or a data warehouse.",
    ),
    ExportFormat(
        "vader",
        ".txt",
        "VADER",
        "word list",
        writers.write_vader,
        "Replaces VADER's own word list. It holds one dimension, on the scale -4 to 4.",
        has_one_dimension=True,
    ),
    ExportFormat(
        "dic",
        ".dic",
        "LIWC",
        "word list",
        writers.write_dic,
        "A dictionary for LIWC or quanteda, with a category for each pole and no strengths.",
        other_names=("liwc",),
    ),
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
