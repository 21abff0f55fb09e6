"""The table of labelled texts: where it comes from, and what each of its columns is for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from affectkg.core.model import Model
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.columns import KEY_HEADINGS
from affectkg.formats.examples.label_reading import LabelReading
from affectkg.formats.tables.frame_rows import as_cell
from affectkg.formats.tables.layout import find_header
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.rows import Row, make_rows
from affectkg.formats.tables.sources import TableSource, is_frame, source_name
from affectkg.formats.texts.documents import read_frames
from affectkg.formats.texts.files import FORMATS
from affectkg.formats.texts.tables import TEXT_NAMES, Reading

LabelledTexts: TypeAlias = "TableSource | Iterable[Any]"
"""A file, a data frame, or a list of (text, label) pairs or of mappings that are rows."""

_CLASS_HEADINGS = ("labels", "class", "category", "sentiment", "polarity", "emotion", "pole")
_NUMBER_HEADINGS = ("stars", "rating", "star rating", "score", "value")
_DIMENSION_HEADINGS = ("dimension", "aspect")
_LONGEST_HEADING_SHOWN = 40


@dataclass(frozen=True)
class Layout:
    """The numbers of the columns that are read."""

    text: int
    labels: dict[int, str]
    """Each column of labels or numbers, with its dimension. That is empty if the labels tell."""
    dimension: int | None = None
    """The column that says which dimension each row's label is for."""


def read_table(
    source: LabelledTexts, model: Model, reading: LabelReading, *, index_as: str = "text"
) -> list[Row]:
    """Give the header, and then the rows below it. `index_as` names a frame's unnamed index."""
    if isinstance(source, str | PathLike):
        path = Path(source)
        if FORMATS.get(path.suffix.lower()) in ("json", "jsonl", "parquet"):
            frames = read_frames(path, "line", Reading(encoding=reading.encoding))
            return _rows_of_data([row for frame in frames for row in frame.to_dicts()], str(path))
    elif not is_frame(source):
        return _rows_of_data(source, source_name(source))
    headings = {*TEXT_NAMES, *_label_headings(model, reading)}
    rows = read_rows(
        source,
        headings,
        encoding=reading.encoding,
        sheet=reading.sheet,
        key=index_as,
        key_headings={*TEXT_NAMES, normalise(reading.columns.get("text", "text"))},
    )
    return rows[find_header(rows, headings) or 0 :]


def has_texts(header: Row, model: Model, reading: LabelReading) -> bool:
    """Tell a table of labelled texts from one of terms, which may have a column of comments."""
    if "text" in reading.columns:
        return True
    if not KEY_HEADINGS.isdisjoint(header.names):
        return False
    label_headings = _label_headings(model, reading)
    has_labels = reading.scales or not label_headings.isdisjoint(header.names)
    return not set(TEXT_NAMES if has_labels else ["text"]).isdisjoint(header.names)


def find_layout(header: Row, model: Model, reading: LabelReading) -> Layout:
    """Find the texts, and the columns named for dimensions or else the one column of labels."""
    names = [dimension.name for dimension in model.dimensions]
    chosen = {}
    for role, heading in reading.columns.items():
        if role not in ("text", "label", *names):
            raise unknown("dimension", role, names)
        chosen[role] = _named_column(header, heading)
    text = chosen.pop("text") if "text" in chosen else _only(header, "text", ["text"], TEXT_NAMES)

    labels = {column: "" if role == "label" else role for role, column in chosen.items()}
    if not labels:
        labels = {
            _named_column(header, name): name for name in names if normalise(name) in header.names
        }
    if not labels:
        kinds = [["label"], _CLASS_HEADINGS]
        kinds.insert(0 if reading.scales else len(kinds), _NUMBER_HEADINGS)
        labels = {_only(header, "label", *kinds): ""}
    naming = [column for column, name in enumerate(header.names) if name in _DIMENSION_HEADINGS]
    return Layout(text, labels, naming[0] if naming and len(names) > 1 else None)


def _label_headings(model: Model, reading: LabelReading) -> set[str]:
    own = [*(dimension.name for dimension in model.dimensions), *reading.columns.values()]
    return {"label", *_CLASS_HEADINGS, *_NUMBER_HEADINGS, *map(normalise, own)}


def _named_column(header: Row, heading: str) -> int:
    name = normalise(heading)
    if name not in header.names:
        raise InputError(f"{header.place}: {unknown('column', heading, _headings(header))}")
    if header.names.count(name) > 1:
        raise InputError(f"{header.place}: two columns are called {heading!r}. Rename one.")
    return header.names.index(name)


def _only(header: Row, role: str, *kinds: Sequence[str]) -> int:
    """Find the one column of the first kind that the table has."""
    found = [[name for name in header.names if name in kind] for kind in kinds]
    candidates = next(filter(None, found), [])
    if len(set(candidates)) == 1:
        return _named_column(header, candidates[0])
    raise InputError(
        f"{header.place}: it is not clear which column has the {role}s. Call it {role!r}, or name "
        f"it with --column {role}=NAME. The columns are: {', '.join(_headings(header)[:20])}."
    )


def _headings(header: Row) -> list[str]:
    return [cell[:_LONGEST_HEADING_SHOWN] for cell in header.cells]


def _rows_of_data(data: Any, source: str) -> list[Row]:
    """Lay Python's data out as a file would have it, with the header on line 1."""
    items = list(data) if hasattr(data, "__iter__") else [data]
    if all(isinstance(item, list | tuple) and len(item) == 2 for item in items):
        items = [{"text": text, "label": label} for text, label in items]
    if not all(isinstance(item, Mapping) for item in items):
        raise InputError(
            "Give labelled texts as a file, a data frame, or a list of (text, label) pairs or of "
            "mappings such as {'text': 'Late again.', 'label': 'negative'}."
        )
    header = list(dict.fromkeys(name for item in items for name in item))
    records = [header, *([as_cell(item.get(name)) for name in header] for item in items)]
    return list(make_rows(source, enumerate(records, 1)))
