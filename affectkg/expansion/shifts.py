"""What moves raw scores after the seeds have set them: a corpus, examples and reviews."""

from collections.abc import Callable
from dataclasses import dataclass

from affectkg._support.arrays import Floats, Ints
from affectkg.core.provenance import Share


@dataclass(frozen=True)
class Shift:
    """What one source adds to the raw score of every sense, on one dimension."""

    amounts: Floats
    shares: Callable[[Ints], list[tuple[Share, ...]]]
    """For some senses, the largest parts of their amounts."""
