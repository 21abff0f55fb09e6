"""Plain tables of ratings on any scale: long, wide, or laid out like a seed file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from affectkg._support.progress import note
from affectkg.core.scales import FileRatings, Scale
from affectkg.core.terms import normalise, synset_id
from affectkg.errors import InputError, unknown, warn
from affectkg.formats.cells import dimension_name, parse_number
from affectkg.formats.columns import BLANKS, KEY_HEADINGS, POLES, ROLES, is_relevance
from affectkg.formats.lexicons.file import LexiconFile, UnknownFormatError
from affectkg.formats.lexicons.ratings import (
    USUAL_DIMENSIONS,
    VAD,
    VALENCE_NAMES,
    Rating,
    are_terms,
    rates_terms,
    rating_number,
    rating_table,
    ratings_of_seeds,
)
from affectkg.formats.seeds.tables import column_roles, table_records
from affectkg.formats.tables.layout import body, find_header, has_number, without_totals
from affectkg.formats.tables.rows import Row

_NORMS = {
    "warriner": dict(zip(VAD, ("v.mean.sum", "a.mean.sum", "d.mean.sum"), strict=True)),
    "glasgow": dict(zip(VAD, ("val", "arou", "dom"), strict=True)),
}
_OWN_EXPORT = ["term", "dimension", "value", "confidence", "origin"]
_NOT_A_RATING = re.compile(
    r"(annotator|rater|participant|respondent|worker|user|subject)s?\W?(id|no|nr|number|name|\d+)?"
    r"|(length|frequency)\b.*|n|sd"
)
_NAMES_DIMENSIONS = re.compile("dimension|emotion|affect|mood|axis")
_NAMES_A_STRENGTH = re.compile("intensity|score|strength|weight|value|association")
_TAGGED_TERM = re.compile(r"\w(\||#|--|=)\w|<\w|\t")
_ACCOUNTING_NEGATIVE = re.compile(r"\([\d.,]+\)|[\d.,]+-")
"""Such a column is one of numbers, so that it is refused rather than passed over."""
_EMPTY_CELLS = frozenset(["", "na", *BLANKS])
_SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 5
_MOST_WORDS_IN_TERM = 8
_MOST_WORDS_IN_NAME = 3
_LEAST_DISTINCT = 0.75
"""A column in which more cells repeat holds labels, and not terms."""
_ADD_A_HEADER = (
    "If it is a table, name its column of terms 'term', or choose it with --column term=NAME. "
    "If it is a list, put its pole or dimension above it, as in 'negative' or 'comfort:'."
)


def read_table(file: LexiconFile) -> FileRatings:
    """Read a table's ratings."""
    rows = file.rows
    if not rows:
        raise InputError(f"{file.path} is empty.")
    if "term" in file.columns:
        rated = dict(file.columns)
        rows = _with_term_heading(rows, rated.pop("term"))
        return _with_header(_RatingColumns(rows, 0), replace(file, columns=rated))
    header = _header(rows)
    if header is None:
        return _listing(_without_header(file), file, file.columns)
    names = rows[header].names
    for norms, known in _NORMS.items():
        if set(known.values()) <= set(names) and not file.columns:
            # Glasgow's second line of header is wider than its first.
            rows = [
                replace(row, cells=row.cells[: len(names)]) for row in rows if any(row.cells[:2])
            ]
            table = _RatingColumns(rows, header)
            ratings = rating_table(table.wide(table.picked(known)), {}, language=file.language)
            return FileRatings(ratings, norms, dict.fromkeys(VAD, Scale(1, 5, 9)))
    if names[:5] == _OWN_EXPORT:
        ratings = rating_table(_exported(rows, header), file.columns, language=file.language)
        return FileRatings(ratings, "affectkg")
    return _with_header(_RatingColumns(rows, header), file)


def _with_term_heading(rows: list[Row], heading: str) -> list[Row]:
    """Begin at the row that has a heading, and call that column `term`."""
    wanted = normalise(heading)
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if wanted in row.names:
            cells = list(row.cells)
            cells[row.names.index(wanted)] = "term"
            return [replace(row, cells=cells), *rows[index + 1 :]]
    raise InputError(f"{rows[0].place}: {unknown('column', heading, rows[0].cells)}")


def _header(rows: list[Row]) -> int | None:
    """Find the header that names a column of terms or synsets, if there is one."""
    # Under a wide title, a header stands out by a second known name, and by the numbers below it.
    for index, (row, below) in enumerate(pairwise(rows[:_MOST_TITLE_ROWS])):
        if has_number(row):
            break
        known = {name for name in row.names if name in ROLES or name in USUAL_DIMENSIONS}
        if known & KEY_HEADINGS and len(known) > 1 and has_number(below):
            return index
    header = find_header(rows, KEY_HEADINGS)
    # A row of data can have the word "term" or "word".
    return None if header is None or has_number(rows[header]) else header


class _RatingColumns:
    """The rows under a header that has a column of terms or synsets."""

    def __init__(self, rows: list[Row], header: int) -> None:
        self.heading = rows[header]
        self.names = self.heading.names
        self.roles = column_roles(self.heading)
        self.rows = list(body(rows, header))
        self._keys = [self.roles.get(role) for role in ("term", "pos", "synset")]

    def long(self, axis: int | None, value: int | None, default: str = "") -> Iterator[Rating]:
        """Read one rating from each row. With no column of values, it is 1."""
        for row in self.rows:
            term, pos, synset = map(row.cell, self._keys)
            cell = "1" if value is None else row.cell(value)
            yield Rating(term, row.cell(axis) or default, cell, row.place, pos, synset)

    def wide(self, dimensions: Mapping[int, str]) -> Iterator[Rating]:
        """Read a rating from each filled cell of some columns."""
        for row in self.rows:
            term, pos, synset = map(row.cell, self._keys)
            place = row.place
            for column, name in dimensions.items():
                cell = row.cell(column)
                if cell.lower() not in _EMPTY_CELLS:
                    yield Rating(term, name, cell, place, pos, synset)

    def picked(self, columns: Mapping[str, str]) -> dict[int, str]:
        """Find the columns that are asked for, each with its dimension."""
        for own in columns.values():
            if normalise(own) not in self.names:
                raise InputError(
                    f"{self.heading.place}: {unknown('column', own, self.heading.cells)}"
                )
        return {self.names.index(normalise(own)): name for name, own in columns.items()}

    def sample(self, column: int) -> list[str]:
        """Give a column's first cells that are filled."""
        cells = (row.cell(column) for row in self.rows[:_SAMPLE_ROWS])
        return [cell for cell in cells if cell.lower() not in _EMPTY_CELLS]

    def has_numbers(self, column: int) -> bool:
        """Tell whether a column is mostly numbers."""
        cells = self.sample(column)
        numbers = [
            cell
            for cell in cells
            if parse_number(cell) is not None or _ACCOUNTING_NEGATIVE.fullmatch(cell)
        ]
        return 2 * len(numbers) >= len(cells)

    def rating_columns(self) -> dict[int, str]:
        """Find the columns of numbers that have no other role, each with its dimension."""
        return {
            column: "valence" if name in VALENCE_NAMES else self.heading.cells[column]
            for column, name in enumerate(self.names)
            if name
            and ROLES.get(name) in (None, "category")
            and self._may_be_rating(name)
            and self.has_numbers(column)
        }

    def axis(self) -> int | None:
        """Find the column whose cells name dimensions or poles."""
        if "dimension" in self.roles:
            return self.roles["dimension"]
        named = [column for column, name in enumerate(self.names) if _NAMES_DIMENSIONS.search(name)]
        candidates = [self.roles["category"]] if "category" in self.roles else named
        return next((column for column in candidates if not self.has_numbers(column)), None)

    def repeats_terms_along(self, axis: int) -> bool:
        """Tell whether a term has rows for several of a column's categories."""
        keys = [tuple(map(row.cell, self._keys)) for row in self.rows]
        categories = [row.cell(axis) for row in self.rows]
        return len(set(zip(keys, categories, strict=True))) > len(set(keys))

    def report_unread(self, *read: int | None) -> None:
        """Name the columns that are left out, other than notes."""
        unread = [
            name
            for column, name in enumerate(self.names)
            if name and column not in (*read, *self._keys) and ROLES.get(name) != "note"
        ]
        if expected := [name for name in unread if not self._may_be_rating(name)]:
            note(f"These columns are not ratings, and are not read: {', '.join(expected)}")
        if others := [name for name in unread if name not in expected]:
            warn(f"{self.heading.place}: these columns are not read: {', '.join(others)}.")

    def _may_be_rating(self, name: str) -> bool:
        return not _NOT_A_RATING.fullmatch(name) and not is_relevance(name, self.names)


def _with_header(table: _RatingColumns, file: LexiconFile) -> FileRatings:
    """Read a long table, which has one column of values, or a wide one."""
    axis = table.axis()
    value = table.roles.get("value")
    numbers = table.rating_columns()
    # `--column` names columns of a wide table, and cells of a long table's axis.
    names_columns = axis is None or any(
        normalise(own) in table.names for own in file.columns.values()
    )
    is_picked = bool(file.columns) and value is None and names_columns
    if is_picked:
        numbers = table.picked(file.columns)
    if value is None and axis is not None and numbers:
        value = _strength_column(table, axis, numbers, is_picked=is_picked)

    read: list[int | None] = [axis, value]
    if value is not None and axis is not None:
        ratings = list(table.long(axis, value))
    elif value is not None:
        # The values are valence. A column such as `subjectivity` beside them is a dimension too.
        beside = {
            column: name
            for column, name in numbers.items()
            if table.names[column] in USUAL_DIMENSIONS and name.lower() != "valence"
        }
        ratings = [*table.long(None, value), *table.wide(beside)]
        read += beside
    elif numbers:
        ratings = list(table.wide(numbers))
        read = list(numbers)
    elif axis is not None:
        ratings = list(table.long(axis, None))
    else:
        ratings = _bare_list(table, file)
    listing = _listing(ratings, file, {} if is_picked else file.columns)
    if not file.columns:
        table.report_unread(*read)
    return listing


def _strength_column(
    table: _RatingColumns, axis: int, numbers: Mapping[int, str], *, is_picked: bool
) -> int | None:
    """Find the column that says how much of its row's category a term has, if there is one.

    Otherwise the columns of numbers are dimensions, and the category is only a remark.
    """
    first, *others = numbers
    name = table.names[first]
    if table.repeats_terms_along(axis) and name not in USUAL_DIMENSIONS:
        if others and not is_picked:
            raise InputError(
                f"{table.heading.place}: choose the column that rates each "
                f"{table.names[axis]} with --column, from: {', '.join(numbers.values())}."
            )
        return None if others else first
    if others or is_picked or name in USUAL_DIMENSIONS:
        return None
    has_poles = all(normalise(cell) in (*POLES, "neutral") for cell in table.sample(axis))
    is_strength = _NAMES_DIMENSIONS.search(table.names[axis]) or _NAMES_A_STRENGTH.search(name)
    return first if has_poles or is_strength else None


def _bare_list(table: _RatingColumns, file: LexiconFile) -> list[Rating]:
    """Read terms with no ratings as one dimension, which is named after the file."""
    if any(name and name not in ROLES for name in table.names):
        raise UnknownFormatError(
            f"No column has numbers or categories. The columns are: {', '.join(table.names[:20])}."
        )
    ratings = list(table.long(None, None, file.path.stem))
    if not file.format and not rates_terms(ratings):
        raise UnknownFormatError(f"The lines under {table.names[0]!r} are not terms.")
    return ratings


def _without_header(file: LexiconFile) -> list[Rating]:
    """Read a table that has no column named for its terms."""
    rows = file.rows
    first = rows[0].cells
    if len(first) > 2 and synset_id(first[0]) and parse_number(first[2]) is not None:
        return [
            Rating(row.cell(1), "", row.cell(2), row.place, synset=row.cells[0]) for row in rows
        ]
    if len(first) == 2 and rating_number(first[1]) is not None and rows[0].names[0] not in POLES:
        rows = without_totals(rows)
        # A decimal comma splits a number when the separator is a comma too.
        return [Rating(row.cells[0], "", ",".join(row.cells[1:]), row.place) for row in rows]
    known = {*USUAL_DIMENSIONS, *map(dimension_name, [file.path.stem, *file.columns.values()])}
    try:
        seeds = list(table_records(rows, file.path.stem, dimensions=known))
    except InputError as error:
        if file.format or sum(name in POLES for name in rows[0].names) > 1:
            raise
        raise UnknownFormatError(_ADD_A_HEADER) from error
    ratings = ratings_of_seeds(seeds)
    if not file.format and all(seed.value is None for seed in seeds):
        _check_categories(ratings)
    return ratings


def _check_categories(ratings: list[Rating]) -> None:
    """Refuse what only seems to be columns of terms under categories, as any text does."""
    members = defaultdict(list)
    for rating in ratings:
        members[dimension_name(rating.dimension)].append(rating.term)
    if members and members.keys() <= {*POLES, "neutral"}:
        return
    are_lists = all(
        are_terms(terms) and len(set(terms)) > _LEAST_DISTINCT * len(terms)
        for terms in members.values()
    )
    are_names = are_terms(members) and all(
        len(name.split()) <= _MOST_WORDS_IN_NAME for name in members
    )
    if not (are_names and are_lists) or members.keys() & ROLES.keys():
        raise UnknownFormatError(_ADD_A_HEADER)


def _listing(ratings: list[Rating], file: LexiconFile, columns: Mapping[str, str]) -> FileRatings:
    """Check the ratings, unless most of them show that the table is in some other format."""
    sample = [] if file.format else ratings[:_SAMPLE_ROWS]
    foreign_ids = [one.synset for one in sample if one.synset and not synset_id(one.synset)]
    if 2 * len(foreign_ids) > len(sample):
        raise UnknownFormatError(
            f"Its synset ids, such as {foreign_ids[0]!r}, are not WordNet 3.0's."
        )
    odd = [one.term for one in sample if _is_no_term(one.term)]
    if 2 * len(odd) > len(sample):
        raise UnknownFormatError(f"Its terms, such as {odd[0][:60]!r}, are not words or phrases.")
    if sample and all(parse_number(rating.dimension) is not None for rating in sample):
        raise UnknownFormatError("It has several columns of numbers, and no header to name them.")
    return FileRatings(rating_table(ratings, columns, language=file.language), "table")


def _is_no_term(text: str) -> bool:
    is_sentence = len(text.split()) > _MOST_WORDS_IN_TERM
    return is_sentence or bool(_TAGGED_TERM.search(text)) or parse_number(text) is not None


def _exported(rows: list[Row], header: int) -> Iterator[Rating]:
    """Read our own CSV, in which each sense also gives its word's value."""
    names = rows[header].names
    words = {}
    for row in body(rows, header):
        cells = defaultdict(str, zip(names, row.cells, strict=False))
        rating = Rating(cells["term"], cells["dimension"], cells["value"], row.place)
        words[rating.term, rating.dimension] = rating._replace(
            value=cells["word value"] or rating.value
        )
        if cells["ili"]:  # a synset's own id means something else in another release
            yield rating._replace(synset=cells["ili"])
    yield from words.values()
