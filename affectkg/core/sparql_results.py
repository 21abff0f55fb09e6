"""What a SPARQL endpoint answers, as plain data, and the limits on a query and its result."""

from typing import NamedTuple

from affectkg.errors import AffectError

MAX_QUERY_CHARACTERS = 1_000_000
MAX_RESULT_BYTES = 100_000_000
SPREADSHEET = "sheet"
"""In place of a file ending: CSV that is safe to open in a spreadsheet."""


class SerialisedResult(NamedTuple):
    """A query's whole result in one format."""

    media_type: str
    body: bytes


class Cell(NamedTuple):
    """An IRI, a literal or a blank node in a result."""

    value: str
    is_iri: bool = False
    language: str | None = None


class ResultPreview(NamedTuple):
    """The first rows of a result. An unbound variable is None."""

    columns: list[str]
    rows: list[tuple[Cell | None, ...]]
    is_graph: bool
    """Whether the rows are the triples of a CONSTRUCT or DESCRIBE."""


class ResultTooLargeError(AffectError):
    """A result passed `MAX_RESULT_BYTES`. The message is fit for the public."""


class NoAcceptableFormatError(AffectError):
    """The caller takes no format for the kind of result that its query gives."""
