"""What a SPARQL endpoint answers, as plain data, and the limits on a query and its result."""

from typing import NamedTuple

from affectkg.errors import AffectError

MAX_QUERY_CHARACTERS = 1_000_000
MAX_RESULT_BYTES = 100_000_000
MOST_ROWS_COUNTED = 10_000
"""After a page of a result, so many more rows are read to say how long it is."""
SPREADSHEET = "sheet"
"""In place of a file ending: CSV that is safe to open in a spreadsheet."""
WORKBOOK = "xlsx"


class SerialisedResult(NamedTuple):
    """A query's whole result in one format."""

    media_type: str
    body: bytes


class Cell(NamedTuple):
    """An IRI, a literal or a blank node in a result."""

    value: str
    is_iri: bool = False
    language: str | None = None
    lexicon: str | None = None
    """For a word or an IRI of the store: the lexicon or version that has a page on it."""
    is_number: bool = False


class ResultPreview(NamedTuple):
    """Some rows of a result. An unbound variable is None."""

    columns: list[str]
    rows: list[tuple[Cell | None, ...]]
    is_graph: bool
    """Whether the rows are the triples of a CONSTRUCT or DESCRIBE."""
    counted: int
    """How many rows the result has, or at least has."""
    is_counted_whole: bool


class ResultTooLargeError(AffectError):
    """A result passed `MAX_RESULT_BYTES`. The message is fit for the public."""


class NoAcceptableFormatError(AffectError):
    """The caller takes no format for the kind of result that its query gives."""
