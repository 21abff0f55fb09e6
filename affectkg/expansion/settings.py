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
    "affect_weight",
    "plain_shrinkage",
    "bipolar_own_weight",
    "one_sided_own_weight",
    "carry",
    "seed_sense_cut",
    "min_confidence",
    "min_relevance",
    "wordnet_edges",
)
_ABOVE_ZERO = ("ridge", "foreign_ridge", "steps", "resamples", "shares", "neighbours")
_OFF_UNLESS_RECORDED = {"affect_weight": 0, "plain_shrinkage": 0}  # older runs lack them
_FORMER_DEFAULTS = {"corpus_weight": 0.5}  # of the runs that lack those
_LARGEST = 1000
_MOST_SHARES = 100  # of the seeds, examples and reviews each; the named queries read 300 in all
_LARGEST_SIZE = 10**7


@dataclass(frozen=True)
class ExpansionSettings:
    """The parameters of an expansion. Stored runs have these names, so they cannot change.

    The defaults were chosen on the development sets named in docs/method.md.
    """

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
    wordnet_edges: int = 1
    corpus_weight: float = 1.0
    corpus_words_only: int = 0
    register: float = 0.12
    affect_weight: float = 0.7
    plain_shrinkage: float = 1.0
    neighbours: int = 10
    rounds: int = 3
    resamples: int = 16
    bipolar_band: float = 0.35
    one_sided_band: float = 0.45
    min_confidence: float = 0.75
    min_relevance: float = 0.38
    shares: int = 3
    rate_groups: int = 0
    size: int = 0

    @classmethod
    def parse(cls, values: Mapping[str, str | float]) -> "ExpansionSettings":
        """Make settings from names and values. The rest keep their defaults."""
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
                parsed[name] = _number(name, value, whole=isinstance(defaults[name], int))
        return cls(**parsed)

    @classmethod
    def recorded(cls, parameters: Mapping[str, str | float]) -> "ExpansionSettings":
        """Make the settings of a stored run."""
        shares = min(float(parameters.get("shares", cls.shares)), _MOST_SHARES)
        return cls.parse({**_OFF_UNLESS_RECORDED, **parameters, "shares": shares})

    @classmethod
    def renewed(cls, parameters: Mapping[str, str | float]) -> "ExpansionSettings":
        """Make today's settings from another release's, keeping what its user chose."""
        defaults = asdict(cls())
        former = {} if _OFF_UNLESS_RECORDED.keys() <= parameters.keys() else _FORMER_DEFAULTS
        chosen = {
            name: value
            for name, value in parameters.items()
            if name in defaults and value != former.get(name)
        }
        return cls.recorded(defaults | chosen)

    def own_weight(self, dimension: Dimension) -> float:
        """Pick the part of a sense's score that comes from its own vectors, not from the graph."""
        return self.bipolar_own_weight if dimension.bipolar else self.one_sided_own_weight

    def band(self, dimension: Dimension) -> float:
        """Pick the distance from zero within which a raw score is neutral."""
        return self.bipolar_band if dimension.bipolar else self.one_sided_band


def choose_settings(
    method: str, *, size: int | None, senses: str | None, others: Mapping[str, str | float]
) -> ExpansionSettings:
    """Make a new run's settings from the two that have options of their own, and the others."""
    if size is not None and size < 1:
        raise InputError(f"The size must be at least 1, not {size}.")
    if "size" in others or "senses" in others:
        raise InputError("Give the size and the senses by their own options, not as settings.")
    default_rule = "fixed" if method == "proximity" else ExpansionSettings.senses
    return ExpansionSettings.parse({"size": size or 0, "senses": senses or default_rule, **others})


def _number(name: str, value: str | float, *, whole: bool) -> float:
    largest = _largest_value(name)
    kind = "whole number" if whole else "number"
    start = "above 0" if name in _ABOVE_ZERO else "from 0"
    refusal = InputError(
        f"The setting {name} must be a {kind} {start} up to {largest:,}, not {value!r}."
    )
    try:
        number = round(float(value), DECIMALS)  # as the run will record it
    except ValueError:
        raise refusal from None
    if not 0 <= number <= largest or (number == 0 and name in _ABOVE_ZERO):
        raise refusal
    if whole and not number.is_integer():
        raise refusal
    return int(number) if whole else number


def _largest_value(name: str) -> int:
    if name in _FRACTIONS:
        return 1
    return {"size": _LARGEST_SIZE, "shares": _MOST_SHARES}.get(name, _LARGEST)
