"""Splitting raw scores over all that gave to them. See "Shares" in docs/method.md."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.provenance import Share
from affectkg.core.splits import Amounts, Giver, GiverKind, Split
from affectkg.expansion.folding import Folding, GiverTable, folded, side_by_side
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.relevance_parts import relevance_parts
from affectkg.expansion.seed_vectors import seed_blocks
from affectkg.expansion.tracing import MainShares


@dataclass(frozen=True)
class Accounts:
    """Why some senses have their raw scores on one dimension. Each list has an item for each."""

    shares: list[tuple[Share, ...]]
    """The main ones, which say how a sense is tied to what gave them."""
    splits: list[Split]
    remainders: Floats
    """What the givers leave of the raw scores, which is only the error of rounding."""
    relevance_splits: Sequence[Split | None]


def accounts_of(rater: Rater, traced: Sequence[tuple[Rating, Ints]]) -> Iterator[Accounts]:
    """Account for some senses on each of some dimensions."""
    for (rating, senses), (from_seeds, main) in zip(
        traced, _follow_seeds(rater, traced), strict=True
    ):
        shares = main.shares()
        tables = [from_seeds.table()]
        sources = _seed_sources(rater, rating, senses)
        for shift in rating.shifts:
            shares = [own + more for own, more in zip(shares, shift.shares(senses), strict=True)]
            tables.append(folded(shift.givers, shift.split, senses))
            sources[shift.source] += shift.amounts[senses]
        givers = side_by_side(tables)
        relevance_splits: Sequence[Split | None] = [None] * len(senses)
        if rating.topic:
            relevance_splits = _splits(*relevance_parts(rating.topic, senses, rater))
        yield Accounts(
            shares=[tuple(sorted(own, key=lambda share: -abs(share.amount))) for own in shares],
            splits=_splits(givers, sources),
            remainders=rating.raw[senses] - givers.totals(),
            relevance_splits=relevance_splits,
        )


def _follow_seeds(
    rater: Rater, traced: Sequence[tuple[Rating, Ints]]
) -> list[tuple[Folding, MainShares]]:
    """Work out what each seed gives each sense, more than it gives the ordinary word."""
    givers = [Giver(GiverKind.SEED, placed.seed) for placed in rater.placed_seeds]
    results = [
        (Folding(givers, len(senses)), MainShares(rater, rating, senses))
        for rating, senses in traced
    ]
    tracer = rater.tracer({one.dimension: one.ordinary.after(senses) for one, senses in traced})
    has_weight = np.any([rating.weights for rating, _ in traced], axis=0)
    for seeds in seed_blocks(np.flatnonzero(has_weight)):
        for (rating, senses), (folding, main), signals in zip(
            traced, results, tracer(seeds), strict=True
        ):
            amounts = rating.ordinary.subtracted(signals.total)
            amounts *= rating.weights[seeds].astype(np.float32)
            amounts *= rating.sense_factors[senses, None]
            folding.add(seeds, amounts)
            main.add(seeds, signals)
    return results


def _seed_sources(rater: Rater, rating: Rating, senses: Ints) -> defaultdict[str, Floats]:
    """Split what all seeds together give by the source that carried it."""
    sources: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(len(senses)))
    for name, signals in rater.by_source(rating, rating.ordinary.after(senses)).items():
        sources[name] += rating.ordinary.subtracted(signals) * rating.sense_factors[senses]
    return sources


def _splits(givers: GiverTable, sources: dict[str, Floats]) -> list[Split]:
    names = tuple(sources)
    by_source = np.column_stack(list(sources.values()))
    return [
        Split(of_givers, Amounts(names, of_sources))
        for of_givers, of_sources in zip(givers.rows(), by_source, strict=True)
    ]
