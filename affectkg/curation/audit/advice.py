"""What is sound in a lexicon, but deserves a person's look.

`words` is always a table with the columns of `words_of`.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from affectkg._support import bundled
from affectkg.core.lexicon import Origin
from affectkg.core.model import Model
from affectkg.core.provenance import Run
from affectkg.core.ratings import ProvenanceTables
from affectkg.core.reasons import edge_reading
from affectkg.core.reviews import Decision, as_seeds, blocked_edges
from affectkg.curation.audit.findings import Finding
from affectkg.curation.wording import Wording
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.rater import Rater
from affectkg.expansion.senses import folds_of
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.withdrawn_reviews import steering_reviews
from affectkg.sources.wordnet.tables import WordNet

_CLEAR_SCORE = 0.3  # beyond doubt not neutral
_FAINT_SCORE = 0.1  # any one share is most of a score that is nearer to zero
_WIDE_GAP = 0.8  # between the scores of two synonyms
_MAJORITY = 0.5
_RARE_READING = 0.25  # the part of a word's use that is in the senses of its seed
_FEWEST_SEEDS = 3
_FEWEST_WORDS = 20
# Inside a phrase, most short names of groups, such as colours, mean something else.
_LONGEST_AMBIGUOUS_NAME = 5
_UNAMBIGUOUS_SHORT_NAMES = ("gay", "jew", "arab", "islam")


def agreeing_antonyms(words: pl.DataFrame, model: Model, wordnet: WordNet) -> Iterator[Finding]:
    """Find opposite words that lean the same way on a bipolar dimension."""
    bipolar = [dimension.name for dimension in model.dimensions if dimension.bipolar]
    clear = words.filter(
        pl.col("dimension").is_in(bipolar), pl.col("score").abs() >= _CLEAR_SCORE
    ).select("term", "dimension", "score")
    others = clear.rename({"term": "other", "score": "other_score"})
    pairs = _antonym_pairs(wordnet).join(clear, on="term").join(others, on=["other", "dimension"])
    agreement = pl.col("score") * pl.col("other_score")
    for row in pairs.filter(agreement > 0).sort(-agreement, "term", "other").iter_rows(named=True):
        yield _on_word("W201", row, _compared_with(row, "its opposite"))


def distant_synonyms(provenance: ProvenanceTables, wording: Wording) -> Iterator[Finding]:
    """Find words that differ widely in a sense that they share."""
    senses = provenance.values.filter(pl.col("concept") != "word").sort("score", "term")
    extremes = senses.group_by("concept", "dimension").agg(
        pl.first("term", "score"), other=pl.last("term"), other_score=pl.last("score")
    )
    gap = pl.col("other_score") - pl.col("score")
    for row in extremes.filter(gap >= _WIDE_GAP).sort(-gap, "term").iter_rows(named=True):
        meaning = f"Both can mean {wording.definition(row['concept'])}."
        yield _on_word("W202", row, f"{_compared_with(row, 'its synonym')} {meaning}")


def single_sources(provenance: ProvenanceTables, lexicon: StoredLexicon) -> Iterator[Finding]:
    """Find words whose main sense has most of its raw score from one seed, example or edge."""
    main = provenance.values.filter(pl.col("weight") >= _MAJORITY, origin=Origin.EXPANDED.value)
    main = main.filter(pl.col("score").abs() >= _FAINT_SCORE)
    shares = provenance.shares.join(main, left_on="value", right_on="node")
    seeds = provenance.grounds.filter(kind="Seed").select(
        entity="node", source=pl.format('the seed "{}"', "label")
    )
    examples = provenance.grounds.filter(kind="Example").select(entity="node", source="label")
    edges = provenance.steps.select("node", source="edge")
    givers = pl.concat([seeds, examples])
    whole = _whole_shares(provenance).join(main, left_on="value", right_on="node")
    for row in _majority_sources(whole.join(givers, on="entity")):
        yield _on_word("W203", row, f"{_portion(row)} comes from {row['source']}.")
    for row in _majority_sources(shares.join(edges, on="node")):
        reading = edge_reading(lexicon.edge(row["source"]), forwards=True)
        yield _on_word("W204", row, f"{_portion(row)} comes by one link: {reading}.")


def doubtful_seeds(rater: Rater, model: Model) -> Iterator[Finding]:
    """Judge each seed by what the other seeds say of it, and by the senses that it was read in."""
    inventory = rater.inventory
    diffusion = Diffusion(rater.placed_seeds, rater.knowledge, rater.settings)
    for dimension in model.dimensions:
        folds = folds_of(diffusion.own_seeds(dimension))
        leanings = diffusion.leanings(dimension, folds)
        for placed, fold in zip(diffusion.placed_seeds, folds.tolist(), strict=True):
            seed = placed.seed
            if fold < 0 or not seed.value or seed.review or seed.sign_only:
                continue  # it is not the user's seed for one of these poles
            weights = inventory.sense_weight[placed.senses]
            concepts = inventory.sense_concept[placed.senses]
            term = inventory.terms[inventory.sense_word[placed.senses[0]]]
            subject = seed.term or term
            if weights @ leanings[concepts, fold] * seed.value < 0:
                pole = model.pole_label(dimension, seed.value)
                message = f"It stands for {pole}, and the other seeds put it on the other side."
                yield Finding("W205", subject, message, term, dimension.name)
            use = weights.sum()
            if placed.word is not None and use < _RARE_READING:
                meaning = inventory.concepts["definition"][int(concepts[np.argmax(weights)])]
                message = f"It was read in senses with {use:.0%} of its use, such as: {meaning}"
                yield Finding("W206", subject, message, term, dimension.name)


def thin_poles(words: pl.DataFrame, model: Model, run: Run) -> Iterator[Finding]:
    """Find poles with few seeds or few words."""
    word_counts = Counter(dict(words["pole"].value_counts().iter_rows()))
    seed_counts = Counter(
        model.pole_label(model.dimension(seed.dimension), seed.value)
        for seed in run.seeds
        if seed.value
    )
    for pole in model.pole_labels:
        if run.seeds and seed_counts[pole] < _FEWEST_SEEDS:
            message = f"It needs at least {_FEWEST_SEEDS} seeds, and has {seed_counts[pole]}."
            yield Finding("W207", pole, message)
        elif word_counts[pole] < _FEWEST_WORDS:
            message = f"It should have {_FEWEST_WORDS} words or more, and has {word_counts[pole]}."
            yield Finding("W207", pole, message)


def group_words(words: pl.DataFrame) -> Iterator[Finding]:
    """Find names of groups of people with a value, and words and phrases that are built on them."""
    names = list(bundled.word_list("group-names.txt"))
    unambiguous = [
        name
        for name in names
        if len(name) > _LONGEST_AMBIGUOUS_NAME or name in _UNAMBIGUOUS_SHORT_NAMES
    ]
    term = pl.col("term")
    is_name = term.is_in(names) | term.str.strip_suffix("s").is_in(names)
    holds_name = term.str.contains(rf"\b(?:{'|'.join(unambiguous)})(?:s|ness|ism|ist|ize)?\b")
    found = words.filter(is_name | holds_name, pl.col("score") != 0)
    for row in found.sort(~is_name, -pl.col("score").abs(), "term").iter_rows(named=True):
        message = f"It has {row['dimension']} {row['score']:+.2f} ({row['origin']})."
        yield _on_word("W208", row, message)


def pending_reviews(log: Sequence[Decision], model: Model, run: Run) -> Iterator[Finding]:
    """Find blocks that wait for an expansion, and undone reviews that still steer the last one."""
    dimensions = [dimension.name for dimension in model.dimensions]
    steered = steering_reviews(run)
    waiting_blocks = blocked_edges(log).keys() - steered
    would_steer = {seed.review for seed in as_seeds(log, dimensions)}
    undone = {decision.undoes for decision in log} - would_steer
    for decision in log:
        if decision.number in waiting_blocks:
            problem = f"The link that review {decision.number} blocked is still in use."
        elif decision.number in undone and decision.number in steered:
            problem = f"Review {decision.number} was undone, but steered the run."
        else:
            continue
        yield Finding("W209", decision.term, f"{problem} Expand the lexicon again.")


def _antonym_pairs(wordnet: WordNet) -> pl.DataFrame:
    """List each pair of opposite words once, as `term` and `other`."""
    antonyms = wordnet.relations.filter(relation="antonym")
    if "start_term" in antonyms.columns:
        pairs = antonyms.select(term="start_term", other="end_term")
    else:  # this wordnet opposes only synsets, so all of their words are paired
        terms = wordnet.words["term"].gather(wordnet.senses["word"])
        starts = wordnet.senses.select(start="concept", term=terms)
        ends = wordnet.senses.select(end="concept", other=terms)
        pairs = antonyms.join(starts, on="start").join(ends, on="end")
    return (
        pairs.filter(pl.col("term") != pl.col("other"))
        .select(term=pl.min_horizontal("term", "other"), other=pl.max_horizontal("term", "other"))
        .unique()
    )


def _whole_shares(provenance: ProvenanceTables) -> pl.DataFrame:
    """List all that each giver added to a raw score. A value with no split has its main shares."""
    columns = "value", "entity", "share"
    split = provenance.splits.filter(of="raw", side="givers").select(columns)
    return pl.concat([split, provenance.shares.select(columns).join(split, on="value", how="anti")])


def _majority_sources(shares: pl.DataFrame) -> Iterator[dict[str, Any]]:
    """Find the values that have most of their raw score from the shares of one `source`."""
    parts = shares.group_by("term", "dimension", "concept", "source").agg(
        part=(pl.col("share") / pl.col("raw")).sum(), strength=pl.col("score").abs().first()
    )
    largest = (
        parts.filter(pl.col("part") > _MAJORITY)
        .sort(-pl.col("part").clip(upper_bound=1) * pl.col("strength"), "term", "source")
        .unique(["term", "dimension"], keep="first", maintain_order=True)
    )
    return largest.iter_rows(named=True)


def _portion(row: Mapping[str, Any]) -> str:
    """Name a `part` of a value. It is above 1 where the rest pulls the other way."""
    amount = "All" if round(row["part"], 2) >= 1 else f"{row['part']:.0%}"
    return f"{amount} of its {row['dimension']}"


def _on_word(code: str, row: Mapping[str, Any], message: str) -> Finding:
    return Finding(code, row["term"], message, row["term"], row["dimension"])


def _compared_with(row: Mapping[str, object], relation: str) -> str:
    return (
        f"It has {row['dimension']} {row['score']:+.2f}, "
        f'and {relation}, "{row["other"]}", has {row["other_score"]:+.2f}.'
    )
