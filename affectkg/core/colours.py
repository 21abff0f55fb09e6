"""Which colour a pole has. Pages, charts and notebooks all ask here, so that they agree."""

from typing import Literal

from affectkg.core.model import Dimension

Colour = Literal["up", "down", "neither"]
"""Each is also a class of the style sheet."""
HEX_CODES: dict[Colour, str] = {"up": "#1764a0", "down": "#b3470a", "neither": "#56616e"}
"""Blue, orange and grey, for drawings that cannot use the style sheet."""

_UNPLEASANT_POLES = {
    *("anger", "anxiety", "contempt", "disgust", "fear", "guilt", "sadness", "shame"),
    *("bad", "negative", "undesired", "unpleasant"),
}
_NEITHER_PLEASANT_NOR_NOT = {"arousal", "surprise"}


def pole_colour(dimension: Dimension, score: float) -> Colour:
    """Give blue to the desired or pleasant side of a dimension, and orange to the other.

    A high score is taken to be desired, unless its pole is a well-known unpleasant one.

    >>> pole_colour(Dimension("valence", "positive", "negative"), 0.4)
    'up'
    >>> pole_colour(Dimension("fear", "fear"), 0.4)
    'down'
    """
    if not score or dimension.name in _NEITHER_PLEASANT_NOR_NOT:
        return "neither"
    high_is_pleasant = dimension.positive_pole not in _UNPLEASANT_POLES
    return "up" if (score > 0) == high_is_pleasant else "down"
