"""Keeping what a run's texts and added graphs taught, so that a replay needs none of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg.core.lessons import (
    BANDS,
    SEED_SENSES,
    SENSE_WEIGHTS,
    VOTES,
    as_list,
    rows_of,
    shifts_lesson,
)
from affectkg.core.model import Model
from affectkg.core.provenance import CORPUS, Run
from affectkg.core.splits import EXAMPLES
from affectkg.expansion.building import recorded_rater
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.senses import senses_to_record
from affectkg.expansion.shifts import rounded_shifts
from affectkg.knowledge.inventory import Inventory
from affectkg.knowledge.run_inputs import JOINING_ORDER

_MOST_WORDS_OF_GRAPH = 20_000  # on each dimension; a large graph moves nearly every word a little

_Rows = dict[str, list[float]]


def with_lessons(model: Model, run: Run, rater: Rater, ratings: Sequence[Rating]) -> Run:
    """Give a finished run its lessons. Those on the scoring of texts stay as they are."""
    knowledge = rater.knowledge
    lessons = dict(knowledge.lessons)
    if run.examples:
        lessons |= {name: run.lessons[name] for name in (BANDS, VOTES) if name in run.lessons}
    if seed_senses := senses_to_record(rater):
        lessons[SEED_SENSES] = as_list(seed_senses)
    shifts = {
        shifts_lesson(shift.source, rating.dimension.name): _by_term(shift.amounts, rater.inventory)
        for rating in ratings
        for shift in rating.shifts
        if shift.source in (CORPUS, EXAMPLES)
    }
    of_texts = replace(run, lessons=lessons | _as_lessons(shifts))
    shifts |= _shifts_by_graphs(model, of_texts, rater, ratings)

    moved = {term for rows in shifts.values() for term in rows}
    weights = {term: [1.0] for term in moved - knowledge.wordnet.word_rows.keys()}
    weights |= rows_of(lessons, SENSE_WEIGHTS)
    return replace(run, lessons=lessons | _as_lessons(shifts | {SENSE_WEIGHTS: weights}))


def _shifts_by_graphs(
    model: Model, run: Run, rater: Rater, ratings: Sequence[Rating]
) -> Iterator[tuple[str, _Rows]]:
    """Find what each added graph changes, by rating without it and the graphs after it."""
    edges = rater.knowledge.edges
    graphs = [name for name in JOINING_ORDER if (edges["resource"] == name).any()]
    steps = []
    for first in range(len(graphs)):
        kept = edges.filter(~pl.col("resource").is_in(graphs[first:]))
        without = recorded_rater(model, run, replace(rater.knowledge, edges=kept))
        steps.append([without.rate(dimension)[0] for dimension in model.dimensions])
    for graph, (before, after) in zip(graphs, pairwise([*steps, ratings]), strict=True):
        for old, new in zip(before, after, strict=True):
            amounts = _of_most_moved_words(rounded_shifts(new.raw - old.raw), rater.inventory)
            yield shifts_lesson(graph, new.dimension.name), _by_term(amounts, rater.inventory)


def _of_most_moved_words(amounts: Floats, inventory: Inventory) -> Floats:
    moves = inventory.word_means @ np.abs(amounts)
    words = np.argsort(-moves, kind="stable")[:_MOST_WORDS_OF_GRAPH]
    return np.where(np.isin(inventory.sense_word, words), amounts, 0)


def _by_term(amounts: Floats, inventory: Inventory) -> _Rows:
    """List the amounts of all senses of each word that has any."""
    words = np.unique(inventory.sense_word[amounts != 0]).tolist()
    return {inventory.terms[one]: amounts[inventory.senses_of_word(one)].tolist() for one in words}


def _as_lessons(tables: dict[str, _Rows]) -> dict[str, str]:
    return {name: as_list(rows) for name, rows in tables.items() if rows}
