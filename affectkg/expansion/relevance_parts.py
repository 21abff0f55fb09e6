"""Splitting relevance over the words of a topic, and over the kinds of evidence.

The evidence is a sum. Relevance is a curve of it, so each term of the sum gets its part of what
the curve has risen above its start.
"""

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints
from affectkg.core.splits import EMBEDDINGS, FLOOR, RATINGS, WORDNET, Giver, GiverKind
from affectkg.expansion.folding import Folding, GiverTable, side_by_side
from affectkg.expansion.graph_parts import carried_by_added_graphs
from affectkg.expansion.rater import Rater
from affectkg.expansion.relevance import Topic, graph_evidence, relevance_of
from affectkg.expansion.seed_vectors import seed_blocks

_NEAR_ZERO = 1e-12


def relevance_parts(
    topic: Topic, senses: Ints, rater: Rater
) -> tuple[GiverTable, dict[str, Floats]]:
    """Split the relevance of some senses by giver, and by source."""
    slopes, floors = _slopes_and_floors(topic, senses)
    likeness = topic.likeness
    concepts = rater.inventory.sense_concept[senses]
    reach = topic.reach[concepts]
    total_reach = np.abs(reach).sum(axis=1, keepdims=True)
    # The evidence that each unit of reach brings: a column for the poles, and one for `about`.
    per_reach = np.sign(reach) * graph_evidence(total_reach) / np.maximum(total_reach, _NEAR_ZERO)
    opinion = topic.opinion[senses]
    _, is_about = topic.starts.T

    givers = [Giver(GiverKind.SEED, seed) for seed in likeness.seeds]
    from_seeds = Folding(givers, len(senses))
    for seeds in seed_blocks(np.arange(len(givers))):
        evidence = likeness.parts(seeds, senses)
        own = seeds[seeds < len(topic.starts)]  # the topic's own seeds come first
        if own.size:
            reached = rater.reach_at(topic.seed_rows[own], concepts)
            evidence[:, : len(own)] += reached * (per_reach @ topic.starts[own].T)
            evidence[:, : len(own)] += np.outer(opinion, is_about[own] / max(is_about.sum(), 1))
        from_seeds.add(seeds, evidence * slopes[:, None])
    general = likeness.parts(np.arange(len(givers), len(likeness.weights)), senses).sum(axis=1)
    others = GiverTable(
        [Giver(GiverKind.GENERAL), Giver(GiverKind.FLOOR)],
        sparse.csr_array(np.column_stack([general * slopes, floors])),
    )

    carried = carried_by_added_graphs(rater.network, topic.seed_concepts.T @ topic.starts)
    graphs = {name: (own[concepts] * per_reach).sum(axis=1) for name, own in carried.items()}
    by_source = {
        EMBEDDINGS: likeness.evidence[senses],
        WORDNET: graph_evidence(total_reach[:, 0]) - sum(graphs.values()),
        **graphs,
    }
    if rater.knowledge.ratings is None:  # then only being an adjective counts
        by_source[WORDNET] += opinion
    else:
        by_source[RATINGS] = opinion
    sources = {name: amounts * slopes for name, amounts in by_source.items()}
    return side_by_side([from_seeds.table(), others]), sources | {FLOOR: floors}


def _slopes_and_floors(topic: Topic, senses: Ints) -> tuple[Floats, Floats]:
    """Give the relevance that each unit of evidence brings, and that which needs no evidence."""
    evidence = topic.evidence[senses].astype(np.float64)
    relevance = topic.relevance[senses]
    # A sense that a seed was not read in keeps only a part of what the curve gives it.
    floors = relevance_of(topic.least_evidence) * relevance / relevance_of(evidence)
    gained = evidence - topic.least_evidence
    slopes = np.divide(relevance - floors, gained, np.zeros(len(senses)), where=gained != 0)
    return slopes, floors
