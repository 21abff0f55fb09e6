"""The signed graph of concepts, and spreading scores over it."""

import functools

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints, averaging

DEFAULT_CARRY = 0.8
"""The part of a concept's score that comes from its neighbours."""
_FULL_EDGE_WEIGHT = 0.3  # a concept whose edges weigh less in all takes less from its neighbours
_NEARBY_COST = 10.0  # a search that stops here is quick, and nearly always enough


def symmetric_matrix(edges: pl.DataFrame, values: np.ndarray, concepts: int) -> sparse.csr_array:
    """Put a value for each edge between its `start` and `end`, in both directions."""
    ends = edges["start"].to_numpy(), edges["end"].to_numpy()
    one_way = sparse.csr_array((values, ends), (concepts, concepts))
    return one_way + one_way.T


class Network:
    """Edges carry scores both ways. Two concepts are joined by their strongest edge alone."""

    def __init__(
        self, edges: pl.DataFrame, concepts: int, *, steps: int, carry: float = DEFAULT_CARRY
    ) -> None:
        self.edges = (
            edges.filter(pl.col("start") != pl.col("end"))
            .with_columns(
                pair=pl.min_horizontal("start", "end") * concepts
                + pl.max_horizontal("start", "end"),
            )
            .sort("pair", -pl.col("weight").abs(), maintain_order=True)
            .unique("pair", keep="first", maintain_order=True)
        )
        both_ways = symmetric_matrix(self.edges, self.edges["weight"].to_numpy(), concepts)
        carried = np.minimum(abs(both_ways).sum(axis=1) / _FULL_EDGE_WEIGHT, 1) * carry
        self.transfer = (
            sparse.diags_array(carried.astype(np.float32)) @ averaging(both_ways)
        ).tocsr()
        """Row i holds the signed part that each neighbour has in concept i's score."""
        self.retained = (1 - carried).astype(np.float32)[:, None]
        """The part of each concept's score that is its own starting score."""
        self._steps = steps

    def neighbour_scores(self, start: Floats) -> Floats:
        """Spread starting scores for all steps but the last, in which neighbours pass them on."""
        own = self.retained * start
        scores = start
        for _ in range(self._steps - 1):
            scores = self.transfer @ scores
            scores += own
        return scores

    def spread(self, start: Floats) -> Floats:
        """Spread starting scores, one column at a time. This is linear in them."""
        scores: Floats = self.retained * start + self.transfer @ self.neighbour_scores(start)
        return scores

    def parts_in(self, concepts: Ints) -> Floats:
        """Say what part each starting score (rows) has in what `spread` gives some concepts."""
        arriving = np.zeros((self.transfer.shape[0], len(concepts)), np.float32)
        arriving[concepts, np.arange(len(concepts))] = 1
        visited = np.zeros_like(arriving)
        for _ in range(self._steps):
            visited += arriving
            arriving = self.transfer.T @ arriving
        parts: Floats = self.retained * visited + arriving
        return parts

    def edge_rows(self, first: Ints, second: Ints) -> Ints:
        """Find the rows of `edges` that join pairs of concepts."""
        low, high = np.minimum(first, second), np.maximum(first, second)
        pairs = low.astype(np.int64) * self.transfer.shape[0] + high
        rows: Ints = np.searchsorted(self.edges["pair"].to_numpy(), pairs)
        return rows

    def strongest_neighbours(
        self, concepts: Ints, neighbour_scores: Floats, columns: Ints, signs: Floats
    ) -> Ints:
        """For each concept, find the neighbour that adds most to its score.

        `neighbour_scores` has several columns. Each concept has its own of the `columns`, and
        its own of the `signs`, which is the direction that counts.
        """
        rows = self.transfer[concepts]
        owner = np.repeat(np.arange(len(concepts)), np.diff(rows.indptr))
        brought = rows.data * neighbour_scores[rows.indices, columns[owner]] * signs[owner]
        best_first = np.lexsort((-brought, owner))
        neighbours: Ints = rows.indices[best_first[rows.indptr[:-1]]]
        return neighbours

    def strongest_routes(self, origins: Ints, concepts: Ints, flipped: Ints) -> list[list[int]]:
        """For each concept, list the route to an origin that carries most.

        `flipped` says whether the route must reverse the sign (1) or keep it (0).
        """
        from scipy.sparse.csgraph import dijkstra

        size = self.transfer.shape[0]
        targets = concepts + size * flipped
        for limit in (_NEARBY_COST, np.inf):
            costs, previous, _ = dijkstra(
                self._route_costs,
                indices=origins,
                min_only=True,
                return_predecessors=True,
                limit=limit,
            )
            if np.isfinite(costs[targets]).all():
                break
        routes = []
        for target in targets.tolist():
            route = []
            node = target
            while node >= 0:  # an origin's predecessor is negative
                route.append(node % size)
                node = int(previous[node])
            routes.append(route)
        return routes

    @functools.cached_property
    def _route_costs(self) -> sparse.csr_array:
        """Each concept appears twice, once for each sign; an antonym edge crosses over."""
        # SciPy would sort `transfer` in place, and later spreads would then add in another order.
        backwards = self.transfer.T.copy()
        keeping = backwards.maximum(0)
        flipping = (-backwards).maximum(0)
        costs = sparse.block_array([[keeping, flipping], [flipping, keeping]], format="csr")
        costs.eliminate_zeros()
        costs.data = -np.log(costs.data.astype(np.float64))  # the least sum is the largest product
        return costs


def network_of(edges: pl.DataFrame, concepts: int, *, steps: int, carry: float) -> Network:
    """Make a network, or give the last one again. Folds and look-ups need the same one."""
    global _last_network
    last, shape = _last_network, (concepts, steps, carry)
    if last is None or last[0] is not edges or last[1] != shape:
        last = _last_network = edges, shape, Network(edges, concepts, steps=steps, carry=carry)
    return last[2]


_last_network: tuple[pl.DataFrame, tuple[int, int, float], Network] | None = None
