"""Joining a knowledge graph's edges between terms to the graph of concepts."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support.arrays import unit_rows
from affectkg._support.progress import progress
from affectkg.core.relations import RELATION_WEIGHTS
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.space import NewTerms
from affectkg.knowledge.term_features import zipf
from affectkg.sources.conceptnet.assertions import concept_name
from affectkg.sources.graph_facts import Facts

_FORMAT = 1
_STRONG = 0.5  # the least weight of a relation that can bring in a term from outside WordNet
_IN_USE = 1.5, 5.0  # Zipf frequencies between which a word is neither obscure nor a function word
_MOST_WORDS = 4
_SENSES_TRIED = 5
_GLOSS_SHARPNESS = 10.0  # how much the likeness of two glosses counts against the senses' weights
_EDGES_AT_ONCE = 20_000


def enrich(knowledge: Knowledge, base: Knowledge, facts: Facts) -> Knowledge:
    """Add a source's terms, edges and links. How they join `base` is worked out once."""
    key = f"joined{_FORMAT}+{facts.record.key}+{base.key}"
    folder = resources.cached(key, lambda target: _join(base, facts, target))
    edges, names, links = (
        pl.read_parquet(folder / f"{name}.parquet", glob=False)
        for name in ("edges", "names", "links")
    )
    knowledge = knowledge.extended(NewTerms.load(folder))
    concepts = knowledge.inventory.concepts
    rows = concepts["id"], pl.int_range(len(concepts), eager=True)
    edges = edges.with_columns(
        pl.col("start", "end").replace_strict(*rows, return_dtype=pl.Int64),
        resource=pl.lit(facts.record.name),
    )
    if len(links):
        new = concepts.join(links, on="ili", how="left", maintain_order="left")["item"]
        both = pl.concat_list(pl.col("items").fill_null([]), new.fill_null([]))
        concepts = concepts.with_columns(items=both.list.unique().list.sort())
    return replace(
        knowledge,
        inventory=replace(knowledge.inventory, concepts=concepts),
        edges=pl.concat([knowledge.edges, edges.select(knowledge.edges.columns)]),
        records=(*knowledge.records, facts.record),
        in_conceptnet=frozenset(names["term"])
        if facts.record.name == "conceptnet"
        else knowledge.in_conceptnet,
    )


def _join(base: Knowledge, facts: Facts, target: Path) -> None:
    with progress(f"Joining {facts.record.title} to WordNet's senses"):
        edges = facts.edges().with_columns(
            strength=pl.col("relation").replace_strict(RELATION_WEIGHTS)
        )
        terms = pl.concat([edges["start"], edges["end"]]).drop_nulls().unique().to_list()
        words = _wordnet_words(base, terms)
        new = base.place(_outside_terms(edges, set(words)))
        knowledge = base.extended(new)
        words |= {term: row for row, term in enumerate(new.terms, len(base.inventory.terms))}
        new.save(target)
        _between_concepts(knowledge, edges, words).write_parquet(target / "edges.parquet")
        # An inflected form that the source has does not confirm its lemma.
        own = [knowledge.inventory.terms[row] for row in words.values()]
        names = [
            t
            for t, found in zip(own, words, strict=True)
            if concept_name(t) == found.replace(" ", "_")
        ]
        pl.DataFrame({"term": names}, {"term": pl.String}).write_parquet(target / "names.parquet")
        facts.links().group_by("ili").agg("item").write_parquet(target / "links.parquet")


def _wordnet_words(base: Knowledge, terms: list[str]) -> dict[str, int]:
    """Find terms in WordNet, also where ConceptNet's naming has dropped parts of them."""
    if not terms:
        return {}
    names = base.wordnet.words["conceptnet"].str.replace_all("_", " ")
    renamed = {name: row for row, name in enumerate(names)}
    words = {}
    for term in terms:
        if found := base.wordnet.lemma(term):
            words[term] = found[0]
        elif " " in term and term in renamed:
            words[term] = renamed[term]
    return words


def _outside_terms(edges: pl.DataFrame, known: set[str]) -> list[str]:
    """List the terms in real use that a strong edge ties to something in WordNet."""
    strong = edges.filter(pl.col("strength").abs() >= _STRONG)
    tied = set()
    for start, ili, end in strong.select("start", "start_ili", "end").iter_rows():
        if ili or start in known:
            tied.add(end)
        elif end in known:
            tied.add(start)

    def in_use(term: str) -> bool:
        words = term.replace("-", " ").replace("'", "").split()
        rarest = min(map(zipf, words), default=0)
        plain = len(words) <= _MOST_WORDS and all(w.isascii() and w.isalpha() for w in words)
        return (
            plain
            and len(term) > 2
            and rarest >= _IN_USE[0]
            and (len(words) > 1 or rarest < _IN_USE[1])
        )

    return sorted(filter(in_use, tied - known))


def _between_concepts(
    knowledge: Knowledge, edges: pl.DataFrame, words: dict[str, int]
) -> pl.DataFrame:
    """Put each edge between those senses of its terms that are most used and most alike."""
    inventory = knowledge.inventory
    concepts = inventory.concepts.with_row_index("concept").with_columns(
        pl.col("concept").cast(pl.Int64)
    )
    senses = pl.DataFrame(
        {
            "word": inventory.sense_word,
            "concept": inventory.sense_concept,
            "pos": concepts["pos"].gather(inventory.sense_concept),
            "prior": np.log(inventory.sense_weight) - 3.0 * inventory.is_name,
        }
    )
    terms = pl.DataFrame(list(words.items()), {"key": pl.String, "word": pl.Int64}, orient="row")
    # An ILI id is the key of its one concept. The colon keeps it apart from terms.
    by_ili = concepts.drop_nulls("ili").select(
        key=":" + pl.col("ili"), concept="concept", pos="pos", prior=0.0
    )
    choices = pl.concat(
        [terms.join(senses, on="word").drop("word"), by_ili], how="vertical_relaxed"
    )
    edges = edges.with_row_index("edge").with_columns(
        **{end: pl.coalesce(":" + pl.col(f"{end}_ili"), end) for end in ("start", "end")}
    )
    chosen = [_best_pairs(knowledge, part, choices) for part in edges.iter_slices(_EDGES_AT_ONCE)]
    pairs = pl.concat(chosen or [_best_pairs(knowledge, edges, choices)])
    return (
        edges.join(pairs, on="edge")
        .sort("edge")
        .select(
            "relation",
            "id",
            "licence",
            start=pl.lit(concepts["id"]).gather(pl.col("start_concept")),
            end=pl.lit(concepts["id"]).gather(pl.col("end_concept")),
            weight=pl.col("strength") * pl.col("weight").sqrt().clip(0.5, 2),
        )
    )


def _best_pairs(knowledge: Knowledge, edges: pl.DataFrame, choices: pl.DataFrame) -> pl.DataFrame:
    def candidates(end: str) -> pl.DataFrame:
        stated = pl.col(f"{end}_pos")
        return (
            edges.join(choices, left_on=end, right_on="key")
            .filter(stated.is_null() | pl.col("pos").is_null() | (stated == pl.col("pos")))
            .sort("edge", -pl.col("prior"), "concept")
            .filter(pl.int_range(pl.len()).over("edge") < _SENSES_TRIED)
            .select("edge", pl.col("concept", "prior").name.prefix(f"{end}_"))
        )

    pairs = candidates("start").join(candidates("end"), on="edge")
    first, second = (
        unit_rows(knowledge.space.concept_vectors[pairs[f"{end}_concept"].to_numpy()])
        for end in ("start", "end")
    )
    likeness = pl.Series(np.einsum("ij,ij->i", first, second))
    fit = pl.col("start_prior") + pl.col("end_prior") + _GLOSS_SHARPNESS * pl.col("likeness")
    return (
        pairs.with_columns(likeness=likeness)
        .sort("edge", -fit, "start_concept", "end_concept")
        .unique("edge", keep="first", maintain_order=True)
        .select("edge", "start_concept", "end_concept")
    )
