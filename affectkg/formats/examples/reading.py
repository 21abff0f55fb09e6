"""Labelled texts from a file or from Python, as `Example`s on the dimensions of a model."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from statistics import fmean

from affectkg.core.examples import Example
from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Model
from affectkg.errors import InputError, warn
from affectkg.formats.cells import parse_number
from affectkg.formats.columns import BLANKS
from affectkg.formats.examples.label_reading import LabelReading
from affectkg.formats.examples.labels import LabelReader
from affectkg.formats.examples.tables import (
    LabelledTexts,
    Layout,
    find_layout,
    has_texts,
    read_table,
)
from affectkg.formats.tables.layout import body
from affectkg.formats.tables.rows import Row
from affectkg.formats.tables.sources import is_frame, source_name

MAX_EXAMPLES = 20_000
MAX_EXAMPLE_LENGTH = 20_000
"""In characters."""
_MOST_CONFLICTS_LISTED = 5


@dataclass(frozen=True)
class _LabelledRow:
    row: Row
    text: str
    scores: dict[str, float]
    """Empty for `neutral` in a column that is for all dimensions."""


def read_examples(
    source: LabelledTexts, model: Model, reading: LabelReading
) -> tuple[Example, ...]:
    """Read texts to learn from. Their order, and so their numbers, do not depend on the rows'."""
    name = source_name(source)
    rows = read_table(source, model, reading)
    if len(rows) - 1 > MAX_EXAMPLES:
        raise InputError(
            f"{name} has {len(rows) - 1:,} rows, and the limit is {MAX_EXAMPLES:,} examples. "
            "Give a random sample of them, and the others as a --corpus."
        )
    for row in rows:
        if max(map(len, row.cells)) > MAX_EXAMPLE_LENGTH:
            raise InputError(
                f"{row.place}: a cell is longer than the limit of {MAX_EXAMPLE_LENGTH:,} "
                "characters. Keep the passage that the label is about."
            )
    examples = _labelled_texts(rows, name, model, reading)
    if len({tuple(example.scores.items()) for example in examples}) == 1:
        raise InputError(
            f"{name}: all texts have the same label, so there is no difference to learn. "
            "Add some of another pole, or neutral ones."
        )
    return examples


def read_if_labelled_texts(
    source: LabelledTexts, model: Model, reading: LabelReading
) -> tuple[Example, ...]:
    """Read texts to measure a lexicon on. Gives none for a source that has terms instead."""
    name = source_name(source)
    if isinstance(source, Mapping) or name.lower().endswith((".yaml", ".yml")):
        return ()
    try:
        rows = read_table(source, model, reading, index_as="")  # that could be of terms
    except InputError:
        if name.lower().endswith(".json"):  # terms are laid out in ways that texts cannot be
            return ()
        raise
    is_table = isinstance(source, str | PathLike) or is_frame(source)
    if is_table and not (rows and has_texts(rows[0], model, reading)):
        return ()
    return _labelled_texts(rows, name, model, reading)


def _labelled_texts(
    rows: list[Row], source: str, model: Model, reading: LabelReading
) -> tuple[Example, ...]:
    """Make one `Example` of each different text in a table whose first row is its header."""
    labelled = []
    if rows:
        layout = find_layout(rows[0], model, reading)
        labelled = list(_labelled_rows(rows, layout, model, reading))
    if not labelled:
        raise InputError(f"{source} has no labelled texts. Give a header and then rows with both.")
    named = {name for row in labelled for name in row.scores}
    spoken_of = [one.name for one in model.dimensions if one.name in named or not named]
    is_class = all(score in (-1, 0, 1) for row in labelled for score in row.scores.values())
    # One column of labels is a full answer: a text has none of the other poles that the file uses.
    unnamed = dict.fromkeys(spoken_of if "" in layout.labels.values() else (), 0.0)
    merged = _merged(labelled, spoken_of, is_class=is_class)
    if not merged:
        raise InputError(f"{source} has no text whose labels agree.")
    return tuple(
        Example(number, text, dict(sorted((unnamed | merged[text]).items())), is_class)
        for number, text in enumerate(sorted(merged), 1)
    )


def _labelled_rows(
    rows: list[Row], layout: Layout, model: Model, reading: LabelReading
) -> Iterator[_LabelledRow]:
    reader = LabelReader(model, reading.scales)
    numbers = defaultdict(set)
    incomplete = []
    for row in body(rows, 0, has_texts=True):
        text = "\n".join(" ".join(line.split()) for line in row.cell(layout.text).splitlines())
        labels = {
            name or row.cell(layout.dimension): label
            for column, name in layout.labels.items()
            if (label := row.cell(column)).lower() not in ("", "na", "nan", *BLANKS)
        }
        if not text or not labels:
            incomplete.append(row)
            continue
        scores: dict[str, float] = {}
        try:
            for name, label in labels.items():
                own = reader.scores(label, reader.dimension(name) if name else None)
                scores |= own
                for dimension in own:
                    numbers[dimension].add(parse_number(label))
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None
        yield _LabelledRow(row, text, scores)

    for name, used in numbers.items():
        is_stated = name in reading.scales or "" in reading.scales
        if used == {0, 1} and model.dimension(name).bipolar and not is_stated:
            raise InputError(
                f"{rows[0].source}: on {name}, 0 can be {model.dimension(name).negative_pole} or "
                "neutral. Give --scale 0..1 for the first, or --scale=-1..1 for the second."
            )
    if incomplete:
        warn(
            f"{incomplete[0].place}: left out, as it lacks a text or a label "
            f"({len(incomplete):,} in all)."
        )


def _merged(
    labelled: Sequence[_LabelledRow], dimensions: Sequence[str], *, is_class: bool
) -> dict[str, dict[str, float]]:
    """Give each text's scores. Where its rows disagree, numbers are averaged and classes vote."""
    by_text = defaultdict(list)
    for row in labelled:
        by_text[row.text].append(row)
    merged = {}
    conflicts = []
    for text, rows in by_text.items():
        given = defaultdict(list)
        for row in rows:
            for name, score in (row.scores or dict.fromkeys(dimensions, 0.0)).items():
                given[name].append(score)
        if any(len(set(scores)) > 1 for scores in given.values()):
            conflicts.append(rows)
        agreed = {name: _agreed(scores, is_class=is_class) for name, scores in given.items()}
        if None not in agreed.values():
            merged[text] = {name: score for name, score in agreed.items() if score is not None}

    for first, second, *_ in conflicts[:_MOST_CONFLICTS_LISTED]:
        outcome = "The commonest is used" if is_class else "Their mean is used"
        warn(
            f"{first.row.place} and line {second.row.line}: {first.text[:60]!r} has different "
            f"labels. {outcome if first.text in merged else 'It is left out'}."
        )
    if len(conflicts) > _MOST_CONFLICTS_LISTED:
        warn(f"{len(conflicts) - _MOST_CONFLICTS_LISTED:,} more texts have different labels.")
    return merged


def _agreed(scores: Sequence[float], *, is_class: bool) -> float | None:
    if not is_class:
        return round(fmean(scores), DECIMALS)
    (commonest, votes), *others = Counter(scores).most_common(2)
    return None if others and others[0][1] == votes else commonest
