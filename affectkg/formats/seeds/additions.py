"""More seeds for a model that exists: from a file or Python data, or typed as `TERM=VALUE`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path

from affectkg.core.model import Dimension, Model, Seed
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.cells import dimension_name, parse_number
from affectkg.formats.columns import ABOUT, JUDGEMENTS, POLE_SIGNS, POLES
from affectkg.formats.seeds.reading import MAX_SEEDS, SeedSource, read_records
from affectkg.formats.seeds.records import SeedRecord


def read_additions(source: SeedSource, model: Model, existing: Sequence[Seed]) -> list[Seed]:
    """Read seeds, and put them on the model's own dimensions and poles."""
    if isinstance(source, str) and "=" in source and not Path(source).is_file():
        return [_seed_of(_typed_record(source), model, existing)]
    if isinstance(source, str | PathLike) and not Path(source).exists():
        raise InputError(
            f"{source} is neither a file nor a seed. Write a seed as TERM=VALUE or "
            "DIMENSION:TERM=VALUE, such as roomy=good or comfort:roomy=0.8."
        )
    names = {dimension.name for dimension in model.dimensions}
    written = read_records(source, encoding=None, sheet=None, dimensions=names)
    records = list(islice(written, MAX_SEEDS + 1))
    if not 0 < len(records) <= MAX_SEEDS:
        label = source if isinstance(source, str | PathLike) else "The data"
        raise InputError(f"{label} must have from 1 to {MAX_SEEDS:,} seeds.")
    return [_seed_of(record, model, existing) for record in records]


def dimension_and_term(typed: str) -> tuple[str, str]:
    """Split `DIMENSION:TERM`, whose first part may be missing.

    >>> dimension_and_term("Comfort: roomy"), dimension_and_term(":-)")
    (('comfort', 'roomy'), ('', ':-)'))
    """
    dimension, _, term = typed.partition(":")
    if term.strip() and any(map(str.isalpha, dimension)):
        return dimension_name(dimension), term.strip()
    return "", typed.strip()


def _typed_record(typed: str) -> SeedRecord:
    subject, _, value = typed.rpartition("=")
    dimension, term = dimension_and_term(subject)
    if not term or not value.strip():
        raise InputError(f"Write the seed {typed!r} as TERM=VALUE, such as roomy=good.")
    return SeedRecord(f"The seed {typed}", term, dimension=dimension, value=value.strip())


def _seed_of(record: SeedRecord, model: Model, existing: Sequence[Seed]) -> Seed:
    """Work out a seed, whichever cells its dimension, its pole and its number are in."""
    cells = [record.dimension, record.category, record.value or ""]
    number = next((cell for cell in cells[1:] if parse_number(cell) is not None), None)
    words = [dimension_name(cell) for cell in cells if cell and cell != number]
    dimension = _dimension_of(record, words, model, existing)
    side = next((word for word in reversed(words) if word != dimension.name), None)
    if side in (ABOUT, "neutral"):
        category = side
    elif side is None:
        category = ""
    elif sign := _sign_of(side, dimension, model):
        category = "positive" if sign > 0 else "negative"
    else:
        poles = filter(None, [dimension.positive_pole, dimension.negative_pole])
        raise InputError(
            f"{record.place}: {side!r} is no pole of {dimension.name}. "
            f"Give {', '.join(map(repr, poles))}, {ABOUT!r} or a number from -1 to 1."
        )
    value = number if category or number else record.value
    if value and dimension_name(value) == dimension.name:  # as in "elated=joy"
        value = None
    # The dimension is put back afterwards, since a name such as "positive" would read as a pole.
    seed = replace(record, dimension="", category=category, value=value).interpret()
    return replace(seed, dimension=dimension.name)


def _dimension_of(
    record: SeedRecord, words: list[str], model: Model, existing: Sequence[Seed]
) -> Dimension:
    """Take the dimension that is named, or else the only one that can be meant."""
    names = [dimension.name for dimension in model.dimensions]
    if named := next((word for word in words if word in names), None):
        return model.dimension(named)
    side = words[0] if words else ""
    candidates = [one.name for one in model.dimensions if side in _pole_signs(one, model)]
    is_side = candidates or side in (*JUDGEMENTS, ABOUT, "neutral")
    if record.dimension and (len(words) > 1 or not is_side):
        raise InputError(f"{record.place}: {unknown('dimension', side, names)}")
    if not candidates:
        candidates = [POLES[side][0]] if side in POLES and POLES[side][0] in names else names
    term = normalise(record.term)
    seeded = {seed.dimension for seed in existing if seed.label == term}
    candidates = [name for name in candidates if name in seeded] or candidates
    if len(candidates) > 1:
        raise InputError(
            f"{record.place}: {record.term or record.synset!r} can be for "
            f"{' or '.join(candidates[:8])}. Name its dimension, as in {candidates[0]}:TERM=VALUE."
        )
    return model.dimension(candidates[0])


def _sign_of(pole: str, dimension: Dimension, model: Model) -> int:
    """Give the side of a pole by the dimension's own name for it, or a usual one; else 0."""
    usual = POLE_SIGNS[pole] if pole in JUDGEMENTS else 0
    return _pole_signs(dimension, model).get(pole, usual)


def _pole_signs(dimension: Dimension, model: Model) -> dict[str, int]:
    signs = {}
    for sign in (1, -1) if dimension.bipolar else (1,):
        signs[dimension_name(dimension.pole(sign))] = sign
        signs[dimension_name(model.pole_label(dimension, sign))] = sign
    return signs
