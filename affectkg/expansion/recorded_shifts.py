"""Moving raw scores as a run's lessons say that its corpus, examples and added graphs did."""

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats
from affectkg.core.lessons import Lessons, rows_of, shifts_lesson
from affectkg.core.provenance import CORPUS
from affectkg.core.splits import EXAMPLES, Giver, GiverKind
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.shifts import Shift, corpus_shift


def recorded_shift(lessons: Lessons, source: str, rater: Rater, rating: Rating) -> Shift | None:
    """Be the `Teacher` for one source."""
    dimension = rating.dimension.name
    rows = rows_of(lessons, shifts_lesson(source, dimension))
    if not rows:
        return None
    amounts = rater.knowledge.on_senses(rows, others=np.zeros(len(rating.raw), np.float32))
    if source == CORPUS:
        return corpus_shift(amounts)
    if source == EXAMPLES:  # what each one gave is not kept, since that would list its words
        return _from_groups(source, {Giver(GiverKind.SMALL_EXAMPLES): amounts})
    if not rating.dimension.bipolar:
        return _from_groups(source, {_seeds_of_pole(dimension, 1): amounts})
    poles = {
        _seeds_of_pole(dimension, 1): amounts.clip(min=0),
        _seeds_of_pole(dimension, -1): amounts.clip(max=0),
    }
    return _from_groups(source, poles)


def _seeds_of_pole(dimension: str, sign: int) -> Giver:
    return Giver(GiverKind.SMALL_SEEDS, dimension=dimension, sign=sign)


def _from_groups(source: str, amounts: dict[Giver, Floats]) -> Shift:
    columns = np.column_stack(list(amounts.values()))
    return Shift(
        columns.sum(axis=1),
        shares=lambda senses: [()] * len(senses),
        source=source,
        givers=list(amounts),
        split=lambda senses: sparse.csr_array(columns[senses]),
    )
