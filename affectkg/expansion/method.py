"""Old names, until their callers have moved."""

from affectkg.expansion.expanding import expand, repeat, repeat_steered
from affectkg.expansion.replaying import as_ratings, rate, rate_everything, replayed
from affectkg.expansion.settings import METHODS
from affectkg.expansion.steering import steered

__all__ = [
    "METHODS",
    "as_ratings",
    "expand",
    "rate",
    "rate_everything",
    "repeat",
    "repeat_steered",
    "replayed",
    "steered",
]
