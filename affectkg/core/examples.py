"""Texts that a user has labelled, which teach a lexicon as its seeds do."""

from dataclasses import dataclass

NEUTRAL = "neutral"
"""The label of a text that is on no pole."""


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled text. The text is private, as a corpus's sentences are."""

    number: int
    """From 1. Shares cite an example by it."""
    text: str
    scores: dict[str, float]
    """On the dimensions that its label speaks of."""
    is_class: bool = False
    """Whether the label was a pole's name or `neutral`, so that the scores are -1, 0 or 1."""
