"""How much association, sentiment and each indicator count towards success."""

import math
from collections.abc import Mapping, Sequence

from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown, warn
from affectkg.lexicons.arguments import as_list
from affectkg.tracking.columns import DRIVER_COLUMNS, NUMBER_COLUMNS, SCORES

Weights = Mapping[str, float | str] | str | Sequence[str]
"""Weights by name, or each as `NAME=WEIGHT`."""

SCORE_WEIGHTS = {"association": 2.0, "sentiment": 1.0}
INDICATOR_WEIGHT = 0.25
_RESERVED_NAMES = {"period", "brand", *SCORES, *NUMBER_COLUMNS, *DRIVER_COLUMNS}


def indicator_columns(indicators: Sequence[str]) -> dict[str, str]:
    """Name each indicator's column. Programs rely on the table's own names, so those stay."""
    columns = {}
    for name in indicators:
        column = name
        if name.lower() in _RESERVED_NAMES:
            while column in indicators:
                column = f"indicator_{column}"
            warn(f"The indicator {name!r} is {column!r} in the results.")
        columns[name] = column
    return columns


def scaled_weights(given: Weights | None, indicator_columns: Mapping[str, str]) -> dict[str, float]:
    """Weigh each score and each indicator's column, so that the weights' sizes add up to 1.

    An indicator may be given by its own name or by its column's, in any letter case.
    """
    weights = SCORE_WEIGHTS | dict.fromkeys(indicator_columns.values(), INDICATOR_WEIGHT)
    by_name = {**indicator_columns, **{name: name for name in weights}}
    by_name = {normalise(name): weighed for name, weighed in by_name.items()} | by_name
    for name, weight in _pairs(given):
        weighed = by_name.get(name) or by_name.get(normalise(name))
        if weighed is None:
            raise unknown("part to weigh", name, weights)
        try:
            weights[weighed] = float(weight)
        except (TypeError, ValueError):
            raise InputError(f"The weight of {name} must be a number, not {weight!r}.") from None
    total = sum(map(abs, weights.values()))
    if total == 0 or not math.isfinite(total):
        raise InputError("The weights must be finite, and not all zero.")
    return {name: weight / total for name, weight in weights.items()}


def _pairs(given: Weights | None) -> list[tuple[str, float | str]]:
    if isinstance(given, Mapping):
        return list(given.items())
    pairs: list[tuple[str, float | str]] = []
    for written in as_list(given or ()):
        name, equals, weight = str(written).rpartition("=")
        if not equals:
            raise InputError(f"Write {written!r} as NAME=VALUE.")
        pairs.append((name, weight))
    return pairs
