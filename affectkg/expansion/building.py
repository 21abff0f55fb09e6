"""Setting a run's method up: to learn from its texts, or with what it recorded of them."""

from collections.abc import Callable, Sequence
from functools import partial

from affectkg.core.lessons import SEED_SENSES, rows_of
from affectkg.core.model import Model
from affectkg.core.provenance import CORPUS, Run
from affectkg.core.splits import EXAMPLES
from affectkg.expansion.diffusion import Diffusion
from affectkg.expansion.proximity import Proximity
from affectkg.expansion.rater import Rater, Teacher
from affectkg.expansion.recorded_shifts import recorded_shift
from affectkg.expansion.seeding import PlacedSeed, place_seeds, require_poles
from affectkg.expansion.senses import read_as_recorded, read_senses_once
from affectkg.expansion.settings import ExpansionSettings
from affectkg.expansion.steering import (
    review_teachers,
    standing_seeds,
    without_edges,
    without_wordnet_edges,
)
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.run_inputs import JOINING_ORDER

DiffusionKind = Callable[[Sequence[PlacedSeed], Knowledge, ExpansionSettings], Diffusion]
"""Makes a `Diffusion`, or one that gives the same sooner for some purpose."""


def build_rater(model: Model, run: Run, knowledge: Knowledge) -> Rater:
    """Set a run up to learn from its corpus and its examples."""
    # A replay needs neither of these, nor the libraries that they load.
    from affectkg.expansion.corpus_teacher import teach_from_corpus
    from affectkg.expansion.example_teacher import ExampleTeacher

    knowledge = knowledge.with_terms(seed.term for seed in run.seeds if seed.term)
    teachers: list[Teacher] = [teach_from_corpus]
    if run.examples:
        example_teacher = ExampleTeacher(run, knowledge)
        knowledge = example_teacher.knowledge
        teachers.append(example_teacher)
    return _rater(model, run, knowledge, teachers, seed_senses={})


def recorded_rater(
    model: Model, run: Run, knowledge: Knowledge, *, kind: DiffusionKind = Diffusion
) -> Rater:
    """Set a run up with its lessons in the place of its texts and added graphs."""
    teachers = [partial(recorded_shift, run.lessons, source) for source in (CORPUS, EXAMPLES)]
    seed_senses = rows_of(run.lessons, SEED_SENSES)
    rater = _rater(model, run, knowledge, teachers, seed_senses=seed_senses, kind=kind)
    rater.teachers += [partial(recorded_shift, run.lessons, graph) for graph in JOINING_ORDER]
    return rater


def _rater(
    model: Model,
    run: Run,
    knowledge: Knowledge,
    teachers: Sequence[Teacher],
    *,
    seed_senses: dict[str, list[float]],
    kind: DiffusionKind = Diffusion,
) -> Rater:
    """Narrow each seed to the senses that it stands for, and give the run's method."""
    knowledge = without_edges(knowledge, run.blocked.values())
    settings = ExpansionSettings.recorded(run.parameters)
    if not settings.wordnet_edges:
        knowledge = without_wordnet_edges(knowledge)
    seeds = standing_seeds(run.seeds, knowledge)
    require_poles(model, seeds)
    # Whatever the method, diffusion chooses the senses.
    diffusion = kind(place_seeds(seeds, knowledge), knowledge, settings)
    if seed_senses:
        diffusion.placed_seeds = read_as_recorded(diffusion.placed_seeds, seed_senses)
    else:
        diffusion.placed_seeds = read_senses_once(diffusion, model.dimensions)
    rater: Rater = diffusion
    if run.method == "proximity":
        rater = Proximity(diffusion.placed_seeds, knowledge, settings)
    rater.teachers = [*teachers, *review_teachers(run.seeds, knowledge)]
    return rater
