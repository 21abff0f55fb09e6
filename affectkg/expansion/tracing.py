"""Keeping the largest of the shares that each seed gave through each channel."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from affectkg._support.arrays import Floats, Ints
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import Channel, Edge, Share
from affectkg.expansion.rater import Rater, Rating

_CHANNELS = list(Channel)
_NEIGHBOUR = _CHANNELS.index(Channel.NEIGHBOUR_SIMILARITY)
_PATH = _CHANNELS.index(Channel.SEED_PATH)
# These channels explain most, so the best share of each is kept if it is this part of the score.
_RESERVED_PLACES = {_PATH: 0.01}
_SEEDS_AT_ONCE = 32  # bounds memory, whatever the number of seeds
# A share, before its route is known. `neighbour` is the concept that brought most of it, if any.
_CANDIDATE = np.dtype([("amount", "f8"), ("seed", "i8"), ("channel", "i1"), ("neighbour", "i8")])


@dataclass(frozen=True)
class Contributions:
    """What some seeds (columns) give the traced senses (rows), by channel."""

    channels: dict[Channel, Floats]
    neighbour_scores: Floats | None = None
    """What every concept passes on to its neighbours, for the channel that uses them."""


def trace(
    rater: Rater, rating: Rating, senses: Ints, split: Callable[[Floats], Contributions]
) -> list[tuple[Share, ...]]:
    """Find each sense's largest shares and their edges. `split` takes columns of seed weights."""
    seeds = np.flatnonzero(rating.seed_weights)
    best = np.zeros((len(senses), 0), _CANDIDATE)
    for start in range(0, len(seeds), _SEEDS_AT_ONCE):
        block = seeds[start : start + _SEEDS_AT_ONCE]
        weights = np.zeros((len(rater.placed_seeds), len(block)), np.float32)
        weights[block, np.arange(len(block))] = rating.seed_weights[block]
        candidates = np.hstack([best, _candidates(rater, rating, senses, block, split(weights))])
        largest = _most_supportive(
            candidates["amount"], candidates["channel"], rating.raw[senses], rater.settings.shares
        )
        best = np.take_along_axis(candidates, largest, axis=1)

    owners, ranks = np.nonzero(best["amount"])
    chosen = best[owners, ranks]
    routes = _routes(rater, rating, rater.inventory.sense_concept[senses[owners]], chosen)
    paths = edges_along(rater, routes)
    shares: list[list[Share]] = [[] for _ in senses]
    for owner, candidate, path in zip(owners.tolist(), chosen.tolist(), paths, strict=True):
        amount, seed_row, channel_number, _ = candidate
        seed = rater.placed_seeds[seed_row].seed
        channel = _CHANNELS[channel_number]
        shares[owner].append(Share(seed, channel, amount, _sources(channel, path), path))
    return [tuple(sorted(own, key=lambda share: -abs(share.amount))) for own in shares]


def _sources(channel: Channel, path: tuple[Edge, ...]) -> tuple[str, ...]:
    """Name the resources that a share rests on."""
    used = {edge.resource for edge in path}
    if channel is Channel.SEED_PATH:
        return tuple(sorted(used or {"wordnet"}))
    used |= {"encoder", "vectors"}
    return tuple(sorted(used))


def _most_supportive(amounts: Floats, channels: Ints, raw: Floats, count: int) -> Ints:
    """Pick each row's shares that support its raw score most."""
    support = np.where(amounts == 0, -np.inf, amounts / raw[:, None])
    for channel, least in _RESERVED_PLACES.items():
        own = np.where(channels == channel, support, -np.inf)
        rows = np.flatnonzero(own.max(axis=1) >= least)
        support[rows, own[rows].argmax(axis=1)] = np.inf
    return np.argsort(-support, axis=1, kind="stable")[:, :count]


def _candidates(
    rater: Rater, rating: Rating, senses: Ints, seeds: Ints, contributions: Contributions
) -> np.ndarray:
    """Pick each sense's best shares from one block of seeds."""
    amounts = np.hstack(list(contributions.channels.values())).astype(np.float64)
    amounts = (amounts * rating.sense_factors[senses, None]).round(DECIMALS)
    channels = np.repeat(
        [_CHANNELS.index(channel) for channel in contributions.channels], len(seeds)
    )
    largest = _most_supportive(amounts, channels, rating.raw[senses], rater.settings.shares)
    columns = largest % len(seeds)
    block = np.zeros(largest.shape, _CANDIDATE)
    block["amount"] = np.take_along_axis(amounts, largest, axis=1)
    block["channel"], block["seed"] = channels[largest], seeds[columns]
    if contributions.neighbour_scores is not None:
        carried = np.nonzero((block["channel"] == _NEIGHBOUR) & (block["amount"] != 0))
        carried_rows, _ = carried
        block["neighbour"][carried] = rater.network.strongest_neighbours(
            rater.inventory.sense_concept[senses[carried_rows]],
            contributions.neighbour_scores,
            columns[carried],
            np.sign(block["amount"][carried]),
        )
    return block


def _routes(rater: Rater, rating: Rating, concepts: Ints, shares: np.ndarray) -> list[list[int]]:
    """List the concepts that each share passed through, starting with the rated one."""
    routes = []
    by_seed = defaultdict(list)
    for row, concept in enumerate(concepts.tolist()):
        _, seed, channel, neighbour = shares[row].item()
        routes.append([concept, neighbour] if channel == _NEIGHBOUR else [concept])
        if channel == _PATH:
            by_seed[seed].append(row)
    for seed, rows in by_seed.items():
        origins = rater.inventory.sense_concept[rater.placed_seeds[seed].senses]
        flipped = (shares["amount"][rows] * rating.seed_weights[seed] < 0).astype(int)
        found = rater.network.strongest_routes(origins, concepts[rows], flipped)
        for row, route in zip(rows, found, strict=True):
            routes[row] = route
    return routes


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
