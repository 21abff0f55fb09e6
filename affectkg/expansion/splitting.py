"""Splitting raw scores over all that gave to them. See "Shares" in docs/method.md."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.provenance import Share
from affectkg.core.splits import WORDNET, Amounts, Giver, GiverKind, Split
from affectkg.expansion.folding import Folding, GiverTable, folded, side_by_side
from affectkg.expansion.rater import Rater, Rating, Signals
from affectkg.expansion.relevance_parts import relevance_parts
from affectkg.expansion.seed_vectors import seed_blocks
from affectkg.expansion.tracing import MainShares

_ROUNDING = 5e-5


@dataclass(frozen=True)
class Accounts:
    """Why some senses have their raw scores on one dimension. Each list has an item for each."""

    shares: list[tuple[Share, ...]]
    """The main ones, which say how a sense is tied to what gave them."""
    splits: list[Split]
    remainders: Floats
    """What the givers leave of the raw scores beyond rounding, which should be nothing."""
    relevance_splits: Sequence[Split | None]


def accounts_of(rater: Rater, traced: Sequence[tuple[Rating, Ints]]) -> list[Accounts]:
    """Account for some senses on each of some dimensions."""
    tallies = [_Tally(rater, rating, senses) for rating, senses in traced]
    tracer = rater.tracer({one.dimension: one.ordinary.after(senses) for one, senses in traced})
    has_weight = np.any([rating.weights for rating, _ in traced], axis=0)
    for seeds in seed_blocks(np.flatnonzero(has_weight)):
        for tally, signals in zip(tallies, tracer(seeds), strict=True):
            tally.add(seeds, signals)
    return [tally.accounts() for tally in tallies]


class _Tally:
    """Collects what the seeds give some senses on one dimension, more than the ordinary word."""

    def __init__(self, rater: Rater, rating: Rating, senses: Ints) -> None:
        self._rater = rater
        self._rating = rating
        self._senses = senses
        self._factors = rating.sense_factors[senses].astype(np.float32)
        givers = [Giver(GiverKind.SEED, placed.seed) for placed in rater.placed_seeds]
        self._by_seed = Folding(givers, len(senses))
        self._sources: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(len(senses)))
        self._main = MainShares(rater, rating, senses)

    def add(self, seeds: Ints, signals: Signals) -> None:
        """Take in some more seeds."""
        weights = self._rating.weights[seeds].astype(np.float32)
        total = functools.reduce(np.add, signals.sources.values())
        amounts = self._rating.ordinary.subtracted(total) * weights
        self._by_seed.add(seeds, amounts * self._factors[:, None])
        for name, own in signals.sources.items():
            self._sources[name] += self._raw_amounts(own @ weights)
        self._main.add(seeds, signals)

    def accounts(self) -> Accounts:
        """Add what the other graphs carried and what the teachers gave, and split relevance."""
        rating, senses = self._rating, self._senses
        sources = self._sources
        graphs = self._rater.by_added_graphs(rating, rating.ordinary.after(senses))
        for name, carried in graphs.items():
            sources[name] = self._raw_amounts(carried)
            sources[WORDNET] -= sources[name]
        shares = self._main.shares()
        tables = [self._by_seed.table()]
        for shift in rating.shifts:
            shares = list(map(_merged, shares, shift.shares(senses)))
            tables.append(folded(shift.givers, shift.split, senses))
            sources[shift.source] += shift.amounts[senses]
        givers = side_by_side(tables)
        relevance_splits: Sequence[Split | None] = [None] * len(senses)
        if rating.topic:
            relevance_splits = _splits(*relevance_parts(rating.topic, senses, self._rater))
        remainders = rating.raw[senses] - givers.totals()
        remainders[np.abs(remainders) < _ROUNDING] = 0
        return Accounts(shares, _splits(givers, sources), remainders, relevance_splits)

    def _raw_amounts(self, weighted_signals: Floats) -> Floats:
        return self._rating.ordinary.subtracted(weighted_signals) * self._factors


def _merged(own: tuple[Share, ...], more: tuple[Share, ...]) -> tuple[Share, ...]:
    return tuple(sorted(own + more, key=lambda share: -abs(share.amount))) if more else own


def _splits(givers: GiverTable, sources: dict[str, Floats]) -> list[Split]:
    names = tuple(sources)
    by_source = np.column_stack(list(sources.values()))
    return [
        Split(of_givers, Amounts(names, of_sources))
        for of_givers, of_sources in zip(givers.rows(), by_source, strict=True)
    ]
