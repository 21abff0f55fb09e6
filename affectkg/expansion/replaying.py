"""Rating any term as a stored run would have, whether or not its lexicon kept the term."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg._support.memo import Memo
from affectkg.core.model import Model
from affectkg.core.provenance import Run
from affectkg.core.ratings import Ratings, Standing, relevance_column, score_columns
from affectkg.core.terms import Key
from affectkg.expansion.building import DiffusionKind, recorded_rater
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.rater import Rater
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.run_inputs import public_knowledge


def replayed(
    model: Model,
    run: Run,
    terms: Sequence[str] = (),
    *,
    memo: Memo | None = None,
    kind: DiffusionKind = Diffusion,
) -> Rater:
    """Set a stored run up again from its record and public resources, perhaps with more terms.

    A `memo` must be for this run alone.
    """
    knowledge = replay_knowledge(run).with_terms(terms)
    return recorded_rater(model, run, knowledge.with_memo(memo) if memo else knowledge, kind=kind)


def replay_knowledge(run: Run) -> Knowledge:
    """Load a stored run's public resources, with those of its seeds that the wordnet lacks."""
    return public_knowledge(run).with_terms(seed.term for seed in run.seeds if seed.term)


def rate(
    model: Model, run: Run, items: Sequence[Key], *, memo: Memo | None = None
) -> list[dict[str, float]]:
    """Rate (term, synset) pairs on each dimension as a stored run would have.

    A term alone is rated as a word, a synset alone by the mean of its senses, and both
    together as one sense. A synset or sense that WordNet lacks gets no scores.
    A topical dimension's relevance is under the name of its `relevance_column`.
    """
    rater = replayed(model, run, [term for term, synset in items if not synset], memo=memo)
    return rate_with(rater, model, items)


def rate_with(rater: Rater, model: Model, items: Sequence[Key]) -> list[dict[str, float]]:
    """Do as `rate` does, with a run that is set up."""
    rows = [_row(rater.knowledge, term, synset) for term, synset in items]
    known = [index for index, row in enumerate(rows) if row is not None]
    known_rows = [row for row in rows if row is not None]
    rated: list[dict[str, float]] = [{} for _ in items]
    has_concepts = any(not term for term, _ in items)
    for name, senses, words in score_columns_of(rater, model):
        concepts = rater.inventory.concept_means @ senses if has_concepts else []
        numbers = np.concatenate([words, senses, concepts])[known_rows]
        for index, number in zip(known, numbers.tolist(), strict=True):
            rated[index][name] = number
    return rated


def score_columns_of(rater: Rater, model: Model) -> Iterator[tuple[str, Floats, Floats]]:
    """Give the name of each score and relevance, with that of every sense and of every word."""
    for dimension in model.dimensions:
        rating, _ = rater.rate(dimension)
        yield dimension.name, *rater.scores(rating)
        if relevances := rater.relevances(rating):
            yield dimension.relevance_column, *relevances


def rate_everything(model: Model, run: Run) -> Ratings:
    """Rate every word and sense that a stored run knew of."""
    rater = replayed(model, run)
    sense_columns, word_columns = [], []
    relevances = {}
    for index, dimension in enumerate(model.dimensions):
        rating, _ = rater.rate(dimension)
        senses, words = rater.scores(rating)
        sense_columns.append(senses)
        word_columns.append(words)
        if of_senses_and_words := rater.relevances(rating):
            relevances[relevance_column(index)] = of_senses_and_words
    return as_ratings(rater.inventory, sense_columns, word_columns, relevances=relevances)


def as_ratings(
    inventory: Inventory,
    senses: Sequence[Floats],
    words: Sequence[Floats],
    *,
    relevances: Mapping[str, tuple[Floats, Floats]] | None = None,
) -> Ratings:
    """Lay out scores for every sense and word, dimension by dimension. Names get no score.

    `relevances` are those of all senses and of all words, by the name of their column.
    """
    columns = score_columns(len(words))
    terms = inventory.term_column
    standing = pl.lit(Standing.REASONED, pl.Int8)
    is_word = inventory.name_share < 0.5
    word_scores = np.multiply(words, is_word)
    word_table = terms.to_frame("term").with_columns(
        standing=standing, **dict(zip(columns, word_scores, strict=True))
    )
    sense_table = inventory.concepts[inventory.sense_concept].select(
        term=terms.gather(inventory.sense_word),
        concept="id",
        pos="pos",
        weight=inventory.sense_weight.astype(np.float64),
        standing=standing,
        **dict(zip(columns, senses, strict=True)),
    )
    for name, (of_senses, of_words) in (relevances or {}).items():
        sense_table = sense_table.with_columns(pl.Series(name, of_senses))
        word_table = word_table.with_columns(pl.Series(name, of_words * is_word))
    return Ratings(word_table, sense_table.filter(~inventory.is_name), pl.DataFrame())


def _row(knowledge: Knowledge, term: str, synset: str) -> int | None:
    """Find an item in a list of all words, followed by all senses, followed by all concepts."""
    inventory = knowledge.inventory
    first_sense_row = len(inventory.terms)
    first_concept_row = first_sense_row + len(inventory.sense_word)
    concept = knowledge.wordnet.synset_rows.get(synset) if synset else None
    if not term:
        return None if concept is None else first_concept_row + concept
    found = knowledge.word(term)
    if found is None:
        return None
    word, _ = found
    if not synset:
        return word
    for sense in inventory.senses_of_word(word).tolist():
        if inventory.sense_concept[sense] == concept:
            return first_sense_row + int(sense)
    return None
