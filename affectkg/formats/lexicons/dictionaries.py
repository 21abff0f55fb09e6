"""Dictionaries for content analysis, which put terms into categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from affectkg.errors import InputError, warn
from affectkg.formats.cells import parse_number
from affectkg.formats.columns import ROLES
from affectkg.formats.lexicons.file import LexiconFile
from affectkg.formats.lexicons.ratings import Rating
from affectkg.formats.tables.rows import Row

INQUIRER_COLUMNS = ("entry", "positiv", "negativ")
LOUGHRAN_MCDONALD_COLUMNS = ("word", "word count", "negative", "positive", "litigious")
_LOUGHRAN_MCDONALD_LISTS = re.compile(
    "negative|positive|uncertainty|litigious|constraining|superfluous|interesting|complexity"
    "|(strong |weak )?modal"
)
_MODALS = {1.0: "strong modal", 2.0: "moderate modal", 3.0: "weak modal"}
_NOTES = {name for name, role in ROLES.items() if role == "note"}
# "No" is one of the Inquirer's categories.
_INQUIRER_NOTES = {"", "entry", "othtags", "othrtags", "defined", *_NOTES} - {"no"}
# "POS" is a position in space, and would otherwise be read as the positive pole.
_INQUIRER_NAMES = {"positiv": "valence", "negativ": "valence", "pos": "position"}
_LONGEST_LINE = 1000

NestedRating = tuple[tuple[str, ...], Rating]
"""The categories that a term is under, from the outermost, and its rating."""


def read_dic(file: LexiconFile) -> Iterator[Rating]:
    """Read LIWC's numbered categories between two lines of `%`, then terms with their numbers."""
    lines = list(file.lines())
    marks = [index for index, (line, _) in enumerate(lines) if line.strip() == "%"]
    if len(marks) < 2:
        raise InputError(f"{file.path}: a .dic file lists its categories between two lines of '%'.")
    named = (
        re.match(r"\s*0*(\d+)\s+([^(\t]+)", line) for line, _ in lines[marks[0] + 1 : marks[1]]
    )
    categories = {found[1]: found[2].strip() for found in named if found}
    members: dict[str, list[Rating]] = {category: [] for category in categories.values()}
    for line, place in lines[marks[1] + 1 :]:
        row = re.fullmatch(r"\s*(.+?)((?:\s+\d+)+)\s*", line) if len(line) < _LONGEST_LINE else None
        if row is None or re.search(r"\t[<(]|\(\w+\)", line):
            warn(f"{place}: left out, as conditions and rows with no category are not supported.")
            continue
        for number in row[2].split():
            category = categories.get(str(int(number)))
            if category is None:
                raise InputError(f"{place}: the category {number} is not in the list at the top.")
            members[category].append(Rating(row[1], category, "1", place))
    return chain.from_iterable(members.values())


def read_dicx(file: LexiconFile) -> Iterator[Rating]:
    """Read LIWC-22's table, which has an X or a weight under each of a term's categories."""
    heading, rows = file.table_with("dicterm")
    terms = heading.names.index("dicterm")
    for row in rows:
        for column, (category, cell) in enumerate(zip(heading.cells, row.cells, strict=False)):
            if cell and category and column != terms:
                value = "1" if cell.upper() == "X" else cell
                yield Rating(row.cell(terms), category, value, row.place)


def read_wordstat(file: LexiconFile) -> Iterator[Rating]:
    """Read `TERM (weight)`, indented under its categories."""
    above: list[tuple[int, str]] = []
    members: list[NestedRating] = []
    for line, place in file.lines():
        indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        while above and above[-1][0] >= indent:
            above.pop()
        word = re.fullmatch(r"(.*\S)\s\(([\d.,]+)\)", line.strip())
        if word is None:
            above.append((indent, line.strip()))
        elif not above:
            raise InputError(f"{place}: {word[1][:60]!r} is not indented under a category.")
        elif word[1].startswith("@"):
            warn(f"{place}: left out, as rules are not supported.")
        else:
            members.append((tuple(name for _, name in above), Rating(word[1], "", word[2], place)))
    return by_innermost_category(members)


def by_innermost_category(members: list[NestedRating]) -> Iterator[Rating]:
    """Name each dimension after its category, or by the whole path if two have the same name."""
    uses = Counter(path[-1].lower() for path in {path for path, _ in members})
    for path, rating in members:
        yield rating._replace(dimension=path[-1] if uses[path[-1].lower()] == 1 else ".".join(path))


def read_loughran_mcdonald(file: LexiconFile) -> Iterator[Rating]:
    """Read the master table. A cell has the year that a word joined a list, negated if it left."""
    heading, rows = file.table_with(*LOUGHRAN_MCDONALD_COLUMNS)
    names = heading.names
    lists = {
        column: name
        for column, name in enumerate(names)
        if _LOUGHRAN_MCDONALD_LISTS.fullmatch(name)
    }
    for row in rows:
        for column, name in lists.items():
            cell = row.cell(column)
            number = 0 if cell in ("", "0") else parse_number(cell)
            if number is None:
                raise InputError(f"{row.place}: {cell[:60]!r} under {name!r} is not a year or 0.")
            if number > 0:
                category = _MODALS.get(number, name) if name == "modal" else name
                yield Rating(row.cell(names.index("word")), category, "1", row.place)


def read_inquirer(file: LexiconFile) -> Iterator[Rating]:
    """Read the General Inquirer. A word gets the mean of its senses, `WORD#1` and so on."""
    heading, rows = file.table_with(*INQUIRER_COLUMNS)
    names = heading.names
    categories = {column: name for column, name in enumerate(names) if name not in _INQUIRER_NOTES}
    definitions = names.index("defined") if "defined" in names else None
    words: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if entry := row.cell(names.index("entry")):  # some releases have a row of counts
            words[entry.partition("#")[0]].append(row)
    for word, senses in words.items():
        means: dict[str, float] = defaultdict(float)
        for sense, share in zip(senses, _shares(senses, definitions), strict=True):
            for column, name in categories.items():
                if sense.cell(column):
                    means[_INQUIRER_NAMES.get(name, name)] += -share if name == "negativ" else share
        for dimension, mean in means.items():
            yield Rating(word, dimension, f"{mean:.4f}", senses[0].place)


def _shares(senses: list[Row], definitions: int | None) -> list[float]:
    """Weigh senses by the percentages of use that their definitions open with, else equally."""
    stated = [re.match(r"\W*(\d{1,3})%", sense.cell(definitions)) for sense in senses]
    uses = [int(found[1]) if found else 0 for found in stated]
    return [use / sum(uses) if any(uses) else 1 / len(uses) for use in uses]
