"""Finding the senses that are close to reviewed ones, in the graph and in the embeddings.

Both searches give a table of pairs: the row of a `review`, a `sense`, and their `closeness`.
"""

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats
from affectkg.expansion.rater import Rater
from affectkg.knowledge.space import Metric

_SYNONYM_CLOSENESS = 0.9
_CLOSENESS_PER_WEIGHT = 0.55  # of an edge
_MOST_CARRIED = 0.7  # by one edge, however much it weighs
_MOST_EDGES = 2
_LEAST_CLOSENESS = 0.2  # leaves out hypernyms, and the synonyms of a word's rare senses
_REVIEWS_AT_ONCE = 64  # bounds memory, whatever the number of reviews
_PAIR = {"review": pl.Int64, "sense": pl.Int64}


def linked_senses(rater: Rater, reviewed: sparse.csr_array) -> pl.DataFrame:
    """Find the senses that are a few edges from each row of reviewed senses.

    The closeness is negative across an antonym. `route` lists the concepts on the way, from the
    sense's to the reviewed one.
    """
    inventory = rater.inventory
    parts = reviewed.tocoo()
    reached = pl.DataFrame(
        {"review": parts.row, "concept": inventory.sense_concept[parts.col], "use": parts.data}
    ).select(
        pl.col("review", "concept").cast(pl.Int64),
        closeness=_SYNONYM_CLOSENESS * pl.col("use") / pl.col("use").max().over("review"),
        route=pl.concat_list(pl.col("concept").cast(pl.Int64)),
    )
    is_close = pl.col("closeness").abs() >= _LEAST_CLOSENESS
    steps = _steps(rater)
    rings = [reached.filter(is_close)]
    for _ in range(_MOST_EDGES):
        further = rings[-1].join(steps, on="concept")
        further = further.select(
            "review",
            concept="next",
            closeness=pl.col("closeness") * pl.col("carried"),
            route=pl.concat_list("next", "route"),
        )
        rings.append(further.filter(is_close))
    closest = (
        pl.concat(rings)
        .sort(-pl.col("closeness").abs(), "route")
        .unique(["review", "concept"], keep="first")
    )
    senses = pl.DataFrame({"concept": inventory.sense_concept.astype(np.int64)})
    pairs = closest.join(senses.with_row_index("sense"), on="concept")
    return pairs.select(pl.col(*_PAIR).cast(pl.Int64), "closeness", "route")


def similar_senses(rater: Rater, reviewed: sparse.csr_array, *, least: float) -> pl.DataFrame:
    """Find the senses that have at least some `similarity` to each row of reviewed senses."""
    inventory, space = rater.inventory, rater.space
    tables = [pl.DataFrame(schema={**_PAIR, "similarity": pl.Float32})]
    for start in range(0, reviewed.shape[0], _REVIEWS_AT_ONCE):
        directions = _directions(rater, reviewed[start : start + _REVIEWS_AT_ONCE])
        words, glosses = np.split(directions, [space.word_vectors.width])
        similarity = (space.word_vectors @ words)[inventory.sense_word]
        similarity += (space.concept_vectors @ glosses)[inventory.sense_concept]
        senses, columns = np.nonzero(similarity >= least)
        pairs = start + columns, senses, similarity[senses, columns]
        tables.append(pl.DataFrame(list(pairs), tables[0].schema))
    return pl.concat(tables)


def _directions(rater: Rater, reviewed: sparse.csr_array) -> Floats:
    """Give a column for each review, whose product with a sense's features is their similarity."""
    inventory, space = rater.inventory, rater.space
    features = space.features(inventory, reviewed)
    # A word's vector shows its usual senses, so it says little about a rare one.
    use: Floats = (reviewed > 0) @ inventory.sense_weight
    features[:, : space.word_vectors.width] *= use[:, None]
    basis = space.bases[Metric.BIPOLAR]  # which keeps antonyms apart
    mapped = features @ basis
    # A review has the similarity 1 to itself, or less if the embeddings say little about it.
    mapped /= np.maximum(np.square(mapped).sum(axis=1, keepdims=True), 1)
    return np.asarray(basis @ mapped.T, np.float32)


def _steps(rater: Rater) -> pl.DataFrame:
    """List each edge in both directions, with the part of a correction that it carries."""
    carried = (pl.col("weight") * _CLOSENESS_PER_WEIGHT).clip(-_MOST_CARRIED, _MOST_CARRIED)
    edges = rater.network.edges.select(
        pl.col("start", "end").cast(pl.Int64), carried=carried.cast(pl.Float32)
    )
    return pl.concat(
        [
            edges.select("carried", concept="start", next="end"),
            edges.select("carried", concept="end", next="start"),
        ]
    )
