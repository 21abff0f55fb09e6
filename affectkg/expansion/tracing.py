"""The main shares of a value: its nearest seeds, and the graph's strongest route to a seed."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import Channel, Edge, Share
from affectkg.expansion.rater import Rater, Rating, Signals

_CHANNELS = list(Channel)
_NEIGHBOUR = _CHANNELS.index(Channel.NEIGHBOUR_SIMILARITY)
_PATH = _CHANNELS.index(Channel.SEED_PATH)
_NEARNESS = (Channel.SIMILARITY, Channel.PROXIMITY)
_VECTORS = ("encoder", "vectors")
# The other channels have one place each, for a share that is at least this part of the raw score.
_LEAST_PARTS = {Channel.SEED_PATH: 0.003, Channel.NEIGHBOUR_SIMILARITY: 0.06}
_NEARLY_AS_NEAR = 0.6  # a further seed is named if it gives this part of what the nearest does
# A share, before its route is known. `neighbour` is the concept that brought most of it, if any.
_CANDIDATE = np.dtype([("amount", "f4"), ("seed", "i4"), ("channel", "i1"), ("neighbour", "i4")])


class MainShares:
    """Keeps the best shares of some senses while the seeds come by, block after block.

    A share is a reason only if it supports the score. Being unlike a seed of the other pole does
    that too, but a person would not accept it, so it is named only if nothing else can be.
    """

    def __init__(self, rater: Rater, rating: Rating, senses: Ints) -> None:
        self._rater = rater
        self._rating = rating
        self._concepts = rater.inventory.sense_concept[senses]
        self._factors = rating.sense_factors[senses, None].astype(np.float32)
        self._raw = rating.raw[senses, None]
        self._best: dict[Channel, np.ndarray] = {}
        self._last_resort = np.zeros((len(senses), 1), _CANDIDATE)

    def add(self, seeds: Ints, signals: Signals) -> None:
        """Consider some more seeds. The first rows of their signals are the senses'."""
        columns = np.flatnonzero(self._rating.seed_weights[seeds])
        if not columns.size:
            return
        weights = self._rating.seed_weights[seeds[columns]].astype(np.float32)
        for channel, unweighted in signals.channels.items():
            amounts = unweighted[: len(self._raw), columns] * weights * self._factors
            if channel in _NEARNESS:
                strongest = _candidates(amounts, seeds[columns], channel, 1)
                self._last_resort = _largest(np.hstack([self._last_resort, strongest]), 1)
            is_reason = amounts * self._raw > 0
            if channel is not Channel.SEED_PATH:  # a route may pass through an antonym
                is_reason &= amounts * weights > 0
            amounts *= is_reason
            count = self._rater.settings.shares if channel in _NEARNESS else 1
            found = _candidates(amounts, seeds[columns], channel, count)
            if channel in _LEAST_PARTS:
                found["amount"] *= found["amount"] / self._raw >= _LEAST_PARTS[channel]
            if channel is Channel.NEIGHBOUR_SIMILARITY and signals.neighbour_scores is not None:
                self._find_neighbours(found[:, 0], seeds, signals.neighbour_scores)
            earlier = self._best.get(channel, found[:, :0])
            self._best[channel] = _largest(np.hstack([earlier, found]), count)

    def shares(self) -> list[tuple[Share, ...]]:
        """Give each sense's main shares, largest first, with the edges that carried them."""
        best = _largest(self._chosen(), self._rater.settings.shares)
        owners, ranks = np.nonzero(best["amount"])
        chosen = best[owners, ranks]
        has_route = np.isin(chosen["channel"], [_PATH, _NEIGHBOUR])
        routes = self._routes(self._concepts[owners[has_route]], chosen[has_route])
        paths = iter(edges_along(self._rater, routes))
        seeds = [placed.seed for placed in self._rater.placed_seeds]
        shares = []
        for seed, channel_number, amount in zip(
            chosen["seed"].tolist(),
            chosen["channel"].tolist(),
            chosen["amount"].astype(np.float64).round(DECIMALS).tolist(),
            strict=True,
        ):
            channel = _CHANNELS[channel_number]
            if channel in _NEARNESS:
                shares.append(Share(seeds[seed], channel, amount, _VECTORS))
            else:
                path = next(paths)
                shares.append(Share(seeds[seed], channel, amount, _resources(channel, path), path))
        starts = np.searchsorted(owners, np.arange(len(best) + 1)).tolist()
        return [tuple(shares[start:end]) for start, end in pairwise(starts)]

    def _find_neighbours(self, found: np.ndarray, seeds: Ints, neighbour_scores: Floats) -> None:
        rows = np.flatnonzero(found["amount"])
        found["neighbour"][rows] = self._rater.network.strongest_neighbours(
            self._concepts[rows],
            neighbour_scores,
            np.searchsorted(seeds, found["seed"][rows]),
            np.ones(len(rows)),
        )

    def _chosen(self) -> np.ndarray:
        """Fill each sense's places: first with a route, then with near seeds."""
        best = self._best
        if not best:
            return self._last_resort
        nearest = next(best[channel] for channel in _NEARNESS if channel in best)
        sizes = np.abs(nearest["amount"])
        nearest["amount"] *= sizes >= _NEARLY_AS_NEAR * sizes[:, :1]
        ties = []
        if Channel.SEED_PATH in best:
            path = best[Channel.SEED_PATH]
            ties.append(np.where(path["amount"], path, best[Channel.NEIGHBOUR_SIMILARITY]))
        chosen: np.ndarray = np.hstack([*ties, nearest])
        chosen["amount"] *= np.abs(chosen["amount"]) >= 10**-DECIMALS
        is_filled = chosen["amount"] != 0
        chosen["amount"] *= is_filled.cumsum(axis=1) <= self._rater.settings.shares
        has_none = ~is_filled.any(axis=1)
        chosen[has_none, :1] = self._last_resort[has_none]
        return chosen

    def _routes(self, concepts: Ints, shares: np.ndarray) -> list[list[int]]:
        """List the concepts that each share passed through, starting with the rated one."""
        rater = self._rater
        routes = []
        by_seed = defaultdict(list)
        for row, (concept, share) in enumerate(
            zip(concepts.tolist(), shares.tolist(), strict=True)
        ):
            _, seed, channel, neighbour = share
            routes.append([concept, neighbour] if channel == _NEIGHBOUR else [concept])
            if channel == _PATH:
                by_seed[seed].append(row)
        for seed, rows in by_seed.items():
            origins = rater.inventory.sense_concept[rater.placed_seeds[seed].senses]
            flipped = (shares["amount"][rows] * self._rating.seed_weights[seed] < 0).astype(int)
            found = rater.network.strongest_routes(origins, concepts[rows], flipped)
            for row, route in zip(rows, found, strict=True):
                routes[row] = route
        return routes


def _candidates(amounts: Floats, seeds: Ints, channel: Channel, count: int) -> np.ndarray:
    """Pick each row's largest amounts. Each column is one of the seeds."""
    columns = _largest_columns(amounts, count)
    found = np.zeros(columns.shape, _CANDIDATE)
    found["amount"] = np.take_along_axis(amounts, columns, axis=1)
    found["seed"] = seeds[columns]
    found["channel"] = _CHANNELS.index(channel)
    return found


def _largest(candidates: np.ndarray, count: int) -> np.ndarray:
    return np.take_along_axis(candidates, _largest_columns(candidates["amount"], count), axis=1)


def _largest_columns(amounts: Floats, count: int) -> Ints:
    if count == 1:
        columns: Ints = np.abs(amounts).argmax(axis=1, keepdims=True)
        return columns
    return np.argsort(-np.abs(amounts), axis=1, kind="stable")[:, :count]


def _resources(channel: Channel, path: tuple[Edge, ...]) -> tuple[str, ...]:
    """Name the resources that a share with a route rests on."""
    used = {edge.resource for edge in path}
    if channel is Channel.SEED_PATH:
        return tuple(sorted(used or {"wordnet"}))
    return tuple(sorted(used.union(_VECTORS)))


def edges_along(rater: Rater, routes: list[list[int]]) -> list[tuple[Edge, ...]]:
    """Describe the edges of each route, as their sources state them."""
    steps = sorted({step for route in routes for step in pairwise(route)})
    ends = np.array(steps, np.int64).reshape(-1, 2)
    concepts = rater.inventory.describe(ends.ravel())
    stated = rater.network.edges[rater.network.edge_rows(*ends.T)]
    rows = stated.select("start", "relation", "end", "resource", "id", "licence").rows()
    edges = {}
    for step, (start, relation, end, *source) in zip(steps, rows, strict=True):
        edges[step] = Edge(concepts[start], relation, concepts[end], *source)
    return [tuple(edges[step] for step in pairwise(route)) for route in routes]
