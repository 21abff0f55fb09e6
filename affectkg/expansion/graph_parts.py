"""What each graph adds to the scores that spread over the network."""

import copy

from affectkg._support.arrays import Floats
from affectkg.core.splits import WORDNET
from affectkg.knowledge.network import Network, symmetric_matrix


def added_graphs(network: Network) -> list[str]:
    """Name the graphs besides WordNet that have an edge in the network."""
    return sorted(set(network.edges["resource"].unique()) - {WORDNET}, reverse=True)


def carried_by_added_graphs(network: Network, start: Floats) -> dict[str, Floats]:
    """Say what each concept's score loses when the edges of a graph besides WordNet carry nothing.

    The graphs are silenced one after another, so a route through two counts only once.
    """
    resources = added_graphs(network)
    if not resources:
        return {}
    silenced = copy.copy(network)
    scores = network.spread(start)
    carried: dict[str, Floats] = {}
    for resource in resources:
        edges = network.edges.filter(resource=resource)
        is_own = symmetric_matrix(edges, edges["weight"].to_numpy() != 0, len(start))
        silenced.transfer = silenced.transfer - silenced.transfer.multiply(is_own)
        without = silenced.spread(start)
        carried[resource] = scores - without
        scores = without
    return carried
