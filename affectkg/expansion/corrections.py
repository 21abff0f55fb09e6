"""How a correction or a rejection moves the senses around it. See "Reviews" in docs/method.md."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Seed
from affectkg.core.provenance import Channel, Share
from affectkg.core.splits import REVIEWS, Giver, GiverKind
from affectkg.expansion.placed_reviews import PlacedReviews, largest_shares
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.review_neighbours import linked_senses, similar_senses
from affectkg.expansion.seeding import PlacedSeed
from affectkg.expansion.shifts import Shift
from affectkg.expansion.tracing import edges_along

# Closeness grows from 0 to `_SIMILAR_CLOSENESS` between these similarities. A word that is rejected
# from a topic stands for a field of words that do not belong, so that reaches further among the
# senses that are no more relevant than it is.
_SIMILARITIES = [0.4, 0.9]
_OFF_TOPIC_SIMILARITIES = [0.3, 0.55]
_SAME_RELEVANCE = 0.1
_SIMILAR_CLOSENESS = 0.7
_NEARLY_ONE = 0.995  # a score of 1 has no finite raw score
_LEAST_RESIDUAL = 0.02  # a smaller correction is not worth a search for its neighbours
_NO_SIDE = 0.15  # a raw score within this lies on neither side


def correction_shift(reviews: Sequence[PlacedSeed], rater: Rater, rating: Rating) -> Shift | None:
    """Move the senses that are close to a corrected word or sense towards its new value."""
    own = [review for review in reviews if review.seed.dimension == rating.dimension.name]
    if all(review.seed.accepted for review in own):
        return None
    placed = PlacedReviews.of(own, rater, rating)
    pairs = _neighbours(placed, rater, rating)
    if pairs.is_empty():
        return None
    senses = pairs["sense"].to_numpy()
    amounts = _amounts(placed, pairs, rating)
    moves = pairs.with_columns(amount=amounts.round(DECIMALS)).filter(pl.col("amount") != 0)
    totals = np.bincount(senses, amounts, minlength=len(rating.raw)).astype(np.float32)
    by_review = sparse.csr_array(
        (amounts, (senses, pairs["review"].to_numpy())), (len(totals), len(placed.seeds))
    )
    return Shift(
        totals,
        lambda traced: _shares(moves, traced, placed.seeds, rater),
        source=REVIEWS,
        givers=[Giver(GiverKind.SEED, seed) for seed in placed.seeds],
        split=lambda traced: by_review[traced],
    )


def _neighbours(reviews: PlacedReviews, rater: Rater, rating: Rating) -> pl.DataFrame:
    """List the senses that each correction may move, each as an antonym or else at its closest."""
    is_change = np.abs(reviews.values - reviews.scores) >= _LEAST_RESIDUAL
    rows = np.flatnonzero(is_change & ~reviews.accepted)
    corrected = reviews.senses[rows]
    row_among_all = pl.lit(rows).gather(pl.col("review")).alias("review")
    linked = linked_senses(rater, corrected).with_columns(row_among_all)
    ramp = _OFF_TOPIC_SIMILARITIES if rating.dimension.is_topical else _SIMILARITIES
    similar = similar_senses(rater, corrected, least=ramp[0]).with_columns(row_among_all)
    pairs = (
        pl.concat([linked, _with_closeness(similar, reviews, rating)], how="diagonal_relaxed")
        .sort(pl.col("closeness") > 0, -pl.col("closeness").abs(), maintain_order=True)
        .unique(["sense", "review"], keep="first")
        .sort("sense", "review")
    )
    # The user has seen the senses of a reviewed word, so from then on no correction moves them.
    first_review = np.full(len(rater.inventory.terms), np.inf)
    np.minimum.at(first_review, reviews.words, reviews.numbers)
    senses = pairs["sense"].to_numpy()
    is_earlier = reviews.numbers[pairs["review"]] < first_review[rater.inventory.sense_word[senses]]
    return pairs.filter(is_earlier & reviews.movable_senses(rater)[senses])


def _with_closeness(similar: pl.DataFrame, reviews: PlacedReviews, rating: Rating) -> pl.DataFrame:
    """Turn similarities into closeness, and leave out the senses that may be antonyms."""
    rows, senses, similarity = (column.to_numpy() for column in similar)
    is_off_topic = np.zeros(len(rows), bool)
    if rating.relevance is not None:
        reviewed_relevance = (reviews.senses @ rating.relevance)[rows]
        is_off_topic = rating.relevance[senses] <= reviewed_relevance + _SAME_RELEVANCE
        is_off_topic &= reviews.values[rows] == 0
    closeness = np.where(
        is_off_topic,
        np.interp(similarity, _OFF_TOPIC_SIMILARITIES, [0, _SIMILAR_CLOSENESS]),
        np.interp(similarity, _SIMILARITIES, [0, _SIMILAR_CLOSENESS]),
    )
    sides = np.sign(np.where(np.abs(reviews.scores) > _NO_SIDE, reviews.scores, reviews.values))
    is_opposed = rating.raw[senses] * sides[rows] < -_NO_SIDE
    return similar.select("review", "sense", closeness=closeness).filter(
        (closeness > 0) & ~is_opposed
    )


def _amounts(reviews: PlacedReviews, pairs: pl.DataFrame, rating: Rating) -> Floats:
    """Work out what each review adds to the raw score of each of its neighbours."""
    rows, senses, closeness = (pairs[name].to_numpy() for name in ("review", "sense", "closeness"))
    scores = np.tanh(rating.raw[senses].astype(np.float64))
    targets = reviews.values[rows] * np.sign(closeness)
    residuals = (reviews.values - reviews.scores)[rows] * np.sign(closeness)
    # A neighbour moves the way that the reviewed word did, but no further, and not past the new
    # value. So a rejection quietens its neighbours, and never turns one round.
    steps = np.clip(targets - scores, np.minimum(residuals, 0), np.maximum(residuals, 0))
    weights = np.abs(closeness)
    steps *= weights / np.maximum(np.bincount(senses, weights), 1)[senses]
    amounts: Floats = steps * _raw_per_score(scores, np.bincount(senses, steps)[senses])
    return amounts


def _raw_per_score(scores: Floats, changes: Floats) -> Floats:
    """Say by what each change of a score is multiplied, to give the change of its raw score."""
    before, after = np.arctanh(np.clip([scores, scores + changes], -_NEARLY_ONE, _NEARLY_ONE))
    ratios: Floats = np.divide(after - before, changes, np.ones_like(changes), where=changes != 0)
    return ratios


def _shares(
    moves: pl.DataFrame, senses: Ints, seeds: Sequence[Seed], rater: Rater
) -> list[tuple[Share, ...]]:
    """List the largest moves of some senses. `moves` is sorted by sense."""
    moved, amounts = moves["sense"].to_numpy(), moves["amount"].to_numpy()
    kept = []
    for sense in np.intersect1d(senses, moved).tolist():
        start, end = np.searchsorted(moved, [sense, sense + 1]).tolist()
        kept += [start + index for index in largest_shares(amounts[start:end])]
    rows = moves[kept].select("sense", "review", "amount", "route").rows()
    paths = edges_along(rater, [route or [] for *_, route in rows])
    shares: dict[int, list[Share]] = {sense: [] for sense in senses.tolist()}
    for (sense, review, amount, route), path in zip(rows, paths, strict=True):
        used = {edge.resource for edge in path} or {"wordnet"}
        resources = tuple(sorted(used)) if route else ("encoder", "vectors")
        shares[sense].append(Share(seeds[review], Channel.CORRECTION, amount, resources, path))
    return [tuple(own) for own in shares.values()]
