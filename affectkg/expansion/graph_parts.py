"""What each graph adds to the scores that spread over the network."""

import copy

import polars as pl

from affectkg._support.arrays import Floats
from affectkg.knowledge.network import Network, symmetric_matrix

_WORDNET = "wordnet"


def carried_by_added_graphs(network: Network, start: Floats) -> dict[str, Floats]:
    """Say what each concept's score loses when the edges of a graph besides WordNet carry nothing.

    The graphs are silenced one after another, so a route through two counts only once.
    """
    added = network.edges.filter(pl.col("resource") != _WORDNET)
    if added.is_empty():
        return {}
    silenced = copy.copy(network)
    scores = network.spread(start)
    carried = {}
    for resource in added["resource"].unique().sort(descending=True):
        edges = added.filter(resource=resource)
        is_own = symmetric_matrix(edges, edges["weight"].to_numpy() != 0, len(start))
        silenced.transfer = silenced.transfer - silenced.transfer.multiply(is_own)
        without = silenced.spread(start)
        carried[resource] = scores - without
        scores = without
    return carried
