"""What `import_lexicon` is given, as files for its readers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from affectkg.errors import InputError
from affectkg.formats.tables.frame_files import as_file
from affectkg.formats.tables.frame_rows import as_cell
from affectkg.formats.tables.sources import is_frame
from affectkg.lexicons.arguments import as_list


@contextmanager
def as_files(data: object) -> Iterator[list[Path]]:
    """Take files and frames, one or several, or the ratings themselves as plain Python data."""
    if isinstance(data, Mapping):
        parts: list[Any] = [_frame_of_records(list(_records_in(data)))]
    else:
        parts = [data] if is_frame(data) else as_list(data)
    if not all(isinstance(part, str | PathLike) or is_frame(part) for part in parts):
        parts = [_frame_of_records(list(map(_as_record, parts)))]
    with ExitStack() as stack:
        yield [stack.enter_context(as_file(part)) for part in parts]


def _records_in(ratings: Mapping[Any, Any]) -> Iterator[Mapping[str, Any]]:
    for term, rating in ratings.items():
        if isinstance(rating, Mapping):
            yield {"term": term, **rating}
        elif isinstance(rating, list | tuple | set):
            raise InputError(
                f"{term!r} has a list, so it can be a term or a category. Give rows such as "
                "('glad', 'joy', 1): a term, a dimension and a value."
            )
        else:
            yield {"term": term, "value": rating}


def _as_record(row: object) -> Mapping[str, Any]:
    if isinstance(row, Mapping):
        return row
    if isinstance(row, list | tuple) and len(row) in (2, 3):
        names = ("term", "value") if len(row) == 2 else ("term", "dimension", "value")
        return dict(zip(names, row, strict=True))
    raise InputError(
        f"Cannot import {row!r:.60}. Give files, data frames, an rdflib graph, or rows such as "
        "('good', 0.8) or ('good', 'valence', 0.8)."
    )


def _frame_of_records(records: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    names = dict.fromkeys(name for record in records for name in record)
    return pl.DataFrame(
        {str(name): [as_cell(record.get(name)) for record in records] for name in names}
    )
