"""Spreadsheets of decisions."""

from pathlib import Path

from affectkg.decisions import Decision, Verdict
from affectkg.errors import InputError
from affectkg.formats.columns import BLANKS, ROLES
from affectkg.formats.seed_records import parse_number
from affectkg.formats.sheets import Row, body, find_header, read_rows
from affectkg.progress import note

MAX_DECISIONS = 20_000
_SPELLINGS = {
    "decision": "decision, decisions, verdict, action, review",
    "value": "new value, correction",
    "other": "other, other end, block, edge, to",
    "reason": "reason, why, comment, comments, note, notes",
    "author": "author, reviewer, who, by",
}
_ROLES = {
    name: role for name, role in ROLES.items() if role in ("term", "synset", "dimension", "value")
}
_ROLES |= {name: role for role, names in _SPELLINGS.items() for name in names.split(", ")}
_VERDICTS = {
    **dict.fromkeys(["accept", "accepted", "keep", "ok", "yes", "y", "true"], Verdict.ACCEPT),
    **dict.fromkeys(["reject", "rejected", "remove", "drop", "no", "n", "false"], Verdict.REJECT),
    **dict.fromkeys(["set", "change", "corrected"], Verdict.SET),
    **dict.fromkeys(["block", "blocked"], Verdict.BLOCK),
    "undo": Verdict.UNDO,
}


def read_decisions(
    path: Path, *, encoding: str | None = None, sheet: str | None = None
) -> tuple[list[Decision], list[Decision]]:
    """Read a table with a `term` and a `decision` or `value`. A row with neither is passed over.

    Also gives, as if they were set, the values of an export's rows that have no decision.
    """
    rows = read_rows(path, _ROLES, encoding=encoding, sheet=sheet)
    header = find_header(rows, _ROLES)
    names = [] if header is None else rows[header].names
    columns = {_ROLES[name]: at for at, name in reversed(list(enumerate(names))) if name in _ROLES}
    columns |= {role: names.index(role) for role in columns if role in names}
    # In an export, `value` is what the lexicon says, and no decision.
    is_export = "origin" in names
    if (
        header is None
        or "term" not in columns
        or not {"decision", *["value"] * (not is_export)} & columns.keys()
    ):
        raise InputError(f"{path} needs a header with the columns 'term' and 'decision'.")
    if is_export and (
        own := [at for at, name in enumerate(names) if name in ("new value", "correction")]
    ):
        columns["value"], is_export = own[0], False
    rows = list(body(rows, header))
    found = [_decision(row, columns, is_export=is_export) for row in rows]
    unmarked = (
        row for row, decision in zip(rows, found, strict=True) if is_export and not decision
    )
    listed = [one for row in unmarked if (one := _decision(row, columns, is_export=False))]
    decisions = [decision for decision in found if decision]
    if len(decisions) > MAX_DECISIONS:
        raise InputError(f"{path} has more than the limit of {MAX_DECISIONS:,} decisions.")
    if passed := len(found) - len(decisions):
        note(f"{passed:,} of {len(found):,} rows have no decision")
    return decisions, listed


def read_score(text: str) -> float:
    """Read a score with a decimal point or comma."""
    if (score := parse_number(text)) is None:
        raise InputError(
            f"{text!r} is not a number such as -0.5." if text else "Give a value to set."
        )
    return score


def _decision(row: Row, columns: dict[str, int], *, is_export: bool) -> Decision | None:
    cells = {role: row.cell(columns.get(role)) for role in set(_ROLES.values())}
    said, value = ("" if cells[r].lower() in BLANKS else cells[r] for r in ("decision", "value"))
    verdict = _VERDICTS.get(said.lower(), Verdict.SET)
    if not said and (is_export or not value):
        return None
    if said and said.lower() not in _VERDICTS:
        if not any(map(str.isdigit, said)) and not (
            said.lower() == "correct" and value and not is_export
        ):
            raise InputError(
                f"{row.place}: {said!r} is not accept, reject, set, block, undo or a number."
            )
        value = value if said.lower() == "correct" else said
    if verdict is Verdict.ACCEPT and value and not is_export:
        raise InputError(
            f"{row.place}: the row both accepts and gives the value {value}. Clear one."
        )
    try:
        scores = {cells["dimension"]: read_score(value)} if verdict is Verdict.SET else {}
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from None
    return Decision(
        verdict,
        cells["term"],
        cells["synset"],
        scores or dict.fromkeys(filter(None, [cells["dimension"]]), 0.0),
        cells["other"] * (verdict is Verdict.BLOCK),
        author=cells["author"],
        reason=cells["reason"],
        place=row.place,
    )
