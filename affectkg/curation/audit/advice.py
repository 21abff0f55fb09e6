"""What is sound in a lexicon, but deserves a person's look."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from affectkg._support import bundled
from affectkg.core.lexicon import Origin
from affectkg.core.model import Model
from affectkg.core.provenance import Run
from affectkg.core.ratings import ProvenanceTables
from affectkg.core.reviews import Decision, Verdict, as_seeds, blocked_edges
from affectkg.curation.audit.findings import Finding
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.rater import Rater
from affectkg.expansion.senses import folds_of
from affectkg.sources.wordnet.tables import WordNet

_CLEAR = 0.3  # a score that is beyond doubt not neutral
_FAR = 0.8
_MOST_OF = 0.5
_RARE_READING = 0.25
_FEWEST_SEEDS, _FEWEST_WORDS = 3, 20
_SCORE, _OTHER = pl.col("score"), pl.col("score_right")


def antonyms(words: pl.DataFrame, model: Model, wordnet: WordNet) -> Iterator[Finding]:
    """Find opposite words that lean the same way on a bipolar dimension."""
    if "start_term" in (opposed := wordnet.relations.filter(relation="antonym")).columns:
        pairs = opposed.select(term="start_term", other="end_term")
    else:
        lemmas = wordnet.senses.select(
            "concept", term=wordnet.words["term"].gather(wordnet.senses["word"])
        )
        pairs = opposed.join(lemmas, left_on="start", right_on="concept").join(
            lemmas.rename({"term": "other"}), left_on="end", right_on="concept"
        )
    pairs = pairs.select(
        term=pl.min_horizontal("term", "other"), other=pl.max_horizontal("term", "other")
    )
    bipolar = [dimension.name for dimension in model.dimensions if dimension.bipolar]
    clear = words.filter(pl.col("dimension").is_in(bipolar), _SCORE.abs() >= _CLEAR)
    both = (
        pairs.unique()
        .join(clear, on="term")
        .join(clear, left_on=["other", "dimension"], right_on=["term", "dimension"])
    )
    same = both.filter(_SCORE * _OTHER > 0, pl.col("term") != pl.col("other"))
    for row in same.sort(-_SCORE * _OTHER, "term", "other").iter_rows(named=True):
        yield Finding("W201", row["term"], _beside(row, "its opposite"))


def synonyms(ledger: ProvenanceTables) -> Iterator[Finding]:
    """Find words that differ widely in a sense that they share."""
    senses = ledger.values.filter(pl.col("concept") != "word").sort("score", "term")
    ends = senses.group_by("concept", "dimension").agg(
        pl.first("term", "score"), other=pl.last("term"), score_right=pl.last("score")
    )
    for row in (
        ends.filter(_OTHER - _SCORE >= _FAR).sort(_SCORE - _OTHER, "term").iter_rows(named=True)
    ):
        yield Finding("W202", row["term"], _beside(row, f"its synonym in {row['concept']}"))


def lone_supports(ledger: ProvenanceTables) -> Iterator[Finding]:
    """Find words whose main sense has most of its raw score from one seed, or along one edge."""
    main = ledger.values.filter(pl.col("weight") >= _MOST_OF, origin=Origin.EXPANDED.value)
    parts = ledger.shares.join(main, left_on="value", right_on="node")
    seeds = ledger.grounds.select(entity="node", support=pl.format('the seed "{}"', "label"))
    edges = ledger.steps.select(
        "node", support=pl.format("the edge {} {} {}", "start", "relation", "end")
    )
    for code, table in (
        ("W203", parts.join(seeds, on="entity")),
        ("W204", parts.join(edges, on="node")),
    ):
        summed = table.group_by("term", "dimension", "concept", "support").agg(
            part=(pl.col("share") / pl.col("raw")).sum()
        )
        lone = summed.filter(pl.col("part") > _MOST_OF).sort(-pl.col("part"), "term", "support")
        for term, name, _, support, part in lone.unique(
            ["term", "dimension"], keep="first", maintain_order=True
        ).iter_rows():
            yield Finding(code, term, f"{part:.0%} of its {name} comes from {support}.")


def doubtful_seeds(rater: Rater, model: Model) -> Iterator[Finding]:
    """Judge each seed by what the other seeds say of it, and by the senses that it was read in."""
    inventory, judge = rater.inventory, Diffusion(rater.anchors, rater.knowledge, rater.settings)
    for dimension in model.dimensions:
        leanings = judge.leanings(dimension, folds := folds_of(judge.own_seeds(dimension)))
        for anchor, fold in zip(judge.anchors, folds.tolist(), strict=True):
            if fold < 0 or not (seed := anchor.seed).value or seed.review:
                continue
            use, concepts = (
                inventory.sense_weight[anchor.senses],
                inventory.sense_concept[anchor.senses],
            )
            if use @ leanings[concepts, fold] * seed.value < 0:
                yield Finding(
                    "W205",
                    seed.label,
                    f"It stands for {dimension.pole(seed.value)}, and the other seeds put it on "
                    "the other side.",
                )
            if anchor.word is not None and use.sum() < _RARE_READING:
                meaning = inventory.concepts["definition"][int(concepts[np.argmax(use)])]
                yield Finding(
                    "W206",
                    seed.label,
                    f"It was read in senses with {use.sum():.0%} of its use, such as: {meaning}",
                )


def thin_poles(words: pl.DataFrame, model: Model, run: Run) -> Iterator[Finding]:
    """Find poles with few seeds or few words."""
    entries = dict(words["pole"].value_counts().iter_rows())
    seeds = Counter(model.dimension(s.dimension).pole(s.value) for s in run.seeds if s.value)
    for pole in (p for d in model.dimensions for p in (d.positive_pole, d.negative_pole) if p):
        if run.seeds and seeds[pole] < _FEWEST_SEEDS:
            yield Finding(
                "W207", pole, f"Its seeds number {seeds[pole]}. Give at least {_FEWEST_SEEDS}."
            )
        elif entries.get(pole, 0) < _FEWEST_WORDS:
            yield Finding("W207", pole, f"Its words number {entries.get(pole, 0)}.")


def group_words(words: pl.DataFrame) -> Iterator[Finding]:
    """Find names of groups of people with a value, and words and phrases that are built on them."""
    names, term = list(bundled.word_list("group-names.txt")), pl.col("term")
    is_name = term.is_in(names) | term.str.strip_suffix("s").is_in(names)
    # Colours and the like are mostly something else inside a phrase.
    telling = [name for name in names if len(name) > 5 or name in ("gay", "jew", "arab", "islam")]
    holds_name = term.str.contains(rf"\b(?:{'|'.join(telling)})(?:s|ness|ism|ist|ize)?\b")
    found = words.filter(is_name | holds_name, _SCORE != 0).sort(~is_name, -_SCORE.abs(), "term")
    for row in found.iter_rows(named=True):
        yield Finding(
            "W208", row["term"], f"It has {row['dimension']} {row['score']:+.2f} ({row['origin']})."
        )


def pending_reviews(decisions: Sequence[Decision], model: Model, run: Run) -> Iterator[Finding]:
    """Find blocks that wait for an expansion, and undone reviews that still steer the last one."""
    blocked, advice = blocked_edges(decisions), "Expand the lexicon again."
    steering = {seed.review for seed in as_seeds(decisions, [d.name for d in model.dimensions])}
    undone = {decision.undoes for decision in decisions} - steering
    used = {seed.review for seed in run.seeds} | run.blocked.keys()
    for decision in decisions if run.seeds else ():
        if decision.verdict is Verdict.BLOCK and decision.number in blocked.keys() - used:
            yield Finding(
                "W209",
                decision.term,
                f"The edge of review {decision.number} is still in use. {advice}",
            )
        elif decision.number in undone & used:
            yield Finding(
                "W209",
                decision.term,
                f"Review {decision.number} was undone, but steered the run. {advice}",
            )


def _beside(row: dict[str, object], relation: str) -> str:
    own, other = (f"{row[name]:+.2f}" for name in ("score", "score_right"))
    return f'It has {row["dimension"]} {own}, and {relation}, "{row["other"]}", has {other}.'
