"""The method of Kocoń et al. (2019): Heterogeneous Structured Synset Embeddings."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support import extras
from affectkg._support.arrays import Floats, Ints, ranges, unit_rows
from affectkg._support.progress import progress
from affectkg.knowledge.knowledge import Knowledge
from affectkg.propagation.categories import Category
from affectkg.propagation.labels import TrainingSet, group_means
from affectkg.sources.wordnet.tables import WordNet

_WALKS, _STEPS = 5, 13  # from each synset; the paper's example has 13 steps
_WIDTH, _WINDOW, _EPOCHS = 100, 8, 3


def synset_vectors(knowledge: Knowledge) -> Floats:
    """Join each synset's embedding from random walks with the mean vector of its lemmas."""
    wordnet = knowledge.wordnet

    def learn(target: Path) -> None:
        extras.require("gensim", "The method hsse")
        from gensim.models import FastText

        with (
            progress("Embedding random walks over the wordnet (once)"),
            tempfile.TemporaryDirectory() as folder,
        ):
            random_walks(wordnet).write_csv(
                corpus := Path(folder) / "walks", include_header=False, separator=" "
            )
            # The tokens are ids, so their character n-grams mean nothing.
            model = FastText(
                corpus_file=str(corpus),
                sg=1,
                vector_size=_WIDTH,
                window=_WINDOW,
                epochs=_EPOCHS,
                min_count=1,
                max_n=0,
                workers=os.cpu_count(),
            )
        np.save(
            target / "vectors.npy", model.wv[[f"s_{row}" for row in range(len(wordnet.synsets))]]
        )

    walked = np.load(resources.cached(f"hsse+{wordnet.record.key}", learn) / "vectors.npy")
    lemmas = knowledge.inventory.lemma_means @ knowledge.space.word_vectors.blocks[0]
    return np.hstack([unit_rows(walked), unit_rows(lemmas)])


def random_walks(wordnet: WordNet) -> pl.DataFrame:
    """Walk over synsets (`s_`), lexical units (`l_`) and typed relations (`r`). A walk is a row."""
    synsets, links = len(wordnet.synsets), _links(wordnet)
    nodes = pl.Series(
        [
            *(f"s_{row}" for row in range(synsets)),
            *(f"l_{row}" for row in range(len(wordnet.senses))),
        ]
    )
    first = np.searchsorted(links["start"].to_numpy(), np.arange(len(nodes) + 1))
    random = np.random.default_rng(0)
    at = random.permutation(np.tile(np.arange(synsets), _WALKS))
    columns = [nodes.gather(at)]
    for _ in range(_STEPS):
        taken = random.integers(first[at], first[at + 1])
        at = links["end"].to_numpy()[taken]
        columns += [links["kind"].gather(taken), nodes.gather(at)]
    return pl.DataFrame({str(index): column for index, column in enumerate(columns)})


def _links(wordnet: WordNet) -> pl.DataFrame:
    """List every step that a walk can take. Lexical units are numbered after the synsets."""
    count = len(wordnet.synsets)
    units = wordnet.senses.select(
        synset="concept",
        term=wordnet.words["term"].gather(wordnet.senses["word"]),
        unit=pl.int_range(pl.len()) + count,
    )
    between, kind = wordnet.relations, pl.col("relation")
    links = [
        units.select(start="synset", end="unit", kind=pl.lit("rSL")),
        units.select(start="unit", end="synset", kind=pl.lit("rLS")),
    ]
    if "start_term" in between.columns:  # these relations are stated between words
        is_lexical = kind.is_in(["antonym", "derivation", "pertainym", "participle"])
        lexical, between = between.filter(is_lexical), between.filter(~is_lexical)
        for end in ("start", "end"):
            lexical = (
                lexical.join(units, left_on=[end, f"{end}_term"], right_on=["synset", "term"])
                .with_columns(pl.col("unit").alias(end))
                .drop("unit")
            )
        links.append(lexical.select("start", "end", kind="rLL_" + kind))
    links += [
        between.select("start", "end", kind="rSS_" + kind),
        between.select(start="end", end="start", kind="rSS_inverse_" + kind),
    ]
    steps = pl.concat(links, how="vertical_relaxed")
    stuck = pl.int_range(count, eager=True).to_frame("start").join(steps, on="start", how="anti")
    return pl.concat([steps, stuck.with_columns(end="start", kind=pl.lit("rSS_none"))]).sort(
        "start", "end", "kind"
    )


def on_synsets(lessons: TrainingSet, knowledge: Knowledge) -> tuple[Ints, Floats, Ints]:
    """Give the rows, scores and lessons of labelled synsets. A word labels all its senses."""
    inventory, words = knowledge.inventory, np.flatnonzero(lessons.is_word)
    owner, senses = ranges(
        inventory.first_sense[lessons.rows[words]], inventory.first_sense[lessons.rows[words] + 1]
    )
    sources = np.r_[np.flatnonzero(~lessons.is_word), words[owner]]
    rows, first, group = np.unique(
        np.r_[lessons.rows[~lessons.is_word], inventory.sense_concept[senses]],
        return_index=True,
        return_inverse=True,
    )
    return rows, group_means(group, lessons.scores[sources], len(rows)), sources[first]


def classify(
    vectors: Floats,
    rows: Ints,
    scores: Floats,
    categories: Sequence[Category],
    rings: Sequence[Ints],
) -> Floats:
    """Fit a logistic regression for each category, and label the synsets ring by ring.

    A score is the chance of its dimension's likelier pole, with that pole's sign.
    """
    from sklearn.linear_model import LogisticRegression

    labelled = np.zeros((len(vectors), scores.shape[1]))
    for category in categories:
        rated = np.isfinite(scores[:, category.column])
        if len(set(members := category.members(scores[rated]))) < 2:
            continue
        classifier = LogisticRegression(class_weight="balanced", max_iter=500).fit(
            vectors[rows[rated]], members
        )
        for ring in rings:
            chance, before = (
                classifier.predict_proba(vectors[ring])[:, 1],
                labelled[ring, category.column],
            )
            labelled[ring, category.column] = np.where(
                chance > np.abs(before), chance * category.sign, before
            )
    return labelled
