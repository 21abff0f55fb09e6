"""The methods' parameters. A run records all of them, and docs/method.md explains each."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Dimension
from affectkg.errors import InputError, unknown

METHODS = ("diffusion", "proximity")
SENSE_RULES = ("agreement", "cluster", "fixed", "all")
_FRACTIONS = (
    "register",
    "bipolar_own_weight",
    "one_sided_own_weight",
    "carry",
    "seed_sense_cut",
    "min_confidence",
)
_ABOVE_ZERO = ("ridge", "foreign_ridge", "steps", "resamples", "shares", "neighbours")
_LARGEST = 1000


@dataclass(frozen=True)
class Settings:
    """The defaults were chosen on the development sets named in docs/method.md."""

    senses: str = "agreement"
    seed_sense_cut: float = 0.6
    learned_similarity: int = 1
    gloss_weight: float = 1.4
    ridge: float = 3.0
    foreign_ridge: float = 1.0
    bipolar_own_weight: float = 0.35
    one_sided_own_weight: float = 0.65
    carry: float = 0.8
    steps: int = 8
    impulse: float = 4.0
    corpus_weight: float = 0.5
    register: float = 0.12
    neighbours: int = 10
    rounds: int = 3
    resamples: int = 16
    bipolar_band: float = 0.35
    one_sided_band: float = 0.45
    min_confidence: float = 0.75
    shares: int = 3
    rate_groups: int = 0
    size: int = 0

    @classmethod
    def parse(cls, values: Mapping[str, str | float]) -> "Settings":
        """Make settings from what a user typed or a run recorded."""
        defaults = asdict(cls())
        parsed: dict[str, Any] = {}
        for name, value in values.items():
            if name not in defaults:
                raise unknown("setting", name, defaults)
            if name == "senses":
                if value not in SENSE_RULES:
                    raise unknown("rule for senses", str(value), SENSE_RULES)
                parsed[name] = value
            else:
                parsed[name] = _number(name, value, type(defaults[name]))
        return cls(**parsed)

    def own_weight(self, dimension: Dimension) -> float:
        """Pick the part of a sense's score that passes the graph by."""
        return self.bipolar_own_weight if dimension.bipolar else self.one_sided_own_weight

    def band(self, dimension: Dimension) -> float:
        """Pick the neutral band for a dimension."""
        return self.bipolar_band if dimension.bipolar else self.one_sided_band


def _number(name: str, value: str | float, kind: type) -> float:
    largest = 1 if name in _FRACTIONS else 10**7 if name == "size" else _LARGEST
    try:
        number = round(float(value), DECIMALS)  # as the run will record it
    except ValueError:
        number = -1
    if (
        not 0 <= number <= largest
        or (kind is int and number % 1)
        or (name in _ABOVE_ZERO and not number)
    ):
        raise InputError(
            f"The setting {name} must be a {'whole ' * (kind is int)}number "
            f"{'above' if name in _ABOVE_ZERO else 'from'} 0 up to {largest:,}, not {value!r}."
        )
    return int(number) if kind is int else number
