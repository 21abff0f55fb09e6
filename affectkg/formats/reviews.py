"""Spreadsheets of decisions."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from affectkg._support.progress import note
from affectkg.core.reviews import Decision, Verdict
from affectkg.errors import InputError
from affectkg.formats.cells import parse_number
from affectkg.formats.columns import BLANKS, ROLES
from affectkg.formats.tables.layout import body, find_header
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.rows import Row
from affectkg.formats.tables.sources import TableSource, source_name

MAX_DECISIONS = 20_000
_CORRECTIONS = ("new value", "correction")
_SPELLINGS = {
    "decision": "decision, decisions, verdict, action, review",
    "value": ", ".join(_CORRECTIONS),
    "current": "current, current value",
    "other": "other, other end, block, edge, to",
    "reason": "reason, why, comment, comments, note, notes",
    "author": "author, reviewer, who, by",
}
_ROLES = {
    name: role for name, role in ROLES.items() if role in ("term", "synset", "dimension", "value")
}
_ROLES |= {name: role for role, names in _SPELLINGS.items() for name in names.split(", ")}
_CELLS = frozenset(_ROLES.values())
_VERDICTS = {
    **dict.fromkeys(["accept", "accepted", "keep", "ok", "yes", "y", "true"], Verdict.ACCEPT),
    **dict.fromkeys(["reject", "rejected", "remove", "drop", "no", "n", "false"], Verdict.REJECT),
    **dict.fromkeys(["set", "change", "corrected"], Verdict.SET),
    **dict.fromkeys(["block", "blocked"], Verdict.BLOCK),
    "undo": Verdict.UNDO,
}


@dataclass(frozen=True)
class ShownValue:
    """A cell that shows what the lexicon says. A change to it is no decision."""

    place: str
    term: str
    synset: str
    dimension: str
    score: float


class DecisionSheet(NamedTuple):
    """What a spreadsheet of decisions holds."""

    decisions: list[Decision]
    shown: list[ShownValue]
    """From the rows that leave a value as it is, or accept it."""
    faults: list[str]
    """A message for each row that cannot be read."""
    places: list[str]
    """Of all rows, in their order."""

    def in_order(self, messages: Iterable[str]) -> list[str]:
        """Sort messages that start with a row's place."""
        positions = {place: position for position, place in enumerate(self.places)}

        def position(message: str) -> int:
            # A file's name may hold ": " too, so each longer start of the message is tried.
            starts = accumulate(message.split(": "), "{}: {}".format)
            return next((positions[start] for start in starts if start in positions), 0)

        return sorted(messages, key=position)


def read_decisions(
    source: TableSource, *, encoding: str | None = None, sheet: str | None = None
) -> DecisionSheet:
    """Read a table with a `term` and a `decision` or `value`. A row with neither is passed over."""
    rows = read_rows(source, _ROLES, encoding=encoding, sheet=sheet)
    name = source_name(source)
    header = find_header(rows, _ROLES)
    columns = {} if header is None else _columns(rows[header].names)
    if header is None or "term" not in columns or not {"decision", "value"} & columns.keys():
        raise InputError(f"{name} needs a header with the columns 'term' and 'decision'.")
    rows = list(body(rows, header))
    found = DecisionSheet([], [], [], [row.place for row in rows])
    for row in rows:
        cells = _cells(row, columns)
        try:
            decision = _decision(cells, row.place)
            if cells["current"] and (decision is None or decision.verdict is Verdict.ACCEPT):
                about = cells["term"], cells["synset"], cells["dimension"]
                found.shown.append(ShownValue(row.place, *about, read_score(cells["current"])))
        except InputError as error:
            found.faults.append(f"{row.place}: {error}")
            continue
        if decision:
            found.decisions.append(decision)
    if len(found.decisions) > MAX_DECISIONS:
        raise InputError(f"{name} has more than the limit of {MAX_DECISIONS:,} decisions.")
    if passed := len(rows) - len(found.decisions) - len(found.faults):
        note(f"{passed:,} of {len(rows):,} rows have no decision")
    return found


def read_score(text: str) -> float:
    """Read a score with a decimal point or comma."""
    if not text:
        raise InputError("Give a value to set.")
    score = parse_number(text)
    if score is None:
        raise InputError(f"{text!r} is not a number such as -0.5.")
    return score


def _columns(names: list[str]) -> dict[str, int]:
    """Find each role's column: the one that has its very name, or else the first."""
    columns: dict[str, int] = {}
    for column, name in enumerate(names):
        if name in _ROLES:
            role = _ROLES[name]
            columns.setdefault(role, names.index(role) if role in names else column)
    if "origin" in names and "value" in columns:  # an export, whose value is the lexicon's
        corrections = [column for column, name in enumerate(names) if name in _CORRECTIONS]
        exported = columns.pop("value")
        if exported not in corrections:
            columns["exported"] = exported
            columns["current"] = exported
        if corrections:
            columns["value"] = corrections[0]
    return columns


def _cells(row: Row, columns: dict[str, int]) -> dict[str, str]:
    cells = {role: row.cell(columns.get(role)) for role in (*_CELLS, "exported")}
    for role in ("decision", "value", "current", "exported", "other"):
        if cells[role].lower() in BLANKS:
            cells[role] = ""
    return cells


def _decision(cells: dict[str, str], place: str) -> Decision | None:
    said = cells["decision"]
    value = cells["value"]
    if not said and not value:
        return None
    if not cells["term"]:
        raise InputError("the row has a decision but no term. Name the word, or clear the row.")
    verdict = _VERDICTS.get(said.lower())
    if verdict is None:
        verdict = Verdict.SET
        value = _value_to_set(said, value)
    if verdict is Verdict.SET:
        scores = {cells["dimension"]: read_score(value or cells["exported"])}
    elif value:
        raise InputError(f"the row both says {said!r} and gives the value {value}. Clear one.")
    else:
        scores = {cells["dimension"]: 0.0} if cells["dimension"] else {}
    return Decision(
        verdict,
        cells["term"],
        cells["synset"],
        scores,
        cells["other"] if verdict is Verdict.BLOCK else "",
        author=cells["author"],
        reason=cells["reason"],
        place=place,
    )


def _value_to_set(said: str, value: str) -> str:
    """Take the value of a row whose decision is empty or a number."""
    # Alone, "correct" could mean that the value is right.
    if not said or (said.lower() == "correct" and value):
        return value
    if not any(map(str.isdigit, said)):
        raise InputError(f"{said!r} is not accept, reject, set, block, undo or a number.")
    if value and read_score(value) != read_score(said):
        raise InputError(f"the row gives two values, {said} and {value}. Clear one.")
    return said
