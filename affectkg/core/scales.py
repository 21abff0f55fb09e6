"""Somebody's ratings as a file gives them, and the scales that bring them into -1..1."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

import polars as pl

from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import UNSTATED_LICENCE
from affectkg.errors import InputError, unknown, warn

SCHEMA = {
    **dict.fromkeys(["term", "synset", "pos", "dimension"], pl.String),
    "number": pl.Float64,
    **dict.fromkeys(["original", "place"], pl.String),
}
KEYS = ["term", "synset", "pos"]
_POLARITIES = ("valence", "desirability", "polarity", "sentiment")
_CENTRED_ABOVE_ZERO = ("arousal", "dominance")
"""On 1..9 these run from calm to excited, and on 0..4 from none to much."""
_LARGEST_POINT = 1e9
_REPORTED = 10


@dataclass(frozen=True)
class Scale:
    """The numbers that become -1 (if there is a `low` below `neutral`), 0 and 1."""

    low: float
    neutral: float
    high: float

    def __str__(self) -> str:
        return "..".join(
            f"{point:g}" for point in dict.fromkeys([self.low, self.neutral, self.high])
        )

    @property
    def bipolar(self) -> bool:
        """Whether it has a side below neutral."""
        return self.low < self.neutral

    @classmethod
    def parse(cls, text: str, dimension: str) -> "Scale":
        """Read `LOW..HIGH` or `LOW..NEUTRAL..HIGH`."""
        try:
            points = [float(part) for part in re.split(r"\.\.|:|,|(?<=\d)-(?=\d)", text)]
        except ValueError:
            points = []
        rising = points == sorted(points) and all(abs(point) < _LARGEST_POINT for point in points)
        if len(points) not in (2, 3) or not rising or points[-2] == points[-1]:
            raise InputError(f"Write the scale {text!r} as LOW..HIGH or LOW..NEUTRAL..HIGH.")
        if len(points) == 3:
            return cls(*points)
        low, high = points
        if low < 0 < high:
            return cls(low, 0, high)
        if dimension in _POLARITIES or (dimension in _CENTRED_ABOVE_ZERO and low > 0):
            return cls(low, (low + high) / 2, high)
        return cls(low, low, high)


@dataclass(frozen=True)
class FileRatings:
    """The ratings that were read from a file, still on the file's own scale."""

    table: pl.DataFrame
    """It has the columns of `SCHEMA`. Empty text means that a key is not given."""
    format: str
    scales: Mapping[str, Scale] = field(default_factory=dict)
    """For the dimensions whose scale the format fixes."""
    title: str | None = None
    licence: str = UNSTATED_LICENCE
    language: str = "en"
    sparse: bool = False
    """Whether a zero only says that there is no rating."""
    forms: Mapping[str, Set[str]] = field(default_factory=dict)
    """The inflected forms that the file lists for each term."""

    def joined(self, other: "FileRatings") -> "FileRatings":
        """Add another part of the same lexicon."""
        forms = {term: {*own, *self.forms.get(term, ())} for term, own in other.forms.items()}
        table = pl.concat([self.table, other.table])
        return replace(self, table=table, forms={**self.forms, **forms})

    def share_rated_in(self, other: "FileRatings") -> float:
        """Work out which part of these ratings the other listing has too, whatever the values."""
        both = self.table.join(other.table, on=[*KEYS, "dimension"], how="semi")
        return len(both) / max(len(self.table), 1)

    def scaled(self, given: Mapping[str, str]) -> tuple[pl.DataFrame, dict[str, Scale]]:
        """Add a column `score`. `given` has scales by dimension, or under "" for all."""
        scales = self._all_scales(given)

        def point(name: str) -> pl.Expr:
            points = {dimension: float(getattr(scale, name)) for dimension, scale in scales.items()}
            return pl.col("dimension").replace_strict(points, return_dtype=pl.Float64)

        number = pl.col("number")
        neutral = point("neutral")
        outside = self.table.filter(~number.is_between(point("low"), point("high")))
        for row in outside.head(1).iter_rows(named=True):
            scale = scales[row["dimension"]]
            raise InputError(
                f"{row['place']}: {row['original']} is outside {scale.low:g}..{scale.high:g}. "
                f"State the scale, as in --scale 1..9, or pick columns with --column."
            )
        reach = (
            pl.when(number < neutral)
            .then(neutral - point("low"))
            .otherwise(point("high") - neutral)
        )
        return self.table.with_columns(score=(number - neutral) / reach), scales

    def _all_scales(self, given: Mapping[str, str]) -> dict[str, Scale]:
        """Take each scale from the user, else from the format, else take it as -1..1 or 0..1."""
        lowest = self.table.group_by("dimension", maintain_order=True).agg(pl.col("number").min())
        if strays := given.keys() - {"", *lowest["dimension"]}:
            raise unknown("dimension", min(strays), lowest["dimension"])
        scales = {}
        for name, least in lowest.iter_rows():
            usual = Scale(-1 if least < 0 or name == "valence" else 0, 0, 1)
            stated = given.get(name) or given.get("")
            scales[name] = Scale.parse(stated, name) if stated else self.scales.get(name, usual)
        return scales


def merge_repeats(table: pl.DataFrame) -> pl.DataFrame:
    """Average the rows that rate one thing on one dimension, and report them."""
    merged = table.group_by(*KEYS, "dimension", maintain_order=True).agg(
        pl.col("score").mean().round(DECIMALS) + 0.0,  # which turns -0.0 into 0.0
        pl.col("original").str.join("; "),
        rows=pl.len(),
        differ=pl.col("score").n_unique() > 1,
        place=pl.col("place").head(3),
    )
    repeated = merged.filter(pl.col("rows") > 1)
    conflicts = repeated.filter("differ")
    for row in conflicts.head(_REPORTED).iter_rows(named=True):
        warn(
            f"{' and '.join(dict.fromkeys(row['place']))}: {row['term'] or row['synset']!r} has "
            f"different values on {row['dimension']} ({row['original'][:60]}); their mean is used."
        )
    if len(conflicts) > _REPORTED:
        warn(f"{len(conflicts) - _REPORTED:,} more conflicts were averaged in the same way.")
    if same := repeated.filter(~pl.col("differ"))["term"].unique(maintain_order=True).to_list():
        warn(f"Listed twice with the same value: {', '.join(same[:5])} ({len(same):,} in all).")
    return merged.drop("rows", "differ", "place")
