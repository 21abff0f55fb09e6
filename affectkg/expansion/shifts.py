"""What moves raw scores after the seeds have set them: a corpus, examples and reviews."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import CORPUS, Channel, Share
from affectkg.core.splits import Giver, GiverKind

_DECIMALS = 2


@dataclass(frozen=True)
class Shift:
    """What one source adds to the raw score of every sense, on one dimension."""

    amounts: Floats
    shares: Callable[[Ints], list[tuple[Share, ...]]]
    """For some senses, the main parts of their amounts."""
    source: str
    givers: Sequence[Giver]
    split: Callable[[Ints], sparse.csr_array]
    """For some senses (rows), what each of the givers (columns) adds to its amount."""


def rounded_shifts(amounts: Floats) -> Floats:
    """Round amounts as a run records them, so that those too small to matter are 0."""
    return amounts.round(_DECIMALS).astype(np.float32)


def corpus_shift(amounts: Floats) -> Shift:
    """Credit the corpus with an amount for each sense."""

    def shares(senses: Ints) -> list[tuple[Share, ...]]:
        rounded = amounts[senses].astype(np.float64).round(DECIMALS).tolist()
        return [
            (Share(None, Channel.CORPUS_USE, amount, ("corpus",)),) if amount else ()
            for amount in rounded
        ]

    return Shift(
        amounts,
        shares,
        source=CORPUS,
        givers=[Giver(GiverKind.CORPUS)],
        split=lambda senses: sparse.csr_array(amounts[senses, None]),
    )
