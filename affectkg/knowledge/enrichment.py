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
from affectkg.sources.graph_facts import GraphFacts

_FORMAT = 1
_STRONG = 0.5  # the least weight of a relation that can bring in a term from outside WordNet
# Between these Zipf frequencies, a word is neither obscure nor a function word.
_LEAST_FREQUENCY = 1.5
_FUNCTION_WORD_FREQUENCY = 5.0
_NAME_PENALTY = 3.0  # taken off the log of a sense's weight: an edge seldom means a proper name
_MOST_WORDS = 4
_SENSES_TRIED = 5
_GLOSS_SHARPNESS = 10.0  # how much the likeness of two glosses counts against the senses' weights
_EDGES_AT_ONCE = 20_000


def enrich(knowledge: Knowledge, base: Knowledge, facts: GraphFacts) -> Knowledge:
    """Add a source's terms, edges and links. How they join `base` is worked out once."""
    key = f"joined{_FORMAT}+{facts.record.key}+{base.key}"
    folder = resources.cached(key, lambda target: _join(base, facts, target))
    edges, names, links = (
        pl.read_parquet(folder / f"{name}.parquet", glob=False)
        for name in ("edges", "names", "links")
    )
    knowledge = knowledge.extended(NewTerms.load(folder))
    concepts = knowledge.inventory.concepts
    rows = pl.int_range(len(concepts), eager=True)
    edges = edges.with_columns(
        pl.col("start", "end").replace_strict(concepts["id"], rows, return_dtype=pl.Int64),
        resource=pl.lit(facts.record.name),
    )
    if len(links):
        concepts = _with_items(concepts, links)
    if facts.record.name == "conceptnet":
        knowledge = replace(knowledge, in_conceptnet=frozenset(names["term"]))
    return replace(
        knowledge,
        inventory=replace(knowledge.inventory, concepts=concepts),
        edges=pl.concat([knowledge.edges, edges.select(knowledge.edges.columns)]),
        records=(*knowledge.records, facts.record),
    )


def _with_items(concepts: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Add the Wikidata items that are linked to each concept's ILI id."""
    linked = concepts.join(links, on="ili", how="left", maintain_order="left")["item"]
    items = pl.concat_list(pl.col("items").fill_null([]), linked.fill_null([]))
    return concepts.with_columns(items=items.list.unique().list.sort())


def _join(base: Knowledge, facts: GraphFacts, target: Path) -> None:
    """Write the files that `enrich` reads."""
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
        names = _confirmed_terms(knowledge, words)
        pl.DataFrame({"term": names}, {"term": pl.String}).write_parquet(target / "names.parquet")
        facts.links().group_by("ili").agg("item").write_parquet(target / "links.parquet")


def _confirmed_terms(knowledge: Knowledge, words: dict[str, int]) -> list[str]:
    """List the terms that the source has. An inflected form there does not confirm its lemma."""
    confirmed = []
    for source_term, row in words.items():
        term = knowledge.inventory.terms[row]
        if concept_name(term) == source_term.replace(" ", "_"):
            confirmed.append(term)
    return confirmed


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
    return sorted(filter(_is_in_use, tied - known))


def _is_in_use(term: str) -> bool:
    """Tell whether a term is a plain English word or short phrase, and no function word."""
    words = term.replace("-", " ").replace("'", "").split()
    if len(term) <= 2 or len(words) > _MOST_WORDS:
        return False
    if not all(word.isascii() and word.isalpha() for word in words):
        return False
    rarest = min(map(zipf, words), default=0)
    is_function_word = len(words) == 1 and rarest >= _FUNCTION_WORD_FREQUENCY
    return rarest >= _LEAST_FREQUENCY and not is_function_word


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
            "prior": np.log(inventory.sense_weight) - _NAME_PENALTY * inventory.is_name,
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
    """For each edge, pick the pair of concepts among the `choices` for its two ends."""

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
