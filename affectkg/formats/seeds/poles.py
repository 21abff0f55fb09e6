"""The poles that a file names on a dimension of its own, such as cheap and overpriced on price."""

import difflib
from collections import defaultdict
from dataclasses import replace

from affectkg.core.terms import normalise
from affectkg.errors import InputError, warn
from affectkg.formats.cells import MAX_NAME_LENGTH, dimension_name, parse_number
from affectkg.formats.columns import ABOUT, JUDGEMENTS, POLE_SIGNS, POLES
from affectkg.formats.seeds.records import SeedRecord

_MISSPELLING_SIMILARITY = 0.8

PoleNames = dict[int, str]
"""The names of one dimension's poles, by their signs."""


def with_signed_values(records: list[SeedRecord]) -> tuple[list[SeedRecord], dict[str, PoleNames]]:
    """Give each seed of a named pole that pole's sign. Also give the names, by dimension."""
    by_pole: dict[str, dict[str, list[SeedRecord]]] = defaultdict(lambda: defaultdict(list))
    records = list(map(_with_pole_as_category, records))
    for record in records:
        if pole := _pole_of(record):
            by_pole[dimension_name(record.dimension)][pole].append(record)
    signs = {dimension: _signs(dimension, poles) for dimension, poles in by_pole.items()}
    signed = []
    for record in records:
        sign = signs.get(dimension_name(record.dimension), {}).get(_pole_of(record))
        signed.append(_on_side(record, sign) if sign else record)
    return signed, {dimension: _names(of_poles) for dimension, of_poles in signs.items()}


def _with_pole_as_category(record: SeedRecord) -> SeedRecord:
    """Read "good" in `friendly,service,good` as a pole, though it is in the column of values."""
    value = normalise(record.value or "")
    if record.dimension and value in JUDGEMENTS and not _pole_of(record):
        return replace(record, category=value, value=None)
    return record


def _pole_of(record: SeedRecord) -> str:
    """Give the name of a seed's pole, if it has one beside its dimension."""
    dimension = dimension_name(record.dimension)
    category = dimension_name(record.category)
    if not dimension or dimension in POLES or record.is_about:
        return ""
    is_pole = category != "neutral" and parse_number(category) is None
    return category if is_pole else ""


def _signs(dimension: str, poles: dict[str, list[SeedRecord]]) -> dict[str, int]:
    """Tell each pole's side: by its name or its seeds' values, or else by the other pole."""
    if close := difflib.get_close_matches(ABOUT, poles, n=1, cutoff=_MISSPELLING_SIMILARITY):
        pole = close[0]
        raise InputError(
            f"{poles[pole][0].place}: did you mean {ABOUT!r}? If {pole!r} is a pole, rename it."
        )
    stated = {pole: _stated_sign(pole, records) for pole, records in poles.items()}
    signs = {pole: sign for pole, sign in stated.items() if sign}
    unsigned = [pole for pole, sign in stated.items() if sign is None]
    if not unsigned:
        return signs
    place = poles[unsigned[-1]][0].place
    if len(poles) > 2:
        listed = ", ".join(repr(pole[:MAX_NAME_LENGTH]) for pole in list(poles)[:5])
        raise InputError(
            f"{place}: {dimension} has {len(poles)} poles ({listed}), and a dimension has two at "
            "most. Correct the names, or give each seed a value from -1 to 1."
        )
    if not signs:
        signs[unsigned.pop(0)] = 1
        if unsigned:
            warn(
                f"{place}: on {dimension}, {next(iter(signs))!r} is the pole +1 as it comes first, "
                f"and {unsigned[0]!r} is -1. To turn that round, put {unsigned[0]!r} first."
            )
    return signs | dict.fromkeys(unsigned, -next(iter(signs.values())))


def _stated_sign(pole: str, records: list[SeedRecord]) -> int | None:
    """Give None if nothing tells a pole's side, and 0 if its seeds are on no one side."""
    values = [normalise(record.value) for record in records if record.value]
    signs = {POLE_SIGNS.get(value) or _sign(parse_number(value) or 0) for value in values} - {0}
    if pole in JUDGEMENTS or (pole in POLE_SIGNS and not values):  # a high price may be -1
        return POLE_SIGNS[pole]
    if not values:
        return None
    return signs.pop() if len(signs) == 1 else 0


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _on_side(record: SeedRecord, sign: int) -> SeedRecord:
    """Put a seed under the general name of its side. A number of its own stays its strength."""
    value = None if POLE_SIGNS.get(normalise(record.value or "")) == sign else record.value
    return replace(record, category="positive" if sign > 0 else "negative", value=value)


def _names(signs: dict[str, int]) -> PoleNames:
    """A side that has several names, such as degrees of one feeling, takes none of them."""
    sides = list(signs.values())
    return {
        sign: pole
        for pole, sign in signs.items()
        if sides.count(sign) == 1 and len(pole) <= MAX_NAME_LENGTH
    }
