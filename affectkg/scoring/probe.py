"""Affective reasoning in an encoder's space: the directions in which a lexicon's scores grow."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats, Ints
from affectkg._support.progress import progress
from affectkg.core.model import Model
from affectkg.core.ratings import Ratings
from affectkg.embeddings import Encoder
from affectkg.embeddings.glosses import Glosses
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.totals import strengths
from affectkg.sources.wordnet.tables import WordNet

_RIDGE, _LEAD_RIDGE = 0.03, 2.0
_FEWEST_RATED = 200  # synsets; with fewer, a direction is mostly noise
_SLOW_ENCODER_LESSONS = 4000
_ORDINARY_SENTENCES = 600


@dataclass(frozen=True)
class Probe:
    """Maps a unit vector to scores: `(vector - centre) @ directions + offset`."""

    centre: Floats
    directions: Floats
    offset: Floats
    leads: Floats
    """Directions in which each positive pole, then each negative one, outweighs all others."""
    sense_synset: Ints
    """The row in WordNet of each of the glossary's senses, or -1."""

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        np.savez(folder / "probe.npz", **vars(self))

    @classmethod
    def load(cls, folder: Path) -> "Probe":
        """Read what `save` wrote."""
        with np.load(folder / "probe.npz") as arrays:
            return cls(**arrays)


def fit_probe(
    ratings: Ratings, model: Model, glossary: CompiledLexicon, wordnet: WordNet, encoder: Encoder
) -> Probe:
    """Regress the synsets' scores on their definitions' vectors. No text is ever labelled."""
    synsets = wordnet.synsets.select(concept="id").with_row_index("synset")
    scores = _synset_scores(ratings, wordnet, synsets)
    # Everyday senses and adjectives are the most like what people write.
    tagged = np.bincount(wordnet.senses["concept"], wordnet.senses["count"]) > 0
    weights = tagged * 1.0 + (wordnet.synsets["pos"] == "a").to_numpy()
    lessons, glosses = np.flatnonzero(weights), Glosses(encoder)
    if not glosses.complete:
        lessons = lessons[:: len(lessons) // _SLOW_ENCODER_LESSONS]
    examples = wordnet.synsets["examples"].explode().drop_nulls()
    examples = examples.filter(examples.str.count_matches(" ") >= 3)
    with progress("Learning the lexicon's directions in the encoder's space"):
        ordinary = examples.gather_every(len(examples) // _ORDINARY_SENTENCES).to_list()
        usual, vectors = encoder.encode(ordinary), glosses[lessons]
    targets, weights = strengths(scores[lessons]), weights[lessons] / weights[lessons].sum()
    targets *= np.count_nonzero(scores.any(axis=1)) >= _FEWEST_RATED
    vectors = vectors - (weights @ vectors).astype(np.float32)
    weighted = (vectors * weights[:, None].astype(np.float32)).T
    spread = (weighted @ vectors).astype(np.float64)

    def regress(columns: Floats, ridge: float) -> Floats:
        damping = ridge * spread.diagonal().mean() * np.eye(len(spread))
        return np.linalg.solve(spread + damping, weighted @ columns)

    poles = np.hstack([targets, -targets]).clip(0)
    leads = regress(poles**2 * (poles == poles.max(axis=1, keepdims=True)), _LEAD_RIDGE)
    leads /= np.maximum((usual @ leads).std(axis=0), 1e-12)
    # Emotions compete for a text. Scales such as valence and arousal do not.
    leads *= not any(dimension.is_polarity for dimension in model.dimensions)
    one_sided = [not dimension.bipolar for dimension in model.dimensions]
    senses = pl.DataFrame({"concept": glossary.sense_concepts}, schema={"concept": pl.String})
    rows = senses.join(synsets, on="concept", how="left", maintain_order="left")["synset"]
    return Probe(
        centre=usual.mean(axis=0),
        directions=regress(targets, _RIDGE),
        offset=weights @ targets * one_sided,
        leads=leads,
        sense_synset=rows.cast(pl.Int32).fill_null(-1).to_numpy(),
    )


def _synset_scores(ratings: Ratings, wordnet: WordNet, synsets: pl.DataFrame) -> Floats:
    """Average the senses of each synset. A word rated as a whole speaks for all of its senses."""
    lemmas = wordnet.senses.select(
        term=wordnet.words["term"].gather(wordnet.senses["word"]), synset="concept"
    )
    with_senses = ratings.senses.join(synsets, on="concept")
    whole = ratings.words.join(with_senses, on="term", how="anti").join(lemmas, on="term")
    rated = pl.concat(
        [
            part.select(pl.col("synset").cast(pl.Int64), *ratings.columns)
            for part in (with_senses, whole)
        ]
    )
    means = rated.fill_null(0).group_by("synset").mean()
    scores = np.zeros((len(synsets), len(ratings.columns)))
    scores[means["synset"].to_numpy()] = means.select(ratings.columns).to_numpy()
    return scores
