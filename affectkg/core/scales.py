"""Somebody's ratings as a file gives them, and the scales that bring them into -1..1."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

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
_CENTRED_SCALES = (
    "arousal",
    "dominance",
)  # on 1..9 from calm to excited, on 0..4 from none to much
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
        rising = points == sorted(points) and all(abs(point) < 1e9 for point in points)
        if len(points) not in (2, 3) or not rising or points[-2] == points[-1]:
            raise InputError(f"Write the scale {text!r} as LOW..HIGH or LOW..NEUTRAL..HIGH.")
        if len(points) == 3:
            return cls(*points)
        low, high = points
        centred = dimension in _POLARITIES or (dimension in _CENTRED_SCALES and low > 0)
        return cls(low, 0 if low < 0 < high else (low + high) / 2 if centred else low, high)


@dataclass(frozen=True)
class Listing:
    """`table` has the columns of `SCHEMA`. Empty text means that a key is not given."""

    table: pl.DataFrame
    format: str
    scales: Mapping[str, Scale] = field(default_factory=dict)
    """For the dimensions whose scale the format fixes."""
    title: str | None = None
    licence: str = UNSTATED_LICENCE
    language: str = "en"
    sparse: bool = False
    """Whether a zero only says that there is no rating."""

    def scaled(self, given: Mapping[str, str]) -> tuple[pl.DataFrame, dict[str, Scale]]:
        """Add a column `score`. `given` has scales by dimension, or under "" for all."""
        lowest = self.table.group_by("dimension", maintain_order=True).agg(pl.col("number").min())
        if strays := given.keys() - {"", *lowest["dimension"]}:
            raise unknown("dimension", min(strays), lowest["dimension"])
        scales = {}
        for name, least in lowest.iter_rows():
            usual = Scale(-1 if least < 0 or name == "valence" else 0, 0, 1)
            stated = given.get(name) or given.get("")
            scales[name] = Scale.parse(stated, name) if stated else self.scales.get(name, usual)

        def point(name: str) -> pl.Expr:
            points = {dimension: float(getattr(scale, name)) for dimension, scale in scales.items()}
            return pl.col("dimension").replace_strict(points, return_dtype=pl.Float64)

        number, neutral = pl.col("number"), point("neutral")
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


def merge_repeats(table: pl.DataFrame) -> pl.DataFrame:
    """Average the rows that rate one thing on one dimension, and report them."""
    merged = table.group_by(*KEYS, "dimension", maintain_order=True).agg(
        pl.col("score").mean().round(DECIMALS) + 0.0,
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
