"""Embedding a wordnet's synsets by random walks over it, for the method HSSE."""

import os
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support import extras
from affectkg._support.arrays import Floats
from affectkg._support.progress import progress
from affectkg.sources.wordnet.tables import WordNet

_WALKS_PER_SYNSET = 5
_STEPS = 13  # as in the paper's example
_WIDTH = 100
_WINDOW = 8
_EPOCHS = 3
_BETWEEN_WORDS = ("antonym", "derivation", "pertainym", "participle")


def walk_embeddings(wordnet: WordNet) -> Floats:
    """Load a vector for each synset, learning them on first use."""

    def save(target: Path) -> None:
        np.save(target / "vectors.npy", _embed(wordnet))

    folder = resources.cached(f"hsse+{wordnet.record.key}", save)
    vectors: Floats = np.load(folder / "vectors.npy")
    return vectors


def _embed(wordnet: WordNet) -> Floats:
    extras.require("gensim", "The method hsse")
    from gensim.models import FastText

    with (
        progress("Embedding random walks over the wordnet (once)"),
        tempfile.TemporaryDirectory() as folder,
    ):
        corpus = Path(folder) / "walks"
        random_walks(wordnet).write_csv(corpus, include_header=False, separator=" ")
        model = FastText(
            corpus_file=str(corpus),
            sg=1,  # skip-gram
            vector_size=_WIDTH,
            window=_WINDOW,
            epochs=_EPOCHS,
            min_count=1,
            max_n=0,  # the tokens are ids, so their character n-grams mean nothing
            workers=os.cpu_count(),
        )
    return np.asarray(model.wv[_synset_tokens(wordnet)])


def random_walks(wordnet: WordNet) -> pl.DataFrame:
    """Walk over synsets (`s_`), lexical units (`l_`) and typed relations (`r`). A walk is a row."""
    unit_tokens = [f"l_{row}" for row in range(len(wordnet.senses))]
    tokens = pl.Series(_synset_tokens(wordnet) + unit_tokens)
    links = _links(wordnet)
    first_link = np.searchsorted(links["start"].to_numpy(), np.arange(len(tokens) + 1))
    random = np.random.default_rng(0)
    nodes = random.permutation(np.tile(np.arange(len(wordnet.synsets)), _WALKS_PER_SYNSET))
    columns = [tokens.gather(nodes)]
    for _ in range(_STEPS):
        taken = random.integers(first_link[nodes], first_link[nodes + 1])
        nodes = links["end"].to_numpy()[taken]
        columns += [links["kind"].gather(taken), tokens.gather(nodes)]
    return pl.DataFrame({str(index): column for index, column in enumerate(columns)})


def _synset_tokens(wordnet: WordNet) -> list[str]:
    return [f"s_{row}" for row in range(len(wordnet.synsets))]


def _links(wordnet: WordNet) -> pl.DataFrame:
    """List every step that a walk can take. Lexical units are numbered after the synsets.

    A step's `kind` says what it leads from and to: `S` is a synset, and `L` a lexical unit.
    """
    synset_count = len(wordnet.synsets)
    units = wordnet.senses.select(
        synset="concept",
        term=wordnet.words["term"].gather(wordnet.senses["word"]),
        unit=pl.int_range(pl.len()) + synset_count,
    )
    parts = [
        units.select(start="synset", end="unit", kind=pl.lit("rSL")),
        units.select(start="unit", end="synset", kind=pl.lit("rLS")),
    ]
    relations, relation = wordnet.relations, pl.col("relation")
    if "start_term" in relations.columns:  # only a database folder names the words at the ends
        lexical = _between_units(relations.filter(relation.is_in(_BETWEEN_WORDS)), units)
        parts.append(lexical.select("start", "end", kind="rLL_" + relation))
        relations = relations.filter(~relation.is_in(_BETWEEN_WORDS))
    parts += [
        relations.select("start", "end", kind="rSS_" + relation),
        relations.select(start="end", end="start", kind="rSS_inverse_" + relation),
    ]
    links = pl.concat(parts, how="vertical_relaxed")
    synsets = pl.int_range(synset_count, eager=True).to_frame("start")
    dead_ends = synsets.join(links, on="start", how="anti")
    loops = dead_ends.with_columns(end="start", kind=pl.lit("rSS_none"))
    return pl.concat([links, loops]).sort("start", "end", "kind")


def _between_units(relations: pl.DataFrame, units: pl.DataFrame) -> pl.DataFrame:
    """Replace the synset at each end of some relations by the lexical unit of that end's word."""
    for end in ("start", "end"):
        relations = (
            relations.join(units, left_on=[end, f"{end}_term"], right_on=["synset", "term"])
            .with_columns(pl.col("unit").alias(end))
            .drop("unit")
        )
    return relations
